"""Mississippi Stud: its rules, the exact value of every decision, and what other players' cards are worth.

Every amount is in antes. A pay table is a mapping like `PAYS`, or a list of its ten amounts in the same order.
"""

from pokerlib.casino.mississippi.advantage import Edge, edges, simulate_edge
from pokerlib.casino.mississippi.best_play import Outs, Position, chart, outcomes, outs, strategy, values, wagers
from pokerlib.casino.mississippi.card import StrategyCard, strategy_card
from pokerlib.casino.mississippi.decisions import Decisions, folding_points, simulate_decisions
from pokerlib.casino.mississippi.game import autoplay
from pokerlib.casino.mississippi.rules import PAYS, settle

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
