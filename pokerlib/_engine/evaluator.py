"""The one evaluator, for kernels to call. It looks up what `hands.ladder` says.

A set of cards is two sums, so adding a card to a hand costs two additions::

    key = EMPTY + KEY[a] + KEY[b] + ...     how many of each rank and of each suit
    bits = BIT[a] + BIT[b] + ...            which cards: 16 bits a suit, one bit a rank
    evaluate(table, key, bits)              0 to 7,461, for five to seven cards; `table` is from `build_lookup`

The key counts the seven low ranks as the digits of one base-5 number and the six high ranks as another. The high
number picks a row of the table and the low one a place in it. Each suit's four-bit counter starts at 3, so its top bit
turns on at five cards; then that suit's bits index the flush table instead, since seven cards that hold a flush cannot
hold a full house or four of a kind.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.bits import ONE, lowest_bit
from pokerlib._engine.combos import HIGH_CARD, LOW_CARD
from pokerlib._engine.kernels import Matrix, Vector, inner

Lookup: TypeAlias = Vector[np.uint16]
_Keys: TypeAlias = NDArray[np.uint64]

STRENGTHS = 7462
_LOW_RANKS, _HIGH_RANKS = 7, 6
_HIGH_SHIFT, SUIT_SHIFT = np.uint64(17), np.uint64(32)
_LOW_MASK, _RANK_MASK = np.uint64(2**17 - 1), np.uint64(2**32 - 1)
_ONE_SUIT = np.uint64(2**13 - 1)

# Where the table's parts start. Before them comes the place of each low number.
_ROWS = np.uint64(5**_LOW_RANKS)
_FLUSHES = _ROWS + np.uint64(5**_HIGH_RANKS)
_UNSUITED = _FLUSHES + np.uint64(2**13)

EMPTY = np.uint64(0x3333) << SUIT_SHIFT
FLUSH_FLAGS = np.uint64(0x8888) << SUIT_SHIFT
RANK_KEY = np.array([5**r for r in range(_LOW_RANKS)] + [5**r << 17 for r in range(_HIGH_RANKS)], np.uint64)

# Both have an entry for every byte. One that is no card adds no bit, so counting bits finds it.
KEY, BIT = np.zeros(256, np.uint64), np.zeros(256, np.uint64)
KEY[:52] = [int(RANK_KEY[code // 4]) + (1 << (32 + 4 * (code % 4))) for code in range(52)]
BIT[:52] = [1 << (16 * (code % 4) + code // 4) for code in range(52)]

#: The two sums for each of the 1,326 two-card combinations.
COMBO_KEYS = KEY[LOW_CARD] + KEY[HIGH_CARD]
COMBO_BITS = BIT[LOW_CARD] + BIT[HIGH_CARD]


@inner
def unsuited_strength(table: Lookup, key: np.uint64) -> np.uint16:
    """The strength of the ranks alone, as if there were no flush. A sum of RANK_KEY will do for `key`."""
    half_row = np.uint64(table[_ROWS + ((key & _RANK_MASK) >> _HIGH_SHIFT)])
    return table[_UNSUITED + half_row + half_row + np.uint64(table[key & _LOW_MASK])]


@inner
def flush_strength(table: Lookup, suited_ranks: np.uint64) -> np.uint16:
    """The strength of one suit's ranks, given as the low 13 bits; 0 if there are fewer than five."""
    return table[_FLUSHES + (suited_ranks & _ONE_SUIT)]


@inner
def evaluate(table: Lookup, key: np.uint64, bits: np.uint64) -> np.uint16:
    """The strength of the best five of five to seven cards."""
    flag = key & FLUSH_FLAGS
    if flag:
        # The flags are bits 35, 39, 43 and 47, and the suits start at bits 0, 16, 32 and 48.
        suit_start = (lowest_bit(flag) - np.uint64(35)) << np.uint64(2)
        return flush_strength(table, bits >> suit_start)
    return unsuited_strength(table, key)


