"""The plain way to deal fairly from several ranges: draw every hand at once, and start again if any two clash.

Each hand is drawn evenly from those that its range holds at all, and a deal that fits is then kept with the product
of its weights as its chance. A try costs a few nanoseconds, so this beats looking ahead unless nearly all fail.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib._jit import below, kernel, next_random, popcount
from pokerlib.showdown._combos import COMBO_BITS, HIGH, LOW


class Listed(NamedTuple):
    """Every ranged player's hands in one list. A player's run between two `starts`."""

    starts: NDArray[np.uint64]
    bits: NDArray[np.uint64]
    weights: NDArray[np.float64]
    codes: NDArray[np.uint8]


def listed(weights: NDArray[np.float64]) -> Listed:
    """From a row of weights for each player, none above 1."""
    seats, combos = np.nonzero(weights)
    starts = np.searchsorted(seats, np.arange(len(weights) + 1)).astype(np.uint64)
    codes = np.column_stack([LOW[combos], HIGH[combos]]).astype(np.uint8)
    return Listed(starts, COMBO_BITS[combos], weights[seats, combos], codes)


@kernel
def deal(ranges: Listed, seats: tuple[int, ...], hands: Any, tries: int, state: np.uint64) -> int:
    """Fill the columns of `hands`, two rows a player, until it is full or `tries` run out. Return how many are full.

    Only the length of `seats` matters: numba compiles once for each length, and so unrolls the inner loops.
    """
    starts, bits, weights, codes = ranges
    players, one, dealt = np.uint64(len(seats)), np.uint64(1), 0
    for _ in range(tries):
        first_state, used, random = state, np.uint64(0), np.uint64(0)
        for seat in range(players):
            state, random = (state, random >> np.uint64(32)) if seat & one else next_random(state)
            used |= bits[starts[seat] + below(random, starts[seat + one] - starts[seat])]
        if popcount(used) == players + players:
            # Few tries get this far, so drawing their hands again is cheaper than noting every try's.
            state, weight = first_state, 1.0
            for seat in range(players):
                state, random = (state, random >> np.uint64(32)) if seat & one else next_random(state)
                hand = starts[seat] + below(random, starts[seat + one] - starts[seat])
                weight *= weights[hand]
                hands[seat + seat, dealt], hands[seat + seat + one, dealt] = codes[hand, 0], codes[hand, 1]
            state, random = next_random(state)
            if np.int64(random >> np.uint64(11)) < weight * 2.0**53:
                dealt += 1
                if dealt == hands.shape[1]:
                    break
    return dealt
