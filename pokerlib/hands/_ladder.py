"""The rules of ranking: the 7,462 different five-card hands, from worst to best. A hand's strength is its rung."""

import functools
from enum import IntEnum
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

ACE = 12
Ranks = tuple[int, ...]


class Category(IntEnum):
    """The ten kinds of hand. A better one compares as larger."""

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


SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)


def _descending(count: int, without: Ranks = ()) -> list[Ranks]:
    """Every choice of `count` different ranks, each written high to low, the worst choice first."""
    return list(combinations([rank for rank in range(ACE, -1, -1) if rank not in without], count))[::-1]


def _matched(size: int, groups: int, kicker_size: int, kickers: int) -> list[Ranks]:
    return [
        tuple(sorted(main * size, reverse=True)) + rest * kicker_size
        for main in _descending(groups)
        for rest in _descending(kickers, without=main)
    ]


@functools.cache
def ladder() -> list[tuple[Category, Ranks]]:
    """Each rung's category and ranks (the two is 0), with the ranks in the order in which they are compared."""
    runs: list[Ranks] = [(3, 2, 1, 0, ACE), *(tuple(range(top, top - 5, -1)) for top in range(4, ACE + 1))]
    in_a_run = {tuple(sorted(run, reverse=True)) for run in runs}
    unmatched = [ranks for ranks in _descending(5) if ranks not in in_a_run]
    rungs = {
        Category.HIGH_CARD: unmatched,
        Category.PAIR: _matched(2, 1, 1, 3),
        Category.TWO_PAIR: _matched(2, 2, 1, 1),
        Category.THREE_OF_A_KIND: _matched(3, 1, 1, 2),
        Category.STRAIGHT: runs,
        Category.FLUSH: unmatched,
        Category.FULL_HOUSE: _matched(3, 1, 2, 1),
        Category.FOUR_OF_A_KIND: _matched(4, 1, 1, 1),
        Category.STRAIGHT_FLUSH: runs[:-1],
        Category.ROYAL_FLUSH: runs[-1:],
    }
    return [(category, ranks) for category, hands in rungs.items() for ranks in hands]


@functools.cache
def categories() -> NDArray[np.uint8]:
    """The category of each strength, as an array that kernels can index."""
    return np.array([category for category, _ in ladder()], np.uint8)


def by_category(per_strength: ArrayLike) -> dict[Category, int]:
    """Counts for each strength, summed within each category."""
    counts = np.asarray(per_strength)
    return {category: int(counts[categories() == category].sum()) for category in Category}
