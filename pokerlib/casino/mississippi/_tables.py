"""Random tables of up to six hands. Only the hole cards are sampled: what follows from them is counted exactly."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import jobs, randomness
from pokerlib.casino.mississippi._alone import SHARES, STARTS
from pokerlib.casino.mississippi._rules import MOST_HANDS, Table
from pokerlib.casino.mississippi._solve import Solution
from pokerlib.casino.mississippi._tree import count_left, tree_of
from pokerlib.common.checks import seed_of, whole

Result = TypeVar("Result")
# Few enough deals for a piece's arrays to stay in the processor's cache.
_PIECE = 512


def check_hands(hands: int) -> int:
    return whole(hands, "hands (the hands seen, your own included)", 1, MOST_HANDS)


def deal_tables(
    work: Callable[[int, Solution, NDArray[np.uint8]], Result], hands: int, trials: int, seed: int | None, pays: Table
) -> list[Result]:
    """`work(start, solution, boards)` for batches of deals that share one of the 169 starting hands.

    A seed deals the same cards whatever the number of hands, so that tables of different sizes can be compared.
    """
    counts = np.random.default_rng(randomness.streams(seed_of(seed), 1)).multinomial(trials, SHARES)
    sizes = [
        (start, min(_PIECE, count - done)) for start, count in enumerate(counts) for done in range(0, count, _PIECE)
    ]

    def piece(job: tuple[tuple[int, int], np.uint64]) -> Result:
        (start, size), state = job
        hole = STARTS[start]
        decks = np.random.default_rng(int(state)).permuted(np.tile(hole.remaining().codes, (size, 1)), axis=1)
        left = count_left(hole, decks[:, : 52 - 2 * hands])
        return work(start, Solution(tree_of(hole), left, pays), decks[:, :3])

    return jobs.run(piece, zip(sizes, randomness.streams(seed_of(seed), len(sizes) + 1)[1:], strict=True), "Dealing")