@inner
def summed(codes: Vector[np.uint8]) -> tuple[np.uint64, np.uint64]:
    """The key and bits of some cards. The key leaves out EMPTY, so that two such sums can be added."""
    key, bits = np.uint64(0), np.uint64(0)
    for code in codes:
        key += KEY[code]
        bits += BIT[code]
    return key, bits


def build_lookup(ranks: Matrix[np.int64], is_suited: Vector[np.bool_]) -> Lookup:
    """The table, from the five `ranks` that each strength has, and whether they must be of one suit."""
    table = _empty_lookup()

    def unsuited_slot(keys: _Keys) -> _Keys:
        half_rows = table[_ROWS + (keys >> _HIGH_SHIFT)].astype(np.uint64)
        return _UNSUITED + 2 * half_rows + table[keys & _LOW_MASK]

    def has_under_four(keys: _Keys, rank_key: np.uint64) -> NDArray[np.bool_]:
        digits = keys & _LOW_MASK if rank_key <= _LOW_MASK else keys
        return digits // rank_key % 5 < 4

    def flush_slot(bits: _Keys) -> _Keys:
        return _FLUSHES + bits

    def lacks(bits: _Keys, rank_bit: np.uint64) -> NDArray[np.bool_]:
        return (bits & rank_bit) == 0

    _fill(table, ranks, np.flatnonzero(~is_suited), RANK_KEY, unsuited_slot, has_under_four)
    _fill(table, ranks, np.flatnonzero(is_suited), ONE << np.arange(13, dtype=np.uint64), flush_slot, lacks)
    return table


def _fill(
    table: Lookup,
    ranks: Matrix[np.int64],
    strengths: NDArray[np.intp],
    steps: _Keys,
    slot_of: Callable[[_Keys], _Keys],
    has_room: Callable[[_Keys, np.uint64], NDArray[np.bool_]],
) -> None:
    """Enter the five-card hands of these `strengths`, and then each larger hand as its best with a card fewer.

    A hand's key is the sum of its ranks' `steps`. `has_room` says which hands can take another card of a rank.
    """
    keys = steps[ranks[strengths]].sum(axis=1)
    table[slot_of(keys)] = strengths
    for _ in ("sixth card", "seventh card"):
        grown = []
        for step in steps:
            smaller = keys[has_room(keys, step)]
            slots = slot_of(smaller + step)
            table[slots] = np.maximum(table[slots], table[slot_of(smaller)])
            grown.append(smaller + step)
        keys = np.sort(np.concatenate(grown))
        keys = keys[np.append(True, keys[1:] != keys[:-1])]  # np.unique is several times slower.


def _empty_lookup() -> Lookup:
    """A table with only its rows and places filled in: a slot for each way to hold at most seven ranks."""
    low, high = _card_counts(_LOW_RANKS), _card_counts(_HIGH_RANKS)
    places = np.zeros_like(low)
    usable = np.flatnonzero(low <= 7)
    places[usable[np.argsort(low[usable], kind="stable")]] = np.arange(len(usable))
    # Places run from the fewest cards up, so a row stops where the hand would pass seven cards.
    at_most = np.cumsum(np.bincount(low))
    half_lengths = np.where(high <= 7, (at_most[np.maximum(7 - high, 0)] + 1) // 2, 0)
    half_starts = np.cumsum(half_lengths) - half_lengths  # Halved, to fit 16 bits.
    strengths = np.zeros(2**13 + 2 * half_lengths.sum(), np.int64)
    return np.concatenate([places, half_starts, strengths]).astype(np.uint16)


def _card_counts(ranks: int) -> NDArray[np.int64]:
    """The sum of the digits of every base-5 number with `ranks` digits."""
    counts = np.zeros(1, np.int64)
    for _ in range(ranks):
        counts = np.add.outer(np.arange(5), counts).ravel()
    return counts
