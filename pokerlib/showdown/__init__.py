"""Who wins at hold'em, and how often: exact and simulated equity, outs, and the hands that beat yours."""

from pokerlib.showdown._beaten import Threat, Threats, beaten_by
from pokerlib.showdown._equity import combo_equities, equity, simulate_equity
from pokerlib.showdown._outs import Outs, improving_cards, outs
from pokerlib.showdown._result import Showdown, SimulatedShowdown
from pokerlib.showdown.streets import by_street

__all__ = [
    "Outs",
    "Showdown",
    "SimulatedShowdown",
    "Threat",
    "Threats",
    "beaten_by",
    "by_street",
    "combo_equities",
    "equity",
    "improving_cards",
    "outs",
    "simulate_equity",
]
