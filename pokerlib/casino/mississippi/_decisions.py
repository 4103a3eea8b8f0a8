"""The decisions that the best play meets at a table, and the folding points that they show."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.casino.mississippi._alone import STARTS
from pokerlib.casino.mississippi._rules import JACK, PAYS, SIX, Pays, pay_table
from pokerlib.casino.mississippi._solve import TIE, Solution, best_bet
from pokerlib.casino.mississippi._tables import check_hands, deal_tables
from pokerlib.casino.mississippi._tree import PLAIN, SMALL_PAIR, moves
from pokerlib.common.checks import whole

_MOST_TRIALS = 2_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Decisions:
    """One street of many simulated hands. Each attribute is an array, with one entry for each hand."""

    #: Whether the best play is still in the hand. If not, the other entries assume a bet of 1 in place of the fold.
    reached: NDArray[np.bool_]
    #: The outs, points and bonus, as `outs` counts them.
    high: NDArray[np.int8]
    mid: NDArray[np.int8]
    points: NDArray[np.float64]
    bonus: NDArray[np.int8]
    wagered: NDArray[np.int8]
    #: The exact values of betting 1x and 3x, less the value of folding.
    gain_1x: NDArray[np.float64]
    gain_3x: NDArray[np.float64]
    #: The best bet, with 0 for a fold.
    bet: NDArray[np.int8]
    _kind: NDArray[np.int8]

    @property
    def plain(self) -> NDArray[np.bool_]:
        """Whether the cards are unpaired, and neither suited nor connected."""
        return np.asarray(self._kind == PLAIN)

    @property
    def paired(self) -> NDArray[np.bool_]:
        """Whether two of the cards share a rank."""
        return self._kind >= SMALL_PAIR

    @property
    def folds(self) -> NDArray[np.bool_]:
        """Whether the hand is folded here."""
        return np.asarray(self.reached & (self.bet == 0))

    def __repr__(self) -> str:
        return f"<Decisions: {len(self.bet):,} hands, of which {self.reached.sum():,} come this far>"


def simulate_decisions(
    hands: int = 6, *, trials: int = 100_000, seed: int | None = None, pays: Pays = PAYS
) -> tuple[Decisions, ...]:
    """Deal `trials` hands and play them perfectly, seeing so many `hands`, your own included.

    Returns the `Decisions` with two, three and four cards held. Hands with the same hole cards are listed together.

    >>> two, three, four = simulate_decisions(6, trials=2_000, seed=1)
    >>> int(four.points[four.folds].max())
    9
    """
    hands, trials = check_hands(hands), whole(trials, "trials", 1, _MOST_TRIALS)
    pieces = deal_tables(_follow, hands, trials, seed, pay_table(pays))
    return tuple(Decisions(*map(np.concatenate, zip(*street, strict=True))) for street in zip(*pieces, strict=True))


def _follow(start: int, solved: Solution, boards: NDArray[np.uint8]) -> list[tuple[Any, ...]]:
    deals, streets = np.arange(len(boards)), []
    state, wagered, reached = np.zeros_like(deals), np.ones(len(deals), np.int8), np.ones(len(deals), bool)
    for street, cards in zip(solved.tree, boards.T, strict=True):
        totals = range(street.size, 3 * street.size - 1, 2)
        staked = np.array([solved.staked(street, total)[state, deals] for total in totals])
        one, three = (staked[(wagered + bet - street.size) // 2, deals] + wagered for bet in (1, 3))
        high, mid = (street.outs(*r, solved.left)[state, deals].astype(np.int8) for r in ((JACK, 13), (SIX, JACK)))
        points, bet = street.points(solved.pays, solved.left)[state, deals].round(9), best_bet(0, one, three)
        bonus, kind = street.bonus(solved.left)[state, deals].astype(np.int8), street.kinds[state].astype(np.int8)
        streets.append((reached, high, mid, points, bonus, wagered, one, three, bet, kind))
        state = street.child[state, moves(STARTS[start])[cards]]
        wagered, reached = wagered + np.maximum(bet, 1), reached & (bet > 0)
    return streets


def folding_points(streets: tuple[Decisions, ...]) -> dict[int, dict[int, int | None]]:
    """By cards held and then high outs: the mid outs from which on a plain hand gains, on average, by betting.

    `streets` comes from `simulate_decisions`. It counts the hands with only bets of 1x behind them, and also those
    that the best play would have folded earlier. None means that no number of mid outs that was dealt is enough.

    >>> folding_points(simulate_decisions(6, trials=20_000, seed=1))[4][3]
    4
    """
    if not isinstance(streets, tuple | list) or [type(street) for street in streets] != [Decisions] * 3:
        raise ValueError(f"{streets!r:.60} is not three streets of decisions: give what simulate_decisions returns")
    needed: dict[int, dict[int, int | None]] = {}
    for size, street in enumerate(streets, 2):
        counted, needed[size] = street.plain & (street.wagered == size - 1), {}
        for high in np.unique(street.high[counted]).tolist():
            these = counted & (street.high == high)
            gains = np.bincount(street.mid[these], street.gain_1x[these] + TIE)
            least = int(np.flatnonzero(gains < 0).max(initial=-1)) + 1
            needed[size][high] = least if least < len(gains) else None
    return needed
