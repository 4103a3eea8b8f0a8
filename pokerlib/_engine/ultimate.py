"""Ultimate Texas Hold'em: one player against every hand that the dealer could hold, and one decision's exact values.

Once the board is complete, at most one suit can make a flush, so cards of one rank are alike unless they are of that
suit. The kernels count 13 or 26 groups of alike cards instead of 45 cards.

In all three of the game's modules, amounts are in antes, `blind` is what the Blind pays by category, and `left` is the
bits of the cards that the dealer could hold.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from pokerlib._engine import jobs
from pokerlib._engine.bits import lowest_bit, popcount
from pokerlib._engine.evaluator import BIT, EMPTY, FLUSH_FLAGS, KEY, RANK_KEY, SUIT_SHIFT, Lookup, evaluate
from pokerlib._engine.kernels import Vector, Whole, inner, kernel
from pokerlib._engine.suits import CHOOSE

#: The category of each strength, from high card up. A test ties it to the ladder.
CATEGORY = np.repeat(np.arange(10, dtype=np.uint8), [1277, 2860, 858, 858, 10, 1277, 156, 156, 9, 1])
PAIR = 1
#: The lowest strength with which the dealer qualifies.
QUALIFYING = int(np.argmax(CATEGORY == PAIR))
#: A fold loses the Ante and the Blind.
FOLD = -2.0
#: Values this close differ only by rounding. The player then checks or folds.
TIE = 1e-9

WHOLE_DECK = BIT.sum()
ONE_SUIT = np.uint64(2**13 - 1)
NO_SUIT = 4
GROUPS = 26

# The tables below have a row for each flush suit, and one for NO_SUIT.
#: Each card's group: its rank, plus 13 if it is of the flush suit.
GROUP = np.array([[code // 4 + 13 if code % 4 == suit else code // 4 for code in range(52)] for suit in range(5)])
#: The bits of all the cards in each group.
MEMBERS = np.array([[BIT[:52][groups == group].sum() for group in range(GROUPS)] for groups in GROUP])
#: What one card of each group adds to a hand. Only a card of the flush suit needs its suit counted, or its bit set.
GROUP_KEY = np.array([[*RANK_KEY, *KEY[suit % 4 : 52 : 4]] for suit in range(5)])
GROUP_BIT = np.where(np.arange(GROUPS) >= 13, MEMBERS, np.uint64(0))

# With this in place of EMPTY, a suit's flag turns on at three cards.
_FLAG_AT_THREE = EMPTY + (np.uint64(0x2222) << SUIT_SHIFT)
_RANKS_ONLY = np.uint64(2**32 - 1)
_FLOPS = comb(52, 3)
_MEMO_BITS = 15
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, for Fibonacci hashing.


class CardSet(NamedTuple):
    """The evaluator's two sums for some cards. The key leaves out EMPTY."""

    key: np.uint64
    bits: np.uint64


class Ends(NamedTuple):
    """How many of the dealer's hands bring each end of a showdown."""

    won: int
    won_unqualified: int
    tied: int
    lost_unqualified: int
    lost: int


class Worth(NamedTuple):
    """With a Play bet of b, a showdown is worth b × margin + rest."""

    margin: float  #: The chance of winning less that of losing.
    rest: float  #: The mean result of the Ante and the Blind.


def card_set(codes: Vector[np.uint8]) -> CardSet:
    return CardSet(KEY[codes].sum(), BIT[codes].sum())


@inner
def strength_with(table: Lookup, board: CardSet, hole: CardSet) -> np.uint16:
    return evaluate(table, EMPTY + board.key + hole.key, board.bits + hole.bits)


@inner
def flush_suit(board: CardSet) -> np.uint64:
    """The suit with three or more cards on the board, or NO_SUIT."""
    flag = (board.key + _FLAG_AT_THREE) & FLUSH_FLAGS
    if not flag:
        return np.uint64(NO_SUIT)
    return (lowest_bit(flag) - SUIT_SHIFT) // np.uint64(4)


