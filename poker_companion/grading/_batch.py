"""Judge a class on every core, and leave no process behind however that ends."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool

import psutil
from tqdm import tqdm

from poker_companion.grading._inbox import Submission
from poker_companion.grading._judging import Job, Result, judge
from poker_companion.grading._process import kill

_MOST_WORKERS = 61  # Windows allows no more in one pool.


def judge_all(submissions: Sequence[Submission], job: Job, workers: int) -> list[Result]:
    workers = min(workers, len(submissions), _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    grader = psutil.Process()
    others = set(grader.children())
    try:
        futures = [pool.submit(judge, submission, job) for submission in submissions]
        for future in tqdm(as_completed(futures), "Grading", len(futures), unit="submission"):
            future.result()
        return [future.result() for future in futures]
    except BaseException as error:
        ours = [child for child in grader.children() if child not in others]
        students = [process for child in ours for process in _descendants(child)]
        kill([*ours, *students])  # Workers first, or they would save the end of a student's process as a crash.
        if isinstance(error, BrokenProcessPool):
            raise ValueError("a grading process was killed: run the same command to carry on") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _descendants(process: psutil.Process) -> Iterator[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        yield from process.children(recursive=True)


def _start_worker() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    if "numba" not in sys.modules:  # Once loaded, numba refuses a change.
        os.environ["NUMBA_NUM_THREADS"] = "1"
