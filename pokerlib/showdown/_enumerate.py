"""Exact results for any number of players, on any street.

Deals that give everyone the same ranks form a family. They share one count of the boards by rank, and the correction
for a suit depends only on its pattern: which of the hole cards have that suit. So the deals of a family are visited
only to weigh its patterns, and the boards are counted once a pattern instead of once a deal.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib import _jobs
from pokerlib._jit import kernel, popcount
from pokerlib.hands._evaluator import RANK_KEY, Table, lookup_table
from pokerlib.showdown._boards import Runouts, correct_for_flushes, count_unsuited, runouts
from pokerlib.showdown._combos import COMBO_BITS, HIGH, LOW, bits_of, key_of
from pokerlib.showdown._question import Question

_RANKS_OF = 13 * (HIGH // 4) + LOW // 4
# For each suit: 1 if the low card has it, plus 2 if the high card has. A pair's two cards are alike, so both count 1.
_PATTERN = (np.arange(4) == LOW[:, None] % 4) + (np.arange(4) == HIGH[:, None] % 4) * (1 + (LOW // 4 < HIGH // 4))[
    :, None
]
# Seconds of one core for a deal, and for a family and a pattern by the number of cards to come.
_DEAL_COST = 8e-9
_FAMILY_COST = {5: 40e-6, 2: 1e-6, 1: 0.4e-6, 0: 0.3e-6}
_PATTERN_COST = {5: 25e-6, 2: 0.3e-6, 1: 0.1e-6, 0: 0.05e-6}
_PIECE_SECONDS = 0.05


class _Hands(NamedTuple):
    """Every player's combinations in one list, in groups of the same two ranks. A group runs between two `starts`."""

    combos: NDArray[np.int64]
    bits: NDArray[np.uint64]
    weights: NDArray[np.float64]
    patterns: NDArray[np.uint32]
    starts: NDArray[np.int64]
    ranks: NDArray[np.int64]


def seconds(question: Question) -> float:
    """Roughly how long `tally` takes on one core."""
    present = question.weights > 0
    sizes = present.sum(axis=1).tolist()
    groups = [np.count_nonzero(np.bincount(_RANKS_OF[row])) for row in present]
    deals, families = float(math.prod(sizes)), float(math.prod(map(int, groups)))
    if deals > 1e6:
        deals = _most_partial_deals(present)
        families = min(families, deals)
    shapes = math.prod(np.count_nonzero(np.bincount(_PATTERN[row].ravel())) ** 0.9 for row in present)
    patterns = min(4 * deals, families * shapes * len(set(_alike_suits(question))))
    to_come = 5 - len(question.board)
    return float(deals * _DEAL_COST + families * _FAMILY_COST[to_come] + patterns * _PATTERN_COST[to_come])


def _most_partial_deals(present: NDArray[np.bool_], probes: int = 48) -> float:
    """Knuth's estimate of the widest level of the search: multiply the choices met along a few random paths."""
    random, used, paths, most = np.random.default_rng(0), np.zeros(probes, np.uint64), np.ones(probes), 0.0
    for row in present:
        bits = COMBO_BITS[row]
        free = (used[:, None] & bits == 0).cumsum(axis=1)
        paths *= free[:, -1]
        used |= bits[(free > random.random(probes)[:, None] * free[:, -1:]).argmax(axis=1)]
        most = max(most, paths.mean())
    return most


def _suit_ranks(bits: np.uint64) -> list[int]:
    return [int(bits) >> 16 * suit & 0x1FFF for suit in range(4)]


def _alike_suits(question: Question) -> list[int]:
    """For each suit, the first that has the same ranks on the board and dead. Such suits share their patterns."""
    marks = list(zip(_suit_ranks(bits_of(question.board)), _suit_ranks(bits_of(question.dead)), strict=True))
    return [marks.index(mark) for mark in marks]


