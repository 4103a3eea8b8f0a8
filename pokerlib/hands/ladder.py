"""The rules of ranking: the 7,462 different five-card hands, from worst to best. A hand's strength is its rung.

Here ranks count from 0 for a two up to 12 for an ace, which is two less than `Card.rank`.
"""

import functools
from collections.abc import Iterable
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from pokerlib.deck import ACE

Ranks = tuple[int, ...]


class Category(IntEnum):
    """The ten kinds of hand. A better one compares as larger.

    >>> Category.FLUSH > Category.STRAIGHT, str(Category.FULL_HOUSE)
    (True, 'full house')
    """

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    def __str__(self) -> str:
        return self.name.replace("_", " ").lower()

    def __repr__(self) -> str:
        return f"Category.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


#: The categories whose five cards are all of one suit.
SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)
#: The lowest straight, 5-4-3-2-A, in which the ace counts low.
WHEEL = (3, 2, 1, 0, ACE)


def with_article(category: Category) -> str:
    """As in a sentence: "a flush", but "two pair"."""
    if category in (Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND):
        return str(category)
    return f"a {category}"


class Rung(NamedTuple):
    """A category, and five ranks in the order in which they are compared."""

    category: Category
    ranks: Ranks


@functools.cache
def ladder() -> list[Rung]:
    """Every rung, the worst first."""
    straights: list[Ranks] = [WHEEL, *(tuple(range(top, top - 5, -1)) for top in range(4, ACE + 1))]
    in_a_row = {_high_to_low(ranks) for ranks in straights}
    unmatched = [ranks for ranks in _choices(5) if ranks not in in_a_row]
    hands = {
        Category.HIGH_CARD: unmatched,
        Category.PAIR: _matched(size=2, groups=1, kickers=3),
        Category.TWO_PAIR: _matched(size=2, groups=2, kickers=1),
        Category.THREE_OF_A_KIND: _matched(size=3, groups=1, kickers=2),
        Category.STRAIGHT: straights,
        Category.FLUSH: unmatched,
        Category.FULL_HOUSE: _matched(size=3, groups=1, kickers=1, kicker_size=2),
        Category.FOUR_OF_A_KIND: _matched(size=4, groups=1, kickers=1),
        Category.STRAIGHT_FLUSH: straights[:-1],
        Category.ROYAL_FLUSH: straights[-1:],
    }
    return [Rung(category, ranks) for category in hands for ranks in hands[category]]


def best_strength(ranks: Iterable[int], *, suited: bool) -> int:
    """The highest rung that any five of these ranks reach. `suited` says that the cards are all of one suit."""
    strength_of = _strengths(suited)
    return max(strength_of[five] for five in combinations(_high_to_low(ranks), 5))


@functools.cache
def _strengths(suited: bool) -> dict[Ranks, int]:
    """The ladder the other way round: from five ranks, high to low, to their rung."""
    return {
        _high_to_low(rung.ranks): strength
        for strength, rung in enumerate(ladder())
        if (rung.category in SUITED) == suited
    }


def _matched(size: int, groups: int, kickers: int, kicker_size: int = 1) -> list[Ranks]:
    """Every hand with so many `groups` of `size` cards of a rank, and then `kickers` of other ranks, worst first."""
    return [
        _high_to_low(main * size) + rest * kicker_size
        for main in _choices(groups)
        for rest in _choices(kickers, without=main)
    ]


def _choices(count: int, without: Ranks = ()) -> list[Ranks]:
    """Every choice of `count` different ranks, each written high to low, the worst choice first."""
    allowed = [rank for rank in range(ACE, -1, -1) if rank not in without]
    return sorted(combinations(allowed, count))


def _high_to_low(ranks: Iterable[int]) -> Ranks:
    return tuple(sorted(ranks, reverse=True))
