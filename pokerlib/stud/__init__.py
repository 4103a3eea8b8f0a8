"""Stud poker: the chance that each hand is best, when nobody shares a card."""

from pokerlib.stud._equity import equity, simulate_equity

__all__ = ["equity", "simulate_equity"]
