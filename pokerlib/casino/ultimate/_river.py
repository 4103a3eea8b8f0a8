"""One player against every hand that the dealer could hold, once the board is complete.

At most one suit can then make a flush, so cards of one rank are alike unless they are of that suit. The kernels count
13 or 26 groups of alike cards instead of 45 cards. A set of cards is the evaluator's `key` and `bits`.
"""

from typing import Any

import numpy as np

from pokerlib._engine.evaluator import BIT, FLUSH_FLAGS, KEY, RANK_KEY, SUIT_SHIFT, Lookup, evaluate
from pokerlib._jit import kernel, lowest_bit, popcount
from pokerlib.hands import Category
from pokerlib.hands.lookup import categories

NO_SUIT = 4
WHOLE_DECK = BIT.sum()
CATEGORY = categories()
QUALIFYING = int(np.argmax(CATEGORY == Category.PAIR))
_TWO_MORE_OF_EACH_SUIT = np.uint64(0x2222) << SUIT_SHIFT

# For each flush suit: a card's group (its rank, plus 13 if it is of that suit), and each group's cards, key and bit.
GROUP = np.array([[code // 4 + 13 * (code % 4 == suit) for code in range(52)] for suit in range(5)], np.uint8)
MEMBERS = np.array([[BIT[:52][row == group].sum() for group in range(26)] for row in GROUP])
GROUP_KEY = np.array([[*RANK_KEY, *KEY[suit % 4 : 52 : 4]] for suit in range(5)])
GROUP_BIT = MEMBERS * (np.arange(26) >= 13)


@kernel
def flush_suit(key: np.uint64) -> np.uint64:
    """The suit with three or more cards on the board, or NO_SUIT."""
    flag = (key + _TWO_MORE_OF_EACH_SUIT) & FLUSH_FLAGS
    return (lowest_bit(flag) - np.uint64(35)) >> np.uint64(2) if flag else np.uint64(NO_SUIT)


@kernel
def ends(weaker: int, no_stronger: int, unqualified: int, hands: int) -> tuple[int, int, int, int, int]:
    """How many of the dealer's hands come to each of the rules' ENDS."""
    won_idle, lost_idle = min(weaker, unqualified), max(unqualified - no_stronger, 0)
    return weaker - won_idle, won_idle, no_stronger - weaker, lost_idle, hands - no_stronger - lost_idle


@kernel
def count_ends(table: Lookup, key: np.uint64, bits: np.uint64, left: np.uint64, mine: np.uint16) -> tuple[int, ...]:
    """The `ends` for a player of strength `mine`, when the dealer's two cards come from `left`."""
    suit = flush_suit(key)
    weaker = no_stronger = unqualified = hands = 0
    for first in range(np.uint64(13 if suit == NO_SUIT else 26)):
        copies = np.int64(popcount(left & MEMBERS[suit, first]))
        if not copies:
            continue
        key_so_far, bits_so_far = key + GROUP_KEY[suit, first], bits | GROUP_BIT[suit, first]
        for second in range(first + np.uint64(copies > 1)):
            others = np.int64(popcount(left & MEMBERS[suit, second]))
            ways: Any = copies * others if second < first else copies * (copies - 1) >> 1
            if ways:
                theirs = evaluate(table, key_so_far + GROUP_KEY[suit, second], bits_so_far | GROUP_BIT[suit, second])
                weaker += ways * (theirs < mine)
                no_stronger += ways * (theirs <= mine)
                unqualified += ways * (theirs < QUALIFYING)
                hands += ways
    return ends(weaker, no_stronger, unqualified, hands)


@kernel
def worth(counts: Any, blind_pay: float) -> tuple[float, float]:
    """The `margin` and `rest` of a showdown with these `ends`: with a Play bet of b it is worth b × margin + rest."""
    won, won_idle, tied, lost_idle, lost = counts
    wins, losses = won + won_idle, lost + lost_idle
    hands = wins + tied + losses
    return (wins - losses) / hands, (won - lost + blind_pay * wins - losses) / hands


@kernel
def showdown(table: Lookup, blind: Any, key: Any, bits: Any, own_key: Any, own_bits: Any, left: Any) -> Any:
    """The `worth` of the player's own cards on a board."""
    mine = evaluate(table, key + own_key, bits + own_bits)
    return worth(count_ends(table, key, bits, left, mine), blind[CATEGORY[mine]])


@kernel
def river_value(margin: float, rest: float) -> float:
    """The better of calling and folding, or a fold's two antes."""
    return max(margin + rest, -2.0)


@kernel
def flop_gain(margin: float, rest: float) -> float:
    """How much better this showdown is after betting 2x on the flop than after checking."""
    return 2 * margin + rest - river_value(margin, rest)


@kernel
def dealer_outs(table: Lookup, key: np.uint64, bits: np.uint64, left: np.uint64, mine: np.uint16) -> int:
    """How many of the cards `left` beat the player with the board alone, whatever the dealer's other card."""
    suit, outs = flush_suit(key), 0
    for group in range(np.uint64(26)):
        copies = np.int64(popcount(left & MEMBERS[suit, group]))
        if copies and evaluate(table, key + GROUP_KEY[suit, group], bits | GROUP_BIT[suit, group]) > mine:
            outs += copies  # type: ignore[assignment]
    return outs
