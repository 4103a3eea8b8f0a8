"""The grader's end of a student's process: it asks, keeps watch on time and memory, and leaves nothing behind."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import cast

import psutil

from poker_companion.grading import _sandbox
from pokerlib.exercises.answers import Answer

_MOST_REPLY_BYTES = 4 * 2**20
_WATCH_SECONDS = 0.2
_START = """
import sys
sys.path.append(sys.argv[1])
from poker_companion.grading._student_shell import serve
serve(int(sys.argv[2]))
"""
# Submissions run side by side, so each gets one thread. A fixed hash seed makes a regrade repeat itself.
_ENVIRONMENT = {
    "MKL_NUM_THREADS": "1",
    "NUMBA_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
    "PIP_NO_INDEX": "1",
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "TQDM_DISABLE": "1",
}


@dataclass(frozen=True)
class Limits:
    seconds: float
    #: In bytes.
    memory: int
    #: The sandbox's command, or nothing.
    jail: tuple[str, ...]


class Crash(Exception):
    """The process is of no further use. The text says why, to the student."""


class Process:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        if limits.jail:
            self._folder = None
            environment = _sandbox.environment() | {"IPYTHONDIR": _sandbox.SCRATCH}
        else:
            self._folder = tempfile.TemporaryDirectory(prefix="pokerlib-", ignore_cleanup_errors=True)
            environment = os.environ | {"IPYTHONDIR": self._folder.name}
        self._process = psutil.Popen(
            [*limits.jail, sys.executable, "-c", _START, str(_sandbox.PACKAGES[0].parent), str(limits.memory)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name if self._folder else None,
            env=environment | _ENVIRONMENT | {"POKERLIB_GRADER": str(os.getpid())},
            start_new_session=True,
        )
        self._family: set[psutil.Process] = {self._process}
        # A pipe cannot be read with a time-out on every system, so a thread waits on it.
        self._line = ThreadPoolExecutor(1)

    def ask(self, request: Mapping[str, object], at_least: float = 0) -> Answer:
        """The reply to one request. `at_least` lengthens the time allowed."""
        seconds = max(self._limits.seconds, at_least)
        deadline = time.monotonic() + seconds
        exchange = self._line.submit(self._exchange, request)
        out_of_memory = Crash(f"Your code ran out of memory: the limit is {self._limits.memory / 2**30:g} GB")
        while not wait([exchange], _WATCH_SECONDS).done:
            self._count_family()
            if self._is_over_memory():
                raise out_of_memory
            if time.monotonic() > deadline:
                raise Crash(f"Your code timed out after {seconds:g} s")
            if self._process.poll() is not None:
                break
        reply = exchange.result() if exchange.done() else None
        if not isinstance(reply, dict):
            raise Crash("Your code made the kernel die")
        # What filled the memory is still held, and would starve the later cells.
        error_start = str(reply.get("error"))[:60]
        if "MemoryError" in error_start or self._is_over_memory():
            raise out_of_memory
        return cast(Answer, reply)

    def _exchange(self, request: Mapping[str, object]) -> object:
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            return json.loads(self._process.stdout.readline(_MOST_REPLY_BYTES))
        except (OSError, ValueError, RecursionError):
            return None

    def _count_family(self) -> None:
        with contextlib.suppress(psutil.Error):
            self._family.update(self._process.children(recursive=True))

    def _is_over_memory(self) -> bool:
        # Resident sizes are quick to read, but count a shared page once in every process that shares it.
        resident = {}
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                resident[member] = member.memory_info().rss
        return sum(resident.values()) > self._limits.memory and _shared_once(resident) > self._limits.memory

    def close(self) -> None:
        if not self._limits.jail:  # A jail's processes all end with it.
            self._count_family()
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
        kill(self._family)
        self._process.wait()
        self._line.submit(self._process.stdout.close)
        self._line.submit(self._process.stdin.close)
        self._line.shutdown(wait=False)
        if self._folder:
            self._folder.cleanup()


def _shared_once(resident: Mapping[psutil.Process, int]) -> int:
    """The memory of these processes together, given the resident size of each."""
    total = most_shared = 0
    for member, size in resident.items():
        try:
            memory = member.memory_full_info()
        except psutil.AccessDenied:
            total += size
        except psutil.Error:
            continue
        else:
            if hasattr(memory, "pss"):  # Linux divides each page among those that share it.
                total += memory.pss
            else:
                total += memory.uss
                most_shared = max(most_shared, size - memory.uss)
    return total + most_shared


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
