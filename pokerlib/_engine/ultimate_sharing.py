"""Ultimate Texas Hold'em with five other hands in view: the simulations of what those cards are worth.

Only the cards in view are dealt at random. The dealer's hands are always counted exactly.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from pokerlib._engine.bits import ONE, popcount
from pokerlib._engine.combos import COMBO_OF
from pokerlib._engine.evaluator import BIT, EMPTY, FLUSH_FLAGS, SUIT_SHIFT, Lookup, evaluate, summed
from pokerlib._engine.kernels import Cube, Hypercube, Matrix, Vector, inner, kernel
from pokerlib._engine.randomness import below, next_random
from pokerlib._engine.ultimate import (
    CATEGORY,
    FOLD,
    ONE_SUIT,
    PAIR,
    WHOLE_DECK,
    CardSet,
    calls_at_best,
    count_ends,
    flop_gain,
    flop_index,
    showdown,
    strength_with,
)

#: In place of a number of good cards, or of a bet: no kicker rule applies, so play as if alone.
AS_ALONE = -1
#: The other players can hold the three cards that are left of each of two ranks.
MOST_COPIES = 6

# A deal is the front of the deck: two hole cards, then five for the board, then the other players' cards.
_OTHER_CARDS = 10
_HOLE_END, _FLOP_END, _BOARD_END, _OTHERS_END = 2, 5, 7, 7 + _OTHER_CARDS
_DEALER_HANDS = comb(52 - _OTHERS_END, 2)

# Thirteen bits of ranks, times this, are the bits of all four cards of each.
_EVERY_SUIT = np.uint64(0x0001_0001_0001_0001)
# With this in place of EMPTY, a suit's flag turns on at four cards.
_FLAG_AT_FOUR = EMPTY + (np.uint64(0x1111) << SUIT_SHIFT)
_WHEEL = 0b1_0000_0000_1111
_STRAIGHTS = np.array([_WHEEL] + [0b11111 << low for low in range(9)], np.uint64)


class SoloPlay(NamedTuple):
    """Where the best play alone bets before the river."""

    raises: Vector[np.bool_]  #: By combination.
    flop_bets: Matrix[np.bool_]  #: By flop and combination.


class KickerRules(NamedTuple):
    """The fewest good cards among the other players' with which to call, or AS_ALONE."""

    third_nut: int  #: On a paired board.
    second_nut: int  #: On an unpaired one.


class _KickerSpot(NamedTuple):
    nut: int  #: 1 for the best kicker that is not on the board, 2 for the next; 0 if this is no kicker spot.
    paired: bool
    good: np.uint64  #: The bits of the cards whose rank is on the board, or is a better kicker.


@kernel
def _deal(deck: Vector[np.uint8], count: int, state: np.uint64) -> np.uint64:
    """Bring `count` random cards to the front of `deck`, and return the next random state."""
    for at in range(count):
        state, bits = next_random(state)
        other = np.uint64(at) + below(bits, len(deck) - at)
        deck[at], deck[other] = deck[other], deck[at]
    return state


@inner
def _cards_in_view(deck: Vector[np.uint8]) -> tuple[CardSet, CardSet, np.uint64]:
    """The hole cards, the board, and the bits of the other players' cards."""
    _, others = summed(deck[_BOARD_END:_OTHERS_END])
    return CardSet(*summed(deck[:_HOLE_END])), CardSet(*summed(deck[_HOLE_END:_BOARD_END])), others


@inner
def _flop_number(deck: Vector[np.uint8]) -> np.uint64:
    first, second, third = np.int64(deck[_HOLE_END]), np.int64(deck[_HOLE_END + 1]), np.int64(deck[_HOLE_END + 2])
    high, low = max(first, second, third), min(first, second, third)
    return flop_index(high, first + second + third - high - low, low)


@inner
def _ranks_of(bits: np.uint64) -> np.uint64:
    """Thirteen bits: the ranks among some cards."""
    return (bits | (bits >> np.uint64(16)) | (bits >> np.uint64(32)) | (bits >> np.uint64(48))) & ONE_SUIT


@inner
def _copies(hole: CardSet, others: np.uint64) -> np.uint64:
    """How many of the `others` have the rank of either hole card."""
    return popcount(others & (_ranks_of(hole.bits) * _EVERY_SUIT))


