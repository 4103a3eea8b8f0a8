"""The one index of the 1,326 two-card combinations."""

from itertools import combinations
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item", bound=np.generic)


def frozen(array: NDArray[Item]) -> NDArray[Item]:
    """A copy that cannot be written to, or made writable."""
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


#: The 1,326 pairs of card codes, the lower first, in the order of `Range.weights`.
COMBOS: NDArray[np.uint8] = frozen(np.array(list(combinations(range(52), 2)), np.uint8))
#: The code of each combination's lower card, and of its higher.
LOW_CARD, HIGH_CARD = np.ascontiguousarray(COMBOS.T, np.int64)

#: COMBO_OF[a, b] is the place in COMBOS of two different cards, in either order.
COMBO_OF = np.zeros((52, 52), np.uint16)
COMBO_OF[LOW_CARD, HIGH_CARD] = COMBO_OF[HIGH_CARD, LOW_CARD] = np.arange(len(COMBOS))

#: HOLDS[card] marks the combinations that hold it.
HOLDS: NDArray[np.bool_] = np.array([(card == LOW_CARD) | (card == HIGH_CARD) for card in range(52)])
