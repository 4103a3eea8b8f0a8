"""Ultimate Texas Hold'em: its rules, the exact value of every decision, and what other players' cards are worth.

Every amount is in antes. A pay table runs from a royal flush down, or maps each category that it pays to an amount.
"""

from pokerlib.casino.ultimate._game import autoplay
from pokerlib.casino.ultimate._rules import BLIND, TRIPS, settle, trips
from pokerlib.casino.ultimate._shared import Shared, perfect_sharing_gain, raise_gains, simulate_sharing
from pokerlib.casino.ultimate._sharing import LOW_VARIANCE, SHARING, Sharing
from pokerlib.casino.ultimate._spots import KickerTable, bottom_pair, kicker_table
from pokerlib.casino.ultimate._strategy import BEST, SIMPLE, TIMID, Strategy, chart, joint, outcomes, play_bets, solve
from pokerlib.casino.ultimate._values import values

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
