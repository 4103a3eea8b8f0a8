"""A simulation of card craps, and the edges that can be read from it."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib._engine import jobs, randomness
from pokerlib.casino.craps._count import Count, as_arrays, checked_count
from pokerlib.casino.craps._rules import COME_OUT, POINTS, TRUE_ODDS, checked_odds, checked_point, game_of, net
from pokerlib.casino.craps._shuffler import Shuffler, checked_shuffler, order_dealt
from pokerlib.casino.craps._tally import LEAD_IN, MADE, ROLLS, SEVENS, tally
from pokerlib.common import display
from pokerlib.common.checks import seed_of, whole
from pokerlib.dist import Dist, Estimate

#: Games on one machine depend on each other, so errors come from the spread among separate groups of machines.
GROUPS = 50
MOST_ROLLS = 10**10
_PIECE = 1_000_000
_FEWEST_IN_A_CELL = 1000

Floats = NDArray[np.float64]


class Run(display.Displayed):
    """Simulated rolls, sorted by point and count. `simulate` and `stored_run` make one.

    Every strategy read from a run faces the same rolls. A method lays enough to win `odds` when the count says so, or
    at every roll if `always` is true.
    """

    def __init__(self, count: Count, shuffler: Shuffler, rolls: int, seed: int, opening: Floats, later: Floats) -> None:
        self.count, self.shuffler, self.rolls, self.seed = count, shuffler, rolls, seed
        # Row 0 is the whole run and each other row leaves out one group, which is what a jackknife error needs.
        self._opening, self._later = (np.concatenate([[a.sum(axis=0)], a.sum(axis=0) - a]) for a in (opening, later))
        self._counts = np.arange(later.shape[2]) - later.shape[2] // 2

    def edge(self, odds: Any, *, always: bool = False) -> Estimate:
        """The player's expected gain per game, in line bets."""
        return _jackknife(self._edges(odds, always))

    def gain_over(self, other: "Run", odds: Any, *, always: bool = False) -> Estimate:
        """This run's edge less that of `other`, a run with the same rolls. `always` applies to `other` alone."""
        if not isinstance(other, Run) or _source(self) != _source(other):
            raise ValueError("other must be a Run on the same rolls: give both the same shuffler, rolls and seed")
        return _jackknife(self._edges(odds, False) - other._edges(odds, always))

    def game(self, odds: Any, *, always: bool = False) -> Dist[Any]:
        """The estimated distribution of one game's net result. Its mean is the value of `edge`."""
        return game_of((payoff, float(chances[0])) for payoff, chances in self._payoffs(odds, always))

    def estimate(self, figure: Callable[[Dist[Any]], Any], odds: Any, *, always: bool = False) -> Estimate:
        """`figure(game)`, such as a session's chance of going bust, with the error that it inherits from the run.

        >>> f"{stored_run().estimate(lambda game: game.mean, 5):+.3%}"
        '+0.203% ± 0.004%'
        """
        if not callable(figure):
            raise ValueError(f"figure must be a function of a Dist, such as lambda game: game.sd, not {figure!r}")
        value = float(figure(self.game(odds, always=always)))
        return Estimate(value, math.hypot(*(figure(game) - value for game in nudged_games(self, odds, always))))

    def units_per_roll(self, odds: Any, *, always: bool = False) -> Estimate:
        """The mean amount on the table at a roll, line bet included."""
        risks = float(checked_odds(odds)) * np.array([float(TRUE_ODDS[point]) for point in POINTS])
        laid = (self._later[..., ROLLS] * self._laying(always)).sum(axis=2) @ risks
        return _jackknife(1 + laid / (self._opening.sum(axis=1) + self._later[..., ROLLS].sum(axis=(1, 2))))

    def lay_edges(self, point: int) -> dict[int, Estimate]:
        """For each count met 1,000 times or more, an odds bet's gain per unit at risk on the rolls that settle it."""
        cells, price = self._later[:, POINTS.index(checked_point(point))], float(TRUE_ODDS[point])
        met = np.flatnonzero(cells[0, :, ROLLS] >= _FEWEST_IN_A_CELL)
        sevens, made = cells[:, met, SEVENS], cells[:, met, MADE]
        edges = (sevens / price - made) / (sevens + made)
        return {count: _jackknife(column) for count, column in zip(self._counts[met].tolist(), edges.T, strict=True)}

    def _laying(self, always: bool) -> NDArray[np.bool_]:
        return np.array([(self._counts >= self.count.lay_from[point]) | bool(always) for point in POINTS])

    def _payoffs(self, odds: Any, always: bool) -> list[tuple[Fraction, Floats]]:
        """Each way for a game to end, with its chance in every row: that of its first roll times that of its last."""
        laid, laying = checked_odds(odds), self._laying(always)
        first = self._opening / self._opening.sum(axis=1, keepdims=True)
        endings = [(net(None, total, laid), first[:, total]) for total in COME_OUT]
        for place, point in enumerate(POINTS):
            cells = self._later[:, place]
            share = first[:, point] / cells[..., [SEVENS, MADE]].sum(axis=(1, 2))
            for stake, counts in (laid, laying[place]), (Fraction(0), ~laying[place]):
                for total, column in (7, SEVENS), (point, MADE):
                    endings.append((net(point, total, stake), share * cells[:, counts, column].sum(axis=1)))
        return endings

    def _edges(self, odds: Any, always: bool) -> Floats:
        return np.sum([float(payoff) * chances for payoff, chances in self._payoffs(odds, always)], axis=0)

    def _markup(self) -> display.Markup:
        rows = [[f"{o}x", f"{self.edge(o, always=True):+.3%}", f"{self.edge(o):+.3%}"] for o in (0, 5, 10)]
        header = ["Odds", "Always laying", f"{self.count.window}-roll count"]
        return display.table(rows, header, f"Edge per game, from {self.rolls:,} rolls")


