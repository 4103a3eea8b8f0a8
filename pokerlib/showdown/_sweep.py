"""Two players and a board: rank each hand once a board, instead of once an opponent.

The opponent's weight is summed by strength, both in all and for each card. What a hand beats is then the weight below
its strength, less that which holds its first card, less that which holds its second.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.evaluator import BIT, EMPTY, KEY, STRENGTHS, Lookup, evaluate
from pokerlib._jit import kernel, lowest_bit
from pokerlib.hands.lookup import lookup_table
from pokerlib.showdown._combos import COMBO_BITS, COMBO_KEYS, HIGH, LOW, RENAMED, RENAMED_CARDS, bits_of, key_of
from pokerlib.showdown._question import Question

_HANDS = (COMBO_KEYS, COMBO_BITS, LOW.astype(np.uint8), HIGH.astype(np.uint8))
_BLOCKED = np.uint64(1)
# A row of sums has a column for each card and one for all, and is padded to whole vectors.
_ALL, _WIDTH = np.uint64(52), np.uint64(56)
# Weights become whole numbers, so that taking away the blocked ones leaves exactly 0 when nothing else is there.
_UNIT = 2**51


def _symmetries(question: Question) -> NDArray[np.int64]:
    """The renamings of suits that change nothing in the question, as rows of `RENAMED`."""
    same = np.ones(len(RENAMED), bool)
    for held in (question.board, question.dead):
        same &= BIT[RENAMED_CARDS[:, held.codes]].sum(axis=1) == bits_of(held)
    return np.array([way for way in RENAMED[same] if (question.weights[:, way] == question.weights).all()])


def _boards(question: Question, symmetries: NDArray[np.int64]) -> tuple[Any, Any, Any]:
    """The keys and bits of the complete boards, and how many boards each stands for."""
    if len(question.board) == 3:
        chosen, copies = np.unique(symmetries.min(axis=0), return_counts=True)
        keys, bits = COMBO_KEYS[chosen], COMBO_BITS[chosen]
    else:
        last = slice(52) if len(question.board) == 4 else slice(52, 53)  # Code 52 is no card, and adds nothing.
        keys, bits, copies = KEY[last], BIT[last], np.ones(len(KEY[last]), np.int64)
    possible = bits & bits_of(question.board + question.dead) == 0
    board_key, board_bits = EMPTY + key_of(question.board), bits_of(question.board)
    return keys[possible] + board_key, bits[possible] + board_bits, copies[possible].astype(np.float64)


def results(question: Question, seat: int) -> NDArray[np.float64]:
    """Three rows: the opposing weight that each of a player's combinations beats, loses to and meets, on all boards."""
    symmetries = _symmetries(question)
    opposing = np.ceil(question.scaled_weights[1 - seat] * _UNIT).astype(np.int64)
    mine = np.flatnonzero(question.weights[seat])
    listed = np.append(mine, np.flatnonzero(opposing))
    hands = (*(column[listed] for column in _HANDS), opposing[listed])
    levels = len(listed) + 2
    sums = np.empty(levels * int(_WIDTH), np.int64)
    sums[: 2 * _WIDTH] = 0
    by_strength = (np.zeros(STRENGTHS + 1, np.uint16), np.zeros(STRENGTHS // 64 + 1, np.uint64))
    scratch = (*by_strength, np.zeros(len(listed), np.uint16), np.zeros(levels, np.uint16), sums)
    found, spread = np.zeros((len(mine), 3)), np.zeros((3, len(COMBO_BITS)))
    _sweep(lookup_table(), *_boards(question, symmetries), hands, scratch, found)
    spread[:, mine] = found.T / _UNIT
    # What a hand would have found on a board that was skipped, its renamed twin found on one that was not.
    return spread[:, symmetries].sum(axis=1) / len(symmetries)


@kernel
def _sweep(table: Lookup, keys: Any, bits: Any, copies: Any, hands: Any, scratch: Any, found: Any) -> None:
    """`hands` lists the player's, one for each row of `found`, then the opponent's. All have the opponent's weights."""
    hand_keys, hand_bits, lows, highs, weights = hands
    level_of, present, ranked, weaker, sums = scratch
    count = np.uint64(len(ranked))
    for board in range(len(keys)):
        # Three short loops are quicker than one long one, in which each load would wait for the stores before it.
        board_key, board_bits, times = keys[board], bits[board], copies[board]
        for hand in range(count):
            key, own = board_key + hand_keys[hand], hand_bits[hand]
            ranked[hand] = np.uint16(STRENGTHS) if own & board_bits else evaluate(table, key, board_bits + own)

        # Each strength gets a level, a row of `sums`, as it turns up. Level 0 stays empty, and 1 takes blocked hands.
        level_of[STRENGTHS] = levels = _BLOCKED
        for hand in range(count):
            strength = np.uint64(ranked[hand])
            if not level_of[strength]:
                levels += np.uint64(1)
                level_of[strength] = levels
                present[strength >> np.uint64(6)] |= np.uint64(1) << (strength & np.uint64(63))
                for column in range(_WIDTH):
                    sums[levels * _WIDTH + column] = 0
            ranked[hand] = level_of[strength]
        for hand in range(np.uint64(len(found)), count):
            row, weight, low, high = ranked[hand] * _WIDTH, weights[hand], lows[hand], highs[hand]
            sums[row + low] += weight
            sums[row + high] += weight
            sums[row + _ALL] += weight

        # From the weakest level up, turn the sums into running totals.
        top = np.uint64(0)
        for word in range(np.uint64(len(present))):
            while present[word]:
                strength = word * np.uint64(64) + lowest_bit(present[word])
                present[word] &= present[word] - np.uint64(1)
                level = np.uint64(level_of[strength])
                for column in range(_WIDTH):
                    sums[level * _WIDTH + column] += sums[top * _WIDTH + column]
                weaker[level], level_of[strength], top = top, 0, level

        for hand in range(np.uint64(len(found))):
            level = np.uint64(ranked[hand])
            if level != _BLOCKED:
                low, high = lows[hand], highs[hand]
                under, upto, every = weaker[level] * _WIDTH, level * _WIDTH, top * _WIDTH
                met = sums[every + _ALL] - sums[every + low] - sums[every + high]
                beaten = sums[under + _ALL] - sums[under + low] - sums[under + high]
                lost = met - (sums[upto + _ALL] - sums[upto + low] - sums[upto + high])
                met += weights[hand]  # The very same two cards were taken away twice.
                found[hand, 0] += times * beaten
                found[hand, 1] += times * lost
                found[hand, 2] += times * met
