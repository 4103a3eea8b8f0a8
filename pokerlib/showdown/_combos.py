"""The 1,326 two-card combinations, in the order of a range's weights, as the evaluator sees them."""

from itertools import permutations

import numpy as np

from pokerlib._engine.evaluator import BIT, KEY
from pokerlib.deck import Cards
from pokerlib.ranges import COMBOS

LOW, HIGH = COMBOS.T.astype(np.int64)
COMBO_KEYS = KEY[LOW] + KEY[HIGH]
COMBO_BITS = BIT[LOW] + BIT[HIGH]

_PLACE = np.zeros((52, 52), np.int64)
_PLACE[LOW, HIGH] = _PLACE[HIGH, LOW] = np.arange(len(COMBOS))
# For each of the 24 ways to rename the suits, what each card and each combination becomes.
RENAMED_CARDS = np.array([[code // 4 * 4 + suits[code % 4] for code in range(52)] for suits in permutations(range(4))])
RENAMED = _PLACE[RENAMED_CARDS[:, LOW], RENAMED_CARDS[:, HIGH]]


def bits_of(held: Cards) -> np.uint64:
    """Which cards these are, in the evaluator's layout."""
    return BIT[held.codes].sum()


def key_of(held: Cards) -> np.uint64:
    """The cards' part of an evaluator key."""
    return KEY[held.codes].sum()