@inner
def flop_index(high: Whole, middle: Whole, low: Whole) -> np.uint64:
    """The number of three cards, from 0 to 22,099."""
    return np.uint64(CHOOSE[3, np.uint64(high)] + CHOOSE[2, np.uint64(middle)] + low)


@inner
def ends_from(weaker: int, no_stronger: int, unqualified: int, hands: int) -> Ends:
    """The ends, from how many of the dealer's `hands` are under each line. The unqualified ones are the weakest."""
    won_unqualified = min(weaker, unqualified)
    lost_unqualified = max(unqualified - no_stronger, 0)
    won = weaker - won_unqualified
    lost = hands - no_stronger - lost_unqualified
    return Ends(won, won_unqualified, no_stronger - weaker, lost_unqualified, lost)


@inner
def count_ends(table: Lookup, board: CardSet, left: np.uint64, mine: np.uint16) -> Ends:
    """The ends for a player whose strength is `mine`."""
    suit = flush_suit(board)
    weaker = no_stronger = unqualified = hands = 0
    for first in range(np.uint64(13 if suit == NO_SUIT else GROUPS)):
        copies = int(np.int64(popcount(left & MEMBERS[suit, first])))
        if copies == 0:
            continue
        key = EMPTY + board.key + GROUP_KEY[suit, first]
        bits = board.bits | GROUP_BIT[suit, first]
        for second in range(first + np.uint64(1)):
            others = int(np.int64(popcount(left & MEMBERS[suit, second])))
            ways = copies * others if second < first else copies * (copies - 1) // 2
            if ways == 0:
                continue
            theirs = evaluate(table, key + GROUP_KEY[suit, second], bits | GROUP_BIT[suit, second])
            hands += ways
            weaker += ways if theirs < mine else 0
            no_stronger += ways if theirs <= mine else 0
            unqualified += ways if theirs < QUALIFYING else 0
    return ends_from(weaker, no_stronger, unqualified, hands)


@inner
def worth_of(ends: Ends, blind_pay: float) -> Worth:
    wins = ends.won + ends.won_unqualified
    losses = ends.lost + ends.lost_unqualified
    hands = wins + ends.tied + losses
    ante = ends.won - ends.lost
    return Worth((wins - losses) / hands, (ante + blind_pay * wins - losses) / hands)


@kernel
def showdown(table: Lookup, blind: Vector[np.float64], hole: CardSet, board: CardSet, left: np.uint64) -> Worth:
    """What the hole cards are worth on a complete board."""
    mine = strength_with(table, board, hole)
    return worth_of(count_ends(table, board, left, mine), blind[CATEGORY[mine]])


@inner
def calls_at_best(worth: Worth) -> bool:
    return worth.margin + worth.rest > FOLD + TIE


@inner
def river_value(worth: Worth) -> float:
    """The better of calling and folding."""
    return max(worth.margin + worth.rest, FOLD)


@inner
def flop_gain(worth: Worth) -> float:
    """How much better this showdown is after betting 2x on the flop than after checking."""
    return 2 * worth.margin + worth.rest - river_value(worth)


@kernel
def calls_by_outs(table: Lookup, board: CardSet, left: np.uint64, mine: np.uint16, too_many: int) -> bool:
    """The simple river rule: call if the hole cards lift the board's category, or the dealer has not `too_many` outs.

    An out is a card that beats the player with the board alone, whatever the dealer's other card.
    """
    key = EMPTY + board.key
    if CATEGORY[mine] > CATEGORY[evaluate(table, key, board.bits)]:
        return True
    suit = flush_suit(board)
    outs = 0
    for group in range(np.uint64(GROUPS)):
        copies = int(np.int64(popcount(left & MEMBERS[suit, group])))
        if copies and evaluate(table, key + GROUP_KEY[suit, group], board.bits | GROUP_BIT[suit, group]) > mine:
            outs += copies
    return outs < too_many


