"""Backward induction over the whole game, in two passes over the boards.

The first pass finds where betting on the flop beats checking. The second follows every starting hand that checks
before the flop to its end, and counts the deals. A bet before the flop only changes the stake on those same showdowns,
so one tally serves every choice of hands to raise.
"""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import jobs
from pokerlib._engine.evaluator import BIT, EMPTY, STRENGTHS, Lookup, evaluate, summed
from pokerlib._jit import kernel, popcount
from pokerlib.casino.ultimate._deals import RENAMED_HOLES, TRIPLES, boards, flop_index, flops, for_every_flop
from pokerlib.casino.ultimate._river import (
    CATEGORY,
    GROUP,
    GROUP_BIT,
    GROUP_KEY,
    MEMBERS,
    NO_SUIT,
    QUALIFYING,
    WHOLE_DECK,
    dealer_outs,
    ends,
    flop_gain,
    flush_suit,
    worth,
)
from pokerlib.casino.ultimate._values import TIE
from pokerlib.hands.lookup import lookup_table
from pokerlib.ranges import CELLS, COMBOS

BEST_RIVER = -1
_BOARDS_PER_PIECE = 2048
_HOLE_BITS = BIT[COMBOS].sum(axis=1)
# By flush suit and hole cards: their two groups as one number, 26 × the higher + the lower.
_PAIR = (np.sort(GROUP[:, COMBOS]) @ np.array([1, 26])).astype(np.uint16)


def best_flop_bets(blind: tuple[float, ...]) -> NDArray[np.bool_]:
    """By flop pattern and hole cards: whether 2x is worth more than a check."""
    table, pays, (patterns, pattern_of, renaming, unchanged) = lookup_table(), np.array(blind, float), flops()
    by_thread: dict[int, NDArray[np.float64]] = {}

    def add(piece: Any) -> None:
        own = by_thread.setdefault(threading.get_ident(), np.zeros((len(patterns), len(COMBOS))))
        _add_gains(table, pays, *piece, pattern_of, renaming, own)

    jobs.run(add, _pieces(), "Solving the flop")
    gains: Any = sum(by_thread.values())
    # A board stood for all its renamings, so hole cards that the flop cannot tell apart share what they were given.
    shared = np.zeros_like(gains)
    for same, holes in zip(unchanged, RENAMED_HOLES, strict=True):
        shared[same] += gains[same].take(holes, axis=1)
    return shared / (24 * 1081) > TIE


def tally(blind: tuple[float, ...], flop_bets: NDArray[np.bool_], outs: int) -> NDArray[np.int64]:
    """Deals by starting hand, Play bet after a first check (0, 1 or 2), the player's category, and end.

    `outs` is the river rule, as `calls_by_outs` takes it, or BEST_RIVER.
    """
    table, pays, bets = lookup_table(), np.array(blind, float), for_every_flop(flop_bets.view(np.uint8))
    return np.sum(jobs.run(lambda piece: _count(table, pays, *piece, bets, outs), _pieces(), "Playing every deal"), 0)


def _pieces() -> list[tuple[Any, Any]]:
    cards, weights = boards()
    cuts = range(_BOARDS_PER_PIECE, len(cards), _BOARDS_PER_PIECE)
    return list(zip(np.split(cards, cuts), np.split(weights, cuts), strict=True))


@kernel
def calls_by_outs(table: Lookup, key: Any, bits: Any, left: Any, mine: Any, outs: int) -> bool:
    """The simple river rule: call if the hole cards lift the board's category, or the dealer has under `outs` outs."""
    return CATEGORY[mine] > CATEGORY[evaluate(table, key, bits)] or dealer_outs(table, key, bits, left, mine) < outs


@kernel
def _level(present: Any, before: Any, strength: int) -> np.uint64:
    """How many of the strengths marked `present` are below this one."""
    word, bit = np.uint64(strength >> 6), np.uint64(strength & 63)
    return before[word] + popcount(present[word] & ((np.uint64(1) << bit) - np.uint64(1)))


