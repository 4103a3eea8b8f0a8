"""Ultimate Texas Hold'em: its rules, the exact value of every decision, and what other players' cards are worth.

Every amount is in antes. A pay table runs from a royal flush down, or maps each category that it pays to an amount.
A strategy is a `Strategy` or a `Sharing`, or the name of a stated one in any letter case: "best", "simple", "timid",
"sharing" or "low variance".
"""

from pokerlib.casino.ultimate._outcomes import joint, outcomes, play_bets, solve
from pokerlib.casino.ultimate._rules import BLIND, TRIPS, settle, trips
from pokerlib.casino.ultimate._sharing import (
    KickerTable,
    Shared,
    bottom_pair,
    kicker_table,
    perfect_sharing_gain,
    raise_gains,
    simulate_sharing,
)
from pokerlib.casino.ultimate._values import chart, values
from pokerlib.casino.ultimate.game import autoplay
from pokerlib.casino.ultimate.strategies import BEST, LOW_VARIANCE, SHARING, SIMPLE, TIMID, Sharing, Strategy

__all__ = [
    "BEST",
    "BLIND",
    "LOW_VARIANCE",
    "SHARING",
    "SIMPLE",
    "TIMID",
    "TRIPS",
    "KickerTable",
    "Shared",
    "Sharing",
    "Strategy",
    "autoplay",
    "bottom_pair",
    "chart",
    "joint",
    "kicker_table",
    "outcomes",
    "perfect_sharing_gain",
    "play_bets",
    "raise_gains",
    "settle",
    "simulate_sharing",
    "solve",
    "trips",
    "values",
]
