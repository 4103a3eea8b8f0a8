"""A solver for heads-up hold'em from the flop, turn or river: every hand, every card, and no approximation but time."""

from pokerlib.solver._solution import Node, Solution
from pokerlib.solver._solve import solve
from pokerlib.solver._spot import Spot

__all__ = ["Node", "Solution", "Spot", "solve"]
