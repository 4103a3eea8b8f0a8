"""Ultimate Texas Hold'em: backward induction over the whole game, in two passes over the boards.

The first pass finds where betting on the flop beats checking. The second follows every starting hand that checks
before the flop to its end, and counts the deals. A bet before the flop only changes the stake on those same showdowns,
so one tally serves every choice of hands to raise.

On one board, hole cards from the same two groups of alike cards fare the same. Such a kind of hole cards is a holding,
and its number is GROUPS × the higher group + the lower.
"""

import threading
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from pokerlib._engine import jobs
from pokerlib._engine.bits import ONE, popcount
from pokerlib._engine.combos import COMBO_OF, HIGH_CARD, LOW_CARD
from pokerlib._engine.evaluator import COMBO_BITS, EMPTY, STRENGTHS, Lookup, evaluate, summed
from pokerlib._engine.kernels import Hypercube, Matrix, Vector, Whole, inner, kernel
from pokerlib._engine.suits import CHOOSE, COMBO_AS, distinct_fives, flops
from pokerlib._engine.ultimate import (
    CATEGORY,
    GROUP,
    GROUP_BIT,
    GROUP_KEY,
    GROUPS,
    MEMBERS,
    NO_SUIT,
    QUALIFYING,
    TIE,
    WHOLE_DECK,
    CardSet,
    Ends,
    Worth,
    calls_at_best,
    calls_by_outs,
    ends_from,
    flop_gain,
    flop_index,
    flush_suit,
    worth_of,
)

#: Some boards, high card first, and how many boards each stands for.
_Piece: TypeAlias = tuple[Matrix[np.uint8], Vector[np.int64]]

#: In place of a number of outs: call on the river whenever that is best.
BEST_RIVER = -1

_BOARDS_PER_PIECE = 2048
_COMBOS = comb(52, 2)
_RUNOUTS = comb(47, 2)
_DEALER_HANDS = comb(45, 2)
_STARTING_HANDS, _CATEGORIES, _ENDS = 169, 10, len(Ends._fields)
_FLOPS_OF_A_BOARD = np.array(list(combinations(range(5), 3)), np.uint8)

_HOLDING_NUMBERS = GROUPS * GROUPS
# By flush suit and combination.
_HOLDING = np.ascontiguousarray(
    GROUPS * np.maximum(GROUP[:, LOW_CARD], GROUP[:, HIGH_CARD]) + np.minimum(GROUP[:, LOW_CARD], GROUP[:, HIGH_CARD]),
    np.uint16,
)
# The columns of `_hands_under`: one for each group, one for every hand, and spares that let whole rows add at once.
_EVERY_HAND, _COLUMNS = GROUPS, 32


class _Holdings(NamedTuple):
    """The holdings that one board allows."""

    numbers: Vector[np.uint16]
    strength: Vector[np.uint16]  #: By a holding's number.
    ends: Matrix[np.int64]  #: By a holding's number, in the order of `Ends`.


class _Levels(NamedTuple):
    """The few strengths that occur on one board. A strength's level is how many of those are below it."""

    occurs: Vector[np.uint64]  #: A bit for each strength, 64 to a word.
    before: Vector[np.uint64]  #: How many bits are set before each word. The last word is empty.


def best_flop_bets(table: Lookup, blind: Vector[np.float64]) -> Matrix[np.bool_]:
    """By flop pattern and combination: whether 2x is worth more than a check."""
    known = flops()
    # The sums fill 19 MB, so each thread has its own, and not each piece.
    by_thread: dict[int, Matrix[np.float64]] = {}

    def add(piece: _Piece) -> None:
        sums = by_thread.setdefault(threading.get_ident(), np.zeros((len(known.patterns), _COMBOS)))
        _add_gains(table, blind, *piece, known.pattern_of, known.renaming, sums)

    jobs.run(add, _pieces(), "Solving the flop")
    _, gains = by_thread.popitem()
    for sums in by_thread.values():
        gains += sums

    # A board stood for all its renamings, so hole cards that the flop cannot tell apart pool what they were given.
    pooled = np.zeros_like(gains)
    for unchanged, renamed in zip(known.unchanged, COMBO_AS, strict=True):
        pooled[unchanged] += gains[unchanged].take(renamed, axis=1)
    return pooled / (len(COMBO_AS) * _RUNOUTS) > TIE


def tally(
    table: Lookup, blind: Vector[np.float64], hand_of: Vector[np.uint8], flop_bets: Matrix[np.bool_], outs: int
) -> Hypercube[np.int64]:
    """Deals by starting hand, Play bet after a first check (0, 1 or 2), the player's category, and end.

    `hand_of` gives each combination's starting hand, and `flop_bets` is by flop pattern and combination. `outs` is the
    river rule, as `calls_by_outs` takes it, or BEST_RIVER.
    """
    bets = for_every_flop(flop_bets).view(np.uint8)
    pieces = jobs.run(lambda piece: _count(table, blind, *piece, hand_of, bets, outs), _pieces(), "Playing every deal")
    return np.sum(pieces, axis=0)


