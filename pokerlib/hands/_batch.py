"""The strengths of an array of hands."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import ArrayLike, NDArray

from pokerlib import _jobs
from pokerlib._checks import whole
from pokerlib._jit import kernel, popcount
from pokerlib.deck import Card, Cards
from pokerlib.hands._evaluator import BIT, EMPTY, FLUSH_FLAGS, KEY, Table, evaluate, lookup_table, unsuited_strength

_ROWS_PER_PIECE = 1 << 21
_BLOCK = 1024
_KEY_AND_BIT = np.stack([KEY, BIT], axis=1)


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
        ranked = _rank_rows(table, _KEY_AND_BIT, hands[rows].reshape(-1), columns, result[rows])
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


def _emit_row_sum(typing: Any, pairs: Any, codes: Any, start: Any, columns: Any) -> Any:
    """The sum of `pairs[code]` over one row, in 128-bit additions: half the loads of a plain loop."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = ir.IntType(64)
        both = ir.VectorType(word, 2)
        table = builder.bitcast(context.make_array(pairs)(context, builder, args[0]).data, both.as_pointer())
        row = builder.gep(context.make_array(codes)(context, builder, args[1]).data, [args[2]])
        total = both([0, 0])
        for column in range(len(columns)):
            code = builder.zext(builder.load(builder.gep(row, [word(column)])), word)
            total = builder.add(total, builder.load(builder.gep(table, [code]), align=8))
        halves = [builder.extract_element(total, word(half)) for half in (0, 1)]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(types.uint64, 2)(pairs, codes, start, columns), emit


_row_sum: Any = intrinsic(_emit_row_sum)


@kernel
def _rank_rows(table: Table, pairs: Any, codes: Any, columns: tuple[int, ...], result: NDArray[np.uint16]) -> Any:
    """Rank rows until one is not a real hand, and return how many were ranked.

    Only the length of `columns` matters: numba compiles once for each length. Flushes are set aside and ranked last in
    each block, because a branch that the processor cannot predict costs as much as two hands.
    """
    size = np.uint64(len(columns))
    sums, flushes = np.empty((_BLOCK, 2), np.uint64), np.empty(_BLOCK, np.uint32)
    for start in range(0, len(result), _BLOCK):
        first, rows, found = np.uint64(start), np.uint64(min(_BLOCK, len(result) - start)), np.uint64(0)
        for row in range(rows):
            sums[row, 0], sums[row, 1] = _row_sum(pairs, codes, (first + row) * size, columns)
        for row in range(rows):
            # A repeated card carries into the next bit, and a non-card adds none: either way a bit is lost.
            if popcount(sums[row, 1]) != size:
                return np.int64(first + row)
            key = EMPTY + sums[row, 0]
            result[first + row] = unsuited_strength(table, key)
            flushes[found] = row
            found += np.uint64(key & FLUSH_FLAGS != 0)
        for at in range(found):
            flush = flushes[at]
            result[first + flush] = evaluate(table, EMPTY + sums[flush, 0], sums[flush, 1])
    return len(result)
