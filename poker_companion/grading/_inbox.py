"""Who handed in which files. The layout is decided once, from the whole download and the roster."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from poker_companion.grading import _from_canvas, _from_folders, _from_gradescope, _from_moodle, _from_nbgrader
from poker_companion.grading._clues import Clues, students_graded
from poker_companion.grading._download import MOST_FILE_BYTES, File, listing
from poker_companion.grading._gradebook import Gradebook
from poker_companion.grading._settings import Settings
from poker_companion.grading._submission import CANVAS, GRADESCOPE, MOODLE, Submission

__all__ = ["CANVAS", "GRADESCOPE", "LAYOUTS", "MOODLE", "MOST_FILE_BYTES", "File", "Inbox", "Submission", "gather"]

#: What `--layout` takes, and how each is described.
LAYOUTS = {
    "canvas": "a Canvas assignment",
    "canvas-quiz": "a Canvas quiz's uploads",
    "moodle": "a Moodle assignment",
    "moodle-groups": "a Moodle group assignment",
    "nbgrader": "nbgrader's tree",
    "folders": "a folder for each student",
    "files": "a file for each student",
    "gradescope": "one upload to Gradescope",
}


class Inbox(NamedTuple):
    submissions: list[Submission]
    #: The names of the files that are nobody's.
    strays: list[str]
    #: What to tell the teacher of the download as a whole.
    notes: list[str]


class _Reading(NamedTuple):
    layout: str
    people: list[Submission]
    #: Files that the layout accounts for, and that are not this assignment's.
    passed_over: Sequence[File] = ()


def gather(
    settings: Settings, titles: Collection[str], leave_out: Collection[Path], gradebook: Gradebook | None = None
) -> Inbox:
    """Who handed in what. `titles` name the handout."""
    place = settings.submissions
    layout, assignment = _asked_for(settings.layout)
    clues = Clues(place, titles, gradebook, students_graded(settings.out))
    files = sorted(listing(place, leave_out), key=_finality, reverse=True)
    readings = [_from_system(files, clues, layout, assignment)] if files else []
    if layout and readings and layout not in ("folders", "files") and not readings[0].people:
        raise ValueError(f'no name in "{place}" fits --layout {layout}: leave that out, or give another kind')
    # Work that came by e-mail is often put beside a system's download.
    in_folders = []
    if layout != "files":
        in_folders = _from_folders.by_folder(_left(files, readings), clues, is_certain=layout == "folders")
    readings.append(_Reading("folders", in_folders))
    readings.append(_Reading("files", _from_folders.by_file(_left(files, readings), clues)))
    _join_namesakes(in_folders, readings[-1].people)

    people = [person for reading in readings for person in reading.people]
    if not people:
        raise ValueError(f'"{place}" holds no submissions: give the folder or zip with the students\' .ipynb files')
    _number_namesakes(people)
    if gradebook:
        for person in people:
            if (row := gradebook.row_of(person)) is not None:
                _from_moodle.read_status(person, gradebook.students[row].status)
    people.sort(key=lambda person: (person.student.casefold(), person.student))
    strays = sorted(str(file.name) for file in _left(files, readings))
    return Inbox(people, strays, _notes([reading for reading in readings if reading.people], gradebook))


def _asked_for(option: str | None) -> tuple[str, str]:
    """The kind of layout, if one was given, and the assignment in "nbgrader:ps1"."""
    if option is None:
        return "", ""
    kind, _, assignment = option.strip().partition(":")
    kind = kind.lower()
    if kind not in LAYOUTS or (assignment and kind != "nbgrader"):
        raise ValueError(f'--layout "{option}" is not a kind of download: give one of {", ".join(LAYOUTS)}')
    return kind, assignment


def _from_system(files: Sequence[File], clues: Clues, layout: str, assignment: str) -> _Reading:
    """The work that a system named. With no `layout`, the systems whose names are least mistakable are tried first."""
    has_metadata = clues.place.is_dir() and _from_gradescope.metadata_beside(clues.place).is_file()
    if layout == "gradescope" or (not layout and has_metadata):
        return _Reading("gradescope", _from_gradescope.submissions(files, clues.place))

    if layout in ("", "moodle", "moodle-groups") and (uploads := _from_moodle.uploads(files, clues)):
        if layout == "moodle-groups" or (not layout and _from_moodle.are_groups(uploads, clues)):
            return _Reading("moodle-groups", _from_moodle.members(uploads, clues))
        return _Reading("moodle", _from_moodle.individuals(uploads, clues, trust_numbers=bool(layout)))

    if layout in ("", "nbgrader"):
        entries = _from_nbgrader.entries(files, clues, is_certain=bool(layout))
        if entries and (layout or _from_nbgrader.is_tree(entries, clues)):
            chosen = _from_nbgrader.assignment(entries, clues, assignment)
            # The rest of a course's folder is other assignments, and the teacher's own copies.
            others = [file for file in files if len(file.name.parts) > 1]
            return _Reading("nbgrader", _from_nbgrader.submissions(entries, clues, chosen), others)

    shapes = {"canvas-quiz": _from_canvas.quiz_names(files, clues), "canvas": _from_canvas.assignment_names(files)}
    if not layout:
        shapes = {kind: _from_canvas.genuine(names, clues, kind) for kind, names in shapes.items()}
    for kind, names in sorted(shapes.items(), key=lambda shape: len(shape[1]), reverse=True):
        if names and layout in ("", kind):
            return _Reading(kind, _from_canvas.submissions(names, clues))
    return _Reading(layout, [])


def _left(files: Sequence[File], readings: Iterable[_Reading]) -> list[File]:
    taken: set[File] = set()
    for reading in readings:
        taken.update(reading.passed_over, *(person.files for person in reading.people))
    return [file for file in files if file not in taken]


class _Finality(NamedTuple):
    """Of one student's files, the greatest is the likeliest to be the final work."""

    is_notebook: bool
    modified: float
    numbers_in_name: list[int]


