"""How a session ends, how long it lasts, and the bankroll that it needs."""

import bisect
import functools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.common.checks import number, whole
from pokerlib.dist import Dist
from pokerlib.sessions._lattice import Lattice
from pokerlib.sessions._walk import MOST_WORK, Floats, walk

MOST_GAMES = 10_000_000


class Session(display.Displayed):
    """Every way that a session can end. `session` makes one."""

    #: The probability of losing the bankroll.
    bust: float
    #: The probability of reaching the goal.
    goal: float
    #: The probability of doing neither before the games run out.
    neither: float

    def __init__(self, lattice: Lattice, down: float, up: float, games: int, most_work: int = MOST_WORK) -> None:
        self._lattice = lattice
        self._down, self._up = int(min(down, lattice.reach(games, -1))), int(min(up, lattice.reach(games, 1)))
        self._walk = walk(lattice, self._down, self._up, games, most_work)
        below, above = self._walk.stops.sum(axis=0).tolist()
        self.bust = min(below, 1.0) if self._down == down else 0.0
        self.goal = min(above, 1.0) if self._up == up else 0.0
        self.neither = min(float(self._walk.live.sum()), 1.0)

    @functools.cached_property
    def outcomes(self) -> Dist[Any]:
        """The net result. A last game may take it past the bankroll or the goal."""
        steps, chances = self._ends_in_steps()
        return Dist(dict(zip(self._lattice.amounts(steps.tolist()), chances.tolist(), strict=True)))

    @functools.cached_property
    def length(self) -> Dist[int]:
        """The number of games played."""
        chances = self._walk.stops.sum(axis=1)
        chances[-1] += self.neither
        possible = np.flatnonzero(chances)
        return Dist(dict(zip((possible + 1).tolist(), chances[possible].tolist(), strict=True)))

    def _ends_in_steps(self) -> tuple[NDArray[np.int64], Floats]:
        totals = np.arange(1 - self._down, self._up)
        ends, chances = [totals], [self._walk.live]
        for move, chance in zip(self._lattice.moves, self._lattice.chances, strict=True):
            stopped = (totals + move <= -self._down) | (totals + move >= self._up)
            ends.append(totals[stopped] + move)
            chances.append(self._walk.visits[stopped] * chance)
        distinct, places = np.unique(np.concatenate(ends), return_inverse=True)
        merged = np.bincount(places, np.concatenate(chances)).astype(float)
        return distinct[merged > 0], merged[merged > 0]

    def _ends(self) -> tuple[Floats, Floats]:
        """`outcomes` as two arrays, which is much quicker when there are many."""
        steps, chances = self._ends_in_steps()
        return steps.astype(float) * float(self._lattice.step), chances

    def _markup(self) -> display.Markup:
        return display.table(
            [
                ["Loses the bankroll", display.percent(self.bust)],
                ["Reaches the goal", display.percent(self.goal)],
                ["Runs out of games", display.percent(self.neither)],
                ["Mean net result", f"{round(self.outcomes.mean, 2) + 0.0:+,.2f}"],
                ["Standard deviation", f"{self.outcomes.sd:,.2f}"],
                ["Mean games played", f"{self.length.mean:,.1f}"],
            ]
        )


def session(game: Mapping[Any, Any], *, bankroll: Any = None, goal: Any = None, games: int) -> Session:
    """Play `game` up to `games` times, stopping once the net result reaches `-bankroll` or `goal`.

    `game` is the `Dist` of one game's net result, and games are independent. Leave out `bankroll` or `goal` to play
    without it. Nothing is simulated or rounded: payoffs that need more than 5,000,000 possible totals are refused.

    >>> night = session(Dist({1: 1, -1: 1}), bankroll=3, goal=7, games=2000)
    >>> round(night.bust, 9), round(night.length.mean, 9)
    (0.7, 21.0)
    """
    return limited_session(game, bankroll, goal, games, MOST_WORK)


def limited_session(game: Mapping[Any, Any], bankroll: Any, goal: Any, games: int, most_work: int) -> Session:
    """`session`, for a caller that cannot wait for more than `most_work` multiplications."""
    lattice = Lattice.of(Dist(game))
    down, up = _barrier(lattice, bankroll, "bankroll"), _barrier(lattice, goal, "goal")
    return Session(lattice, down, up, whole(games, "games", 1, MOST_GAMES), most_work)


def bankroll_for(game: Mapping[Any, Any], *, risk: float, goal: Any = None, games: int) -> Any:
    """The smallest bankroll, among the totals that the payoffs can make, that is lost with probability `risk` or less.

    >>> bankroll_for(Dist({1: 1, -1: 1}), risk=0.05, games=100)
    20
    """
    lattice = Lattice.of(Dist(game))
    risk = number(risk, "risk", 0, 1, above=True)
    up, games = _barrier(lattice, goal, "goal"), whole(games, "games", 1, MOST_GAMES)

    def enough(steps: int) -> bool:
        # The margin lets a risk that equals the limit pass, whichever way its last digit was rounded.
        return Session(lattice, steps, up, games).bust <= risk * (1 + 1e-12)

    high = 1
    while not enough(high):
        high *= 2
    return lattice.amounts([bisect.bisect_left(range(high), True, high // 2 + 1, key=enough)])[0]


def _barrier(lattice: Lattice, amount: Any, name: str) -> float:
    if amount is None or (isinstance(amount, float) and amount == math.inf):
        return math.inf
    number(amount, name, 0, above=True)
    return lattice.steps_to(amount)
