"""The strengths of many hands: those in an array, every one that there is, or a random sample."""

import functools

import numpy as np

from pokerlib._engine import jobs
from pokerlib._engine.bits import ONE, lowest_bit, popcount, sum_of_pairs
from pokerlib._engine.evaluator import (
    BIT,
    EMPTY,
    FLUSH_FLAGS,
    KEY,
    RANK_KEY,
    STRENGTHS,
    SUIT_SHIFT,
    Lookup,
    evaluate,
    unsuited_strength,
)
from pokerlib._engine.kernels import Cube, Matrix, ReadOnly, Vector, Whole, inner, kernel
from pokerlib._engine.randomness import batches, below, next_random

_ROWS_PER_PIECE = 1 << 21
_TRIALS_PER_PIECE = 1 << 22
_BLOCK = 1024
_KEY_AND_BIT = np.stack([KEY, BIT], axis=1)
# `sum_of_pairs` reads only a tuple's length, which the compiler knows, and so it can unroll the sum.
_FIVE, _SIX, _SEVEN = (0,) * 5, (0,) * 6, (0,) * 7
_ONE_OF_EACH_SUIT = np.uint64(0x1111) << SUIT_SHIFT


def rank(table: Lookup, hands: Matrix[np.uint8]) -> tuple[Vector[np.uint16], int | None]:
    """The strength of each row of five to seven codes; and the first row that is not a real hand, if there is one."""
    strengths = np.empty(len(hands), np.uint16)

    def first_fault(start: int) -> int | None:
        rows = slice(start, start + _ROWS_PER_PIECE)
        ranked = _rank_rows(table, _KEY_AND_BIT, hands[rows].reshape(-1), hands.shape[1], strengths[rows])
        return start + ranked if ranked < len(strengths[rows]) else None

    faults = jobs.run(first_fault, range(0, len(hands), _ROWS_PER_PIECE), "Ranking hands")
    return strengths, next((row for row in faults if row is not None), None)


@kernel
def _rank_rows(
    table: Lookup, pairs: Matrix[np.uint64], codes: ReadOnly[Vector[np.uint8]], size: int, result: Vector[np.uint16]
) -> int:
    """Rank rows of `size` codes until one is not a real hand, and return how many were ranked.

    Flushes are set aside and ranked last in each block, because a branch that the processor cannot predict costs as
    much as two hands.
    """
    sums, flushes = np.empty((_BLOCK, 2), np.uint64), np.empty(_BLOCK, np.uint32)
    for start in range(0, len(result), _BLOCK):
        first, rows = np.uint64(start), np.uint64(min(_BLOCK, len(result) - start))
        for row in range(rows):
            at = (first + np.uint64(row)) * np.uint64(size)
            if size == 7:
                sums[row, 0], sums[row, 1] = sum_of_pairs(pairs, codes, at, _SEVEN)
            elif size == 6:
                sums[row, 0], sums[row, 1] = sum_of_pairs(pairs, codes, at, _SIX)
            else:
                sums[row, 0], sums[row, 1] = sum_of_pairs(pairs, codes, at, _FIVE)
        found = np.uint64(0)
        for row in range(rows):
            # A repeated card carries into the next bit, and a non-card adds none: either way a bit is lost.
            if popcount(sums[row, 1]) != np.uint64(size):
                return int(np.int64(first + row))
            key = EMPTY + sums[row, 0]
            result[first + row] = unsuited_strength(table, key)
            flushes[found] = row
            found += np.uint64((key & FLUSH_FLAGS) != 0)
        for place in range(found):
            flush = flushes[place]
            result[first + flush] = evaluate(table, EMPTY + sums[flush, 0], sums[flush, 1])
    return len(result)


