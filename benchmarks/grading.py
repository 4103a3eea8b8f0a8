"""Grading speed beside nbgrader's, the 9.6 exercises for a whole class, and growth at ten times a class.

Usage: python -m benchmarks.grading [--nbgrader PROGRAM] [--copies 200] [--scale 200]
"""

import argparse
import contextlib
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import psutil
from nbformat import v4

from benchmarks._measure import report
from pokerlib._engine import jobs
from pokerlib.common.course import ROOT

CORES = jobs.cores()
POKERLIB = [sys.executable, "-c", "import sys; from pokerlib.cli import main; sys.exit(main())"]
# Each question: its name, the answer, our key, and nbgrader's test.
QUESTIONS = [
    ("hands", "hands = comb(52, 5)", 'sheet.key("hands", 2598960)', "assert hands == 2598960"),
    ("draw", "draw = Fraction(9, 46)", 'sheet.key("draw", 9 / 46, within=0.001)', "assert abs(draw - 9 / 46) < 0.001"),
    (
        "hits",
        "def hits(outs):\n    return outs / 46",
        'sheet.key_function("hits", lambda outs: outs / 46, cases=[4, 9, 15])',
        "assert all(hits(outs) == outs / 46 for outs in [4, 9, 15])",
    ),
]
IMPORTS = "from fractions import Fraction\nfrom math import comb"


def save(path: Path, cells: Sequence[nbformat.NotebookNode]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(v4.new_notebook(cells=list(cells), metadata={"kernelspec": kernel}), path)
    return path


def small_assignment(folder: Path) -> Path:
    cells = [v4.new_code_cell(f'{IMPORTS}\nimport pokerlib as pk\nsheet = pk.exercises.Sheet("small")')]
    for _, answer, key, _ in QUESTIONS:
        cells += [v4.new_code_cell(code, metadata={"tags": [tag]}) for code, tag in ((answer, "answer"), (key, "key"))]
    return save(folder / "small.ipynb", cells)


def ours(solution: Path, copies: int) -> tuple[float, float]:
    """Seconds to grade copies of a solution, each under its own ID, and the peak MB of all the processes together."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "in")
        folder.mkdir()
        for at in range(copies):
            text = solution.read_text("utf-8").replace(r"student_id = \"\"", rf"student_id = \"s{at}\"")
            (folder / f"s{at}.ipynb").write_text(text, "utf-8")
        peak = 0
        start = time.perf_counter()
        command = [*POKERLIB, "grade", folder, "--against", solution, "--out", f"{scratch}/out"]
        grader = psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"TQDM_DISABLE": "1"})
        while grader.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in [grader, *grader.children(recursive=True)]))
            time.sleep(0.1)
        seconds = time.perf_counter() - start
        with open(f"{scratch}/out/grades.csv", encoding="utf-8") as file:
            rows = [list(row.values()) for row in csv.DictReader(file)]
    assert len(rows) == copies, "a submission was left out"
    for _, score, _, _, *points in rows:
        assert score and "0" not in points, "a right answer lost its marks"
    return seconds, peak / 2**20


def nbgraders(program: Path, copies: int) -> float:
    """Seconds for `nbgrader autograde`. It works on one core, so the class is split into a course for each core."""

    def cell(code: str, name: str, **marking: object) -> nbformat.NotebookNode:
        usual = {"grade_id": name, "schema_version": 3, "task": False, "grade": False, "solution": False}
        return v4.new_code_cell(code, metadata={"nbgrader": usual | {"locked": "solution" not in marking} | marking})

    def run(course: Path, *words: str) -> str:
        path = {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run([program, *words], cwd=course, env=os.environ | path, capture_output=True, check=True)
        return done.stdout.decode()

    cells = [cell(IMPORTS, "imports")]
    for name, answer, _, test in QUESTIONS:
        cells += [cell(answer, name, solution=True), cell(test, f"test_{name}", grade=True, points=1)]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(CORES) as pool:
        courses = [Path(scratch, f"course{core}") for core in range(min(CORES, copies))]
        for course in courses:
            save(course / "source/small/small.ipynb", cells)
            run(course, "generate_assignment", "small", "--ClearSolutions.enforce_metadata=False")
        for at in range(copies):
            save(courses[at % len(courses)] / f"submitted/s{at}/small/small.ipynb", cells)
        start = time.perf_counter()
        list(pool.map(lambda course: run(course, "autograde", "small"), courses))
        seconds = time.perf_counter() - start
        scores = []
        for course in courses:
            run(course, "export")
            scores += [row["score"] for row in csv.DictReader((course / "grades.csv").read_text().splitlines())]
    assert scores == ["3.0"] * copies, "nbgrader did not give full marks"
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nbgrader", type=Path, help="the nbgrader program, installed in an environment of its own")
    parser.add_argument("--small", type=int, default=30, help="submissions of the three-question assignment")
    parser.add_argument("--copies", type=int, default=10, help="copies of the 9.6 solutions")
    parser.add_argument("--scale", type=int, help="a class size, to compare with ten times as many")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small = small_assignment(Path(scratch))
        seconds, _ = ours(small, args.small)
        report(f"Three questions, {args.small} submissions, {CORES} cores", 60 * args.small / seconds, "a minute")
        if args.nbgrader:
            theirs = nbgraders(args.nbgrader.absolute(), args.small)
            report("The same with nbgrader, one process for each core", 60 * args.small / theirs, "a minute")
            report("Submissions a minute, against nbgrader", theirs / seconds, "x", must=2)

        chapter = ROOT / "solutions" / "06_exercises.ipynb"
        ours(chapter, 1)  # Compiles the kernels that the keys use.
        seconds, peak = ours(chapter, args.copies)
        target = 10 if args.copies == 200 else None
        report(
            f"The 9.6 solutions, {args.copies} copies with their own IDs", seconds / 60, "min", must=target, low=True
        )
        report("Their peak memory, over all processes", peak, "MB")

        if args.scale:
            seconds, peak = ours(small, args.scale)
            longer, higher = ours(small, 10 * args.scale)
            report(f"Time for {10 * args.scale:,} submissions, against {args.scale:,}", longer / seconds, "x")
            report(f"Peak memory for {10 * args.scale:,} submissions, against {args.scale:,}", higher / peak, "x")


if __name__ == "__main__":
    main()
