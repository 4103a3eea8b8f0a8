"""The feedback as the zips that Moodle's and Canvas's bulk uploads take. Each finds the student by a file's name."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from poker_companion.grading._feedback import Feedback
from poker_companion.grading._tally import Grade
from pokerlib.common import files

_MOODLE_PREFIX = re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<number>\d+)_assignsubmission_")


class _Parcel(NamedTuple):
    """A file of the zip, and whom it is for: one student, or a group."""

    grades: Sequence[Grade]
    #: Empty if the system would ignore it.
    name: str = ""
    #: One for each of `grades`.
    texts: Sequence[str] = ()


def write_zips(out: Path, feedback: Feedback, grades: Sequence[Grade]) -> list[str]:
    """Returns what to tell the teacher."""
    notes = []
    if from_moodle := [grade for grade in grades if grade.submission.lms == "Moodle"]:
        parcels = _for_moodle(feedback, from_moodle)
        notes += _write(out / "feedback-moodle.zip", parcels, "Upload multiple feedback files in a zip")
    if from_canvas := [grade for grade in grades if grade.submission.lms == "Canvas"]:
        notes += _write(out / "feedback-canvas.zip", _for_canvas(feedback, from_canvas), "Re-Upload Submissions")
    return notes


def _write(path: Path, parcels: Iterator[_Parcel], upload: str) -> list[str]:
    left_out: dict[str, list[Grade]] = defaultdict(list)
    with files.replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for parcel in parcels:
            if not parcel.name:
                left_out[f'"{upload}" takes no feedback for what they handed in'] += parcel.grades
            elif len(set(parcel.texts)) > 1:
                left_out["all of a group would get one file, and their feedback differs"] += parcel.grades
            else:
                archive.writestr(parcel.name, parcel.texts[0].encode(errors="replace"))
        is_empty = not archive.infolist()
    notes = []
    if is_empty:
        path.unlink()
    else:
        notes.append(f'Wrote {path}, for "{upload}".')
    for why, grades in left_out.items():
        notes.append(f"Return the pages in feedback/ yourself to {', '.join(one.student for one in grades)}: {why}.")
    return notes


def _for_moodle(feedback: Feedback, grades: Sequence[Grade]) -> Iterator[_Parcel]:
    by_folder = defaultdict(list)
    for grade in grades:
        by_folder[_moodle_folder(grade)].append(grade)
    for folder, team in by_folder.items():
        if folder:
            pages = [feedback.page(grade, grade.submission.group) for grade in team]
            yield _Parcel(team, f"{folder}/feedback.html", pages)
        else:
            yield _Parcel(team)


def _moodle_folder(grade: Grade) -> str:
    """It repeats the download's number. Where that is a group's, a member's own number would reach another group."""
    found = _MOODLE_PREFIX.search(grade.result.file)
    if not found and not grade.submission.group:
        found = _MOODLE_PREFIX.search(grade.submission.lms_folder)
    if not found:
        return ""
    # Moodle takes the number from after the first underscore.
    return f"{found['name'].replace('_', ' ')}_{found['number']}_assignsubmission_file"


def _for_canvas(feedback: Feedback, grades: Sequence[Grade]) -> Iterator[_Parcel]:
    """Canvas renames each file as the student's own upload was named, so the two must be of one kind."""
    by_file = defaultdict(list)
    for grade in grades:
        by_file[PurePosixPath(grade.result.file)].append(grade)
    for marked, team in by_file.items():
        # A group's upload has one member's number, and Canvas passes the comment on to the rest.
        prefixes = (_canvas_prefix(marked.name, grade.submission.lms_id) for grade in team)
        prefix = next(filter(None, prefixes), "")
        kind = marked.suffix.lower()
        if prefix and kind == ".ipynb":
            yield _Parcel(team, f"{prefix}_feedback.ipynb", [feedback.notebook(grade) for grade in team])
        elif prefix and kind in (".html", ".htm"):
            pages = [feedback.page(grade, grade.submission.group) for grade in team]
            yield _Parcel(team, f"{prefix}_feedback.html", pages)
        else:
            yield _Parcel(team)


def _canvas_prefix(file_name: str, user: str) -> str:
    """The name, the user's number and the upload's. Nothing for a text entry or a quiz's file, which Canvas ignores.

    >>> _canvas_prefix("team_7_LATE_12_1001_hw_2.ipynb", "12"), _canvas_prefix("ann12_question_77_1001_hw.ipynb", "12")
    ('team-7_12_1001', '')
    """
    found = re.match(rf"(?:(?P<name>.*?)_)??(?:LATE_|late_)?{re.escape(user)}_(?P<upload>\d+)_", file_name)
    if not found:
        return ""
    if user.startswith("anon_"):
        return f"{user}_{found['upload']}"
    # Canvas takes the first two parts that are all digits, unless the first part is "anon".
    name = (found["name"] or "").replace("_", "-")
    if not name or name.isdigit() or name == "anon":
        name = f"for-{name}"
    return f"{name}_{user}_{found['upload']}"
