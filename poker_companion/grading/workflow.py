"""From a download of submissions to a folder of grades, and what the teacher is told on the way."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from poker_companion.assignments.audit import audit
from poker_companion.assignments.trial_runs import beside
from poker_companion.grading import _batch, _handback, _identity, _inbox, _judging, _sandbox, _tally
from poker_companion.grading._folder import OutputFolder
from poker_companion.grading._gradebook import Gradebook
from poker_companion.grading._kept import Kept, KeptSubmissions
from poker_companion.grading._late import Penalty
from poker_companion.grading._marks import Marks, marker_files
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
    penalty = None if settings.late is None else Penalty.read(settings.late)
    offered, strays, notes = _inbox.gather(settings, titles, teachers_own, gradebook)
    _say(notes)
    with beside(solution):
        assignment = Assignment(source, audit(source, sample=0).keys)
    with folder.claimed(source.name, penalty):
        store = KeptSubmissions(folder.state)
        store.forget(settings.forget)
        folder.forgotten = settings.forget
        kept = store.take(offered, settings)
        submissions = [one.submission for one in kept]
        marks = folder.take_marks(assignment, submissions)
        store.save()
        _say([*store.notes, *marks.notes])
        _warn_of_files(folder, marks, offered, strays)

        private = [*teachers_own, place, solution.resolve().parent]
        jail = _sandbox.jail(private)
        if not jail:
            _warn(_sandbox.why_not(private))
        results = _judge(kept, settings, source, folder, tuple(jail))

        # Read again, because the teacher may have been marking while that ran.
        told = marks.notes
        marks = folder.take_marks(assignment, submissions)
        _say(note for note in marks.notes if note not in told)
        grades = _tally.tally(submissions, results, assignment.keys, marks, folder.penalty, folder.previous())
        _say(_identity.check(grades, gradebook, varies=source.varies))
        in_use = folder.publish(grades, assignment, marks)
        _summarise(folder, grades, marks, in_use)
        _hand_back(settings, folder, gradebook, grades, assignment)
        if in_use:
            names = " and ".join(f'"{path}"' for path in in_use)
            raise ValueError(
                f"{names} could not be replaced, and so may be out of date. No mark is lost: "
                "close the spreadsheet, or check that you may write there, and run this again"
            )
        folder.remember(grades)


def _judge(
    kept: Sequence[Kept], settings: Settings, source: Source, folder: OutputFolder, jail: tuple[str, ...]
) -> list[_judging.Result]:
    """Each under the limits that it came with, so that more time for one late file runs nobody else again."""
    solution = settings.solution
    batches = defaultdict(list)
    for one in kept:
        batches[Limits(one.seconds, one.memory, jail)].append(one.submission)
    by_student = {}
    for limits, batch in batches.items():
        job = _judging.Job(solution.resolve(), limits, folder.state.resolve(), _judging.stamp(solution, source, limits))
        for submission, result in zip(batch, _batch.judge_all(batch, job, settings.workers), strict=True):
            by_student[submission.student] = result
    results = [by_student[one.submission.student] for one in kept]
    if faults := [result.refusal for result in results if result.refusal.startswith(SET_UP_FAILED)]:
        _warn(f"for {len(faults)} of {len(results)} submissions, {faults[0]}. It runs in an empty folder.")
    return results


def _hand_back(
    settings: Settings,
    folder: OutputFolder,
    gradebook: Gradebook | None,
    grades: Sequence[_tally.Grade],
    assignment: Assignment,
) -> None:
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
    for warning in [*marks.warnings, *marks.unclaimed()]:
        _warn(warning)
    if guessed := [submission.student for submission in submissions if submission.files[0].name_is_guessed]:
        advice = "unzip it on the computer that made it, and grade the folder"
        _warn(f'the zip does not say which alphabet its names are in. If "{guessed[0]}" is garbled, {advice}.')
    for path in sorted(
        {*folder.path.glob("marks?*.csv"), *folder.path.glob("marks*.xlsx")} - set(marker_files(folder.path))
    ):
        _warn(f'"{path}" is not read: if it holds marks, save it as CSV named marks-NAME.csv, and run this again.')
    if strays:
        names = ", ".join(strays[:_MOST_STRAYS_NAMED])
        if len(strays) > _MOST_STRAYS_NAMED:
            names += " and more"
        _warn(f"these files are nobody's submission: {names}.")


def _summarise(folder: OutputFolder, grades: Sequence[_tally.Grade], marks: Marks, in_use: Sequence[Path]) -> None:
    scored = sum(one.score is not None for one in grades)
    flagged = sum(bool(one.flags) for one in grades)
    print(f"{scored} of {len(grades)} submissions have a score, and {flagged} need a look.")
    print(f"Wrote {folder.report}." if folder.grades in in_use else f"Wrote {folder.grades} and {folder.report}.")
    if folder.penalty:
        late = sum(one.submission.late for one in grades)
        print(f"Late submissions: {late}, under --late {folder.penalty}, which this folder remembers.")
    if overrides := sum(bool(mark.basis) for mark in marks.values()):
        print(f"Automatic marks and totals that you overrode or adjusted: {overrides}. They are in {folder.marks}.")
    if changed := sum(bool(one.changes) for one in grades):
        print(f"Students whose marks changed since the previous run: {changed}.")
    if left := list(folder.left_behind(grades)):
        _warn(
            f'the folder has no copy of the work of {len(left)} earlier students, such as "{left[0]}", so they are in '
            "grades.csv alone. Grade the whole download again, or drop one with --forget STUDENT."
        )
    for conflict in marks.conflicts():
        _warn(f"markers disagree on {conflict}. The first stands for now.")
    if marks.conflicts() or any(": overridden" in one.status or "since it was marked" in one.status for one in grades):
        print(
            'To settle a conflict or a mark in doubt, give the right points in marks.csv with "yes" under confirm, '
            "or mark it again in marking.html."
        )
    if waiting := sum(len(one.waiting) for one in grades if not one.is_score_fixed):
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
