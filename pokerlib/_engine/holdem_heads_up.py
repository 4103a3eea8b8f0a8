"""Two hold'em players, for whom there are quicker ways than counting deals.

Before the flop, a table says how often each combination beats each other. With a board, each hand is ranked once a
board instead of once an opponent: the opponent's weight is summed by strength, both in all and for each card. What a
hand beats is then the weight below its strength, less that which holds its first card, less that which holds its
second.

Both ways give three rows: the opposing weight that each of a player's combinations beats, loses to and meets, summed
over all boards.
"""

import math
from typing import NamedTuple

import numpy as np

from pokerlib._engine.bits import ONE, lowest_bit
from pokerlib._engine.combos import COMBOS
from pokerlib._engine.evaluator import BIT, COMBO_BITS, COMBO_KEYS, EMPTY, KEY, STRENGTHS, Lookup, evaluate
from pokerlib._engine.holdem import Situation, bits_of, key_of
from pokerlib._engine.kernels import Matrix, Vector, inner, kernel
from pokerlib._engine.suits import CARD_AS, COMBO_AS

# The strength and the level of a hand that needs a card of the board. Level 0 stays empty.
_NO_STRENGTH, _BLOCKED = np.uint16(STRENGTHS), np.uint64(1)
# A row of sums has a column for each card and one for all, and is padded to whole vectors.
_ALL, _WIDTH = np.uint64(52), np.uint64(56)
_WORD = np.uint64(64)
# Weights become whole numbers, so that taking away the blocked ones leaves exactly 0 when nothing else is there.
_UNIT = 2**51


def starting_hand_rows(wins: Matrix[np.float64]) -> Matrix[np.float64]:
    """Of a table of matchups, the rows of one combination of each of the 169 starting hands."""
    return wins[np.unique(COMBO_AS.min(axis=0))]


def every_row(rows: Matrix[np.float64]) -> Matrix[np.float64]:
    """The whole table from its `starting_hand_rows`: the rest are those with suits renamed."""
    _, row_of = np.unique(COMBO_AS.min(axis=0), return_inverse=True)
    renamings = COMBO_AS.astype(np.intp)
    return np.array([rows[row][renamings[way]] for row, way in zip(row_of, COMBO_AS.argmin(axis=0), strict=True)])


def before_the_flop(situation: Situation, seat: int, wins: Matrix[np.float64]) -> Matrix[np.float64]:
    """The three rows for `seat`, where `wins[i, j]` is on how many boards combination i beats combination j."""
    opposing = situation.weights[1 - seat]
    mine, theirs = np.flatnonzero(situation.weights[seat]), np.flatnonzero(opposing)
    can_meet = (COMBO_BITS[mine, None] & COMBO_BITS[theirs]) == 0
    boards = math.comb(48 - len(situation.dead), 5)
    found = np.zeros((3, len(COMBOS)))
    found[0, mine] = wins[mine] @ opposing
    found[1, mine] = (opposing[theirs] @ wins[theirs])[mine]
    found[2, mine] = (can_meet @ opposing[theirs]) * boards
    return found


class _Boards(NamedTuple):
    """Complete boards, and how many each stands for."""

    keys: Vector[np.uint64]
    bits: Vector[np.uint64]
    copies: Vector[np.float64]


class _Hands(NamedTuple):
    """The player's hands, and then the opponent's. Each has the weight that the opponent gives it."""

    keys: Vector[np.uint64]
    bits: Vector[np.uint64]
    cards: Matrix[np.uint8]
    weights: Vector[np.int64]


class _Levels(NamedTuple):
    """Working arrays. Each strength that turns up on a board gets a level, which is a row of `sums`."""

    of_hand: Vector[np.uint16]
    of_strength: Vector[np.uint16]
    present: Vector[np.uint64]  #: A bit for each strength that has a level.
    weaker: Vector[np.uint16]  #: For each level, that of the next strength down.
    sums: Vector[np.int64]


