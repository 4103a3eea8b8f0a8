"""Two players and a board: rank each hand once a board, instead of once an opponent.

The opponent's weight is summed by strength, both in all and for each card. What a hand beats is then the weight below
its strength, less that which holds its first card, less that which holds its second.
"""

import functools
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._jit import kernel, lowest_bit
from pokerlib.deck import Cards
from pokerlib.hands._evaluator import BIT, EMPTY, KEY, STRENGTHS, Table, evaluate, lookup_table
from pokerlib.showdown._combos import COMBO_BITS, COMBO_KEYS, HIGH, LOW, bits_of, key_of
from pokerlib.showdown._question import Question

_HANDS = np.column_stack([COMBO_KEYS, COMBO_BITS, LOW.astype(np.uint64), HIGH.astype(np.uint64)])
# A row of sums has a column for each card and one for all, and is padded to whole vectors.
_ALL, _WIDTH = np.uint64(52), np.uint64(56)
# Weights become whole numbers, so that taking away the blocked ones leaves exactly 0 when nothing else is there.
_UNIT = 2**51


@functools.cache
def _runouts(to_come: int) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    codes = np.array(list(combinations(range(52), to_come)), np.int64)
    return KEY[codes].sum(axis=1), BIT[codes].sum(axis=1)


def results(question: Question, seat: int) -> NDArray[np.float64]:
    """Three rows: the opposing weight that each of a player's combinations beats, loses to and meets, on all boards."""
    keys, bits = _runouts(5 - len(question.board))
    possible = bits & bits_of(Cards([*question.known, question.board, question.dead])) == 0
    boards = (keys[possible] + EMPTY + key_of(question.board), bits[possible] + bits_of(question.board))
    opposing = np.ceil(question.scaled_weights[1 - seat] * _UNIT).astype(np.int64)
    mine, theirs = np.flatnonzero(question.weights[seat]), np.flatnonzero(opposing)
    hands, most = np.append(mine, theirs), len(mine) + len(theirs) + 1
    weights = np.append(np.zeros(len(mine), np.int64), opposing[theirs])
    levels = (np.zeros(STRENGTHS, np.uint16), np.zeros(STRENGTHS // 64 + 1, np.uint64))
    scratch = (*levels, np.zeros((2, most), np.uint16), np.empty(most * int(_WIDTH), np.int64))
    scratch[-1][:_WIDTH] = 0
    found, spread = np.zeros((len(mine), 3)), np.zeros((3, len(COMBO_BITS)))
    _sweep(lookup_table(), *boards, _HANDS[hands], weights, opposing[mine], scratch, found)
    spread[:, mine] = found.T / _UNIT
    return spread


@kernel
def _sweep(table: Table, keys: Any, bits: Any, hands: Any, weights: Any, twins: Any, scratch: Any, found: Any) -> None:
    """`hands` lists the player's, then the opponent's. `twins` is the opponent's weight on each of the player's."""
    level_of, present, links, sums = scratch
    for board in range(len(keys)):
        # Each strength on this board gets a level, a row of `sums`, as it turns up. Level 0 stays empty.
        board_key, board_bits, levels = keys[board], bits[board], np.uint64(0)
        for hand in range(np.uint64(len(hands))):
            level = np.uint64(0)
            if not hands[hand, 1] & board_bits:
                strength = np.uint64(evaluate(table, board_key + hands[hand, 0], board_bits + hands[hand, 1]))
                level = np.uint64(level_of[strength])
                if not level:
                    levels += np.uint64(1)
                    level = level_of[strength] = levels
                    present[strength >> np.uint64(6)] |= np.uint64(1) << (strength & np.uint64(63))
                    for column in range(_WIDTH):
                        sums[level * _WIDTH + column] = 0
                row, weight = level * _WIDTH, weights[hand]
                sums[row + hands[hand, 2]] += weight
                sums[row + hands[hand, 3]] += weight
                sums[row + _ALL] += weight
            links[0, hand] = level

        # From the weakest level up, turn the sums into running totals.
        top = np.uint64(0)
        for word in range(np.uint64(len(present))):
            while present[word]:
                strength = word * np.uint64(64) + lowest_bit(present[word])
                present[word] &= present[word] - np.uint64(1)
                level = np.uint64(level_of[strength])
                for column in range(_WIDTH):
                    sums[level * _WIDTH + column] += sums[top * _WIDTH + column]
                links[1, level], level_of[strength], top = top, 0, level

        for hand in range(np.uint64(len(found))):
            level = np.uint64(links[0, hand])
            if level:
                low, high = hands[hand, 2], hands[hand, 3]
                under, upto, every = links[1, level] * _WIDTH, level * _WIDTH, top * _WIDTH
                met = sums[every + _ALL] - sums[every + low] - sums[every + high]
                found[hand, 0] += sums[under + _ALL] - sums[under + low] - sums[under + high]
                found[hand, 1] += met - (sums[upto + _ALL] - sums[upto + low] - sums[upto + high])
                # The very same two cards were taken away twice.
                found[hand, 2] += met + twins[hand]
