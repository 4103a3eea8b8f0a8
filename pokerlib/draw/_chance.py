"""The best exchange from every deal, without making a single draw.

First count, for every set of up to five cards, the wanted hands that contain it. The draws that succeed after a hold
are the wanted hands that contain the kept cards and none of the discards, and inclusion and exclusion finds those from
the counts of the deal's 32 subsets. Deals that differ only by the names of the suits are worked once.
"""

import functools
from fractions import Fraction
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.evaluator import BIT
from pokerlib.common.checks import whole
from pokerlib.draw._aim import wanted
from pokerlib.hands import Category, strengths
from pokerlib.hands.lookup import categories

# A set of cards, lowest first, is number sum(comb(code, place)) among the sets of its size, counting places from 1.
_CHOOSE = np.array([[comb(code, place) for code in range(52)] for place in range(6)], np.int32)
_DISCARDS = np.array([5 - hold.bit_count() for hold in range(32)])


def chance(category: Category | str, max_discards: int = 1, *, or_better: bool = False) -> Fraction:
    """The chance of ending in exactly `category` from a fresh deal, with the best exchange of up to `max_discards`.

    The player wants nothing else, and so breaks up a better hand. With `or_better`, better hands count too.

    >>> chance(Category.STRAIGHT_FLUSH, max_discards=1) == Fraction(9_932, 122_151_120)
    True
    """
    most = whole(max_discards, "max_discards", 0, 5)
    return _chances(tuple(wanted(category, or_better)))[most]


@functools.cache
def _chances(goals: tuple[Category, ...]) -> list[Fraction]:
    """The answer for each limit from 0 to 5 discards."""
    deals, copies = _distinct_deals()
    hits = _hits(deals, _containing(goals))
    # Every comb(47, n) divides this, so holds of different sizes are compared in whole numbers.
    scale = int(np.lcm.reduce([comb(47, drawn) for drawn in range(6)]))
    best, chances = np.zeros_like(copies), []
    for drawn in range(6):
        best = np.maximum(best, hits[drawn == _DISCARDS].max(axis=0).astype(np.int64) * (scale // comb(47, drawn)))
        chances.append(Fraction(int(best @ copies), scale * comb(52, 5)))
    return chances


@functools.cache
def _sets(size: int) -> NDArray[np.uint8]:
    """Every set of `size` cards, one to a column, in the order of their numbers."""
    sets = np.empty((size, comb(52, size)), np.uint8)
    for top in range(size - 1, 52) if size else ():
        block = sets[:, comb(top, size) : comb(top + 1, size)]
        block[:-1], block[-1] = _sets(size - 1)[:, : block.shape[1]], top
    return sets


def _numbers(sets: NDArray[np.uint8], places: list[int]) -> NDArray[np.int32]:
    """For each set, the number of the smaller set made of its cards at `places`."""
    numbers = np.zeros(sets.shape[1], np.int32)
    for new, old in enumerate(places, 1):
        numbers += _CHOOSE[new][sets[old]]
    return numbers


@functools.cache
def _dealt_categories() -> NDArray[np.uint8]:
    return categories()[strengths(_sets(5).T)]


def _containing(goals: tuple[Category, ...]) -> dict[int, NDArray[np.int32]]:
    """By size, and then by a set's number, how many wanted hands contain the set."""
    counts = {5: np.isin(list(Category), goals).astype(np.int32)[_dealt_categories()]}
    for size in range(4, -1, -1):
        useful = counts[size + 1] > 0
        larger, weights = _sets(size + 1).compress(useful, axis=1), counts[size + 1][useful]
        total = np.zeros(comb(52, size), np.int32)
        for dropped in range(size + 1):
            np.add.at(total, _numbers(larger, [place for place in range(size + 1) if place != dropped]), weights)
        counts[size] = total // (5 - size)  # A hand is reached once through each of its other cards.
    return counts


def _hits(deals: NDArray[np.uint8], containing: dict[int, NDArray[np.int32]]) -> NDArray[np.int32]:
    """How many draws succeed, by hold and deal. Bit n of a hold says that card n is kept."""
    kept = [[place for place in range(5) if hold >> place & 1] for hold in range(32)]
    hits = np.array([containing[len(places)][_numbers(deals, places)] for places in kept])
    for place in range(5):
        for hold in range(32):
            if place not in kept[hold]:  # A discard cannot come back, so take away the hands that contain it.
                hits[hold] -= hits[hold | 1 << place]
    return hits


@functools.cache
def _distinct_deals() -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The 134,459 deals whose suits' holdings are in order, and how many deals each stands for."""
    bits = np.zeros(comb(52, 5), np.uint64)
    for codes in _sets(5):
        bits += BIT[codes]
    suits = bits.view(np.uint16).reshape(-1, 4).T
    in_order = (suits[0] >= suits[1]) & (suits[1] >= suits[2]) & (suits[2] >= suits[3])
    suits = suits[:, in_order]
    # Of the 24 ways to rename the suits, those that only swap equal holdings change nothing.
    unchanged = np.prod([(suits[: suit + 1] == suits[suit]).sum(axis=0) for suit in range(4)], axis=0)
    return _sets(5).compress(in_order, axis=1), 24 // unchanged
