"""Mississippi Stud: its rules, the exact value of every decision, and what other players' cards are worth.

Every amount is in antes. A pay table is a mapping like `PAYS`, or a list of its ten amounts in the same order.
"""

from pokerlib.casino.mississippi._alone import Position, chart, outcomes, strategy, wagers
from pokerlib.casino.mississippi._card import StrategyCard, strategy_card
from pokerlib.casino.mississippi._decisions import Decisions, folding_points, simulate_decisions
from pokerlib.casino.mississippi._edges import Edge, edges, simulate_edge
from pokerlib.casino.mississippi._game import autoplay
from pokerlib.casino.mississippi._rules import PAYS, settle
from pokerlib.casino.mississippi._values import Outs, outs, values

__all__ = [
    "PAYS",
    "Decisions",
    "Edge",
    "Outs",
    "Position",
    "StrategyCard",
    "autoplay",
    "chart",
    "edges",
    "folding_points",
    "outcomes",
    "outs",
    "settle",
    "simulate_decisions",
    "simulate_edge",
    "strategy",
    "strategy_card",
    "values",
    "wagers",
]
