"""A game being solved: its passes, shared among threads by the next card, and the memory that they take."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent import futures
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import aligned, jobs
from pokerlib._engine.evaluator import Lookup
from pokerlib._engine.lanes import LANES, Floats
from pokerlib._engine.solver_layout import RIVER, Board, Indices, Layout, Learnt, ranked
from pokerlib._engine.solver_passes import HAND, LOCKED, Task, Work, play

#: Discounted CFR's three exponents, for positive regrets, negative regrets and the average strategy.
ALPHA, BETA, GAMMA = 1.5, 0.0, 3.0
# A piece of work is about this many numbers. Its size is fixed, so that sums do not depend on the number of threads.
_PIECE = 1_000_000
# About how many rows a river grove has besides those of its largest tree.
_SPARE_ROWS = 200


def memory(layout: Layout) -> int:
    """The bytes for the regrets and sums, for the tables of hands, and for the work space of each thread."""
    two_floats = 2 * np.dtype(np.float32).itemsize
    on_river = layout.points["street"] == RIVER
    river_trees = np.cumsum(layout.points["opens"][on_river])
    rows = int(np.count_nonzero(~on_river)) + int(np.bincount(river_trees).max(initial=0)) + _SPARE_ROWS
    work_spaces = 1 + min(jobs.thread_count(), len(layout.boards[0].children))
    hands = 2 * len(layout.boards) * layout.width
    return two_floats * (layout.size + work_spaces * rows * layout.width) + hands * HAND.itemsize


class _Pin(NamedTuple):
    places: Indices
    shares: Floats


class Learner:
    """Both players' regrets and average strategies. Use it in a `with` block, whose end lets its threads go.

    `weights` are the ranges, by player and hand, and `deals` is the total weight of the pairs of hands that can meet.
    """

    def __init__(self, layout: Layout, table: Lookup, weights: NDArray[np.float64], deals: float) -> None:
        self.iterations = 0
        self._layout, self._table, self._deals = layout, table, deals
        self._game, row_ends = layout.game(table)
        first = layout.boards[0]
        self._rows, self._top_rows = row_ends[RIVER], row_ends[first.street]
        self._weights = [weights[player, ranked(table, first, player).hands] for player in (0, 1)]
        self._pins: list[_Pin] = []
        self._top = self._new_work()

        # The boards of the next street follow the first.
        count = min(len(first.children), 1 + layout.size // _PIECE)
        cuts = np.linspace(1, len(first.children) + 1, count + 1).astype(np.int64)
        self._pieces = [range(start, stop) for start, stop in pairwise(cuts.tolist())]
        # Not `jobs.run`, which starts new threads each time: a pass can take as little as a millisecond.
        self._helpers = min(jobs.thread_count(), count) - 1
        self._pool = futures.ThreadPoolExecutor(max(self._helpers, 1))
        self._each_thread = threading.local()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.shutdown(wait=False)

    def lock(self, boards: Iterable[Board], decision: int, shares: NDArray[np.float64]) -> None:
        """Hold the player at a decision to `shares`, by action and hand. A hand with no shares stays as it was."""
        player = self._layout.points["turn"][decision]
        places, locked = [], []
        for board in boards:
            hands = np.flatnonzero(board.held[player] & shares.any(axis=0))
            places.append(self._layout.places(self._table, board, [decision], hands))
            locked.append(shares[:, hands])
        self._pins.append(_Pin(np.hstack(places), (LOCKED * np.hstack(locked)).astype(np.float32)))
        self.pin()

    def pin(self) -> None:
        """Undo whatever the locked hands have learnt."""
        for places, shares in self._pins:
            self._game.regrets[places] = self._game.sums[places] = shares

    def iterate(self) -> None:
        """Let each player in turn learn from one pass."""
        t = float(self.iterations)
        keep_gains = t**ALPHA / (t**ALPHA + 1)
        keep_losses = t**BETA / (t**BETA + 1)
        keep_sums = (t / (t + 1)) ** GAMMA
        for player in (0, 1):
            self._pass(Task(player, True, keep_gains, keep_losses, keep_sums))
            self.pin()
        self.iterations += 1

    def best_replies(self, *, locks: bool = True) -> tuple[float, float]:
        """The share of the pot that each player would take with the best reply to the other's average strategy."""
        free_below = LOCKED / 2 if locks else np.inf
        return self._pass(Task(0, free_below=free_below)), self._pass(Task(1, free_below=free_below))

    def finish(self, lookup: Callable[[], Lookup]) -> tuple[float, Learnt]:
        """The first player's share of the pot, and the average strategies with their actions' values.

        The values take the place of the regrets, so nothing more can be learnt.
        """
        share = self._pass(Task(0, record=True))
        self._pass(Task(1, record=True))
        return share, Learnt(self._layout, lookup, sums=self._game.sums, values=self._game.regrets)

    def _pass(self, task: Task) -> float:
        """The share of the pot that the task's player expects."""
        top = self._top
        mine, theirs = self._weights[task.player], self._weights[1 - task.player]
        top.reach[0, : len(theirs)] = theirs
        top.value[0] = 0
        play(self._game, task, top, 0, 1, True, False)
        for values in self._all_below(task):
            top.value[: self._top_rows] += values
        play(self._game, task, top, 0, 1, False, True)
        return float(top.value[0, : len(mine)] @ mine) / self._deals

    def _all_below(self, task: Task) -> list[Floats]:
        """What each piece adds to the values of the first street."""
        waiting = deque(self._pieces)
        found: dict[range, Floats] = {}

        def take_pieces() -> None:
            while True:
                try:
                    piece = waiting.popleft()
                except IndexError:
                    return
                found[piece] = self._below(task, piece)

        helping = []
        try:
            for _ in range(self._helpers):
                helping.append(self._pool.submit(take_pieces))
            take_pieces()
        finally:
            waiting.clear()  # After an interrupt, only the pieces under way are finished.
            for helper in helping:
                helper.result()
        return [found[piece] for piece in self._pieces]

    def _below(self, task: Task, piece: range) -> Floats:
        if not hasattr(self._each_thread, "work"):
            self._each_thread.work = self._new_work()
        work: Work = self._each_thread.work
        work.reach[: self._top_rows] = self._top.reach[: self._top_rows]
        work.value[: self._top_rows] = 0
        play(self._game, task, work, piece.start, piece.stop, True, True)
        return work.value[: self._top_rows].copy()

    def _new_work(self) -> Work:
        width = self._layout.width
        return Work(
            reach=aligned.zeros(np.float32, self._rows, width),
            value=aligned.zeros(np.float32, self._rows, width),
            weights=aligned.zeros(np.float32, (width + LANES) * LANES),
            won=aligned.zeros(np.float32, (width + LANES) * LANES),
            by_card=aligned.zeros(np.float32, 52 * LANES),
        )