@inner
def _kicker_spot(table: Lookup, hole: CardSet, board: CardSet) -> _KickerSpot:
    """Whether the player has only a kicker, on a board with at most a pair and no four to a flush or a straight."""
    board_ranks = _ranks_of(board.bits)
    on_board = evaluate(table, EMPTY + board.key, board.bits)
    mine = strength_with(table, board, hole)
    only_a_kicker = mine > on_board and CATEGORY[mine] == CATEGORY[on_board] and CATEGORY[on_board] <= PAIR
    four_suited = (board.key + _FLAG_AT_FOUR) & FLUSH_FLAGS
    if not only_a_kicker or four_suited:
        return _KickerSpot(0, False, np.uint64(0))
    for straight in _STRAIGHTS:
        if popcount(board_ranks & straight) >= 4:
            return _KickerSpot(0, False, np.uint64(0))

    # Smearing the hole cards' bits downwards marks every rank up to the kicker's.
    up_to_kicker = _ranks_of(hole.bits)
    for shift in (1, 2, 4, 8):
        up_to_kicker |= up_to_kicker >> np.uint64(shift)
    better = ONE_SUIT & ~(up_to_kicker | board_ranks)
    nut = int(np.int64(popcount(better))) + 1
    return _KickerSpot(nut, CATEGORY[on_board] == PAIR, (board_ranks | better) * _EVERY_SUIT)


@kernel
def kicker_bet(table: Lookup, rules: KickerRules, hole: CardSet, board: CardSet, others: np.uint64) -> int:
    """The bet on the river if a kicker rule applies, 1 to call or 0 to fold; and otherwise AS_ALONE."""
    spot = _kicker_spot(table, hole, board)
    needed = AS_ALONE
    if spot.paired and spot.nut == 3:
        needed = rules.third_nut
    elif not spot.paired and spot.nut == 2:
        needed = rules.second_nut
    if needed == AS_ALONE:
        return AS_ALONE
    return 1 if popcount(others & spot.good) >= needed else 0


@kernel
def kicker_spots(
    table: Lookup, blind: Vector[np.float64], solo: SoloPlay, nut: int, paired: bool, trials: int, state: np.uint64
) -> Matrix[np.float64]:
    """A row for each of `trials` deals that ends in this kicker spot.

    It holds what a call gains over a fold if the dealer has no good card, has two, or has any hand; and then 1 if the
    best play alone checks twice, and so comes to the decision.
    """
    deck = np.arange(52).astype(np.uint8)
    spots = np.empty((trials, 4))
    found = 0
    for _ in range(trials):
        state = _deal(deck, _BOARD_END, state)
        hole = CardSet(*summed(deck[:_HOLE_END]))
        board = CardSet(*summed(deck[_HOLE_END:_BOARD_END]))
        spot = _kicker_spot(table, hole, board)
        if spot.nut != nut or spot.paired != paired:
            continue
        left = WHOLE_DECK - board.bits - hole.bits
        for column, dealers in enumerate((left & ~spot.good, left & spot.good, left)):
            worth = showdown(table, blind, hole, board, dealers)
            spots[found, column] = worth.margin + worth.rest - FOLD
        combo = COMBO_OF[deck[0], deck[1]]
        has_bet = solo.raises[combo] or solo.flop_bets[_flop_number(deck), combo]
        spots[found, 3] = 0 if has_bet else 1
        found += 1
    return spots[:found].copy()


@kernel
def bottom_pair_sums(
    table: Lookup, blind: Vector[np.float64], raises: Vector[np.bool_], trials: int, state: np.uint64
) -> Matrix[np.float64]:
    """Over `trials` bottom pairs that did not raise, by 0 to 6 hits: the sum of 2x's gains, and of their squares."""
    deck = np.arange(52).astype(np.uint8)
    undealt = deck[_FLOP_END:]
    sums = np.zeros((2, MOST_COPIES + 1))
    while trials:
        state = _deal(deck, _FLOP_END, state)
        hole = CardSet(*summed(deck[:_HOLE_END]))
        flop = CardSet(*summed(deck[_HOLE_END:_FLOP_END]))
        own_ranks, flop_ranks = _ranks_of(hole.bits), _ranks_of(flop.bits)
        upper_ranks = flop_ranks & (flop_ranks - ONE)
        both_unpaired = popcount(flop_ranks) == 3 and popcount(own_ranks) == 2
        pairs_only_the_lowest = (own_ranks & flop_ranks) == flop_ranks - upper_ranks
        if not both_unpaired or not pairs_only_the_lowest or raises[COMBO_OF[deck[0], deck[1]]]:
            continue

        trials -= 1
        for hits in range(MOST_COPIES + 1):
            state = _deal(undealt, len(undealt) - 1, state)
            others = _others_with(undealt, hits, upper_ranks * _EVERY_SUIT)
            # The board's last two cards are dealt again until neither is another player's.
            state = _deal(undealt, 2, state)
            while (BIT[undealt[0]] | BIT[undealt[1]]) & others:
                state = _deal(undealt, 2, state)
            board = CardSet(*summed(deck[_HOLE_END:_BOARD_END]))
            gain = flop_gain(showdown(table, blind, hole, board, WHOLE_DECK - board.bits - hole.bits - others))
            sums[0, hits] += gain
            sums[1, hits] += gain**2
    return sums


