"""Running a notebook that nobody is watching: above all a solution, to get the keys for one student's cards."""

import ast
import contextlib
import io
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from pokerlib.exercises.answers import describe
from pokerlib.exercises.keys import Key
from pokerlib.exercises.source import WORKED, Cell, Source

#: A `Sheet` that finds an `Unattended` under this global name deals for its student and shows nothing.
UNATTENDED = "__unattended__"


@dataclass
class Unattended:
    student: str
    #: None where a submission runs: any keys that it holds count for nothing.
    keys: dict[str, Key] | None = field(default_factory=dict)


class _NoMagics:
    def __getattr__(self, name: str) -> Callable[..., None]:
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
    with silence():
        exec(compile(code, "<cell>", "exec"), namespace)


class SolutionRun:
    """Runs only as far as the key that is asked for, and leaves out the cells tagged `worked`."""

    def __init__(self, source: Source, student: str) -> None:
        self.source = source
        self._student = student
        self._keys: dict[str, Key] = {}
        self._todo = [cell for cell in source.cells if cell.is_code and cell.role != WORKED]
        self.namespace = new_namespace(student, self._keys)

    @property
    def whose_cards(self) -> str:
        return f'the ID "{self._student}"' if self._student else "no ID"

    def key(self, name: str) -> Key:
        key_cell = self.source.questions[name].key_cell
        while self._todo and self._todo[0].number <= key_cell.number:
            self._run(self._todo[0])
            del self._todo[0]
        if name not in self._keys:
            raise ValueError(f'the key to "{name}" did not run: call it at the top level of its cell')
        return self._keys[name]

    def keys(self) -> dict[str, Key]:
        return {name: self.key(name) for name in self.source.questions}

    def _run(self, cell: Cell) -> None:
        try:
            run(cell.tree, self.namespace)
        except Exception as error:
            problem = f"cell {cell.number} of the solution fails with {self.whose_cards}: {describe(error)}"
            if isinstance(error, NameError):
                problem += ' (cells tagged "worked" are not run for the keys)'
            raise ValueError(problem) from error


@contextlib.contextmanager
def silence() -> Iterator[None]:
    """Keep the solution's printouts, displays and figures out of the learner's notebook."""

    def figures() -> set[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return set(pyplot.get_fignums()) if pyplot else set()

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
