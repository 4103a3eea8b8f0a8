"""Running a solution out of sight, to get the keys for one student's cards."""

import ast
import contextlib
import io
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pokerlib.exercises._keys import Key
from pokerlib.exercises._plain import Answer, collect, describe
from pokerlib.exercises._source import WORKED, Source

#: A `Sheet` that finds an `Unattended` under this global name deals for its student and shows nothing.
UNATTENDED = "__unattended__"


@dataclass
class Unattended:
    student: str
    #: None where a submission runs: any keys that it holds count for nothing.
    keys: dict[str, Key] | None = field(default_factory=dict)


class _NoMagics:
    def __getattr__(self, name: str) -> Any:
        return lambda *arguments: None


def new_namespace(student: str, keys: dict[str, Key] | None) -> dict[str, Any]:
    """The globals of a notebook that nobody is watching."""
    return {
        "__name__": "__solution__",
        "get_ipython": _NoMagics,
        "display": lambda *shown, **options: None,
        UNATTENDED: Unattended(student, keys),
    }


def run(code: ast.Module, namespace: dict[str, Any]) -> None:
    with _silence():
        exec(compile(code, "<cell>", "exec"), namespace)


class Solution:
    """Runs only as far as the key that is asked for, and leaves out the cells tagged `worked`."""

    def __init__(self, source: Source, student: str) -> None:
        self.source, self._student = source, student
        self._keys: dict[str, Key] = {}
        self._todo = [cell for cell in source.cells if cell.is_code and cell.role != WORKED]
        self.namespace = new_namespace(student, self._keys)

    def key(self, name: str) -> Key:
        while self._todo and self._todo[0].number <= self.source.questions[name].key_cell.number:
            cell = self._todo[0]
            try:
                run(cell.tree, self.namespace)
            except Exception as error:
                cards = f'the ID "{self._student}"' if self._student else "no ID"
                advice = ' (cells tagged "worked" are not run for the keys)' * isinstance(error, NameError)
                problem = f"cell {cell.number} of the solution fails with {cards}: {describe(error)}{advice}"
                raise ValueError(problem) from error
            del self._todo[0]
        if name not in self._keys:
            raise ValueError(f'the key to "{name}" did not run: call it at the top level of its cell')
        return self._keys[name]

    def own_answer(self, name: str) -> Answer:
        """The solution's answer, as the grader would find it after the last cell."""
        calls = self.keys()[name].calls
        for cell in self.source.shared_names(name).values():
            run(cell.tree, self.namespace)
        with _silence():
            return collect(self.namespace.get(name), calls)

    def keys(self) -> dict[str, Key]:
        return {name: self.key(name) for name in self.source.questions}


@contextlib.contextmanager
def beside(solution: Path) -> Iterator[None]:
    """Run in the solution's folder, as Jupyter would, and open no window for a figure."""
    os.environ.setdefault("MPLBACKEND", "Agg")
    folder = str(solution.resolve().parent)
    sys.path.append(folder)
    try:
        with contextlib.chdir(folder):
            yield
    finally:
        sys.path.remove(folder)


@contextlib.contextmanager
def _silence() -> Iterator[None]:
    """Keep the solution's printouts, displays and figures out of the learner's notebook."""

    def figures() -> set[int]:
        return set(sys.modules["matplotlib.pyplot"].get_fignums()) if "matplotlib.pyplot" in sys.modules else set()

    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
        if "IPython" in sys.modules:
            from IPython.utils.capture import capture_output

            stack.enter_context(capture_output())
        before = figures()
        try:
            yield
        finally:
            for figure in figures() - before:
                sys.modules["matplotlib.pyplot"].close(figure)
