"""Where the chips go: forced bets, side pots and the payout.

Seats are numbered clockwise from 0, which is to the left of the button. Chips are whole numbers.
"""

from pokerlib.betting.forced import blinds, bring_in
from pokerlib.betting.payout import Pot, Pots, award, pots, settle

__all__ = ["Pot", "Pots", "award", "blinds", "bring_in", "pots", "settle"]
