"""Six players who know each other's cards: the stated strategies."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.evaluator import EMPTY, Lookup
from pokerlib._jit import kernel, popcount
from pokerlib.casino.ultimate._rules import BLIND, Pays, blind_table, position
from pokerlib.casino.ultimate._spots import kicker_spot
from pokerlib.casino.ultimate._strategy import BEST, cell, raised, whole_hands
from pokerlib.casino.ultimate._values import sums
from pokerlib.common.checks import whole
from pokerlib.deck import CardsLike
from pokerlib.hands.lookup import lookup_table

AS_ALONE = -1


def copies(hole: CardsLike, seen: CardsLike) -> int:
    """How many of the cards `seen` have the rank of either hole card.

    >>> copies("Kh 5c", "Kd 5s 5d Ah")
    3
    """
    hole, _, seen = position(hole, "", seen)
    return sum(card.rank in (hole[0].rank, hole[1].rank) for card in seen)


@dataclass(frozen=True)
class Sharing:
    """A way to play that uses five other players' hole cards. Where it is silent, it plays as BEST does alone.

    `raises` lists the hands to bet 4x with no copies, with one, and so on; the last entry also covers any more. A copy
    is another player's card with the rank of either hole card.

    `third_nut` and `second_nut` are the fewest good cards with which to call in `kicker_table`'s spots, on a paired and
    an unpaired board. None leaves that part of the play as it is alone.
    """

    raises: Any = None
    third_nut: int | None = None
    second_nut: int | None = None

    def __post_init__(self) -> None:
        if self.raises is not None:
            if not isinstance(self.raises, list | tuple) or not 1 <= len(self.raises) <= 7:
                raise ValueError(f"raises must list 1 to 7 ranges, for 0 copies upwards, not {self.raises!r}")
            object.__setattr__(self, "raises", tuple(map(whole_hands, self.raises)))
        for name in ("third_nut", "second_nut"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, whole(getattr(self, name), name, 0, 11))

    def choose(self, hole: CardsLike, board: CardsLike = "", seen: CardsLike = "", *, blind: Pays = BLIND) -> str:
        """The action taken with these cards, having checked so far."""
        hole, board, seen = position(hole, board, seen)
        if len(seen) != 10:
            raise ValueError(f'a sharing strategy needs the 10 cards of five other hands, and "{seen}" has {len(seen)}')
        raises, least = as_arrays(self, blind_table(blind))
        if not board:
            return "4x" if raises[copies(hole, seen), cell(hole)] else "check"
        if len(board) == 5:
            (key, bits), others = sums(board), sums(seen)[1]
            call = kicker_call(lookup_table(), EMPTY + key, bits, *sums(hole), others, least)
            if call != AS_ALONE:
                return "1x" if call else "fold"
        return BEST.choose(hole, board, blind=blind)


@functools.lru_cache(8)
def as_arrays(plan: Sharing, blind: tuple[float, ...]) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """For kernels: whether to raise, by copies and hand; and the good cards needed, by paired board and nut."""
    rows = [raised(BEST, blind)] if plan.raises is None else [hands.grid.ravel() > 0 for hands in plan.raises]
    least = np.full((2, 14), AS_ALONE)
    least[1, 3], least[0, 2] = (AS_ALONE if need is None else need for need in (plan.third_nut, plan.second_nut))
    return np.array(rows + rows[-1:] * (7 - len(rows))), least


#: Raises whenever the count of copies says that it gains, and uses both kicker rules.
SHARING = Sharing(
    [
        "22+, A2+, K2+, Q2s+, Q4o+, J5s+, J7o+, T7s+, T8o+, 98s",
        "44+, A2+, K2s+, K4o+, Q5s+, Q8o+, J8s+, J9o+, T9s",
        "55+, A2+, K5s+, K8o+, Q8s+, QTo+, JTs",
        "55+, A3s+, A7o+, K9s+",
    ],
    third_nut=3,
    second_nut=4,
)
#: Raises nothing that is checked alone, and checks a copied hand unless the raise still gains 0.1 antes.
LOW_VARIANCE = Sharing(
    [
        "33+, A2+, K2s+, K5o+, Q6s+, Q8o+, J8s+, JTo",
        "55+, A2+, K4s+, K6o+, Q7s+, Q9o+, J9s+, JTo",
        "66+, A2s+, A4o+, K7s+, K9o+, QTs+",
        "66+, A5s+, A9o+, KTs+",
    ],
    third_nut=3,
    second_nut=4,
)


@kernel
def kicker_call(table: Lookup, key: Any, bits: Any, own_key: Any, own_bits: Any, others: Any, least: Any) -> int:
    """1 to call or 0 to fold if a kicker rule applies, and otherwise AS_ALONE."""
    nut, paired, good = kicker_spot(table, key, bits, own_key, own_bits)
    needed = least[int(paired), nut]
    return AS_ALONE if needed == AS_ALONE else int(popcount(others & good) >= needed)
