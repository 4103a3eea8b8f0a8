"""Who wins on how many boards, for known hands, without looking at every board.

The 1,712,304 boards that can follow two hands have only 6,175 different sets of ranks. `count_unsuited` settles each
set once, as if there were no flushes. `correct_for_flushes` then moves the boards on which a flush in one suit changes
the result. A flush needs three of its suit on the board, so no board is moved twice.
"""

import functools
import math
from itertools import combinations, combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.evaluator import RANK_KEY, Lookup, flush_strength, unsuited_strength
from pokerlib._jit import kernel

_CHOOSE = np.array([[math.comb(cards, taken) for taken in range(8)] for cards in range(5)], np.int64)
# A result is the best strength, followed by a bit for each player who has it.
_SEATS, _WINNERS = np.uint64(9), np.uint64(2**9 - 1)
_ONE = np.uint64(1)


class Runouts(NamedTuple):
    """The ranks that the cards still to come can have.

    `lots` has a row for every multiset of ranks, the smallest first: its key, its top rank, how many it has of that
    rank, and the row of the rest. Those from `first_full` on complete the board. `suited` has a row for each set of
    ranks that could come in one suit: its bits, the span of `lots` that could come with it in other suits, and where
    in `joined` to find the rows of `lots` that the two make together.
    """

    lots: NDArray[np.uint32]
    first_full: int
    suited: NDArray[np.uint32]
    joined: NDArray[np.uint16]


@functools.cache
def runouts(to_come: int) -> Runouts:
    """The tables for a board that lacks `to_come` cards."""
    lots = [lot for size in range(to_come + 1) for lot in combinations_with_replacement(range(13), size)]
    row_of = {lot: row for row, lot in enumerate(lots)}
    starts = [row_of[(0,) * size] for size in range(to_come + 1)] + [len(lots)]
    rank_keys, rows = RANK_KEY.tolist(), [(0, 0, 0, 0)]
    for lot in lots[1:]:
        top, copies = lot[-1], lot.count(lot[-1])
        rest = row_of[lot[:-copies]]
        # Five of a rank would carry into the next digit of the key. No board has them.
        rows.append((rows[rest][0] + copies * rank_keys[top] if copies < 5 else 0, top, copies, rest))
    keys = np.array(rows)[:, 0]
    full = starts[-2] + np.argsort(keys[starts[-2] :])

    suited = []
    joined: list[int] = []
    for size in range(max(to_come - 2, 0), to_come + 1):
        first, last = starts[to_come - size : to_come - size + 2]
        for ranks in combinations(range(13), size):
            suited.append((sum(1 << rank for rank in ranks), first, last, len(joined)))
            joined += (keys[row_of[ranks]] + keys[first:last]).tolist()
    found = full[np.searchsorted(keys[full], joined)]
    return Runouts(np.array(rows, np.uint32), starts[-2], np.array(suited, np.uint32), found.astype(np.uint16))


@kernel
def _count_ways(lots: Any, rows: int, left: Any, ways: Any) -> None:
    """In how many ways each of the first `rows` lots can be drawn, with `left` cards of each rank."""
    ways[0] = 1
    for row in range(_ONE, np.uint64(rows)):
        ways[row] = ways[lots[row, 3]] * _CHOOSE[left[lots[row, 1]], lots[row, 2]]


@kernel
def _better(result: np.uint64, strength: np.uint16, seat: np.uint64) -> np.uint64:
    """The result once another player has shown down."""
    alone = (np.uint64(strength) << _SEATS) | (_ONE << seat)
    return result | alone if (result ^ alone) <= _WINNERS else max(result, alone)


@kernel
def count_unsuited(table: Lookup, coming: Runouts, keys: Any, left: Any, ways: Any, results: Any, tally: Any) -> None:
    """Tally the winners by ranks alone, and note each lot's in `results`. `keys` has the ranks that each player has."""
    lots = coming.lots
    _count_ways(lots, len(lots), left, ways)
    for row in range(np.uint64(coming.first_full), np.uint64(len(lots))):
        if ways[row]:
            result = np.uint64(0)
            for seat in range(np.uint64(len(keys))):
                result = _better(result, unsuited_strength(table, keys[seat] + lots[row, 0]), seat)
            results[row] = result
            tally[result & _WINNERS] += ways[row]


@kernel
def correct_for_flushes(
    table: Lookup, coming: Runouts, held: Any, gone: np.uint64, left: Any, ways: Any, results: Any, tally: Any
) -> None:
    """Add to `tally` the difference that one suit makes.

    Of that suit, each player can use the ranks in `held`, and those in `gone` cannot come. `left` counts the cards of
    each rank in the other three suits.
    """
    suited, joined = coming.suited, coming.joined
    _count_ways(coming.lots, suited[0, 2], left, ways)
    for row in range(np.uint64(len(suited))):
        if suited[row, 0] & gone:
            continue
        flush = np.uint64(0)
        for seat in range(np.uint64(len(held))):
            flush = _better(flush, flush_strength(table, held[seat] | suited[row, 0]), seat)
        if flush > _WINNERS:
            moved, at = 0, np.uint64(suited[row, 3])
            for lot in range(np.uint64(suited[row, 1]), np.uint64(suited[row, 2])):
                result = results[joined[at]]
                boards = ways[lot] * (result < flush)
                tally[result & _WINNERS] -= boards
                moved += boards
                at += _ONE
            tally[flush & _WINNERS] += moved
