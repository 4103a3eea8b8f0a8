"""Draw poker: ranking a hand's 32 holds, and best play from every deal. Run `python -m benchmarks.draw`."""

from itertools import combinations

import pokerlib as pk
from benchmarks._measure import report, seconds
from pokerlib._engine import draw, suits
from pokerlib.draw import _holds

HAND = pk.cards("2c 2d Ah 9s 6c")


def rank_holds() -> None:
    _holds._every_hold.cache_clear()
    pk.draw.holds(HAND, pk.Category.FLUSH)


def one_at_a_time() -> None:
    for drawn in combinations(HAND.remaining(), 2):
        pk.best_hand([HAND[:3], drawn])


def best_play() -> None:
    for cached in (_holds._chances, _holds._category_of_every_hand, draw.every_set, suits.distinct_fives):
        cached.cache_clear()
    pk.draw.chance(pk.Category.HIGH_CARD, 5, or_better=True)  # Every hand is wanted, which is the most work.


def main() -> None:
    holds, best = seconds(rank_holds), seconds(best_play, repeat=3)
    report("All 32 holds of a new hand (2,598,960 draws)", 1000 * holds, "ms", aim=50, low=True)
    report("  against best_hand on each draw", seconds(one_at_a_time) / 1081 * 2_598_960 / holds, "×")
    report("chance() for 0 to 5 discards, slowest aim, nothing cached", best, "s", aim=1, low=True)
    report("  against holds() on each of the 134,459 distinct deals", 134_459 * holds / best, "×")


if __name__ == "__main__":
    main()
