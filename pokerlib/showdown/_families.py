"""The kernel that counts every deal, for any number of players.

Deals that give everyone the same ranks form a family. They share one count of the boards by rank, and the correction
for a suit depends only on its pattern: which of the hole cards have that suit. So the deals of a family are visited
only to weigh its patterns, and the boards are counted once a pattern instead of once a deal.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.evaluator import RANK_KEY, Lookup
from pokerlib._jit import kernel, popcount
from pokerlib.showdown._boards import Runouts, correct_for_flushes, count_unsuited


class Hands(NamedTuple):
    """Every player's combinations in one list, in groups of the same two `ranks`. A group runs between two `starts`.

    A family is a group for each player. Adding up one column of `patterns` over a deal gives that suit's pattern: two
    bits a player, under the number of the suit.
    """

    combos: NDArray[np.int64]
    bits: NDArray[np.uint64]
    weights: NDArray[np.float64]
    patterns: NDArray[np.uint32]
    starts: NDArray[np.int64]
    ranks: NDArray[np.int64]
    seats: NDArray[np.int64]


def scratch_for(players: int, coming: Runouts) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The working arrays of `count`, made here because numba is slow to compile allocations."""
    search = (np.zeros(players, np.int64), np.zeros(players, np.uint64), np.ones(players))
    weighing = (np.zeros((players, 4), np.uint32), np.zeros(4 * 4**players), np.empty(4 * 4**players, np.uint32))
    ranking = (np.zeros(len(coming.lots), np.int64), np.zeros(len(coming.lots), np.uint32))
    counting = (np.zeros(players, np.uint64), np.zeros((2, 13), np.uint8), np.zeros(2**players, np.int64))
    return search + weighing, ranking + counting


@kernel
def _weigh_patterns(hands: Hands, family: Any, scratch: Any) -> tuple[float, int]:
    """Visit a family's deals, adding each one's weight to its four patterns. Return the total, and the patterns met."""
    following, used, product, partial, weights, met = scratch
    total, found, seat = 0.0, 0, 0
    following[0] = hands.starts[family[0]]
    while seat >= 0:
        hand = following[seat]
        following[seat] += 1
        if hand == hands.starts[family[seat] + 1]:
            seat -= 1
        elif not used[seat] & hands.bits[hand]:
            weight = product[seat] * hands.weights[hand]
            if seat + 1 < len(family):
                seat += 1
                following[seat], product[seat] = hands.starts[family[seat]], weight
                used[seat] = used[seat - 1] | hands.bits[hand]
                for suit in range(4):
                    partial[seat, suit] = partial[seat - 1, suit] + hands.patterns[hand, suit]
            elif weight:
                total += weight
                for suit in range(4):
                    pattern = partial[seat, suit] + hands.patterns[hand, suit]
                    if not weights[pattern]:
                        met[found] = pattern
                        found += 1
                    weights[pattern] += weight
    return total, found


@kernel
def count(
    table: Lookup,
    coming: Runouts,
    board: Any,
    hands: Hands,
    families: Any,
    weighing: Any,
    scratch: Any,
    tally: Any,
    terms: Any,
) -> None:
    """Add the families to `tally`. If `terms` has rows, note there each pattern's count, and last the unsuited one."""
    board_key, suits, deck, to_come = board
    ways, results, held, left, counts = scratch
    weights, met = weighing[4], weighing[5]
    players = len(held)
    for row in range(len(families)):
        family = families[row]
        weight, found = _weigh_patterns(hands, family, weighing)
        for term in range(-1, found if weight else -1):
            if term < 0:
                pattern = np.int64(-1)
                for rank in range(13):
                    left[0, rank] = deck[rank]
                for seat in range(players):
                    low, high = hands.ranks[family[seat], 0], hands.ranks[family[seat], 1]
                    held[seat] = board_key + RANK_KEY[low] + RANK_KEY[high]
                    left[0, low] -= 1
                    left[0, high] -= 1
                count_unsuited(table, coming, held, left[0], ways, results, counts)
            else:
                pattern = np.int64(met[term])
                weight, weights[pattern] = weights[pattern], 0
                suit = pattern >> 2 * players
                gone, possible = np.int64(suits[1, suit]), False
                for seat in range(players):
                    low, high = hands.ranks[family[seat], 0], hands.ranks[family[seat], 1]
                    own = (pattern >> 2 * seat & 1) << low | (pattern >> 2 * seat + 1 & 1) << high
                    held[seat] = own | np.int64(suits[0, suit])
                    gone |= own
                    possible |= np.int64(popcount(held[seat])) + to_come >= 5
                if not possible:
                    continue
                for rank in range(13):
                    left[1, rank] = left[0, rank] - (~gone >> rank & 1)
                correct_for_flushes(table, coming, held, np.uint64(gone), left[1], ways, results, counts)
            for winners in range(len(tally)):
                if len(terms):
                    terms[row, pattern, winners] = counts[winners]
                tally[winners] += weight * counts[winners]
                counts[winners] = 0
