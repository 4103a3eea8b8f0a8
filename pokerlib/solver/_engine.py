"""The solver's state for one spot, and its passes over the game, shared among threads by the next card."""

import queue
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from pokerlib._engine import jobs
from pokerlib.solver._boards import Board, hands, meeting, places
from pokerlib.solver._groves import Groves
from pokerlib.solver._lanes import LANES, Floats, aligned_zeros
from pokerlib.solver._lines import ANY_CARD
from pokerlib.solver._regrets import LOCKED, Task
from pokerlib.solver._spot import Spot
from pokerlib.solver._sweeps import Game, Work, play

# Discounted CFR's three exponents, for positive regrets, negative regrets and the average strategy.
ALPHA, BETA, GAMMA = 1.5, 0.0, 3.0
# A piece of work is about this many numbers. Its size is fixed, so that sums do not depend on the number of threads.
_PIECE = 1_000_000


class Engine:
    def __init__(self, spot: Spot) -> None:
        self.spot, self.iterations = spot, 0
        groves, boards = Groves(spot._tree), spot._boards
        size, first = boards.sizes[2], boards.all[0]
        self.game = Game(*groves.tables, *boards.tables(groves.spans), aligned_zeros(size), aligned_zeros(size))
        self._rows, self._top_rows, self._width = groves.rows[2], groves.rows[len(first.cards) - 3], max(first.width)
        self._top = self._work()
        self._spare: queue.SimpleQueue[Work] = queue.SimpleQueue()
        cuts = (
            np.linspace(1, len(first.children) + 1, min(len(first.children), 1 + size // _PIECE) + 1)
            .astype(int)
            .tolist()
        )
        self._pieces = list(zip(cuts, cuts[1:], strict=False))
        self._weights = [spot._weights[player, hands(first, player)[0]] for player in (0, 1)]
        self._deals = float(spot._weights[0] @ meeting(spot._weights[1]))
        self._pins = self._locked_numbers()
        self.pin()

    def _work(self) -> Work:
        rows, lanes = (self._rows, self._width), (self._width + LANES) * LANES
        return Work(
            aligned_zeros(*rows),
            aligned_zeros(*rows),
            aligned_zeros(lanes),
            aligned_zeros(lanes),
            aligned_zeros(52 * LANES),
        )

    def _locked_numbers(self) -> list[tuple[Any, Any]]:
        def matches(board: Board, dealt: tuple[int, ...]) -> bool:
            came = board.cards[len(self.spot.board) :]
            return len(came) == len(dealt) and all(
                wanted in (card, ANY_CARD) for card, wanted in zip(came, dealt, strict=True)
            )

        pins = []
        # A lock that names its cards goes last, to override one on any card.
        for place, shares in sorted(self.spot._locks, key=lambda lock: -lock.place.dealt.count(ANY_CARD)):
            found = [places(board, place.point) for board in self.spot._boards.all if matches(board, place.dealt)]
            combos, where = (np.concatenate(part, axis=-1) for part in zip(*found, strict=True))
            locked = shares.sum(axis=0)[combos] > 0
            pins.append((where[:, locked], (LOCKED * shares[:, combos[locked]]).astype(np.float32)))
        return pins

    def pin(self) -> None:
        """Undo whatever the locked hands have learnt."""
        for where, shares in self._pins:
            self.game.regrets[where] = self.game.sums[where] = shares

    def iterate(self) -> None:
        """Let each player in turn learn from one pass."""
        t = float(self.iterations)
        keeps = t**ALPHA / (t**ALPHA + 1), t**BETA / (t**BETA + 1), (t / (t + 1)) ** GAMMA
        for player in (0, 1):
            self.value(Task(player, True, *keeps))
            self.pin()
        self.iterations += 1

    def best_replies(self, *, locks: bool = True) -> tuple[float, float]:
        """The share of the pot that each player would take with the best reply to the other's average strategy."""
        first, second = (self.value(Task(player, free_below=LOCKED / 2 if locks else np.inf)) for player in (0, 1))
        return first, second

    def value(self, task: Task) -> float:
        """Make a pass, and return the player's expected share of the pot."""
        top, me = self._top, task.player
        top.reach[0, : len(self._weights[1 - me])], top.value[0] = self._weights[1 - me], 0
        play(self.game, task, top, 0, 1, True, False)
        for values in self._all_below(task):
            top.value[: self._top_rows] += values
        play(self.game, task, top, 0, 1, False, True)
        return float(top.value[0, : len(self._weights[me])] @ self._weights[me]) / self._deals

    def _all_below(self, task: Task) -> list[Floats]:
        # Not `jobs.run`, whose bar would appear under the solver's own.
        if (threads := min(jobs.thread_count(), len(self._pieces))) <= 1:
            return [self._below(task, *piece) for piece in self._pieces]
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(lambda piece: self._below(task, *piece), self._pieces))

    def _below(self, task: Task, start: int, stop: int) -> Floats:
        try:
            work = self._spare.get_nowait()
        except queue.Empty:
            work = self._work()
        work.reach[: self._top_rows], work.value[: self._top_rows] = self._top.reach[: self._top_rows], 0
        play(self.game, task, work, start, stop, True, True)
        values = work.value[: self._top_rows].copy()
        self._spare.put(work)
        return values