def for_every_flop(by_pattern: Matrix[np.bool_]) -> Matrix[np.bool_]:
    """A table by flop pattern and combination, spread to one by flop and combination."""
    known = flops()
    spread = np.empty((len(known.cards), _COMBOS), np.bool_)
    for renaming, renamed in enumerate(COMBO_AS):
        chosen = known.renaming == renaming
        spread[chosen] = by_pattern[known.pattern_of[chosen]].take(renamed, axis=1)
    return spread


def for_one_flop(by_pattern: Matrix[np.bool_], hole: Vector[np.uint8], flop: Vector[np.uint8]) -> bool:
    """What a table by flop pattern and combination says of these cards."""
    known = flops()
    low, middle, high = sorted(flop)
    number = CHOOSE[3, high] + CHOOSE[2, middle] + CHOOSE[1, low]
    renamed = COMBO_AS[known.renaming[number], COMBO_OF[hole[0], hole[1]]]
    return bool(by_pattern[known.pattern_of[number], renamed])


def _pieces() -> list[_Piece]:
    boards, weights = distinct_fives()
    cuts = range(_BOARDS_PER_PIECE, len(boards), _BOARDS_PER_PIECE)
    return list(zip(np.split(boards, cuts), np.split(weights, cuts), strict=True))


@kernel
def _add_gains(
    table: Lookup,
    blind: Vector[np.float64],
    boards: Matrix[np.uint8],
    weights: Vector[np.int64],
    pattern_of: Vector[np.uint16],
    renaming: Vector[np.uint8],
    gains: Matrix[np.float64],
) -> None:
    """Add what 2x gains on each board to each of its flops, by the flop's pattern and the renamed combination."""
    by_holding = np.zeros(_HOLDING_NUMBERS)
    by_combo = np.zeros(_COMBOS)
    for row in range(len(boards)):
        board = CardSet(*summed(boards[row]))
        holdings = _holdings_on(table, board)
        for holding in holdings.numbers:
            by_holding[holding] = weights[row] * flop_gain(_worth(holdings, holding, blind))

        holding_of = _HOLDING[flush_suit(board)]
        for combo in range(_COMBOS):
            gain = by_holding[holding_of[combo]]
            by_combo[combo] = 0.0 if COMBO_BITS[combo] & board.bits else gain

        for which in range(len(_FLOPS_OF_A_BOARD)):
            flop = _flop_of(boards[row], which)
            sums = gains[pattern_of[flop]]
            renamed = COMBO_AS[renaming[flop]]
            for combo in range(_COMBOS):
                sums[renamed[combo]] += by_combo[combo]


@kernel
def _count(
    table: Lookup,
    blind: Vector[np.float64],
    boards: Matrix[np.uint8],
    weights: Vector[np.int64],
    hand_of: Vector[np.uint8],
    flop_bets: Matrix[np.uint8],
    outs: int,
) -> Hypercube[np.int64]:
    """The `tally` of some boards. Here `flop_bets` is by flop and combination."""
    deals = np.zeros((_STARTING_HANDS, 3, _CATEGORIES, _ENDS), np.int64)
    category_of = np.zeros(_HOLDING_NUMBERS, np.uint8)
    river_bet_of = np.zeros(_HOLDING_NUMBERS, np.uint8)
    for row in range(len(boards)):
        board = CardSet(*summed(boards[row]))
        suit = flush_suit(board)
        holdings = _holdings_on(table, board)
        for holding in holdings.numbers:
            mine = holdings.strength[holding]
            if outs == BEST_RIVER:
                calls = calls_at_best(_worth(holdings, holding, blind))
            else:
                calls = calls_by_outs(table, board, _left_after(board, suit, holding), mine, outs)
            category_of[holding] = CATEGORY[mine]
            river_bet_of[holding] = 1 if calls else 0

        flops_bet = np.zeros(_COMBOS, np.uint8)
        for which in range(len(_FLOPS_OF_A_BOARD)):
            bets = flop_bets[_flop_of(boards[row], which)]
            for combo in range(_COMBOS):
                flops_bet[combo] += bets[combo]

        ends, weight = holdings.ends, weights[row]
        for combo in range(_COMBOS):
            if COMBO_BITS[combo] & board.bits:
                continue
            hand, holding = hand_of[combo], _HOLDING[suit, combo]
            category, river_bet = category_of[holding], river_bet_of[holding]
            bet = weight * flops_bet[combo]
            checked = weight * len(_FLOPS_OF_A_BOARD) - bet
            for end in range(_ENDS):
                deals[hand, 2, category, end] += bet * ends[holding, end]
                deals[hand, river_bet, category, end] += checked * ends[holding, end]
    return deals


@inner
def _flop_of(board: Vector[np.uint8], which: int) -> np.uint64:
    """The number of one of a board's ten flops."""
    places = _FLOPS_OF_A_BOARD
    return flop_index(board[places[which, 0]], board[places[which, 1]], board[places[which, 2]])


