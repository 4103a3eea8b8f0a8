"""Five-card draw: every draw to one hold, and the best hold of every deal.

The second needs no draw at all. First count, for every set of up to five cards, the wanted hands that contain it. The
draws that succeed after a hold are the wanted hands that contain the kept cards and none of the discards, and inclusion
and exclusion finds those from the counts of the deal's 32 subsets. Deals that differ only by the names of the suits
are worked once.
"""

import functools
from fractions import Fraction
from math import comb, lcm

import numpy as np

from pokerlib._engine.evaluator import BIT, EMPTY, KEY, STRENGTHS, Lookup, evaluate
from pokerlib._engine.kernels import Matrix, Vector, kernel
from pokerlib._engine.suits import CHOOSE, distinct_fives

# For each hold, the places of the cards that it keeps: bit n of its number says that card n is kept.
_KEPT = [[place for place in range(5) if hold & (1 << place)] for hold in range(32)]
_CHOOSE_32 = CHOOSE.astype(np.int32)  # Half as much memory to go through.
_DISCARDS = np.array([5 - len(kept) for kept in _KEPT])


def count_draws(table: Lookup, kept: Vector[np.uint8], unseen: Vector[np.uint8]) -> Vector[np.int64]:
    """How many of the ways to fill `kept` up to five cards from `unseen` end at each strength."""
    counts = np.zeros(STRENGTHS, np.int64)
    _draw(table, counts, unseen, EMPTY + KEY[kept].sum(), BIT[kept].sum(), np.uint64(len(unseen)), 5 - len(kept))
    return counts


@kernel
def _draw(
    table: Lookup,
    counts: Vector[np.int64],
    unseen: Vector[np.uint8],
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
            _draw(table, counts, unseen, key + KEY[unseen[at]], bits + BIT[unseen[at]], np.uint64(at), left - 1)


@functools.cache
def every_set(size: int) -> Matrix[np.uint8]:
    """Every set of `size` cards, one to a column with its lowest card first, in the order that `CHOOSE` gives."""
    sets = np.empty((size, comb(52, size)), np.uint8)
    if size == 0:
        return sets
    for top in range(size - 1, 52):
        block = sets[:, comb(top, size) : comb(top + 1, size)]
        block[:-1] = every_set(size - 1)[:, : block.shape[1]]
        block[-1] = top
    return sets


def best_chances(is_wanted: Vector[np.bool_]) -> list[Fraction]:
    """For each limit of 0 to 5 discards, the chance that the best hold of a fresh deal ends in a wanted hand.

    `is_wanted` has an entry for each hand in `every_set(5)`.
    """
    deals, copies = distinct_fives()
    hits = _hits(np.ascontiguousarray(deals.T[::-1]), _containing(is_wanted))
    # Every comb(47, n) divides this, so holds of different sizes are compared in whole numbers.
    scale = lcm(*(comb(47, drawn) for drawn in range(6)))
    best = np.zeros_like(copies)
    chances = []
    for drawn in range(6):
        most_hits = hits[drawn == _DISCARDS].max(axis=0).astype(np.int64)
        best = np.maximum(best, most_hits * (scale // comb(47, drawn)))
        chances.append(Fraction(int(best @ copies), scale * comb(52, 5)))
    return chances


def _numbers(sets: Matrix[np.uint8], places: list[int]) -> Vector[np.int32]:
    """For each set, the number of the smaller set made of its cards at `places`."""
    numbers = np.zeros(sets.shape[1], np.int32)
    for new, old in enumerate(places, 1):
        numbers += _CHOOSE_32[new][sets[old]]
    return numbers


def _containing(is_wanted: Vector[np.bool_]) -> dict[int, Vector[np.int32]]:
    """By size, and then by a set's number, how many wanted hands contain the set."""
    counts = {5: is_wanted.astype(np.int32)}
    for size in range(4, -1, -1):
        is_useful = counts[size + 1] > 0
        larger = every_set(size + 1).compress(is_useful, axis=1)
        weights = counts[size + 1][is_useful]
        total = np.zeros(comb(52, size), np.int32)
        numbers = _numbers(larger, list(range(size)))  # Each set without its highest card.
        np.add.at(total, numbers, weights)
        for dropped in reversed(range(size)):
            # The card that was last dropped comes back, in the place of the one below it.
            numbers += _CHOOSE_32[dropped + 1][larger[dropped + 1]]
            numbers -= _CHOOSE_32[dropped + 1][larger[dropped]]
            np.add.at(total, numbers, weights)
        counts[size] = total // (5 - size)  # A hand is reached once through each of its other cards.
    return counts


def _hits(deals: Matrix[np.uint8], containing: dict[int, Vector[np.int32]]) -> Matrix[np.int32]:
    """How many draws succeed, by hold and deal."""
    hits = np.array([containing[len(kept)][_numbers(deals, kept)] for kept in _KEPT])
    for place in range(5):
        for hold, kept in enumerate(_KEPT):
            if place not in kept:  # A discard cannot come back, so take away the hands that contain it.
                hits[hold] -= hits[hold | (1 << place)]
    return hits
