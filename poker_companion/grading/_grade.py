"""From a download of submissions to a folder of grades."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from poker_companion.grading import _batch, _inbox, _sandbox, _tally
from poker_companion.grading._files import to_csv, write
from poker_companion.grading._lms import Gradebook
from poker_companion.grading._marks import Marks, figure
from poker_companion.grading._pages import Pages
from poker_companion.grading._process import Limits
from pokerlib.exercises._audit import audit
from pokerlib.exercises._solution import beside
from pokerlib.exercises._source import GRADE_COLUMNS, Source

#: Of the output folder as a whole, marks.csv included.
FORMAT = 1
_STATE = ".state"
_NO_SANDBOX = (
    "bubblewrap is missing or cannot work here, so students' code runs with your rights: "
    "it can read your files, the solution among them, and use the network."
)


def grade(
    place: Path,
    solution: Path,
    out: Path,
    *,
    seconds: float,
    memory: int,
    workers: int,
    export: Path | None,
    column: str | None,
    show_answers: bool,
) -> None:
    # Everything that the teacher supplies is checked before any student's code runs.
    source = Source.read(solution)
    titles = [source.name, solution.stem]
    if out.resolve() == place.resolve() or (export and export.resolve() == (out / "gradebook.csv").resolve()):
        raise ValueError(f'"{out}" holds files that grading reads and would write over: give --out a folder of its own')
    own = [solution, out, *[export] * bool(export)]
    submissions, strays = _inbox.gather(
        place, titles, [path for path in own if path and path.resolve() not in place.resolve().parents]
    )
    gradebook = Gradebook(export, column, titles) if export else None
    with beside(solution):
        keys = audit(source, sample=0).keys
    _claim(out, source.name)
    worth, students = {name: key.points for name, key in keys.items()}, [one.student for one in submissions]
    marks = Marks(out / "marks.csv", worth, students)
    if edits := marks.adopt_edits(out / "grades.csv", out / _STATE / "grades.csv"):
        marks.save()
        write(out / _STATE / "grades.csv", (out / "grades.csv").read_bytes())
        print(f"Marks typed into grades.csv, and now kept in marks.csv: {edits}.")
    for warning in marks.unclaimed():
        _warn(warning)
    if guessed := [one.student for one in submissions if one.files[0].name_is_guessed]:
        advice = "unzip it on the computer that made it, and grade the folder"
        _warn(f'the zip does not say which alphabet its names are in. If "{guessed[0]}" is garbled, {advice}.')
    for path in sorted(out.glob("marks?*.csv")):
        _warn(f'"{path}" is not read: if it holds your latest marks, rename it marks.csv, and run this again.')
    if strays:
        _warn(f"these files are nobody's submission: {', '.join(strays[:5])}{' and more' * (len(strays) > 5)}.")

    limits = Limits(seconds, memory, tuple(_sandbox.jail([*filter(None, own), place, solution.resolve().parent])))
    if not limits.jail:
        _warn(_NO_SANDBOX)
    job = _batch.Job(solution.resolve(), limits, out.resolve() / _STATE, _batch.stamp(source, limits))
    results = _batch.mark_all(submissions, job, workers)

    if faults := [result.refusal for result in results if "the teacher's set-up" in result.refusal]:
        _warn(f"for {len(faults)} of {len(results)} submissions, {faults[0]}. It runs in an empty folder.")

    # Read again, because the teacher may have been marking while that ran.
    marks = Marks(out / "marks.csv", worth, students)
    marks.adopt_edits(out / "grades.csv", out / _STATE / "grades.csv")
    grades = _tally.tally(submissions, results, keys, marks)
    if source.varies:
        _tally.flag_ids(grades)
    pages = Pages(source.name, keys, show_answers)
    if gradebook:
        _tally.find_rows(grades, gradebook, check_ids=source.varies)
    _publish(out, grades, pages, marks)
    if gradebook:
        _fill(out / "gradebook.csv", gradebook, grades, pages.possible)
    elif (out / "gradebook.csv").exists():
        _warn(f'"{out / "gradebook.csv"}" is from an earlier run: give --gradebook again to bring it up to date.')


def _warn(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


def _claim(out: Path, assignment: str) -> None:
    """One assignment's marks must never be applied to another, nor somebody's own grades.csv be replaced."""
    path = out / _STATE / "about.json"
    if path.exists():
        about = json.loads(path.read_bytes())
        if about["format"] > FORMAT:
            raise ValueError(f'"{out}" was written by a newer pokerlib, in format {about["format"]}: upgrade this one')
        if about["assignment"] != assignment:
            raise ValueError(f'"{out}" holds the grades of "{about["assignment"]}": give --out another folder')
    elif (out / "grades.csv").exists():
        raise ValueError(f'"{out}" has a grades.csv that this command has no record of: move it, or give another --out')
    write(path, json.dumps({"format": FORMAT, "assignment": assignment}))


def _publish(out: Path, grades: Sequence[_tally.Grade], pages: Pages, marks: Marks) -> None:
    marks.save()
    rows = [
        [g.submission.student, figure(g.score), figure(pages.possible), g.status, *map(figure, g.points.values())]
        for g in grades
    ]
    table = to_csv([[*GRADE_COLUMNS, *pages.keys], *rows])
    # While there is no copy to compare with, nothing in grades.csv can be taken for the teacher's edit.
    (out / _STATE / "grades.csv").unlink(missing_ok=True)
    write(out / "grades.csv", table)
    write(out / _STATE / "grades.csv", table)
    for one in grades:
        write(out / "feedback" / f"{one.stem}.html", pages.feedback(one))
        write(out / "gradescope" / one.stem / "results.json", pages.gradescope(one))
    # On Gradescope the folder holds one student's files, and a PDF may lie beside the notebook.
    if len(alone := [one for one in grades if one.result.verdicts] or grades) == 1:
        write(out / "results.json", pages.gradescope(alone[0]))
    write(out / "report.html", pages.report(grades))
    scored, flagged = sum(one.score is not None for one in grades), sum(bool(one.flags) for one in grades)
    print(f"{scored} of {len(grades)} submissions have a score, and {flagged} need a look.")
    print(f"Wrote {out / 'grades.csv'}, {out / 'report.html'} and {out / 'feedback'}.")
    if any(key.form == "written" for key in pages.keys.values()):
        write(out / "marking.html", pages.marking(grades, marks))
        if waiting := sum(len(one.waiting) for one in grades):
            print(f"Written answers to mark, which count 0 until then: {waiting}. Open {out / 'marking.html'}.")


def _fill(path: Path, gradebook: Gradebook, grades: Sequence[_tally.Grade], possible: float) -> None:
    scores = {one.row: one.score for one in grades if one.row is not None and one.score is not None}
    write(path, gradebook.filled(scores, possible))
    scaled = f", scaled from {possible:g} points to {gradebook.most:g}" * (gradebook.most not in (0, possible))
    if not gradebook.most:
        scaled = f", out of {possible:g}: the export gives no maximum, so see that the assignment's is {possible:g} too"
    print(f'Wrote {path}, with {len(scores)} of {len(grades)} submissions under "{gradebook.heading}"{scaled}.')