@inner
def _worth(holdings: _Holdings, holding: np.uint16, blind: Vector[np.float64]) -> Worth:
    counts = holdings.ends
    ends = Ends(counts[holding, 0], counts[holding, 1], counts[holding, 2], counts[holding, 3], counts[holding, 4])
    return worth_of(ends, blind[CATEGORY[holdings.strength[holding]]])


@inner
def _left_after(board: CardSet, suit: np.uint64, holding: np.uint16) -> np.uint64:
    """The deck without the board, and without one card from each of the holding's two groups."""
    left = WHOLE_DECK - board.bits
    for group in (holding // GROUPS, holding % GROUPS):
        alike = left & MEMBERS[suit, group]
        lowest = alike & ~(alike - ONE)
        left -= lowest
    return left


@inner
def _holdings_on(table: Lookup, board: CardSet) -> _Holdings:
    """Every holding that a player can have on this board, with its strength and its ends."""
    suit = flush_suit(board)
    copies = np.zeros(GROUPS, np.uint16)
    numbers = np.zeros(_HOLDING_NUMBERS, np.uint16)
    strength = np.zeros(_HOLDING_NUMBERS, np.uint16)
    found = 0
    for high in range(13 if suit == NO_SUIT else GROUPS):
        copies[high] = popcount(MEMBERS[suit, high] & ~board.bits)
        for low in range(high + 1):
            needed = 2 if low == high else 1
            if copies[high] > 0 and copies[low] >= needed:
                key = EMPTY + board.key + GROUP_KEY[suit, high] + GROUP_KEY[suit, low]
                bits = board.bits | GROUP_BIT[suit, high] | GROUP_BIT[suit, low]
                numbers[found] = GROUPS * high + low
                strength[numbers[found]] = evaluate(table, key, bits)
                found += 1
    return _Holdings(numbers[:found], strength, _ends_of_each(numbers[:found], strength, copies))


@inner
def _ends_of_each(
    numbers: Vector[np.uint16], strength: Vector[np.uint16], copies: Vector[np.uint16]
) -> Matrix[np.int64]:
    """The dealer's hands below a strength are all the hands below it, less those that use either hole card."""
    levels = _levels_of(numbers, strength)
    under = _hands_under(numbers, strength, copies, levels)
    qualifying = _level(levels, np.uint16(QUALIFYING))
    ends = np.empty((_HOLDING_NUMBERS, _ENDS), np.int64)
    for holding in numbers:
        high, low = holding // GROUPS, holding % GROUPS
        own = _level(levels, strength[holding])
        above = own + ONE
        weaker = under[own, _EVERY_HAND] - under[own, high] - under[own, low]
        no_stronger = under[above, _EVERY_HAND] - under[above, high] - under[above, low]
        unqualified = under[qualifying, _EVERY_HAND] - under[qualifying, high] - under[qualifying, low]
        # The player's own hand uses both cards, so wherever it is counted it has been taken away twice.
        no_stronger += 1
        if strength[holding] < QUALIFYING:
            unqualified += 1
        for end, count in enumerate(ends_from(weaker, no_stronger, unqualified, _DEALER_HANDS)):
            ends[holding, end] = count
    return ends


@inner
def _hands_under(
    numbers: Vector[np.uint16], strength: Vector[np.uint16], copies: Vector[np.uint16], levels: _Levels
) -> Matrix[np.int16]:
    """Row n, column g: how many two-card hands are below level n and use one given card of group g."""
    level_count = int(np.int64(levels.before[-1]))
    under = np.zeros((level_count + 1, _COLUMNS), np.int16)
    for holding in numbers:
        high, low = holding // GROUPS, holding % GROUPS
        highs, lows = np.int64(copies[high]), np.int64(copies[low])
        row = _level(levels, strength[holding]) + ONE
        if high == low:
            under[row, high] += highs - 1
            under[row, _EVERY_HAND] += highs * (highs - 1) // 2
        else:
            under[row, high] += lows
            under[row, low] += highs
            under[row, _EVERY_HAND] += highs * lows
    for level in range(level_count):
        for column in range(_COLUMNS):
            under[level + 1, column] += under[level, column]
    return under


@inner
def _levels_of(numbers: Vector[np.uint16], strength: Vector[np.uint16]) -> _Levels:
    words = STRENGTHS // 64 + 2
    occurs = np.zeros(words, np.uint64)
    for holding in numbers:
        occurs[strength[holding] // 64] |= ONE << np.uint64(strength[holding] % 64)
    before = np.zeros(words, np.uint64)
    so_far = np.uint64(0)
    for word in range(words):
        before[word] = so_far
        so_far += popcount(occurs[word])
    return _Levels(occurs, before)


@inner
def _level(levels: _Levels, strength: Whole) -> np.uint64:
    word = np.uint64(strength // 64)
    lower_bits = (ONE << np.uint64(strength % 64)) - ONE
    return levels.before[word] + popcount(levels.occurs[word] & lower_bits)
