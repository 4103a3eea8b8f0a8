"""IPython's own shell, less what only a watcher would want: it draws, keeps and installs nothing."""

import builtins
import contextlib
import re
import sys
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

_IGNORED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "config", "load_ext", "autoreload")
_LAST_OUTPUTS = ("_", "__", "___")
_TIMEIT = re.compile(r"^(\s*(?:\w+\s*=\s*)?%%?timeit)\b((?:[ \t]+-(?:[nrp][ \t]*\d+|[a-z]+))*)")
_REPEATS = re.compile(r"-[nr][ \t]*\d+")


class QuietShell(InteractiveShell):
    #: The error that Jupyter would have shown last.
    _shown: BaseException | None = None

    @classmethod
    def start(cls) -> "QuietShell":
        shell: Any = cls.instance(config=Config({"HistoryManager": {"enabled": False}}))
        shell.magics_manager.magics["line"].update(dict.fromkeys(_IGNORED_MAGICS, _ignore))
        shell.system = shell.getoutput = shell.display_pub.publish = _ignore
        shell.display_formatter.format = lambda *shown, **options: ({}, {})
        shell.input_transformers_cleanup.append(_timed_once)
        shell.user_ns.update(exit=sys.exit, quit=sys.exit)
        builtins.input = _refuse
        return shell

    def run_numbered(self, code: str, count: int, cell: str) -> BaseException | None:
        """Run `code`, which is all or part of `cell`, as In[count]. Gives the error that it ended in."""
        history: Any = self.history_manager
        inputs = (history.input_hist_parsed, history.input_hist_raw)
        lengths = [len(entries) for entries in inputs]
        self.execution_count = count
        error = self._run(code, store_history=True)
        # IPython appends, which suits only cells that are whole and numbered in order.
        for entries, length in zip(inputs, lengths, strict=True):
            del entries[length:]
            entries.extend([""] * (count + 1 - len(entries)))
            entries[count] = cell.rstrip("\n")
        return error

    def run_aside(self, code: str) -> BaseException | None:
        """Run the teacher's code, and leave no trace in the student's history."""
        last_outputs = {name: self.user_ns[name] for name in _LAST_OUTPUTS if name in self.user_ns}
        error = self._run(code, silent=True)
        self.user_ns.update(last_outputs)
        return error

    def _run(self, code: str, **options: bool) -> BaseException | None:
        self._shown = None
        result = self.run_cell(code, **options)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # As Jupyter does after each cell.
        if not result.success:
            return result.error_before_exec or result.error_in_exec
        # A magic such as %%capture runs a cell of its own, whose error is shown and not raised.
        return self._shown if code.lstrip().startswith("%%") else None

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        self._shown = sys.exception()

    showsyntaxerror = showindentationerror = showtraceback

    # IPython 9 keeps every printout and formatted traceback, for exporting a session. That costs memory and time.
    def _tee(self, channel: str) -> Any:
        return contextlib.nullcontext()

    def _format_exception_for_storage(self, *arguments: Any, **options: Any) -> dict[str, Any]:
        return {}


def _ignore(*arguments: object, **options: object) -> None:
    pass


def _refuse(*prompt: object) -> NoReturn:
    raise RuntimeError("input() waits for typing, and nobody is there while a notebook is marked")


def _timed_once(lines: list[str]) -> list[str]:
    """Left to itself, %timeit repeats its statement for seconds on end."""
    return [_TIMEIT.sub(lambda found: f"{found[1]} -n1 -r1{_REPEATS.sub('', found[2])}", line) for line in lines]