def count_all(table: Lookup, size: int) -> Vector[np.int64]:
    """How many of all the hands of `size` cards have each strength."""
    by_cards, by_ranks = _endings()

    def count_under(top: int) -> Vector[np.uint32]:
        counts = np.zeros(STRENGTHS, np.uint32)
        _deal_below(table, by_cards, by_ranks, counts, EMPTY + KEY[top], BIT[top], np.uint64(top), size - 1)
        return counts

    return np.sum(jobs.run(count_under, range(51, size - 2, -1), "Counting hands"), axis=0, dtype=np.int64)


@functools.cache
def _endings() -> tuple[Matrix[np.uint64], Cube[np.uint64]]:
    """Every last two cards of a hand, as (key, bits); and under each card, every two ranks, as (key, ways)."""
    high, low = np.tril_indices(52, -1)  # Unlike in COMBOS, the pairs under any card come first.
    by_cards = np.stack([KEY[high] + KEY[low], BIT[high] + BIT[low]], axis=1)
    rank_keys = RANK_KEY[high // 4] + RANK_KEY[low // 4]
    by_ranks = np.zeros((52, 92, 2), np.uint64)  # There are 91 pairs of ranks, so a zero ends each list.
    for limit in range(52):
        keys, ways = np.unique(rank_keys[high < limit], return_counts=True)
        by_ranks[limit, : len(keys), 0] = keys
        by_ranks[limit, : len(keys), 1] = ways
    return by_cards, by_ranks


@kernel
def _deal_below(
    table: Lookup,
    by_cards: Matrix[np.uint64],
    by_ranks: Cube[np.uint64],
    counts: Vector[np.uint32],
    key: np.uint64,
    bits: np.uint64,
    limit: np.uint64,
    left: int,
) -> None:
    """Count each way to finish a hand with `left` more cards, three or more, whose codes are under `limit`."""
    for code in range(limit):
        more_key, more_bits = key + KEY[code], bits + BIT[code]
        four_suited = (more_key + _ONE_OF_EACH_SUIT) & FLUSH_FLAGS
        if left > 3:
            _deal_below(table, by_cards, by_ranks, counts, more_key, more_bits, np.uint64(code), left - 1)
        elif four_suited:
            for pair in range(np.uint64(np.int64(code) * (np.int64(code) - 1) // 2)):
                counts[evaluate(table, more_key + by_cards[pair, 0], more_bits + by_cards[pair, 1])] += 1
        else:
            # Few endings can make a flush, so those that differ only in suit are ranked together, then corrected.
            at = np.uint64(0)
            while by_ranks[code, at, 1]:
                counts[unsuited_strength(table, more_key + by_ranks[code, at, 0])] += by_ranks[code, at, 1]
                at += ONE
            three_suited = (more_key + _ONE_OF_EACH_SUIT + _ONE_OF_EACH_SUIT) & FLUSH_FLAGS
            if three_suited:
                suit = (np.int64(lowest_bit(three_suited)) - np.int64(SUIT_SHIFT)) // 4
                _move_flushes(table, counts, more_key, more_bits, suit, np.int64(code))


@inner
def _move_flushes(
    table: Lookup, counts: Vector[np.uint32], key: np.uint64, bits: np.uint64, suit: Whole, limit: Whole
) -> None:
    """Count as flushes the endings that have both cards in `suit`, which were counted by their ranks alone."""
    for high in range(suit, limit, 4):
        for low in range(suit, high, 4):
            full_key = key + KEY[high] + KEY[low]
            counts[unsuited_strength(table, full_key)] -= 1
            counts[evaluate(table, full_key, bits + BIT[high] + BIT[low])] += 1


def count_sample(table: Lookup, size: int, trials: int, seed: int | None) -> Vector[np.int64]:
    """How many of `trials` random hands of `size` cards have each strength."""
    pieces = batches(trials, _TRIALS_PER_PIECE, seed)
    return np.sum(jobs.run(lambda piece: _deal_at_random(table, size, *piece), pieces, "Dealing"), axis=0)


@kernel
def _deal_at_random(table: Lookup, size: int, trials: int, state: np.uint64) -> Vector[np.int64]:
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