def simulate(
    count: Count | None = None,
    shuffler: Shuffler | None = None,
    *,
    rolls: int,
    seed: int | None = None,
    reduce_variance: bool = True,
) -> Run:
    """Play `rolls` rolls from `shuffler`, keeping `count`. The same shuffler, rolls and seed give the same cards.

    With `reduce_variance`, each roll scores its expected result, given which of the recent cards came round again.
    That leaves the mean alone. Without it, each roll scores what it won or lost, as at a real table.
    """
    count, shuffler = checked_count(count), checked_shuffler(shuffler)
    rolls = whole(rolls, "rolls", 10_000, MOST_ROLLS)
    seed = whole(np.random.SeedSequence().entropy if seed is None else seed, "seed")
    return Run(count, shuffler, rolls, seed, *tallies(count, shuffler, rolls, seed, not reduce_variance))


def tallies(count: Count, shuffler: Shuffler, rolls: int, seed: int, luck: bool) -> tuple[Floats, Floats]:
    """The two tables of `tally`, for each group."""
    values, span = as_arrays(count)
    opening, later = np.zeros((GROUPS, 13)), np.zeros((GROUPS, len(POINTS), 2 * span + 1, 3))
    pieces = GROUPS * -(-rolls // (GROUPS * _PIECE))
    states = randomness.streams(seed_of(seed), pieces)

    def play(piece: int) -> tuple[Floats, Floats]:
        order = order_dealt(shuffler, LEAD_IN + (rolls + piece) // pieces, states[piece])
        return tally(order, shuffler.cards, values, count.window, span, luck)

    for piece, (first_rolls, other_rolls) in enumerate(jobs.run(play, range(pieces), "Dealing")):
        opening[piece % GROUPS] += first_rolls
        later[piece % GROUPS] += other_rolls
    return opening, later


def stored_run(*, window: int = 3, chute: int = 5) -> Run:
    """A long `simulate` of the default count and shuffler, with another `window` or another `chute`.

    >>> stored_run(window=6).count.window
    6
    """
    count, shuffler = Count(window), Shuffler(chute=chute)
    arrays, inputs = stored.load("card_craps"), stored.about("card_craps")["inputs"]
    name = f"window{count.window}_chute{shuffler.chute}"
    if f"{name}_later" not in arrays:
        raise ValueError(
            f"no run is stored for window={window} with chute={chute}: keep chute=5 with a window in "
            f"{inputs['windows']}, keep window=3 with a chute in {inputs['chutes']}, or call simulate()"
        )
    opening, later = (arrays[f"{name}_{part}"].astype(float) for part in ("opening", "later"))
    return Run(count, shuffler, inputs["rolls"], inputs["seed"], opening, later)


def nudged_games(run: Run, odds: Any, always: bool) -> list[Dist[Any]]:
    """The run's `game`, moved by one standard error along each independent direction in which it could be wrong.

    The changes in a figure, added in quadrature, are its jackknife error, from about 6 games in place of 50.
    """
    merged: dict[Fraction, Any] = {}
    for payoff, chances in run._payoffs(odds, always):
        merged[payoff] = merged.get(payoff, 0) + chances
    rows = np.array(list(merged.values())).T
    _, sizes, directions = np.linalg.svd(rows[1:] - rows[1:].mean(axis=0), full_matrices=False)
    # The chances add up to 1, so the last direction has no error in it.
    nudges = (math.sqrt(1 - 1 / GROUPS) * sizes[:, None] * directions)[:-1]
    return [game_of(zip(merged, np.maximum(rows[0] + nudge, 0).tolist(), strict=True)) for nudge in nudges]


def _source(run: Run) -> tuple[Shuffler, int, int]:
    return run.shuffler, run.rolls, run.seed


def _jackknife(figures: Floats) -> Estimate:
    return Estimate(float(figures[0]), float(figures[1:].std() * np.sqrt(len(figures) - 2)))
