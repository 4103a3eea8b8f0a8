"""The ranks and suits of the 1,326 combinations, and their places on the 13 × 13 grid of classes."""

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.combos import COMBOS, HIGH_CARD, LOW_CARD, frozen
from pokerlib.deck import ACE, DECK, RANKS

#: Of each combination's two cards. Ranks count from 0 for a two, as they do in a card's code.
HIGH_RANK: NDArray[np.int64] = HIGH_CARD // 4
LOW_RANK: NDArray[np.int64] = LOW_CARD // 4
HIGH_SUIT: NDArray[np.int64] = HIGH_CARD % 4
LOW_SUIT: NDArray[np.int64] = LOW_CARD % 4
IS_PAIR: NDArray[np.bool_] = HIGH_RANK == LOW_RANK
IS_SUITED: NDArray[np.bool_] = HIGH_SUIT == LOW_SUIT

#: Each combination as it is written, such as "AhKh".
NAMES = tuple(f"{DECK[high]}{DECK[low]}" for low, high in COMBOS.tolist())

# Aces come first, and suited hands lie above the diagonal.
_ROW = np.where(IS_SUITED, ACE - HIGH_RANK, ACE - LOW_RANK)
_COLUMN = np.where(IS_SUITED, ACE - LOW_RANK, ACE - HIGH_RANK)

#: The cell of each combination, as 13 × row + column.
CELLS: NDArray[np.int64] = frozen(13 * _ROW + _COLUMN)
#: The combinations in each cell, and how many they are.
MEMBERS: list[list[int]] = [np.flatnonzero(cell == CELLS).tolist() for cell in range(169)]
SIZES = np.array([len(members) for members in MEMBERS], np.int64)


def _class_of(combo: int) -> str:
    ranks = RANKS[HIGH_RANK[combo]] + RANKS[LOW_RANK[combo]]
    if IS_PAIR[combo]:
        return ranks
    return f"{ranks}s" if IS_SUITED[combo] else f"{ranks}o"


#: The names of the 169 cells, row by row: "AA", "AKs", ... "32o", "22".
CLASSES: tuple[str, ...] = tuple(_class_of(members[0]) for members in MEMBERS)


def cell_sums(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """A value for each combination, added up within each of the 169 cells."""
    sums = np.zeros(169)
    np.add.at(sums, CELLS, values)
    return sums


def cell_means(values: NDArray[np.float64], weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each cell's weighted mean of the values that are not NaN. It is NaN if none of those has any weight."""
    counted = np.where(np.isnan(values), 0, weights)
    totals = cell_sums(counted)
    return cell_sums(counted * np.nan_to_num(values)) / np.where(totals > 0, totals, np.nan)
