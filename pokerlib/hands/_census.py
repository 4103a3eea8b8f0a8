"""How often each category is dealt: over every hand, or over a random sample."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib import _jobs
from pokerlib._checks import whole
from pokerlib._jit import below, kernel, lowest_bit, next_random, popcount
from pokerlib.dist import Estimate
from pokerlib.hands._evaluator import (
    BIT,
    EMPTY,
    FLUSH_FLAGS,
    KEY,
    RANK_KEY,
    STRENGTHS,
    SUIT_SHIFT,
    Table,
    evaluate,
    lookup_table,
    unsuited_strength,
)
from pokerlib.hands._ladder import Category, by_category

MOST_TRIALS = 10**10
_ONE_OF_EACH_SUIT = np.uint64(0x1111) << SUIT_SHIFT


def count_hands(size: int = 5) -> dict[Category, int]:
    """How many of all the hands of five, six or seven cards fall in each category, found by ranking every one.

    >>> count_hands(5)[Category.FULL_HOUSE]
    3744
    """
    return by_category(_count_strengths(whole(size, "the number of cards in a hand", 5, 7)))


@functools.cache
def _count_strengths(size: int) -> NDArray[np.int64]:
    table, endings = lookup_table(), _endings()

    def count_under(top: int) -> NDArray[np.uint32]:
        counts = np.zeros(STRENGTHS, np.uint32)
        _deal_below(table, *endings, counts, EMPTY + KEY[top], BIT[top], np.uint64(top), size - 1)
        return counts

    return np.sum(_jobs.run(count_under, range(51, size - 2, -1), "Counting hands"), axis=0, dtype=np.int64)


@functools.cache
def _endings() -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """Every last two cards of a hand, as (key, bits); and under each card, every two ranks, as (key, ways)."""
    high, low = np.tril_indices(52, -1)  # In this order, the pairs under any card come first.
    by_cards = np.stack([KEY[high] + KEY[low], BIT[high] + BIT[low]], axis=1)
    by_ranks = np.zeros((52, 92, 2), np.uint64)  # There are 91 pairs of ranks, so a zero ends each list.
    for limit in range(52):
        keys, ways = np.unique((RANK_KEY[high // 4] + RANK_KEY[low // 4])[high < limit], return_counts=True)
        by_ranks[limit, : len(keys), 0], by_ranks[limit, : len(keys), 1] = keys, ways
    return by_cards, by_ranks


@kernel
def _deal_below(
    table: Table,
    by_cards: Any,
    by_ranks: Any,
    counts: Any,
    key: np.uint64,
    bits: np.uint64,
    limit: np.uint64,
    left: int,
) -> None:
    """Count each way to finish a hand with `left` more cards, three or more, whose codes are under `limit`."""
    for code in range(limit):
        more_key, more_bits = key + KEY[code], bits + BIT[code]
        if left > 3:
            _deal_below(table, by_cards, by_ranks, counts, more_key, more_bits, code, left - 1)
        elif (more_key + _ONE_OF_EACH_SUIT) & FLUSH_FLAGS:
            for pair in range(np.uint64(np.int64(code) * (np.int64(code) - 1) // 2)):
                counts[evaluate(table, more_key + by_cards[pair, 0], more_bits + by_cards[pair, 1])] += 1
        else:
            # Few endings can make a flush, so those that differ only in suit are ranked together, then corrected.
            at = np.uint64(0)
            while by_ranks[code, at, 1]:
                counts[unsuited_strength(table, more_key + by_ranks[code, at, 0])] += by_ranks[code, at, 1]
                at += np.uint64(1)
            three_suited = (more_key + _ONE_OF_EACH_SUIT + _ONE_OF_EACH_SUIT) & FLUSH_FLAGS
            if three_suited:
                suit = (np.int64(lowest_bit(three_suited)) - np.int64(SUIT_SHIFT)) // 4
                _move_flushes(table, counts, more_key, more_bits, suit, np.int64(code))


@kernel
def _move_flushes(table: Table, counts: Any, key: np.uint64, bits: np.uint64, suit: int, limit: int) -> None:
    """Count as flushes the endings that have both cards in `suit`, which were counted by their ranks alone."""
    for high in range(suit, limit, 4):
        for low in range(suit, high, 4):
            full_key = key + KEY[high] + KEY[low]
            counts[unsuited_strength(table, full_key)] -= 1
            counts[evaluate(table, full_key, bits + BIT[high] + BIT[low])] += 1


def simulate_hands(size: int = 5, *, trials: int = 1_000_000, seed: int | None = None) -> dict[Category, Estimate]:
    """The chance of each category, estimated by dealing `trials` hands of five, six or seven cards."""
    size, trials = whole(size, "the number of cards in a hand", 5, 7), whole(trials, "trials", 1, MOST_TRIALS)
    table = lookup_table()
    counts = _jobs.run(lambda batch: _deal(table, size, *batch), _jobs.batches(trials, 1 << 22, seed), "Dealing")
    return {category: Estimate.from_count(hits, trials) for category, hits in by_category(sum(counts)).items()}


@kernel
def _deal(table: Table, size: int, trials: int, state: np.uint64) -> NDArray[np.int64]:
    counts = np.zeros(STRENGTHS, np.int64)
    for _ in range(trials):
        key, bits = EMPTY, np.uint64(0)
        while popcount(bits) < size:
            state, random = next_random(state)
            code = below(random, 52)
            if not bits & BIT[code]:
                key, bits = key + KEY[code], bits + BIT[code]
        counts[evaluate(table, key, bits)] += 1
    return counts
