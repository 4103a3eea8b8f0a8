"""Long work, cut into pieces: on every core, with progress, and stopped by the interrupt button."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokerlib._checks import whole

Piece = TypeVar("Piece")
Result = TypeVar("Result")

QUIET_SECONDS = 2
_thread_limit: ContextVar[int | None] = ContextVar("thread_limit", default=None)


def thread_count() -> int:
    """Every core, unless the NUMBA_NUM_THREADS environment variable or `threads` says fewer."""
    from numba import config

    return _thread_limit.get() or config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]


@contextlib.contextmanager
def threads(count: int) -> Iterator[None]:
    """Use `count` threads inside the block."""
    token = _thread_limit.set(count)
    try:
        yield
    finally:
        _thread_limit.reset(token)


def progress(label: str, total: int | None, *, delay: float = QUIET_SECONDS, **options: Any) -> Any:
    """A tqdm bar that appears only once the work has proved slow. TQDM_DISABLE=1 hides it."""
    from tqdm import tqdm

    return tqdm(desc=label, total=total, delay=delay, leave=False, **options)


def run(work: Callable[[Piece], Result], pieces: Iterable[Piece], label: str) -> list[Result]:
    """`work(piece)` for each piece, in order. An interrupt waits for the pieces under way, so keep each short."""
    todo = list(pieces)
    workers = min(thread_count(), len(todo))
    if workers <= 1:
        return _collect(map(work, todo), len(todo), label)
    pool = ThreadPoolExecutor(workers)
    try:
        return _collect(pool.map(work, todo), len(todo), label)
    finally:
        pool.shutdown(cancel_futures=True)


def _collect(results: Iterator[Result], total: int, label: str) -> list[Result]:
    done: list[Result] = []
    start = time.monotonic()
    for result in results:
        done.append(result)
        if len(done) < total and time.monotonic() - start > QUIET_SECONDS:
            with progress(label, total, delay=0, initial=len(done)) as bar:
                for later in results:
                    done.append(later)
                    bar.update()
    return done


def streams(seed: int | None, count: int) -> NDArray[np.uint64]:
    """A random state for each of `count` pieces, so that a result does not depend on the number of threads."""
    sequence = np.random.SeedSequence(None if seed is None else whole(seed, "seed"))
    return np.asarray(sequence.generate_state(count, np.uint64), np.uint64)


def batches(trials: int, size: int, seed: int | None) -> list[tuple[int, np.uint64]]:
    """`trials` as pieces of at most `size`, each with its own random state."""
    counts = [min(size, trials - start) for start in range(0, trials, size)]
    return list(zip(counts, streams(seed, len(counts)), strict=True))
