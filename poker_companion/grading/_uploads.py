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
_MOST_NAMED = 5


class _Member(NamedTuple):
    """A file of the zip, and whom it reaches. One with no name cannot be sent."""

    grades: Sequence[Grade]
    name: str = ""
    content: str = ""


def write_zips(out: Path, feedback: Feedback, grades: Sequence[Grade]) -> list[str]:
    """Returns what to tell the teacher."""
    notes = []
    if from_moodle := [grade for grade in grades if grade.submission.lms == "Moodle"]:
        notes += _write(
            out / "feedback-moodle.zip",
            _for_moodle(feedback, from_moodle),
            upload="Upload multiple feedback files in a zip",
            why_left_out="Moodle gives all of a group the same file, and their feedback differs",
        )
    if from_canvas := [grade for grade in grades if grade.submission.lms == "Canvas"]:
        notes += _write(
            out / "feedback-canvas.zip",
            _for_canvas(feedback, from_canvas),
            upload="Re-Upload Submissions",
            why_left_out="Canvas can return it only in place of a notebook or page uploaded to an assignment",
        )
    return notes


def _write(path: Path, members: Iterator[_Member], *, upload: str, why_left_out: str) -> list[str]:
    left_out = []
    with files.replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for member in members:
            if member.name:
                archive.writestr(member.name, member.content.encode(errors="replace"))
            else:
                left_out += [grade.student for grade in member.grades]
        is_empty = not archive.infolist()
    notes = []
    if is_empty:
        path.unlink()
    else:
        notes.append(f'Wrote {path}, for "{upload}".')
    if left_out:
        names = ", ".join(left_out[:_MOST_NAMED])
        if len(left_out) > _MOST_NAMED:
            names += f" and {len(left_out) - _MOST_NAMED} more"
        notes.append(f"Return the pages in feedback/ yourself to {names}: {why_left_out}.")
    return notes


def _for_moodle(feedback: Feedback, grades: Sequence[Grade]) -> Iterator[_Member]:
    """The number is the download's own, which for a team is the group's and not a participant's."""
    by_folder = defaultdict(list)
    for grade in grades:
        submission = grade.submission
        found = _MOODLE_PREFIX.search(submission.lms_folder) or _MOODLE_PREFIX.search(grade.result.file)
        name, number = found.group("name", "number") if found else (submission.name, submission.lms_id)
        # Moodle takes the number from after the first underscore.
        by_folder[f"{name.replace('_', ' ')}_{number}_assignsubmission_file"].append(grade)
    for folder, team in by_folder.items():
        pages = {feedback.page(grade, grade.submission.group) for grade in team}
        if len(pages) == 1:
            yield _Member(team, f"{folder}/feedback.html", pages.pop())
        else:
            yield _Member(team)


def _for_canvas(feedback: Feedback, grades: Sequence[Grade]) -> Iterator[_Member]:
    """Canvas renames each file as the student's own upload was named, so the two must be of one kind."""
    sent = set()
    for grade in grades:
        marked = PurePosixPath(grade.result.file)
        prefix = _canvas_prefix(marked.name, grade.submission.lms_id)
        kind = marked.suffix.lower()
        if marked in sent:  # Canvas itself passes a comment on to the rest of a group.
            continue
        if prefix and kind == ".ipynb":
            yield _Member([grade], f"{prefix}_feedback.ipynb", feedback.notebook(grade))
        elif prefix and kind in (".html", ".htm"):
            yield _Member([grade], f"{prefix}_feedback.html", feedback.page(grade))
        else:
            yield _Member([grade])
            continue
        sent.add(marked)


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
