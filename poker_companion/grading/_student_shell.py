"""The student's process: an IPython shell that runs cells and reports answers, one line of JSON for each request.

It is not a Jupyter kernel, because outputs count for nothing. Two pipes start faster than ZeroMQ does, and need
no sockets in the sandbox.
"""

import base64
import contextlib
import ctypes
import json
import os
import random
import signal
import sys
import threading
import time
from typing import Any

import psutil

from poker_companion.grading._quiet_shell import QuietShell
from poker_companion.grading._watched_sheet import Watch
from pokerlib.exercises.answers import collect, describe
from pokerlib.exercises.source import ID_NAME

MOST_FILE_BYTES = 256 * 2**20
_PR_SET_PDEATHSIG = 1


def serve(memory: int) -> None:
    # The pipes to the grader move aside, so that nothing which a student prints or reads can reach them.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    _confine(memory)
    shell = QuietShell.start()
    watch = Watch(shell.user_ns)
    random.seed(0)  # So that a regrade repeats an unseeded estimate.
    for line in requests:
        try:
            reply = _reply(json.loads(line), shell, watch)
        except BaseException as error:
            reply = {"error": f"Your code raised {describe(error)}"}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()
    os._exit(0)


def _reply(request: dict[str, Any], shell: QuietShell, watch: Watch) -> object:
    error = None
    match request:
        case {"assignment": assignment, "student": student}:
            watch.install(assignment)
            watch.imposed_id = student
        case {"begin": student, "impose": impose}:
            # The set-up has just blanked the ID, and the student's cell that fills it in may have been moved down.
            if ID_NAME in shell.user_ns:
                shell.user_ns[ID_NAME] = student
            watch.imposed_id = student if impose else None
        case {"code": code, "count": count, "cell": cell}:
            error = shell.run_numbered(code, count, cell)
        case {"code": code}:
            error = shell.run_aside(code)
        case {"name": name, "calls": calls, "check": at}:
            answer = watch.answer_at(name, at, base64.b64decode(calls) or None)
            return {"unchanged": True} if answer is None else answer
        case {"name": name, "calls": calls}:
            return collect(shell.user_ns.get(name), base64.b64decode(calls) or None)
        case {"tell": "ids"}:
            return watch.ids()
        case {"tell": "checks"}:
            return watch.check_counts()
    if error is not None:
        raise error
    return {}


def _confine(memory: int) -> None:
    """Take the limits that this system offers, and end when the grader does, however it ends."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: MOST_FILE_BYTES, resource.RLIMIT_DATA: memory}
        for kind, limit in limits.items():
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        return

    def watch(grader: psutil.Process) -> None:
        while grader.is_running():
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, args=[psutil.Process(int(os.environ["POKERLIB_GRADER"]))], daemon=True).start()
