"""Two players before the flop, from a table of how often each combination beats each other."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib.showdown._combos import COMBO_BITS, RENAMED
from pokerlib.showdown._question import Question


@functools.cache
def matchups() -> NDArray[np.float64]:
    """At [i, j], on how many boards i beats j. Only 169 rows are stored: the rest are those with suits renamed."""
    rows = stored.load("preflop_matchups")["wins"].astype(np.float64)
    _, row_of = np.unique(RENAMED.min(axis=0), return_inverse=True)
    return np.array([rows[row][RENAMED[way]] for row, way in zip(row_of, RENAMED.argmin(axis=0), strict=True)])


def results(question: Question, seat: int, wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """Three rows: the opposing weight that each of a player's combinations beats, loses to and meets, on all boards."""
    mine, theirs = np.flatnonzero(question.weights[seat]), np.flatnonzero(question.weights[1 - seat])
    opposing = question.scaled_weights[1 - seat]
    found = np.zeros((3, len(COMBO_BITS)))
    found[0, mine] = wins[mine] @ opposing
    found[1, mine] = (opposing[theirs] @ wins[theirs])[mine]
    apart = COMBO_BITS[mine, None] & COMBO_BITS[theirs] == 0
    found[2, mine] = apart @ opposing[theirs] * math.comb(48 - len(question.dead), 5)
    return found
