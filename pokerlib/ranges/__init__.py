"""Ranges: the hands that a player may hold, with a weight for each."""

from pokerlib._engine.combos import COMBOS
from pokerlib.ranges._breakdown import Breakdown
from pokerlib.ranges._examples import BIG_BLIND_CALL, BUTTON_RAISE, button_equity_by_flop
from pokerlib.ranges._flops import distinct_flops
from pokerlib.ranges._range import Range, RangeLike
from pokerlib.ranges.grid import CELLS, CLASSES

__all__ = [
    "BIG_BLIND_CALL",
    "BUTTON_RAISE",
    "CELLS",
    "CLASSES",
    "COMBOS",
    "Breakdown",
    "Range",
    "RangeLike",
    "button_equity_by_flop",
    "distinct_flops",
]