@kernel
def flop_values(
    table: Lookup, blind: Vector[np.float64], hole: CardSet, flop: CardSet, unseen: Vector[np.uint8], left: np.uint64
) -> tuple[float, float]:
    """The values of 2x and of checking, over every two last cards. `unseen` has the codes of the cards `left`."""
    bet = check = runouts = 0.0
    for at in range(len(unseen)):
        for earlier in range(at):
            key = KEY[unseen[at]] + KEY[unseen[earlier]]
            bits = BIT[unseen[at]] + BIT[unseen[earlier]]
            worth = showdown(table, blind, hole, CardSet(flop.key + key, flop.bits + bits), left - bits)
            bet += 2 * worth.margin + worth.rest
            check += river_value(worth)
            runouts += 1
    return bet / runouts, check / runouts


def start_values(
    table: Lookup, blind: Vector[np.float64], hole: CardSet, unseen: Vector[np.uint8]
) -> tuple[Worth, float]:
    """Before the flop: the mean worth of a showdown, and the value of checking. `unseen` is in rising order."""
    left = card_set(unseen).bits
    pieces = jobs.run(lambda top: _boards_under(table, blind, hole, unseen, left, top), range(12, -1, -1), "Boards")
    margin, rest, checking_twice = np.sum([sums for sums, _ in pieces], axis=0) / comb(len(unseen), 5)
    flop_gains = np.sum([gains for _, gains in pieces], axis=0) / comb(len(unseen) - 3, 2)
    # After a check, the player bets on just those flops where that gains.
    check = checking_twice + np.maximum(flop_gains, 0).sum() / comb(len(unseen), 3)
    return Worth(float(margin), float(rest)), float(check)


@kernel
def _boards_under(
    table: Lookup, blind: Vector[np.float64], hole: CardSet, unseen: Vector[np.uint8], left: np.uint64, top: int
) -> tuple[tuple[float, float, float], Vector[np.float64]]:
    """Over the boards whose highest rank is `top`: the sums of margin, rest and river value, and each flop's gain.

    A board is ranked once and credited to each of its ten flops, which are numbered by their places in `unseen`.
    Boards that differ only in suits that cannot make a flush have the same showdown, which a small memo remembers.
    """
    memo_names = np.zeros(1 << _MEMO_BITS, np.uint64)
    memo_worths = np.zeros(2 << _MEMO_BITS)  # A margin and a rest for each name.
    gains = np.zeros(_FLOPS)
    margins = rests = river_values = 0.0
    for a in range(len(unseen)):
        if unseen[a] // 4 != top:
            continue
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    four_key = KEY[unseen[a]] + KEY[unseen[b]] + KEY[unseen[c]] + KEY[unseen[d]]
                    four_bits = BIT[unseen[a]] + BIT[unseen[b]] + BIT[unseen[c]] + BIT[unseen[d]]
                    four_gain = 0.0
                    for e in range(d):
                        board = CardSet(four_key + KEY[unseen[e]], four_bits + BIT[unseen[e]])
                        name = _board_name(board)
                        slot = (name * _SCRAMBLE) >> np.uint64(64 - _MEMO_BITS)
                        margin_at = slot + slot
                        rest_at = margin_at + np.uint64(1)
                        if memo_names[slot] != name:
                            memo_names[slot] = name
                            found = showdown(table, blind, hole, board, left - board.bits)
                            memo_worths[margin_at], memo_worths[rest_at] = found
                        worth = Worth(memo_worths[margin_at], memo_worths[rest_at])

                        margins += worth.margin
                        rests += worth.rest
                        river_values += river_value(worth)
                        gain = flop_gain(worth)
                        four_gain += gain
                        for high, middle in ((a, b), (a, c), (a, d), (b, c), (b, d), (c, d)):
                            gains[flop_index(high, middle, e)] += gain
                    for high, middle, low in ((a, b, c), (a, b, d), (a, c, d), (b, c, d)):
                        gains[flop_index(high, middle, low)] += four_gain
    return (margins, rests, river_values), gains


@inner
def _board_name(board: CardSet) -> np.uint64:
    """A number that two boards share only if they have the same ranks, and the same cards of the flush suit."""
    suit = flush_suit(board)
    suited = np.uint64(0)
    if suit != NO_SUIT:
        suited = (board.bits >> (suit * np.uint64(16))) & ONE_SUIT
    return (board.key & _RANKS_ONLY) | (suited << np.uint64(32)) | (suit << np.uint64(48))