@inner
def _others_with(shuffled: Vector[np.uint8], hits: int, hitting: np.uint64) -> np.uint64:
    """The other players' cards: the first `hits` that are among the `hitting` cards, and the first of the rest."""
    others = np.uint64(0)
    blanks = _OTHER_CARDS - hits
    for code in shuffled:
        if BIT[code] & hitting:
            if hits > 0:
                others += BIT[code]
                hits -= 1
        elif blanks > 0:
            others += BIT[code]
            blanks -= 1
    return others


@kernel
def changed_bets(
    table: Lookup,
    blind: Vector[np.float64],
    solo: SoloPlay,
    raises: Matrix[np.bool_],
    rules: KickerRules,
    trials: int,
    state: np.uint64,
) -> Hypercube[np.float64]:
    """The deals that a sharing strategy bets differently: by the Play bet alone, its own, the category and the end.

    `raises` is by copies and combination. Each deal is shared among the ends as the dealer's hands are.
    """
    deck = np.arange(52).astype(np.uint8)
    changed = np.zeros((5, 5, 10, 5))
    for _ in range(trials):
        state = _deal(deck, _OTHERS_END, state)
        hole, board, others = _cards_in_view(deck)
        left = WHOLE_DECK - board.bits - hole.bits
        combo = COMBO_OF[deck[0], deck[1]]
        raises_alone = solo.raises[combo]
        raises_sharing = raises[_copies(hole, others), combo]
        if raises_alone and raises_sharing:
            continue

        # First, what each would bet after checking before the flop.
        if solo.flop_bets[_flop_number(deck), combo]:
            bet_alone = bet_sharing = 2
        else:
            bet_sharing = kicker_bet(table, rules, hole, board, others)
            if bet_sharing == AS_ALONE and raises_alone == raises_sharing:
                continue
            bet_alone = 1 if calls_at_best(showdown(table, blind, hole, board, left)) else 0
            if bet_sharing == AS_ALONE:
                bet_sharing = bet_alone
        if raises_alone:
            bet_alone = 4
        if raises_sharing:
            bet_sharing = 4

        if bet_alone != bet_sharing:
            mine = strength_with(table, board, hole)
            for end, count in enumerate(count_ends(table, board, left - others, mine)):
                changed[bet_alone, bet_sharing, CATEGORY[mine], end] += count / _DEALER_HANDS
    return changed


@kernel
def raise_gain_sums(
    table: Lookup, blind: Vector[np.float64], solo: SoloPlay, hand_of: Vector[np.uint8], trials: int, state: np.uint64
) -> Cube[np.float64]:
    """The deals, the sum of what 4x gains over a check, and the sum of its squares; each by copies and starting hand.

    Three copies stand for three or more. After a check the hand is played as it is alone.
    """
    deck = np.arange(52).astype(np.uint8)
    sums = np.zeros((3, 4, 169))
    for _ in range(trials):
        state = _deal(deck, _OTHERS_END, state)
        hole, board, others = _cards_in_view(deck)
        left = WHOLE_DECK - board.bits - hole.bits
        combo = COMBO_OF[deck[0], deck[1]]

        worth = showdown(table, blind, hole, board, left - others)
        if solo.flop_bets[_flop_number(deck), combo]:
            gain = (4 - 2) * worth.margin
        elif calls_at_best(showdown(table, blind, hole, board, left)):
            gain = (4 - 1) * worth.margin
        else:
            gain = 4 * worth.margin + worth.rest - FOLD
        copies = min(int(np.int64(_copies(hole, others))), 3)
        for power, amount in enumerate((1.0, gain, gain * gain)):
            sums[power, copies, hand_of[combo]] += amount
    return sums
