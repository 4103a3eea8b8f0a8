"""The Don't Pass bet: exactly with dice or a well-mixed shoe, and by simulation with a continuous shuffler.

Money is in line bets. Odds of 5 means laying enough to *win* five of them.
"""

from pokerlib.casino.craps._count import Count
from pokerlib.casino.craps._rules import POINTS, dont_pass, lay_edge, roll, units_per_roll
from pokerlib.casino.craps._shuffler import Shuffler
from pokerlib.casino.craps._turns import Turn, turns
from pokerlib.casino.craps.runs import Run, simulate, stored_run

__all__ = [
    "POINTS",
    "Count",
    "Run",
    "Shuffler",
    "Turn",
    "dont_pass",
    "lay_edge",
    "roll",
    "simulate",
    "stored_run",
    "turns",
    "units_per_roll",
]