def on_a_board(table: Lookup, situation: Situation, seat: int) -> Matrix[np.float64]:
    """The three rows for `seat`, on a flop, a turn or a river."""
    symmetries = _symmetries(situation)
    opposing = np.ceil(situation.weights[1 - seat] * _UNIT).astype(np.int64)
    mine = np.flatnonzero(situation.weights[seat])
    listed = np.append(mine, np.flatnonzero(opposing))
    hands = _Hands(COMBO_KEYS[listed], COMBO_BITS[listed], COMBOS[listed], opposing[listed])
    most_levels = len(listed) + 2
    levels = _Levels(
        of_hand=np.zeros(len(listed), np.uint16),
        of_strength=np.zeros(STRENGTHS + 1, np.uint16),
        present=np.zeros(STRENGTHS // 64 + 1, np.uint64),
        weaker=np.zeros(most_levels, np.uint16),
        sums=np.empty(most_levels * int(_WIDTH), np.int64),
    )
    levels.sums[: 2 * _WIDTH] = 0
    found = np.zeros((len(mine), 3))
    _sweep(table, _boards(situation, symmetries), hands, levels, found)

    spread = np.zeros((3, len(COMBOS)))
    spread[:, mine] = found.T / _UNIT
    # What a hand would have found on a board that was skipped, its renamed twin found on one that was not.
    return spread[:, symmetries].sum(axis=1) / len(symmetries)


def _symmetries(situation: Situation) -> Matrix[np.intp]:
    """The renamings of suits that change nothing in the situation, as rows of `COMBO_AS`."""
    keeps_cards = np.ones(len(CARD_AS), bool)
    for codes in (situation.board, situation.dead):
        keeps_cards &= BIT[CARD_AS[:, codes]].sum(axis=1) == bits_of(codes)
    weights = situation.weights
    return np.array([way for way in COMBO_AS[keeps_cards].astype(np.intp) if (weights[:, way] == weights).all()])


def _boards(situation: Situation, symmetries: Matrix[np.intp]) -> _Boards:
    if situation.to_come == 2:
        chosen, copies = np.unique(symmetries.min(axis=0), return_counts=True)
        endings = _Boards(COMBO_KEYS[chosen], COMBO_BITS[chosen], copies.astype(np.float64))
    elif situation.to_come == 1:
        endings = _Boards(KEY[:52], BIT[:52], np.ones(52))
    else:
        endings = _Boards(np.zeros(1, np.uint64), np.zeros(1, np.uint64), np.ones(1))
    possible = (endings.bits & bits_of(situation.out)) == 0
    return _Boards(
        keys=endings.keys[possible] + (EMPTY + key_of(situation.board)),
        bits=endings.bits[possible] + bits_of(situation.board),
        copies=endings.copies[possible],
    )


@kernel
def _sweep(table: Lookup, boards: _Boards, hands: _Hands, levels: _Levels, found: Matrix[np.float64]) -> None:
    """Add every board's results to `found`, which has a row for each of the player's hands."""
    keys, bits, cards, weights = hands
    of_hand, of_strength, present, weaker, sums = levels
    mine, everyone = np.uint64(len(found)), np.uint64(len(keys))
    for board in range(len(boards.keys)):
        # Three short loops are quicker than one long one, in which each load would wait for the stores before it.
        board_key, board_bits, copies = boards.keys[board], boards.bits[board], boards.copies[board]
        for hand in range(everyone):
            key, own = board_key + keys[hand], bits[hand]
            of_hand[hand] = _NO_STRENGTH if own & board_bits else evaluate(table, key, board_bits + own)
        _assign_levels(of_hand, of_strength, present, sums)
        for hand in range(mine, everyone):
            row, weight = of_hand[hand] * _WIDTH, weights[hand]
            low, high = cards[hand, 0], cards[hand, 1]
            sums[row + low] += weight
            sums[row + high] += weight
            sums[row + _ALL] += weight
        top = _accumulate(of_strength, present, weaker, sums)

        for hand in range(mine):
            level = np.uint64(of_hand[hand])
            if level != _BLOCKED:
                low, high = cards[hand, 0], cards[hand, 1]
                under, upto, every = weaker[level] * _WIDTH, level * _WIDTH, top * _WIDTH
                met = sums[every + _ALL] - sums[every + low] - sums[every + high]
                beaten = sums[under + _ALL] - sums[under + low] - sums[under + high]
                lost = met - (sums[upto + _ALL] - sums[upto + low] - sums[upto + high])
                met += weights[hand]  # The very same two cards were taken away twice.
                found[hand, 0] += copies * beaten
                found[hand, 1] += copies * lost
                found[hand, 2] += copies * met


@inner
def _assign_levels(
    of_hand: Vector[np.uint16], of_strength: Vector[np.uint16], present: Vector[np.uint64], sums: Vector[np.int64]
) -> None:
    """Replace each hand's strength by its level. A strength that is new gets the next one, with its sums at 0."""
    of_strength[_NO_STRENGTH] = last = _BLOCKED
    for hand in range(np.uint64(len(of_hand))):
        strength = np.uint64(of_hand[hand])
        if not of_strength[strength]:
            last += ONE
            of_strength[strength] = last
            present[strength // _WORD] |= ONE << (strength % _WORD)
            for column in range(_WIDTH):
                sums[last * _WIDTH + column] = 0
        of_hand[hand] = of_strength[strength]


@inner
def _accumulate(
    of_strength: Vector[np.uint16], present: Vector[np.uint64], weaker: Vector[np.uint16], sums: Vector[np.int64]
) -> np.uint64:
    """From the weakest level up, turn the sums into running totals and forget the strengths. Return the top level."""
    top = np.uint64(0)
    for word in range(np.uint64(len(present))):
        while present[word]:
            strength = word * _WORD + lowest_bit(present[word])
            present[word] &= present[word] - ONE
            level = np.uint64(of_strength[strength])
            of_strength[strength] = 0
            for column in range(_WIDTH):
                sums[level * _WIDTH + column] += sums[top * _WIDTH + column]
            weaker[level] = top
            top = level
    return top
