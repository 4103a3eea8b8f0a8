"""One exchange from one hand, settled by ranking every possible draw."""

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.evaluator import BIT, EMPTY, KEY, STRENGTHS, Lookup, evaluate, summed
from pokerlib._jit import kernel
from pokerlib.deck import Cards, CardsLike, cards
from pokerlib.dist import Dist
from pokerlib.hands.ladder import Category
from pokerlib.hands.lookup import by_category, lookup_table


def outcomes(hand: CardsLike, *, keep: CardsLike) -> Dist[Category]:
    """What a five-card hand becomes when every card outside `keep` is replaced. Discards cannot come back.

    >>> outcomes("2c 2d Ah 9s 6c", keep="2c 2d")[Category.FOUR_OF_A_KIND]
    Fraction(3, 1081)
    """
    return Dist(by_category(_count_draws(five_cards(hand), cards(keep))))


def compare(hand: CardsLike, *, keep: CardsLike, instead_of: CardsLike) -> Dist[str]:
    """How often keeping `keep` ends "higher" than, "equal" to or "lower" than keeping `instead_of` would.

    Each choice draws from its own shuffle of the 47 unseen cards, and the two hands are compared as at a showdown.

    >>> round(float(compare("2c 2d Ah 9s 6c", keep="2c 2d", instead_of="Ah")["higher"]), 4)
    0.6197
    """
    held = five_cards(hand)
    first, second = (_count_draws(held, cards(kept)) for kept in (keep, instead_of))
    at_most = np.cumsum(second)
    ways = {"higher": at_most - second, "equal": second, "lower": at_most[-1] - at_most}
    return Dist({result: int(first @ count) for result, count in ways.items()})


def five_cards(hand: CardsLike) -> Cards:
    """`hand` as cards, if there are five."""
    held = cards(hand)
    if len(held) != 5:
        raise ValueError(f'a hand in draw poker has 5 cards, and "{held}" has {len(held)}')
    return held


def _count_draws(held: Cards, kept: Cards) -> NDArray[np.int64]:
    """How many of the possible draws end at each strength."""
    if strays := kept - held:
        raise ValueError(f'you cannot keep "{strays}": choose from the hand, "{held}"')
    counts = np.zeros(STRENGTHS, np.int64)
    _draw_to(lookup_table(), counts, kept.codes, held.remaining().codes)
    return counts


@kernel
def _draw_to(table: Lookup, counts: NDArray[np.int64], kept: NDArray[np.uint8], unseen: NDArray[np.uint8]) -> None:
    key, bits = summed(kept)
    _draw(table, counts, unseen, EMPTY + key, bits, np.uint64(len(unseen)), 5 - len(kept))


@kernel
def _draw(
    table: Lookup,
    counts: NDArray[np.int64],
    unseen: NDArray[np.uint8],
    key: np.uint64,
    bits: np.uint64,
    limit: np.uint64,
    left: int,
) -> None:
    """Add every choice of `left` cards from the first `limit` of `unseen`, and count the strengths reached."""
    if left == 0:
        counts[evaluate(table, key, bits)] += 1
    elif left == 1:  # The last card is most of the work, so it costs no call.
        for at in range(limit):
            counts[evaluate(table, key + KEY[unseen[at]], bits + BIT[unseen[at]])] += 1
    else:
        for at in range(limit):
            _draw(table, counts, unseen, key + KEY[unseen[at]], bits + BIT[unseen[at]], at, left - 1)
