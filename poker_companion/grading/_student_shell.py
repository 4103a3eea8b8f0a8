"""The student's process: an IPython shell that runs cells and reports answers, one line of JSON for each request.

It is not a Jupyter kernel, because outputs count for nothing. Two pipes start faster than ZeroMQ does, and need
no sockets in the sandbox.
"""

import ast
import asyncio
import base64
import builtins
import contextlib
import ctypes
import json
import os
import random
import signal
import sys
import threading
import time
from typing import Any, NoReturn

import psutil
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from pokerlib.exercises.answers import Answer, collect, describe
from pokerlib.exercises.unattended import UNATTENDED, Unattended

MOST_FILE_BYTES = 256 * 2**20
_PR_SET_PDEATHSIG = 1
_IGNORED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "config", "load_ext", "autoreload")


def serve(memory: int) -> None:
    # The pipes to the grader move aside, so that nothing which a student prints or reads can reach them.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    _confine(memory)
    shell = _shell()
    for line in requests:
        request = json.loads(line)
        reply: Answer = {}
        try:
            if "student" in request:
                shell.user_ns[UNATTENDED] = Unattended(request["student"], None)
            elif "code" in request:
                _run(shell, request["code"])
            else:
                calls = base64.b64decode(request["calls"]) or None
                reply = collect(shell.user_ns.get(request["name"]), calls)
        except BaseException as error:
            reply = {"error": f"Your code raised {describe(error)}"}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()
    os._exit(0)


def _run(shell: InteractiveShell, cell: str) -> None:
    code = compile(shell.transform_cell(cell), "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    pending = eval(code, shell.user_ns)
    if pending:  # A cell that awaits has not run yet.
        asyncio.run(pending)


def _shell() -> InteractiveShell:
    def ignore(*arguments: object, **options: object) -> None:
        pass

    def refuse(*prompt: object) -> NoReturn:
        raise RuntimeError("input() waits for typing, and nobody is there while a notebook is marked")

    shell: Any = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.magics_manager.magics["line"].update(dict.fromkeys(_IGNORED_MAGICS, ignore))
    shell.system = shell.getoutput = shell.display_pub.publish = ignore
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    builtins.input = refuse
    random.seed(0)  # So that a regrade repeats an unseeded estimate.
    return shell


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
