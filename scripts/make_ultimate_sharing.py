"""Simulate what five other hands are worth in Ultimate Texas Hold'em. About three minutes of CPU."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib._engine import jobs, randomness
from pokerlib._engine.evaluator import EMPTY, summed
from pokerlib._jit import kernel, popcount
from pokerlib.casino.ultimate import BEST, BLIND, values
from pokerlib.casino.ultimate._deals import HOLE_INDEX, deal, flop_number
from pokerlib.casino.ultimate._river import WHOLE_DECK, showdown
from pokerlib.casino.ultimate._shared import solo_tables
from pokerlib.casino.ultimate._spots import EVERY_SUIT, ranks_of
from pokerlib.casino.ultimate._tables import USUAL_BLIND
from pokerlib.casino.ultimate._values import TIE
from pokerlib.deck import shuffled
from pokerlib.dist import Estimate
from pokerlib.ranges import CELLS

DEALS, TABLES, SEED = 40_000_000, 2_000, 1507


@kernel
def _moments(table: Any, blind: Any, _: Any, flop_bets: Any, trials: int, state: np.uint64) -> NDArray[np.float64]:
    """By copies and hand: the deals, the sum of the raise's gains, and the sum of their squares."""
    deck, moments = np.arange(52).astype(np.uint8), np.zeros((3, 4, 169))
    for _trial in range(trials):
        state = deal(deck, 17, state)
        (own_key, own_bits), (key, bits), others = summed(deck[:2]), summed(deck[2:7]), summed(deck[7:17])[1]
        left, hole = WHOLE_DECK - bits - own_bits, HOLE_INDEX[deck[0], deck[1]]
        margin, rest = showdown(table, blind, EMPTY + key, bits, own_key, own_bits, left - others)
        if flop_bets[flop_number(deck[2], deck[3], deck[4]), hole]:
            gain = 2 * margin
        else:
            solo_margin, solo_rest = showdown(table, blind, EMPTY + key, bits, own_key, own_bits, left)
            gain = 3 * margin if solo_margin + solo_rest > TIE - 2 else 4 * margin + rest + 2
        copies: Any = min(np.int64(popcount(others & ranks_of(own_bits) * EVERY_SUIT)), 3)
        for power, amount in enumerate((1.0, gain, gain * gain)):
            moments[power, copies, CELLS[hole]] += amount
    return moments


def raise_gains(deals: int, seed: int) -> dict[str, Any]:
    given = solo_tables(USUAL_BLIND)
    batches = randomness.batches(deals, 1 << 18, seed)
    count, total, squares = np.sum(jobs.run(lambda batch: _moments(*given, *batch), batches, "Dealing"), axis=0)
    count[count < 2] = np.nan  # A pair has no more than two copies.
    return {"gain": total / count, "error": np.sqrt((squares / count - (total / count) ** 2) / (count - 1))}


def perfect_gain(tables: int, seed: int) -> Estimate:
    """What playing as if alone gives up: the sum, over its decisions, of the best exact value less the chosen one's.

    Later streets are cheap to value, so each table plays out several boards.
    """

    def given_up(state: np.uint64) -> float:
        deck = shuffled(int(state))
        hole, seen, later = deck[:2], deck[2:12], 0.0
        first = regret(hole, "", seen)
        if BEST.choose(hole) == "4x":
            return first
        for start in range(12, 52, 5):
            later += regret(hole, deck[start : start + 3], seen)
            if BEST.choose(hole, deck[start : start + 3]) == "check":
                later += regret(hole, deck[start : start + 5], seen)
        return first + later / 8

    def regret(hole: Any, board: Any, seen: Any) -> float:
        worth = values(hole, board, seen)
        return max(worth.values()) - worth[BEST.choose(hole, board)]

    return Estimate.from_samples([given_up(state) for state in randomness.streams(seed, tables)])


if __name__ == "__main__":
    perfect = perfect_gain(TABLES, SEED)
    stored.save(
        "ultimate_sharing",
        {**raise_gains(DEALS, SEED), "perfect": [perfect.value, perfect.error]},
        command="python -m scripts.make_ultimate_sharing",
        inputs={"blind": BLIND, "deals": DEALS, "tables": TABLES, "seed": SEED},
        error="One standard error is stored with each figure.",
    )