def _finality(file: File) -> _Finality:
    numbers = [int(digits) for digits in re.findall(r"\d+", file.name.stem)]
    return _Finality(file.is_notebook, file.modified, numbers)


def _join_namesakes(in_folders: Sequence[Submission], loose: list[Submission]) -> None:
    """Give ann.ipynb to the student whose folder is ann."""
    owners = {person.student: person for person in in_folders}
    for person in list(loose):
        if owner := owners.get(person.student):
            owner.files = sorted(owner.files + person.files, key=_finality, reverse=True)
            loose.remove(person)


def _number_namesakes(people: Iterable[Submission]) -> None:
    """Make each `student` unique. A name that a system gave stays as it is."""
    taken: Counter[str] = Counter()
    for person in sorted(people, key=lambda person: not person.lms):
        taken[person.student] += 1
        if taken[person.student] > 1:
            person.student += f" ({taken[person.student]})"


def _notes(readings: Sequence[_Reading], gradebook: Gradebook | None) -> list[str]:
    first, *others = readings
    found = f"Read the download as {LAYOUTS[first.layout]} (--layout {first.layout})"
    for other in others:
        found += f", and {len(other.people)} more as {LAYOUTS[other.layout]}"
    notes = [found + "."]
    has_worksheet = gradebook is not None and gradebook.kind == MOODLE
    if any(flag.startswith("members unknown") for person in first.people for flag in person.flags):
        if first.layout == "moodle-groups":
            mend = "give --gradebook the assignment's grading worksheet, which has a Group column"
        else:
            mend = "add a column headed Group to the --gradebook export"
        notes.append(f"Nothing says who is in some of the groups. To give each member the mark, {mend}.")
    elif first.layout == "moodle" and not has_worksheet:
        notes.append(
            "Moodle's names do not show who was late, or who the members are if these are groups: "
            "for those, give --gradebook the assignment's grading worksheet."
        )
    return notes
