"""For `pokerlib assign`: the solution, run as a submission will be, and what students have to work with."""

import importlib.metadata
import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from poker_companion.grading import _notebook, _sandbox
from poker_companion.grading._process import Limits
from poker_companion.grading._run import SET_UP_FAILED, SubmissionRun
from pokerlib.exercises.keys import Key
from pokerlib.exercises.source import ANSWER, GIVEN, Source

#: What `pokerlib grade` allows unless it is told otherwise.
SECONDS, GIGABYTES = 30, 2
#: The packages that a student of probability is likely to reach for.
_USUAL_PACKAGES = ("numpy", "matplotlib", "numba", "scipy", "pandas", "sympy", "seaborn")
_EMPTY_FOLDER = "Graders run it in an empty folder, without the files and modules beside the solution"


class Rehearsal:
    """Raises a ValueError if the handout's own cells would fail for every student."""

    def __init__(self, solution: Path, source: Source, keys: Mapping[str, Key]) -> None:
        self._keys = keys
        folder = solution.resolve().parent
        jail = _sandbox.jail([solution, folder])
        work = _notebook.read(_as_submission(source), source)
        self._run = SubmissionRun(source, keys, work, Limits(SECONDS, GIGABYTES * 2**30, tuple(jail)))
        try:
            self._run.go()
        except ValueError as error:
            cause = str(error).removeprefix(f"{SET_UP_FAILED}: ")
            raise ValueError(
                f"an untagged cell works here, but not as it will be graded: it {cause}. {_EMPTY_FOLDER}: "
                'put the data or the code in the cell itself, or tag the cell "key" if only the keys need it'
            ) from None

    def warnings(self) -> Iterator[str]:
        for name in self._keys:
            if problem := self._run.reason(name) or self._run.answers[name].get("error"):
                problem = problem.removeprefix("Your code ")
                yield f'"{name}": run as a submission, your own answer {problem}. {_advice(problem)}'
            elif self._run.seconds.get(name, 0) > SECONDS / 3:
                took = f"{self._run.seconds[name]:.0f} s of the {SECONDS} s allowed"
                yield f'"{name}": your own answer took {took}: ask for less, or grade with a longer --timeout'

    def terms(self) -> Iterator[str]:
        """What students should be told."""
        versions = {name: _version(name) for name in _USUAL_PACKAGES}
        present = ", ".join(f"{name} {version}" for name, version in versions.items() if version)
        python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
        yield f"Packages: graded here, students have {python}, pokerlib, {present} and whatever else is installed."
        if missing := [name for name, version in versions.items() if not version]:
            yield f"Not installed: {', '.join(missing)}. %pip install is skipped, and no data file comes along."
        yield f"Time: {SECONDS} s for each cell, and {GIGABYTES} GB, unless you grade with --timeout or --memory."
        for name, key in self._keys.items():
            if key.form == "simulation":
                calls = f"{len(key.cases)} times with {key.cases[0][0]:,} trials, in {SECONDS} s altogether"
                yield f"Trials: {name} is called {calls}. Yours took {self._run.seconds.get(name, 0):.1f} s."


def _advice(problem: str) -> str:
    if "NameError" in problem:
        return 'Students do not have the cells tagged "key" or "worked"'
    if problem.startswith(("timed out", "ran out")):
        return "Ask for less, or grade with a higher --timeout or --memory"
    return _EMPTY_FOLDER


def _as_submission(source: Source) -> bytes:
    """With every other cell left empty, so that the cells keep their numbers."""
    cells = [
        {"cell_type": "code", "source": cell.source if cell.is_code and cell.role in (GIVEN, ANSWER) else ""}
        for cell in source.cells
    ]
    return json.dumps({"cells": cells}).encode()


def _version(package: str) -> str:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return ""
