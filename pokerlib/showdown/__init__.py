"""Who wins at hold'em, and how often: exact and simulated equity, outs, and the hands that beat yours."""

from pokerlib.showdown._exact import combo_equities, equity
from pokerlib.showdown._result import Showdown, SimulatedShowdown
from pokerlib.showdown._simulate import simulate_equity

__all__ = ["Showdown", "SimulatedShowdown", "combo_equities", "equity", "simulate_equity"]
