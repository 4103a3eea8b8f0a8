"""What the solver found, and each point in it: who holds what, what each hand does, and what it is worth."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.combos import COMBOS, HOLDS
from pokerlib.common import display
from pokerlib.deck import Card, Cards
from pokerlib.ranges import Range, RangeLike
from pokerlib.ranges.blockers import meeting
from pokerlib.solver._lines import LineLike, Place, steps
from pokerlib.solver._spot import Spot
from pokerlib.solver.strategies import Strategies, outline_of
from pokerlib.solver.tree import PLAYERS, STREETS, chips

Numbers: TypeAlias = NDArray[np.float64]

# A hand's value is lost in float32 rounding if it meets less than this share of the opponent's range, or this weight.
_LEAST_SHARE, _LEAST_WEIGHT = 1e-5, 1e-30


@dataclass(frozen=True, eq=False, repr=False)
class Solution(display.Displayed):
    """Both players' strategies for a `spot`. `solve` and `pk.formats.load_solution` make these.

    `ev` is what each player expects to take from here on, in chips, and the two add up to the pot. `best_replies` is
    what each would take with the best reply to the other's strategy, free of any locks. `history` maps iterations to
    the exploitability measured then.
    """

    spot: Spot
    ev: tuple[float, float]
    best_replies: tuple[float, float]
    history: dict[int, float]
    interrupted: bool
    _strategies: Strategies
    through: str = STREETS[-1]
    """The last street whose strategies are here. A solution from a file may stop before the river."""

    @property
    def iterations(self) -> int:
        """How many iterations were run."""
        return max(self.history)

    @property
    def exploitability(self) -> float:
        """The mean of what the two best responses gain, as a fraction of the pot. They obey any locks."""
        return self.history[self.iterations]

    def at(self, *line: LineLike) -> "Node":
        """The point that a line of actions and cards leads to, such as ``at("check, bet 6, call, 2d")``.

        With no line, it is the first decision. An amount may be left out where there is only one.

        >>> from pokerlib.solver import solve
        >>> solution = solve(Spot("Kd 9c 7h 4s 2d", "AA, 33", "QQ", pot=10, stack=100, bets=[1]))
        >>> solution.at("bet").actions
        ('fold', 'call')
        """
        return Node(self, Place(self.spot._tree.root), self.spot._weights).after(*line)

    def _markup(self) -> display.Markup:
        rows: list[tuple[str, object]] = [("board", self.spot.board)]
        for player, ev in zip(PLAYERS, self.ev, strict=True):
            rows.append((f"value {player}", f"{chips(ev, 3)} of {chips(self.spot.pot)}"))
        rows.append(("exploitability", f"{display.percent(self.exploitability)} of the pot"))
        remark = " (interrupted)" if self.interrupted else ""
        rows.append(("iterations", f"{self.iterations:,}{remark}"))
        return display.table(rows)


class _Play(NamedTuple):
    """By action and hand."""

    shares: Numbers
    values: Numbers


class Node(display.Displayed):
    """A point in a solved hand, from `Solution.at`: a decision, a card to come, or the end."""

    #: The actions and cards that led here.
    line: tuple[str, ...]
    #: The board so far.
    board: Cards
    #: The pot, with this street's bets in it.
    pot: float
    #: Who is to act: 0 out of position, 1 in position, or None.
    player: int | None
    #: The actions open to that player. A raise is named by its total for the street.
    actions: tuple[str, ...]

    def __init__(self, solution: Solution, place: Place, reach: Numbers) -> None:
        self._solution = solution
        self._place = place
        self._point = place.point
        self._reach = reach
        self.line = place.line
        self.board = solution.spot.board + [Card(code) for code in place.dealt]
        self.pot = solution.spot.pot + sum(place.point.put_in)
        self.player = place.point.turn if place.point.is_decision else None
        self.actions = place.point.actions

    @property
    def cards(self) -> Cards:
        """The cards that can come next, or none if it is not time for one."""
        return self.board.remaining() if self._point.is_deal else Cards()

    @property
    def ranges(self) -> tuple[Range, Range]:
        """Both players' ranges here: each starting weight times the chance of playing this way."""
        spot = self._solution.spot
        ranges = []
        for reach, hands in zip(self._reach, (spot.oop, spot.ip), strict=True):
            heaviest = hands.without(spot.board).weights.max()  # The reach started from a largest weight of 1.
            ranges.append(Range(np.minimum(reach * heaviest, 1)))
        return ranges[0], ranges[1]

    def after(self, *line: LineLike) -> "Node":
        """The point that further actions and cards lead to."""
        node = self
        for step in steps(line):
            place = node._place.after(step, self._solution.spot.board)
            reach = node._reach.copy()
            if node.player is None:
                reach[:, HOLDS[place.dealt[-1]]] = 0
            else:
                reach[node.player] *= node._play.shares[node.actions.index(place.line[-1])]
            node = Node(self._solution, place, reach)
        return node

    @property
    def strategy(self) -> dict[str, Numbers]:
        """For each action, how often each of the 1,326 `COMBOS` takes it: 0 for a hand outside the starting range."""
        return dict(zip(self.actions, self._play.shares.copy(), strict=True))

    def frequencies(self, hands: RangeLike = "random") -> dict[str, float]:
        """How often the player takes each action: with the whole range, or with `hands` such as "KTo" or "AhJh"."""
        return dict(zip(self.actions, (self._play.shares @ self._mix(hands)).tolist(), strict=True))

    def values(self, hands: RangeLike = "random") -> dict[str, float]:
        """The chips that each action is worth from here on, so that folding is worth 0.

        They are NaN for hands that the opponent, having played this way, always blocks or never meets.
        """
        return dict(zip(self.actions, self._mean(self._play.values, hands).tolist(), strict=True))

    def value(self, hands: RangeLike = "random") -> float:
        """The chips that the player expects from here on, playing the solution."""
        return float(self._mean((self._play.shares * self._play.values).sum(axis=0), hands))

    def table(self, *hands: RangeLike) -> display.Markup:
        """A row of frequencies and value for each of `hands`, and one for the whole range."""
        named = [(str(part), part) for part in hands] + [("whole range", "random")]
        rows = [
            (name, *(f"{share:.0%}" for share in self.frequencies(part).values()), f"{self.value(part):z.1f}")
            for name, part in named
        ]
        return display.table(rows, ("hand", *self.actions, "value"), self._title())

    def spot(self) -> Spot:
        """The rest of the hand as a new spot, from the start of a street, with the ranges that arrive there.

        Solving it goes on where a saved solution stops. The result is an equilibrium for those ranges, but need not be
        the strategy that the first solve found. Locks are not carried over.
        """
        if self._point.action:
            raise ValueError(f'a spot starts with a street, so "{", ".join(self.line)}" must end on a card')
        spot = self._solution.spot
        oop, ip = self.ranges
        return spot.replace(
            board=self.board, oop=oop, ip=ip, pot=self.pot, stack=spot.stack - self._point.level, locks=None
        )

    @property
    def _is_saved(self) -> bool:
        return self._point.street <= STREETS.index(self._solution.through)

    @functools.cached_property
    def _play(self) -> _Play:
        solution, point = self._solution, self._point
        if self.player is None:
            raise ValueError(f"{self._title()}: ask at a point where a player is to act")
        if not self._is_saved:
            raise ValueError(
                f"this solution was saved only through the {solution.through}: to go on, "
                "call pk.solver.solve(node.spot()) on the node just after the card"
            )
        board = self.board.codes.tolist()
        hands = outline_of(solution.spot).hands(board, self.player)
        shares, values = np.zeros((2, len(self.actions), len(COMBOS)))
        weights, values[:, hands] = np.array(solution._strategies.read(board, [point.number], hands), float)

        weights[:, weights.sum(axis=0) <= 0] = 1  # A hand that has learnt nothing takes every action alike.
        shares[:, hands] = weights / weights.sum(axis=0)

        # A counterfactual value is summed over the hands met, and has lost the chips that are already in.
        least = _LEAST_SHARE * self._reach[1 - self.player].sum() + _LEAST_WEIGHT
        met = np.where(self._met > least, self._met, np.nan)
        values = values * solution.spot.pot / met + point.put_in[self.player]
        if "fold" in self.actions:
            values[self.actions.index("fold"), self._met > least] = 0
        return _Play(shares, values)

    @functools.cached_property
    def _met(self) -> Numbers:
        """For each hand, the weight of the opponent's hands that it can meet here."""
        return meeting(self._reach[1 - self._point.turn])

    def _mix(self, hands: RangeLike) -> Numbers:
        """How likely each of `hands` is here, given the opponent's range. If none ever comes here, they count alike."""
        chosen = np.where(self._play.shares.any(axis=0), Range(hands).weights, 0)
        arriving = chosen * self._reach[self._point.turn]
        for weights in (arriving * self._met, arriving, chosen):
            if weights.any():
                return weights / weights.sum()
        raise ValueError(f'"{hands}" is not in the range of the player {PLAYERS[self._point.turn]} on {self.board}')

    def _mean(self, values: Numbers, hands: RangeLike) -> Numbers:
        """The mean over those of `hands` that have a value, or NaN if none has."""
        mix = np.where(np.isfinite(self._play.values[0]), self._mix(hands), 0)
        return np.nan_to_num(values) @ mix / (mix.sum() or np.nan)

    def _title(self) -> str:
        if self.player is not None:
            state = f"{PLAYERS[self.player]} to act"
        elif self._point.is_deal:
            state = "a card comes next"
        else:
            state = "the hand is over"
        after = f", after {', '.join(self.line)}" if self.line else ""
        return f"{self.board}{after}: {state}"

    def _markup(self) -> display.Markup:
        if self.player is not None and self._is_saved:
            return self.table()
        return display.table([(self._title(),)])

    def __reduce__(self) -> tuple[Callable[..., "Node"], tuple[Solution, tuple[str, ...]]]:
        return Solution.at, (self._solution, self.line)
