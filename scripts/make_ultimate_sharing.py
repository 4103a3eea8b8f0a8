"""Simulate what five other hands are worth in Ultimate Texas Hold'em. About three minutes of CPU."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib._engine import jobs, randomness
from pokerlib._engine.ultimate_sharing import raise_gain_sums
from pokerlib.casino.ultimate import BEST, BLIND, values
from pokerlib.casino.ultimate.strategies import best_solo_play
from pokerlib.casino.ultimate.tallies import HAND_OF, USUAL_BLIND
from pokerlib.deck import Cards, shuffled
from pokerlib.dist import Estimate
from pokerlib.hands.lookup import lookup_table

DEALS, TABLES, SEED = 40_000_000, 2_000, 1507


def raise_gains(deals: int, seed: int) -> dict[str, NDArray[np.float64]]:
    """By copies and starting hand: what 4x gains over a check, and the error of that."""
    given = (lookup_table(), np.array(USUAL_BLIND, float), best_solo_play(USUAL_BLIND), HAND_OF)
    pieces = randomness.batches(deals, 1 << 18, seed)
    count, total, squares = np.sum(jobs.run(lambda piece: raise_gain_sums(*given, *piece), pieces, "Dealing"), axis=0)
    count[count < 2] = np.nan  # A pair has no more than two copies.
    mean = total / count
    return {"gain": mean, "error": np.sqrt((squares / count - mean**2) / (count - 1))}


def perfect_gain(tables: int, seed: int) -> Estimate:
    """What playing as if alone gives up at a table of six."""
    samples = []
    for state in randomness.streams(seed, tables):
        deck = shuffled(int(state))
        # Later streets are cheap to value, so the rest of the deck is played out as eight boards.
        boards = [deck[start : start + 5] for start in range(12, 52, 5)]
        samples.append(given_up(hole=deck[:2], seen=deck[2:12], boards=boards))
    return Estimate.from_samples(samples)


def given_up(hole: Cards, seen: Cards, boards: Sequence[Cards]) -> float:
    """The cost of each decision that the best play alone comes to, summed, and averaged over the `boards`."""

    def cost(board: Cards) -> float:
        worth = values(hole, board, seen)
        return max(worth.values()) - worth[BEST.choose(hole, board)]

    first = cost(Cards())
    if BEST.choose(hole) == "4x":
        return first
    later = 0.0
    for board in boards:
        later += cost(board[:3])
        if BEST.choose(hole, board[:3]) == "check":
            later += cost(board)
    return first + later / len(boards)


if __name__ == "__main__":
    perfect = perfect_gain(TABLES, SEED)
    stored.save(
        "ultimate_sharing",
        {**raise_gains(DEALS, SEED), "perfect": [perfect.value, perfect.error]},
        command="python -m scripts.make_ultimate_sharing",
        inputs={"blind": BLIND, "deals": DEALS, "tables": TABLES, "seed": SEED},
        error="One standard error is stored with each figure.",
    )
