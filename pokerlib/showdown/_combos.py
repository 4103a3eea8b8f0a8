"""The 1,326 two-card combinations, in the order of a range's weights, as the evaluator sees them."""

import numpy as np

from pokerlib.deck import Cards
from pokerlib.hands._evaluator import BIT, KEY
from pokerlib.ranges import COMBOS

LOW, HIGH = COMBOS.T.astype(np.int64)
COMBO_KEYS = KEY[LOW] + KEY[HIGH]
COMBO_BITS = BIT[LOW] + BIT[HIGH]


def bits_of(held: Cards) -> np.uint64:
    """Which cards these are, in the evaluator's layout."""
    return BIT[held.codes].sum()


def key_of(held: Cards) -> np.uint64:
    """The cards' part of an evaluator key."""
    return KEY[held.codes].sum()
