"""A casino pays a prize for a rare hand in each of several games. What does a prize cost, and who gets them?

Money is in dollars.
"""

from pokerlib.casino.promotion._games import ace_deuce_and_yo, casino_war, hardways
from pokerlib.casino.promotion._offers import Offer, offers
from pokerlib.casino.promotion._race import Race, race

__all__ = ["Offer", "Race", "ace_deuce_and_yo", "casino_war", "hardways", "offers", "race"]
