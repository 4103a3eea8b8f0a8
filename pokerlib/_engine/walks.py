"""A running total that changes by `moves[i]` with probability `chances[i]` in each game, until a barrier stops it.

`dense_walk` keeps a place for every total between the barriers, and `sparse_walk` lists only those that are reached.
`ruin_by_bankroll` works back from the last game. Work is counted in the time of one multiplication in a dense walk.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pokerlib._engine import jobs
from pokerlib._engine.kernels import Matrix, Vector, Whole, inner, kernel

#: A probability below this is near the smallest that a float can hold.
NEGLIGIBLE = 1e-300
#: The columns of `Walk.stops`.
BELOW, ABOVE = 0, 1

#: The work between two chances to interrupt.
_PIECE = 200_000_000
# Measured: what a sparse walk spends on a game and on a move from one total, and a backward pass on starting a move.
_SPARSE_GAME, _SPARSE_MOVE, _BACKWARD_MOVE = 50_000, 10, 40
_MOST_UNMERGED = 1_000_000
_PAST_EVERY_TOTAL = 2**63 - 1


class Steps(NamedTuple):
    moves: Vector[np.int64]
    chances: Vector[np.float64]


class Totals(NamedTuple):
    """Totals, each with its chance."""

    steps: Vector[np.int64]
    chances: Vector[np.float64]

    def part(self, which: slice | Vector[np.bool_]) -> "Totals":
        return Totals(self.steps[which], self.chances[which])


@dataclass(frozen=True, eq=False)
class Walk:
    #: For each game, the chances of stopping at the lower barrier and at the upper.
    stops: Matrix[np.float64]
    #: The chance of still playing after the last game.
    unstopped: float

    def ends(self) -> Totals:
        """Where play can end, in order."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class _DenseWalk(Walk):
    """Index 0 of `live` and `visits` is the total one step above the lower barrier."""

    game: Steps
    down: int
    up: int
    #: The chance of each total, still playing after the last game.
    live: Vector[np.float64]
    #: The expected number of games begun from each total.
    visits: Vector[np.float64]

    def ends(self) -> Totals:
        totals = np.arange(1 - self.down, self.up, dtype=np.int64)
        parts = [Totals(totals, self.live)]
        for move, chance in zip(self.game.moves, self.game.chances, strict=True):
            stopped = (totals + move <= -self.down) | (totals + move >= self.up)
            parts.append(Totals(totals[stopped] + move, self.visits[stopped] * chance))
        return _merged(parts)


@dataclass(frozen=True, eq=False)
class _SparseWalk(Walk):
    reached: Totals

    def ends(self) -> Totals:
        return self.reached


def dense_work(game: Steps, totals: int, games: int) -> int:
    return totals * len(game.moves) * games


def sparse_work(game: Steps, totals: int, games: int) -> int:
    return (_SPARSE_GAME + _SPARSE_MOVE * totals * len(game.moves)) * games


def backward_work(game: Steps, bankrolls: int, games: int) -> int:
    # A win that carries every bankroll past the largest adds nothing to the chance of ruin.
    moves_in_range = int((game.moves < bankrolls).sum())
    return (bankrolls * moves_in_range + _BACKWARD_MOVE * len(game.moves)) * games


def dense_walk(game: Steps, down: int, up: int, games: int) -> Walk:
    """Play `games` games from 0, stopping at `-down` or below and at `up` or above."""
    totals = down + up - 1
    live = np.zeros((2, totals))
    live[0, down - 1] = 1
    visits = np.zeros(totals)
    stops = np.zeros((games, 2))
    first, last = down - 1, down

    def play(start: int, end: int) -> None:
        nonlocal first, last
        first, last = play_dense(game, live, visits, stops, first, last, start, end)

    _in_pieces(play, games, dense_work(game, totals, 1))
    at_the_end = live[games % 2]
    return _DenseWalk(stops, float(at_the_end.sum()), game, down, up, at_the_end, visits)


def sparse_walk(game: Steps, down: int, up: int, games: int, floor: float, expected_totals: int) -> Walk:
    """As `dense_walk`, dropping any total whose chance is under `floor`. `expected_totals` only paces the work."""
    live = Totals(np.zeros(1, np.int64), np.ones(1))
    stops = np.zeros((games, 2))
    ended: list[Totals] = []
    unmerged = 0

    def play(start: int, end: int) -> None:
        nonlocal live, ended, unmerged
        for played in range(start, end):
            if len(live.steps) == 0:
                return
            after = _one_game_on(game, live, floor)
            first, last = after.steps.searchsorted((1 - down, up))
            live = after.part(slice(first, last))
            for side, stopped in (BELOW, after.part(slice(first))), (ABOVE, after.part(slice(last, None))):
                if len(stopped.steps):
                    stops[played, side] = stopped.chances.sum()
                    # Copies, since a slice would keep the whole of `after` in memory.
                    ended.append(Totals(stopped.steps.copy(), stopped.chances.copy()))
                    unmerged += len(stopped.steps)
            if ended and unmerged > max(_MOST_UNMERGED, 2 * len(ended[0].steps)):
                ended = [_merged(ended)]
                unmerged = 0

    _in_pieces(play, games, sparse_work(game, expected_totals, 1))
    return _SparseWalk(stops, float(live.chances.sum()), _merged([*ended, live]))


