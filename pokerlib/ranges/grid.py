"""The order of the 1,326 combinations, and their places on the 13 × 13 grid of classes."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlib.deck import ACE, RANKS, Cards


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that cannot be written to, or made writable."""
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


#: The 1,326 pairs of card codes, the lower first, in the order of `Range.weights`.
COMBOS: NDArray[np.uint8] = frozen(np.array(list(combinations(range(52), 2)), np.uint8))
(LOW, HIGH), (LOW_SUIT, HIGH_SUIT) = np.divmod(COMBOS.T.astype(np.intp), 4)
SUITED = LOW_SUIT == HIGH_SUIT

#: The cell of each combination, as 13 × row + column. Aces come first, and suited hands lie above the diagonal.
CELLS: NDArray[np.intp] = frozen(np.where(SUITED, 13 * (ACE - HIGH) + ACE - LOW, 13 * (ACE - LOW) + ACE - HIGH))
MEMBERS = [np.flatnonzero(cell == CELLS) for cell in range(169)]
SIZES = np.bincount(CELLS)

#: The names of the 169 cells, row by row: "AA", "AKs", ... "32o", "22".
CLASSES: tuple[str, ...] = tuple(
    RANKS[HIGH[at]] + RANKS[LOW[at]] + ("s" if SUITED[at] else "" if HIGH[at] == LOW[at] else "o") for at, *_ in MEMBERS
)
NAMES = tuple(f"{RANKS[h // 4]}{'cdhs'[h % 4]}{RANKS[k // 4]}{'cdhs'[k % 4]}" for k, h in COMBOS.tolist())


def holding(cards: Cards) -> NDArray[np.bool_]:
    """Which combinations hold any of the cards."""
    return np.asarray(np.isin(COMBOS, cards.codes).any(axis=1))


def cell_sums(values: ArrayLike) -> NDArray[np.float64]:
    """A value for each combination, added up within each of the 169 cells."""
    return np.bincount(CELLS, np.asarray(values, float), 169).astype(float)
