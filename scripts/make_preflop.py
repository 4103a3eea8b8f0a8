"""Count every heads-up matchup before the flop, and from those each starting hand's equity against a random hand."""

import math

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib._engine import holdem_count, holdem_heads_up
from pokerlib._engine.combos import HIGH_CARD, LOW_CARD
from pokerlib.deck import ACE
from pokerlib.hands.lookup import lookup_table
from pokerlib.showdown.question import read

COMMAND = "python -m scripts.make_preflop"


def against_random(wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """The 13 × 13 grid of equities: aces first, and suited hands above the diagonal."""
    deals = math.comb(50, 2) * math.comb(48, 5)
    high, low = ACE - HIGH_CARD // 4, ACE - LOW_CARD // 4
    suited = HIGH_CARD % 4 == LOW_CARD % 4
    grid = np.zeros((13, 13))
    shares = (deals + wins.sum(axis=1) - wins.sum(axis=0)) / (2 * deals)
    grid[np.where(suited, high, low), np.where(suited, low, high)] = shares
    return grid


def main() -> None:
    wins = holdem_count.matchups(lookup_table(), read(["random", "random"], "", "").situation)
    rows = holdem_heads_up.starting_hand_rows(wins).astype(np.uint32)
    inputs = {"rows": "one combination of each of the 169 starting hands", "columns": "all 1,326", "boards": "all"}
    stored.save("preflop_matchups", {"wins": rows}, command=COMMAND, inputs=inputs, error="none: exact counts")
    inputs = {"opponent": "random", "boards": "all"}
    error = "exact counts, rounded once to a 64-bit float"
    stored.save("preflop_equity", {"equity": against_random(wins)}, command=COMMAND, inputs=inputs, error=error)


if __name__ == "__main__":
    main()
