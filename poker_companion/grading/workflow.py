"""From a download of submissions to a folder of grades, and what the teacher is told on the way."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from poker_companion.assignments.audit import audit
from poker_companion.assignments.trial_runs import beside
from poker_companion.grading import _batch, _handback, _identity, _inbox, _judging, _sandbox, _tally
from poker_companion.grading._folder import OutputFolder
from poker_companion.grading._gradebook import Gradebook
from poker_companion.grading._marks import Marks
from poker_companion.grading._pages import Assignment
from poker_companion.grading._process import Limits
from poker_companion.grading._run import SET_UP_FAILED
from poker_companion.grading._settings import Settings
from pokerlib.common import files
from pokerlib.exercises.source import Source

_MOST_STRAYS_NAMED = 5


def grade(settings: Settings) -> None:
    """Mark the submissions into the output folder, and fill in a copy of the gradebook, if there is one."""
    place, solution, out, export = settings.submissions, settings.solution, settings.out, settings.export
    # Everything that the teacher supplies is checked before any student's code runs.
    source = Source.read(solution)
    titles = [source.name, solution.stem]
    folder = OutputFolder(out)
    if out.resolve() == place.resolve() or (export and export.resolve() == folder.gradebook.resolve()):
        raise ValueError(f'"{out}" holds files that grading reads and would write over: give --out a folder of its own')
    teachers_own = [solution, out, export] if export else [solution, out]
    gradebook = Gradebook(export, settings.column, titles) if export else None
    submissions, strays, notes = _inbox.gather(settings, titles, teachers_own, gradebook)
    _say(notes)
    with beside(solution):
        keys = audit(source, sample=0).keys
    folder.claim(source.name)
    worth = {name: key.points for name, key in keys.items()}
    students = [submission.student for submission in submissions]
    marks = Marks(folder.marks, worth, students)
    if edits := folder.keep_edits(marks):
        print(f"Marks typed into grades.csv, and now kept in marks.csv: {edits}.")
    _warn_of_files(folder, marks, submissions, strays)

    jail = _sandbox.jail([*teachers_own, place, solution.resolve().parent])
    if not jail:
        _warn(_sandbox.why_not())
    limits = Limits(settings.seconds, settings.memory, tuple(jail))
    job = _judging.Job(solution.resolve(), limits, folder.state.resolve(), _judging.stamp(solution, source, limits))
    results = _batch.judge_all(submissions, job, settings.workers)
    if faults := [result.refusal for result in results if result.refusal.startswith(SET_UP_FAILED)]:
        _warn(f"for {len(faults)} of {len(results)} submissions, {faults[0]}. It runs in an empty folder.")

    # Read again, because the teacher may have been marking while that ran.
    marks = Marks(folder.marks, worth, students)
    marks.adopt_edits(folder.grades, folder.grades_as_written)
    grades = _tally.tally(submissions, results, keys, marks)
    _say(_identity.check(grades, gradebook, varies=source.varies))
    assignment = Assignment(source, keys)
    folder.publish(grades, assignment, marks)
    _summarise(folder, grades)
    _say(_handback.hand_back(settings, assignment, grades))
    if gradebook:
        _fill(folder.gradebook, gradebook, grades, assignment)
    elif folder.gradebook.exists():
        _warn(f'"{folder.gradebook}" is from an earlier run: give --gradebook again to bring it up to date.')


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def _warn(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


def _warn_of_files(
    folder: OutputFolder, marks: Marks, submissions: Sequence[_inbox.Submission], strays: Sequence[str]
) -> None:
    for warning in marks.unclaimed():
        _warn(warning)
    if guessed := [submission.student for submission in submissions if submission.files[0].name_is_guessed]:
        advice = "unzip it on the computer that made it, and grade the folder"
        _warn(f'the zip does not say which alphabet its names are in. If "{guessed[0]}" is garbled, {advice}.')
    for path in sorted(folder.path.glob("marks?*.csv")):
        _warn(f'"{path}" is not read: if it holds your latest marks, rename it marks.csv, and run this again.')
    if strays:
        names = ", ".join(strays[:_MOST_STRAYS_NAMED])
        if len(strays) > _MOST_STRAYS_NAMED:
            names += " and more"
        _warn(f"these files are nobody's submission: {names}.")


def _summarise(folder: OutputFolder, grades: Sequence[_tally.Grade]) -> None:
    scored = sum(one.score is not None for one in grades)
    flagged = sum(bool(one.flags) for one in grades)
    print(f"{scored} of {len(grades)} submissions have a score, and {flagged} need a look.")
    print(f"Wrote {folder.grades} and {folder.report}.")
    if waiting := sum(len(one.waiting) for one in grades):
        print(f"Written answers to mark, which count 0 until then: {waiting}. Open {folder.marking}.")


def _fill(path: Path, gradebook: Gradebook, grades: Sequence[_tally.Grade], assignment: Assignment) -> None:
    possible = assignment.possible
    scores = {one.row: one.score for one in grades if one.row is not None and one.score is not None}
    comments = {one.row: _handback.gradebook_comment(assignment, one) for one in grades if one.row is not None}
    files.write(path, gradebook.filled(scores, possible, comments))
    if not gradebook.most:
        scale = f", out of {possible:g}: the export gives no maximum, so see that the assignment's is {possible:g} too"
    elif gradebook.most != possible:
        scale = f", scaled from {possible:g} points to {gradebook.most:g}"
    else:
        scale = ""
    print(f'Wrote {path}, with {len(scores)} of {len(grades)} submissions under "{gradebook.heading}"{scale}.')
