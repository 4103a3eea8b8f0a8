"""Dealing the unknown cards at random."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import jobs, randomness
from pokerlib._engine.evaluator import BIT, EMPTY, KEY, Lookup, evaluate
from pokerlib._jit import below, kernel, next_random
from pokerlib.common.checks import seed_of
from pokerlib.deck import Cards
from pokerlib.hands.lookup import lookup_table


def sample_winners(
    hands: Sequence[Cards], size: int, unseen: Cards, trials: int, seed: int | None
) -> NDArray[np.int64]:
    """How many of `trials` deals each group of players won. Bit i of the index stands for player i."""
    table = lookup_table()
    keys = np.array([EMPTY + KEY[hand.codes].sum() for hand in hands], np.uint64)
    bits = np.array([BIT[hand.codes].sum() for hand in hands], np.uint64)
    missing = np.array([size - len(hand) for hand in hands], np.int64)

    def tally(batch: tuple[int, np.uint64]) -> NDArray[np.int64]:
        counts = np.zeros(1 << len(hands), np.int64)
        _deal(table, keys, bits, missing, unseen.codes, counts, *batch)
        return counts

    return np.sum(jobs.run(tally, randomness.batches(trials, 1 << 19, seed_of(seed)), "Dealing"), axis=0)


@kernel
def _deal(table: Lookup, keys: Any, bits: Any, missing: Any, deck: Any, counts: Any, trials: int, state: Any) -> None:
    for _ in range(trials):
        left, best, leaders = len(deck), 0, 0
        for player in range(len(keys)):
            key, held = keys[player], bits[player]
            for _ in range(missing[player]):
                # The chosen card moves past the end of what is left, so the deck never needs rebuilding.
                state, random = next_random(state)
                at, left = below(random, left), left - 1
                code = deck[at]
                deck[at], deck[left] = deck[left], code
                key, held = key + KEY[code], held + BIT[code]
            strength: Any = np.int64(evaluate(table, key, held))
            if strength >= best:
                best, leaders = strength, (leaders if strength == best else 0) | 1 << player
        counts[leaders] += 1
