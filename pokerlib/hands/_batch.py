"""Many hands at once: a given array of them, all of them, or a random sample."""

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlib import _jobs
from pokerlib._checks import whole
from pokerlib._jit import below, kernel, next_random, popcount
from pokerlib.deck import Card, Cards
from pokerlib.dist import Estimate
from pokerlib.hands._evaluator import BIT, EMPTY, KEY, STRENGTHS, Table, evaluate, lookup_table
from pokerlib.hands._ladder import Category, by_category

_ROWS_PER_PIECE = 1 << 21
MOST_TRIALS = 10**10


def strengths(array: ArrayLike) -> NDArray[np.uint16]:
    """The strength of each row of five to seven card codes (4 × rank + suit), from 0 to 7,461. Larger wins.

    >>> strengths([[48, 44, 40, 36, 32], [0, 5, 8, 12, 20]]).tolist()
    [7461, 0]
    """
    hands = _as_codes(array)
    result = np.empty(len(hands), np.uint16)
    table, columns = lookup_table(), (0,) * hands.shape[1]

    def rank(start: int) -> None:
        rows = slice(start, start + _ROWS_PER_PIECE)
        ranked = _rank_rows(table, hands[rows].reshape(-1), columns, result[rows])
        if ranked < len(result[rows]):
            _refuse_row(hands, start + ranked)

    _jobs.run(rank, range(0, len(hands), _ROWS_PER_PIECE), "Ranking hands")
    return result


def _as_codes(array: ArrayLike) -> NDArray[np.uint8]:
    hands = np.asarray(array)
    if hands.ndim != 2 or not 5 <= hands.shape[1] <= 7:
        raise ValueError(f"strengths needs one hand of 5 to 7 cards in each row, not an array of shape {hands.shape}")
    if hands.dtype.kind not in "iu":
        raise ValueError(f"strengths needs whole-number card codes, not {hands.dtype}: use pk.cards(...).codes")
    # A wider number could wrap round into a valid code.
    if hands.dtype != np.uint8 and len(hands) and not 0 <= hands.min() <= hands.max() < 52:
        _refuse_row(hands, int(((hands < 0) | (hands >= 52)).any(axis=1).argmax()))
    return np.ascontiguousarray(hands, np.uint8)


def _refuse_row(hands: NDArray[Any], row: int) -> None:
    try:
        Cards(Card(whole(code, "a card code", 0, 51)) for code in hands[row].tolist())
    except ValueError as error:
        raise ValueError(f"row {row}, {hands[row].tolist()}: {error}") from None


@kernel
def _rank_rows(table: Table, codes: NDArray[np.uint8], columns: tuple[int, ...], result: NDArray[np.uint16]) -> int:
    """Rank rows until one is not a real hand, and return how many were ranked.

    Only the length of `columns` matters: numba compiles once for each length, and so unrolls the inner loop.
    """
    size = np.uint64(len(columns))
    for row in range(np.uint64(len(result))):
        key, bits = EMPTY, np.uint64(0)
        for column in range(size):
            code = codes[row * size + column]
            key += KEY[code]
            bits += BIT[code]
        # A repeated card carries into the next bit, and a non-card adds none: either way a bit is lost.
        if popcount(bits) != size:
            return np.int64(row)  # type: ignore[return-value]
        result[row] = evaluate(table, key, bits)
    return len(result)


def count_hands(size: int = 5) -> dict[Category, int]:
    """How many of all the hands of five, six or seven cards fall in each category, found by ranking every one.

    >>> count_hands(5)[Category.FULL_HOUSE]
    3744
    """
    return by_category(_count_strengths(whole(size, "the number of cards in a hand", 5, 7)))


@functools.cache
def _count_strengths(size: int) -> NDArray[np.int64]:
    table = lookup_table()
    counts = _jobs.run(lambda top: _count_under(table, top, size), range(51, size - 2, -1), "Counting hands")
    return np.sum(counts, axis=0, dtype=np.int64)


@kernel
def _count_under(table: Table, top: int, size: int) -> NDArray[np.uint32]:
    """Count the strengths of every hand of `size` cards whose highest code is `top`."""
    # Neighbouring hands are often equally strong. Separate tallies keep each addition from waiting on the last.
    tallies = np.zeros(4 * STRENGTHS, np.uint32)
    _deal_below(table, tallies, EMPTY + KEY[top], BIT[top], np.uint64(top), np.int64(size - 1))
    return tallies[0::4] + tallies[1::4] + tallies[2::4] + tallies[3::4]


@kernel
def _deal_below(table: Table, tallies: Any, key: np.uint64, bits: np.uint64, limit: np.uint64, left: int) -> None:
    if left > 2:
        for code in range(limit):
            _deal_below(table, tallies, key + KEY[code], bits + BIT[code], code, left - 1)
        return
    for code in range(limit):
        key_so_far, bits_so_far = key + KEY[code], bits + BIT[code]
        for last in range(code):
            strength = np.uint64(evaluate(table, key_so_far + KEY[last], bits_so_far + BIT[last]))
            tallies[strength * np.uint64(4) + (last & np.uint64(3))] += 1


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
