"""Running a teacher's own notebooks: the solution in its folder, its answers as a student's, and the blank handout."""

import contextlib
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pokerlib.exercises.answers import Answer, collect, describe
from pokerlib.exercises.source import parse
from pokerlib.exercises.unattended import SolutionRun, new_namespace, run, silence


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


def own_answer(solution: SolutionRun, name: str) -> Answer:
    """The solution's answer, as the grader would find it after the last cell."""
    calls = solution.keys()[name].calls
    for cell in solution.source.shared_names(name).values():
        run(cell.tree, solution.namespace)
    with silence():
        return collect(solution.namespace.get(name), calls)


def run_blank(handout: Mapping[str, Any]) -> dict[str, Any]:
    """The globals that an untouched handout ends with."""
    namespace = new_namespace("", None)
    for cell in handout["cells"]:
        if cell["cell_type"] != "code":
            continue
        try:
            run(parse(cell["source"]), namespace)
        except Exception as error:
            start = cell["source"].strip().partition("\n")[0]
            problem = f'the untagged cell that starts "{start}" fails in a blank handout ({describe(error)})'
            raise ValueError(f'{problem}: tag it "worked", or move what it needs to an untagged cell') from error
    return namespace
