"""Which hand is better: the ten categories, the best five of up to seven cards, and counts of every hand."""

from pokerlib.hands._census import count_hands, simulate_hands
from pokerlib.hands._hand import Hand, best_hand, explain
from pokerlib.hands.ladder import Category
from pokerlib.hands.lookup import strengths

__all__ = ["Category", "Hand", "best_hand", "count_hands", "explain", "simulate_hands", "strengths"]
