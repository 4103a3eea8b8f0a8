"""Convolution, one game at a time, between two barriers that stop play."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import jobs
from pokerlib._jit import kernel
from pokerlib.sessions._lattice import NEGLIGIBLE, Lattice, too_fine

MOST_STATES = 5_000_000
#: States times games times payoffs: about a minute's work.
MOST_WORK = 200_000_000_000
_PIECE = 200_000_000

Floats = NDArray[np.float64]


class Walk(NamedTuple):
    """Index 0 of `live` and `visits` is the total one step above the lower barrier."""

    live: Floats  #: The chance of each total, still playing after the last game.
    visits: Floats  #: The expected number of games begun from each total.
    stops: Floats  #: For each game, the chances of stopping at the lower barrier and at the upper.


def walk(lattice: Lattice, down: int, up: int, games: int, most_work: int = MOST_WORK) -> Walk:
    """Play `games` games from 0, stopping at `-down` steps or below and at `up` steps or above."""
    states = down + up - 1
    per_game = states * len(lattice.moves)
    if states > MOST_STATES:
        raise ValueError(too_fine(lattice.game, lattice.step, f"{states:,} totals (the limit is {MOST_STATES:,})"))
    if per_game * games > most_work:
        cost = f"{states:,} totals, too many for {games:,} games (the limit is {most_work // per_game:,} games)"
        raise ValueError(too_fine(lattice.game, lattice.step, cost))
    live, visits, stops = np.zeros((2, states)), np.zeros(states), np.zeros((games, 2))
    live[0, down - 1] = 1
    first, last = down - 1, down
    size = max(1, _PIECE // per_game)
    with jobs.threads(1):  # Each piece starts where the one before stopped.

        def play(start: int) -> None:
            nonlocal first, last
            end = min(start + size, games)
            first, last = _play(lattice.moves, lattice.chances, live, visits, stops, first, last, start, end)

        jobs.run(play, range(0, games, size), "Playing the session")
    return Walk(live[games % 2], visits, stops)


@kernel(fastmath={"reassoc", "contract"})
def _play(
    moves: NDArray[np.int64],
    chances: Floats,
    live: Floats,
    visits: Floats,
    stops: Floats,
    first: int,
    last: int,
    start: int,
    end: int,
) -> tuple[int, int]:
    """Games `start` to `end`. The rows of `live` take turns, and only totals from `first` to `last` are possible."""
    states = len(visits)
    for game in range(start, end):
        now, after = live[game % 2], live[1 - game % 2]
        low, high = states, 0
        for k in range(len(moves)):
            move, chance = moves[k], chances[k]
            # Totals from `a` to `b` stay in play after this move.
            a = min(max(first, -move), last)
            b = max(min(last, states - move), a)
            for i in range(np.uint64(first), np.uint64(a)):
                stops[game, 0] += chance * now[i]
            for i in range(np.uint64(b), np.uint64(last)):
                stops[game, 1] += chance * now[i]
            if a < b:
                source, target = now[a:b], after[a + move : b + move]
                for j in range(b - a):
                    target[j] += chance * source[j]
                low, high = min(low, a + move), max(high, b + move)
        for i in range(np.uint64(first), np.uint64(last)):
            visits[i] += now[i]
            now[i] = 0
        while low < high and after[low] < NEGLIGIBLE:
            after[low] = 0
            low += 1
        while low < high and after[high - 1] < NEGLIGIBLE:
            high -= 1
            after[high] = 0
        first, last = (low, high) if low < high else (0, 0)
    return first, last
