"""One exchange from one hand, settled by ranking every possible draw."""

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import draw as engine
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
    first = _count_draws(held, cards(keep))
    second = _count_draws(held, cards(instead_of))
    # For each strength that the first choice can reach: how many of the second's draws give each result.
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
    strays = kept - held
    if strays:
        raise ValueError(f'you cannot keep "{strays}": choose from the hand, "{held}"')
    return engine.count_draws(lookup_table(), kept.codes, held.remaining().codes)