def _grouped(question: Question) -> tuple[_Hands, NDArray[np.uint16]]:
    """The hands, and each family as a row of groups, one a player."""
    players = len(question.weights)
    by_ranks = np.argsort(_RANKS_OF, kind="stable")
    seats, places = np.nonzero(question.weights[:, by_ranks])
    combos = by_ranks[places]
    starts = np.flatnonzero(np.diff(169 * seats + _RANKS_OF[combos], prepend=-1))
    ranks = np.stack([LOW[combos[starts]] // 4, HIGH[combos[starts]] // 4], axis=1)
    patterns = _PATTERN[combos] << 2 * seats[:, None]
    patterns[seats == 0] += np.array(_alike_suits(question)) << 2 * players
    weights = question.scaled_weights[seats, combos]
    hands = _Hands(
        combos, COMBO_BITS[combos], weights, patterns.astype(np.uint32), np.append(starts, len(seats)), ranks
    )

    # Four bits count each rank, from 3, so that the top bit turns on at a fifth card.
    out = (question.board + question.dead).codes.astype(np.int64) // 4
    families, counts = np.zeros((1, 0), np.uint16), np.array([0x3333333333333 + (1 << 4 * out).sum()])
    for seat in range(players):
        groups = np.flatnonzero(seats[starts] == seat)
        counts = counts[:, None] + (1 << 4 * ranks[groups]).sum(axis=1)
        earlier, added = np.nonzero(counts & 0x8888888888888 == 0)
        families, counts = np.column_stack([families[earlier], groups.astype(np.uint16)[added]]), counts[earlier, added]
    return hands, families


def _run(question: Question, hands: _Hands, families: Any, terms: NDArray[np.int64]) -> list[NDArray[np.float64]]:
    players, out = len(question.weights), question.board + question.dead
    table, coming = lookup_table(), runouts(5 - len(question.board))
    suits = np.array([_suit_ranks(bits_of(question.board)), _suit_ranks(bits_of(out))], np.uint64)
    left = (4 - np.bincount(out.codes // 4, minlength=13)).astype(np.uint8)
    board = (key_of(question.board), suits, left, 5 - len(question.board))
    pieces = min(len(families), math.ceil(seconds(question) / _PIECE_SECONDS)) if len(families) > 1 else 1

    def count(piece: int) -> NDArray[np.float64]:
        rows = slice(len(families) * piece // pieces, len(families) * (piece + 1) // pieces)
        tally = np.zeros(2**players)
        # Made here because numba is slow to compile allocations.
        search = (np.zeros(players, np.int64), np.zeros(players, np.uint64), np.ones(players))
        weighing = (np.zeros((players, 4), np.uint32), np.zeros(4 * 4**players), np.empty(4 * 4**players, np.uint32))
        ranking = (np.zeros(len(coming.lots), np.int64), np.zeros(len(coming.lots), np.uint32))
        counting = (np.zeros(players, np.uint64), np.zeros((2, 13), np.uint8), np.zeros(2**players, np.int64))
        _count(
            table, coming, board, hands, families[rows], (*search, *weighing), ranking + counting, tally, terms[rows]
        )
        return tally

    return _jobs.run(count, range(pieces), "Counting deals")


def tally(question: Question) -> list[Any]:
    """The weight of the deals that each set of players wins."""
    pieces = np.array(_run(question, *_grouped(question), np.zeros((0, 0, 0), np.int64)))
    if question.is_whole:
        return list(pieces.astype(np.int64).astype(object).sum(axis=0))
    totals = pieces.sum(axis=0)
    # Where a flush takes every board away from a player, rounding leaves a speck instead of 0.
    return list(np.where(totals > 1e-14 * totals.sum(), totals, 0.0))


def matchups(question: Question) -> NDArray[np.float64]:
    """For two players: at [i, j], on how many boards combination i beats combination j, if the two can meet."""
    hands, families = _grouped(question)
    terms = np.zeros((len(families), 4 * 4**2 + 1, 2**2), np.int64)
    _run(question, hands, families, terms)
    family_of = np.zeros((len(hands.ranks),) * 2, np.int64)
    family_of[families[:, 0], families[:, 1]] = np.arange(len(families))
    group_of = np.repeat(np.arange(len(hands.ranks)), np.diff(hands.starts))
    wins = np.zeros((len(COMBO_BITS),) * 2)
    firsts = np.count_nonzero(question.weights[0])
    for first in range(firsts):
        seconds = firsts + np.flatnonzero(hands.bits[firsts:] & hands.bits[first] == 0)
        family = family_of[group_of[first], group_of[seconds]]
        corrections = terms[family[:, None], hands.patterns[first] + hands.patterns[seconds]]
        counts = terms[family, -1] + corrections.sum(axis=1)
        wins[hands.combos[first], hands.combos[seconds]] = counts[:, 0b01]
        wins[hands.combos[seconds], hands.combos[first]] = counts[:, 0b10]
    return wins


@kernel
def _weigh_patterns(hands: _Hands, family: Any, scratch: Any) -> tuple[float, int]:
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
def _count(
    table: Table,
    coming: Runouts,
    board: Any,
    hands: _Hands,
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
                pattern = -1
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
                gone, longest = np.int64(suits[1, suit]), 0
                for seat in range(players):
                    low, high = hands.ranks[family[seat], 0], hands.ranks[family[seat], 1]
                    own = (pattern >> 2 * seat & 1) << low | (pattern >> 2 * seat + 1 & 1) << high
                    held[seat] = own | np.int64(suits[0, suit])
                    gone, longest = gone | own, max(longest, np.int64(popcount(held[seat])))
                if longest + to_come < 5:
                    continue
                for rank in range(13):
                    left[1, rank] = left[0, rank] - (~gone >> rank & 1)
                correct_for_flushes(table, coming, held, np.uint64(gone), left[1], ways, results, counts)
            for winners in range(len(tally)):
                if len(terms):
                    terms[row, pattern, winners] = counts[winners]
                tally[winners] += weight * counts[winners]
                counts[winners] = 0