def ruin_by_bankroll(game: Steps, bankrolls: int, games: int, floor: float) -> Iterator[tuple[int, Vector[np.float64]]]:
    """The chance of ruin from each bankroll of 1 to `bankrolls`, where a larger one is safe, for ever more games.

    Each item is the number of games just added and the chances so far, which only grow. The last item holds those for
    all `games`. A chance under `floor` counts as 0.
    """
    ruin = np.zeros((2, bankrolls))
    longest_piece = max(1, _PIECE // backward_work(game, bankrolls, 1))
    played = at_risk = 0
    while played < games:
        # The first pieces are short, for a caller that learns early what it wants to know.
        piece = min(1 + played // 2, longest_piece, games - played)
        at_risk = look_back(game, ruin, floor, at_risk, played, played + piece)
        played += piece
        yield piece, ruin[played % 2]
        if np.array_equal(ruin[0], ruin[1]):
            return  # One more game changed nothing, so no later game will.


def _in_pieces(play: Callable[[int, int], None], games: int, work_per_game: int) -> None:
    size = max(1, _PIECE // work_per_game)
    with jobs.threads(1):  # Each piece starts where the one before stopped.
        jobs.run(lambda start: play(start, min(start + size, games)), range(0, games, size), "Playing the session")


def _merged(parts: list[Totals]) -> Totals:
    """Each possible total once, in order."""
    distinct, places = np.unique(np.concatenate([part.steps for part in parts]), return_inverse=True)
    chances = np.bincount(places, np.concatenate([part.chances for part in parts])).astype(float)
    return Totals(distinct, chances).part(chances > 0)


def _one_game_on(game: Steps, live: Totals, floor: float) -> Totals:
    room = 2 * len(live.steps) + len(game.moves)
    while True:
        after = Totals(np.empty(room, np.int64), np.empty(room))
        count = play_sparse(game, live, floor, np.zeros(len(game.moves), np.int64), after)
        if count < room:
            return after.part(slice(count))
        room *= 4


@kernel(fastmath={"reassoc", "contract"})
def play_dense(
    game: Steps,
    live: Matrix[np.float64],
    visits: Vector[np.float64],
    stops: Matrix[np.float64],
    first: int,
    last: int,
    start: int,
    end: int,
) -> tuple[int, int]:
    """Games `start` to `end`. The rows of `live` take turns, and only totals from `first` to `last` are possible."""
    totals = len(visits)
    for played in range(start, end):
        now, after = live[played % 2], live[1 - played % 2]
        low, high = totals, 0
        for k in range(len(game.moves)):
            move, chance = game.moves[k], game.chances[k]
            # The totals from `stay_from` to `stay_to` are still in play after this move.
            stay_from = min(max(first, -move), last)
            stay_to = max(min(last, totals - move), stay_from)
            # An unsigned index needs no test for a negative one, which lets the loop use vector instructions.
            for i in range(np.uint64(first), np.uint64(stay_from)):
                stops[played, BELOW] += chance * now[i]
            for i in range(np.uint64(stay_to), np.uint64(last)):
                stops[played, ABOVE] += chance * now[i]
            if stay_from < stay_to:
                source, target = now[stay_from:stay_to], after[stay_from + move : stay_to + move]
                for j in range(stay_to - stay_from):
                    target[j] += chance * source[j]
                low = min(low, stay_from + move)
                high = max(high, stay_to + move)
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


@kernel
def play_sparse(game: Steps, live: Totals, floor: float, places: Vector[np.int64], after: Totals) -> int:
    """One game, written into `after` until that is full. Returns how many totals were written.

    Each move shifts the sorted list of `live` totals, and the shifted lists are merged. `places` starts at 0 and says
    how far the merge has gone in each.
    """
    count = 0
    lowest = _PAST_EVERY_TOTAL
    for move in game.moves:
        lowest = min(lowest, _shifted(live.steps, 0, move))
    while lowest != _PAST_EVERY_TOTAL and count < len(after.steps):
        chance = 0.0
        next_lowest = _PAST_EVERY_TOTAL
        for k in range(len(game.moves)):
            if _shifted(live.steps, places[k], game.moves[k]) == lowest:
                chance += game.chances[k] * live.chances[places[k]]
                places[k] += 1
            next_lowest = min(next_lowest, _shifted(live.steps, places[k], game.moves[k]))
        if chance >= floor:
            after.steps[count] = lowest
            after.chances[count] = chance
            count += 1
        lowest = next_lowest
    return count


@inner
def _shifted(steps: Vector[np.int64], place: Whole, move: Whole) -> int:
    if place < len(steps):
        return int(steps[place] + move)
    return _PAST_EVERY_TOTAL


@kernel(fastmath={"contract"})
def look_back(game: Steps, ruin: Matrix[np.float64], floor: float, at_risk: int, start: int, end: int) -> int:
    """Lengthen the session from `start` games to `end`, each time by putting one game in front.

    The rows of `ruin` take turns, and index 0 is a bankroll of 1. Only the first `at_risk` bankrolls can be lost so
    far, and the new number of those is returned.
    """
    worst_loss = 0
    for move in game.moves:
        worst_loss = max(worst_loss, -int(move))
    for played in range(start, end):
        shorter, longer = ruin[played % 2], ruin[1 - played % 2]
        reach = min(at_risk + worst_loss, len(longer))
        for i in range(reach):
            longer[i] = 0
        for k in range(len(game.moves)):
            move, chance = game.moves[k], game.chances[k]
            lost_at_once = min(max(-move, 0), reach)
            for i in range(lost_at_once):
                longer[i] += chance
            still_at_risk = min(at_risk - move, reach)
            if lost_at_once < still_at_risk:
                source, target = shorter[lost_at_once + move : still_at_risk + move], longer[lost_at_once:still_at_risk]
                for j in range(still_at_risk - lost_at_once):
                    target[j] += chance * source[j]
        while reach > at_risk and longer[reach - 1] < floor:
            reach -= 1
            longer[reach] = 0
        at_risk = reach
    return at_risk
