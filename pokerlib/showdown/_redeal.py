"""The plain way to deal fairly from several ranges: draw every hand at once, and start again if any two clash.

Each hand is drawn evenly from those that its range holds at all, and a deal that fits is then kept with the product
of its weights as its chance. Neighbours with narrow ranges are drawn as one, from a list of their hands that do not
clash, which halves the draws and lets more tries fit. Tries are made a block at a time, in loops without branches.
One costs a few nanoseconds, so this beats looking ahead unless nearly all fail.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib._jit import kernel, next_random, popcount
from pokerlib.showdown._combos import COMBO_BITS, HIGH, LOW

BLOCK = 1024
# A longer list costs more in cache misses than it saves.
_LONGEST_LIST = 2**17
# Each random number makes three draws.
_DRAW_BITS, _DRAW_MASK = np.uint64(21), np.uint64(2**21 - 1)


class Listed(NamedTuple):
    """What each draw chooses from: `sizes` entries from one of the `starts`. It fills the rows between two `rows`.

    An entry has a byte of `codes` for each of its cards. Entry 0 is a dud that never fits. If every weight is 1,
    `weights` is empty.
    """

    starts: NDArray[np.uint64]
    sizes: NDArray[np.uint64]
    rows: NDArray[np.int64]
    bits: NDArray[np.uint64]
    codes: NDArray[np.uint32]
    weights: NDArray[np.float64]


def listed(weights: NDArray[np.float64], place_of: NDArray[np.uint8]) -> Listed:
    """From a row of weights for each player, none above 1. A card will be dealt as its `place_of`."""
    packed = place_of[LOW] | place_of[HIGH].astype(np.uint32) << 8
    lists = [(np.array([2**64 - 1], np.uint64), np.zeros(1, np.uint32), np.zeros(1))]
    made: dict[bytes, int] = {}
    draws, seats = [], [0]
    while len(waiting := weights[seats[-1] :]):
        two = waiting[:2]
        group = two if np.count_nonzero(two, axis=1).prod() <= _LONGEST_LIST else waiting[:1]
        # Players often have the same range, and then their draws share a list.
        draws.append(made.setdefault(group.tobytes(), len(lists)))
        if draws[-1] == len(lists):
            lists.append(_entries(group, packed))
        seats.append(seats[-1] + len(group))
    sizes = np.array([len(entries[0]) for entries in lists], np.uint64)
    bits, codes, chances = map(np.concatenate, zip(*lists, strict=True))
    chances = chances if (chances[1:] < 1).any() else np.zeros(0)
    return Listed((sizes.cumsum() - sizes)[draws], sizes[draws], 2 * np.array(seats), bits, codes, chances)


def _entries(group: NDArray[np.float64], packed: NDArray[Any]) -> tuple[Any, Any, Any]:
    """The bits, codes and weight of each way to give one or two players their hands."""
    first, second = group[0] > 0, group[-1] > 0
    if len(group) == 1:
        return COMBO_BITS[first], packed[first], group[0, first]
    fits = COMBO_BITS[first, None] & COMBO_BITS[second] == 0
    bits, codes = COMBO_BITS[first, None] | COMBO_BITS[second], packed[first, None] | packed[second] << 16
    return bits[fits], codes[fits], np.outer(group[0, first], group[1, second])[fits]


def deal(ranges: Listed, hands: NDArray[np.uint8], tries: int, state: np.uint64) -> int:
    """Fill the columns of `hands`, two rows a player, until it is full or `tries` run out. Return how many are full.

    `tries` is a multiple of `BLOCK`.
    """
    if not ranges.sizes.all():
        return 0
    entries = np.empty((len(ranges.sizes), BLOCK), np.uint32)
    scratch = (entries, *np.empty((2, BLOCK), np.uint64), *np.empty((2, BLOCK), np.uint32))
    return _deal(ranges, hands, tries // BLOCK, state, scratch)


@kernel
def _deal(ranges: Listed, hands: Any, blocks: int, state: np.uint64, scratch: Any) -> int:
    starts, sizes, rows, bits, codes, weights = ranges
    entries, randoms, used, kept, packed = scratch
    dealt = np.int64(0)
    for _ in range(blocks):
        for at in range(BLOCK):
            used[at] = 0
        for draw in range(len(entries)):
            if draw % 3 == 0:
                for at in range(BLOCK):
                    state, randoms[at] = next_random(state)
            start, size = starts[draw], sizes[draw] & _DRAW_MASK
            # Scaling makes some entries come once more than others. Making duds of those remainders evens them.
            uneven, shift = (_DRAW_MASK + np.uint64(1)) % size, np.uint64(draw % 3) * _DRAW_BITS
            for at in range(BLOCK):
                scaled = (randoms[at] >> shift & _DRAW_MASK) * size
                entries[draw, at] = start + (scaled >> _DRAW_BITS) if scaled & _DRAW_MASK >= uneven else np.uint64(0)
            for at in range(BLOCK):
                used[at] |= bits[entries[draw, at]]

        found = np.uint64(0)
        for at in range(BLOCK):
            kept[found] = at
            found += np.uint64(popcount(used[at]) == np.uint64(len(hands)))
        if len(weights):
            fitting, found = found, np.uint64(0)
            for fit in range(fitting):
                weight = 2.0**53
                for draw in range(len(entries)):
                    weight *= weights[entries[draw, kept[fit]]]
                state, random = next_random(state)
                kept[found] = kept[fit]
                found += np.uint64(np.int64(random >> np.uint64(11)) < weight)

        found = min(found, np.uint64(hands.shape[1] - dealt))
        for draw in range(len(entries)):
            for fit in range(found):
                packed[fit] = codes[entries[draw, kept[fit]]]
            for row in range(rows[draw], rows[draw + 1]):
                shift = np.uint64(8 * (row - rows[draw]))
                for fit in range(found):
                    hands[row, np.uint64(dealt) + fit] = packed[fit] >> shift
        dealt += np.int64(found)
        if dealt == hands.shape[1]:
            break
    return int(dealt)