@kernel
def _rank_pairs(table: Lookup, key: Any, bits: Any, pairs: Any, strength: Any, counts: Any) -> int:
    """List the pairs of groups that a player can hold on this board, each with its strength and its `ends`.

    The dealer's hands below a strength are all the hands below it, less those that use either of the player's cards.
    """
    suit = flush_suit(key)
    copies, present = np.zeros(26, np.uint64), np.zeros(STRENGTHS // 64 + 1, np.uint64)
    found = 0
    for a in range(13 if suit == NO_SUIT else 26):
        copies[a] = popcount(MEMBERS[suit, a] & ~bits)
        for b in range(a + 1):
            if copies[a] and copies[b] > (a == b):
                more_key, more_bits = GROUP_KEY[suit, a] + GROUP_KEY[suit, b], GROUP_BIT[suit, a] | GROUP_BIT[suit, b]
                mine = evaluate(table, key + more_key, bits | more_bits)
                pairs[found], strength[found] = 26 * a + b, mine
                present[mine >> 6] |= np.uint64(1) << np.uint64(mine & 63)
                found += 1
    before, levels = np.zeros(len(present), np.uint64), 0
    for word in range(len(present)):
        before[word] = levels
        levels += np.int64(popcount(present[word]))  # type: ignore[assignment]

    # Row n, column g: the hands on the n lowest levels that use one given card of group g. Column 26: all those hands.
    under = np.zeros((levels + 1, 32), np.int16)
    for at in range(found):
        a, b, row = pairs[at] // 26, pairs[at] % 26, _level(present, before, strength[at]) + np.uint64(1)
        of_a, of_b = np.int64(copies[a]), np.int64(copies[b])
        under[row, a] += of_b - (a == b)
        under[row, b] += of_a * (a != b)
        under[row, 26] += of_a * of_b if a != b else of_a * (of_a - 1) // 2
    for lower in range(levels):
        for column in range(32):
            under[lower + 1, column] += under[lower, column]

    idle = _level(present, before, QUALIFYING)
    for at in range(found):
        a, b, row = pairs[at] // 26, pairs[at] % 26, _level(present, before, strength[at])
        above = row + np.uint64(1)
        # The player's own hand uses both cards, so where it is counted it has been taken away twice.
        weaker = under[row, 26] - under[row, a] - under[row, b]
        no_stronger = under[above, 26] - under[above, a] - under[above, b] + 1
        unqualified = under[idle, 26] - under[idle, a] - under[idle, b] + (strength[at] < QUALIFYING)
        for end, count in enumerate(ends(weaker, no_stronger, unqualified, 990)):
            counts[pairs[at], end] = count
    return found


@kernel
def _worth_of(counts: Any, pair: int, pay: float) -> Any:
    return worth((counts[pair, 0], counts[pair, 1], counts[pair, 2], counts[pair, 3], counts[pair, 4]), pay)


@kernel
def _flop_of(board: Any, which: int) -> np.uint64:
    return flop_index(board[TRIPLES[which, 0]], board[TRIPLES[which, 1]], board[TRIPLES[which, 2]])


@kernel
def _add_gains(table: Lookup, blind: Any, cards: Any, weights: Any, pattern_of: Any, renaming: Any, gains: Any) -> None:
    pairs, strength, counts = np.zeros(351, np.uint16), np.zeros(351, np.uint16), np.zeros((676, 5), np.int64)
    by_pair, by_hole = np.zeros(676), np.zeros(1326)
    for row in range(len(cards)):
        key, bits = summed(cards[row])
        key += EMPTY
        for at in range(_rank_pairs(table, key, bits, pairs, strength, counts)):
            margin, rest = _worth_of(counts, pairs[at], blind[CATEGORY[strength[at]]])
            by_pair[pairs[at]] = weights[row] * flop_gain(margin, rest)
        pair_of = _PAIR[flush_suit(key)]
        for hole in range(1326):
            by_hole[hole] = by_pair[pair_of[hole]] * (_HOLE_BITS[hole] & bits == 0)
        for which in range(10):
            flop = _flop_of(cards[row], which)
            totals, renamed = gains[pattern_of[flop]], RENAMED_HOLES[renaming[flop]]
            for hole in range(1326):
                totals[renamed[hole]] += by_hole[hole]


@kernel
def _count(table: Lookup, blind: Any, cards: Any, weights: Any, flop_bets: Any, outs: int) -> NDArray[np.int64]:
    pairs, strength, counts = np.zeros(351, np.uint16), np.zeros(351, np.uint16), np.zeros((676, 5), np.int64)
    category, calls, deals = np.zeros(676, np.uint8), np.zeros(676, np.uint8), np.zeros((169, 3, 10, 5), np.int64)
    for row in range(len(cards)):
        key, bits = summed(cards[row])
        key += EMPTY
        suit, weight = flush_suit(key), weights[row]
        for at in range(_rank_pairs(table, key, bits, pairs, strength, counts)):
            pair, mine = pairs[at], strength[at]
            category[pair] = CATEGORY[mine]
            if outs == BEST_RIVER:
                margin, rest = _worth_of(counts, pair, blind[category[pair]])
                calls[pair] = margin + rest > TIE - 2
            else:
                left = WHOLE_DECK - bits
                for group in (pair // 26, pair % 26):
                    alike = left & MEMBERS[suit, group]
                    left -= alike & ~(alike - np.uint64(1))
                calls[pair] = calls_by_outs(table, key, bits, left, mine, outs)
        betting = np.zeros(1326, np.uint8)
        for which in range(10):
            on_flop = flop_bets[_flop_of(cards[row], which)]
            for hole in range(1326):
                betting[hole] += on_flop[hole]
        for hole in range(1326):
            if not _HOLE_BITS[hole] & bits:
                pair, hand, bet = _PAIR[suit, hole], CELLS[hole], weight * betting[hole]
                kind, call = category[pair], calls[pair]
                for end in range(5):
                    deals[hand, 2, kind, end] += bet * counts[pair, end]
                    deals[hand, call, kind, end] += (10 * weight - bet) * counts[pair, end]
    return deals
