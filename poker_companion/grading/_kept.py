"""The folder's own copies of the submissions, so that grading one late file leaves the rest of the class in place."""

import dataclasses
import hashlib
import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from poker_companion.grading._garbled import Names
from poker_companion.grading._inbox import File, Submission
from poker_companion.grading._settings import Settings
from poker_companion.grading._submission import MOODLE
from pokerlib.common import files

_MOST_NAMED = 5


@dataclass
class Kept:
    #: Each of its files is a copy, named by the digest of its content.
    submission: Submission
    #: The download that it came in, and the limits that it was graded under.
    place: str
    seconds: float
    memory: int
    #: The contents of this student's earlier submissions.
    earlier: list[list[str]] = field(default_factory=list)

    @property
    def contents(self) -> list[str]:
        return sorted(file.path.name for file in self.submission.files)


class KeptSubmissions:
    def __init__(self, state: Path) -> None:
        self._folder = state.resolve() / "submissions"
        self._index = self._folder / "index.json"
        records = json.loads(self._index.read_bytes()) if self._index.exists() else []
        self.by_student = {kept.submission.student: kept for kept in map(self._restored, records)}
        self.notes: list[str] = []

    def forget(self, students: Collection[str]) -> None:
        names = Names(self.by_student)
        for typed in students:
            if self.by_student.pop(names.meant(typed), None) is None:
                self.notes.append(f'--forget: this folder holds no copy of any work by "{typed}".')

    def take(self, submissions: Sequence[Submission], settings: Settings) -> list[Kept]:
        """The whole class: these submissions, and the earlier ones that they do not replace."""
        place = str(settings.submissions.resolve())
        before = self.by_student
        self.by_student = {}
        for submission in submissions:
            copy = dataclasses.replace(submission, files=[self._copied(file) for file in submission.files])
            new = Kept(copy, place, settings.seconds, settings.memory)
            self.by_student[submission.student] = self._later(new, before.pop(submission.student, None), settings)
        taken = {sign: one for one in self.by_student.values() for sign in _signs(one.submission)}
        absent = []
        for student, old in before.items():
            alike = [taken[sign] for sign in _signs(old.submission) if sign in taken]
            heirs = [new.submission for new in alike if not _are_two_students(old, new)]
            if heirs and not (old.submission.group and heirs[0].group == old.submission.group):
                self.notes.append(f'The work that was "{student}" is now "{heirs[0].student}".')
            else:
                self.by_student[student] = old
                absent.append(student)
        if absent:
            named = ", ".join(absent[:_MOST_NAMED]) + (" and more" if len(absent) > _MOST_NAMED else "")
            self.notes.append(f"Kept from earlier runs: {len(absent)} ({named}). To drop one, give --forget STUDENT.")
        return [self.by_student[name] for name in sorted(self.by_student, key=lambda name: (name.casefold(), name))]

    def _later(self, new: Kept, old: Kept | None, settings: Settings) -> Kept:
        if old is None:
            return new
        student = new.submission.student
        new.earlier = old.earlier
        if new.contents == old.contents:
            # A file that is graded alone may have lost what its download said of it.
            is_alone = new.place != old.place and not new.submission.lms
            lacks_worksheet = new.submission.lms == MOODLE and settings.export is None
            if old.submission.late and not new.submission.late and (is_alone or lacks_worksheet):
                new.submission.late = True
                new.submission.seconds_late = old.submission.seconds_late
            return new
        if new.contents in old.earlier and new.place != old.place:
            self.notes.append(
                f'{student} keeps the later work from "{old.place}". To go back to this one, give --forget for them.'
            )
            return dataclasses.replace(old, seconds=new.seconds, memory=new.memory)
        self.notes.append(f"{student} has new work, which replaces the earlier.")
        new.earlier = [*old.earlier, old.contents]
        return new

    def save(self) -> None:
        files.write(self._index, json.dumps([_record(kept) for kept in self.by_student.values()]))
        wanted = {name for kept in self.by_student.values() for name in kept.contents}
        for path in self._folder.glob("*.copy"):
            if path.name not in wanted:
                path.unlink()

    def _copied(self, file: File) -> File:
        try:
            content = file.read()
        except ValueError:
            # It is refused, with its reason, when it is judged.
            return file
        path = self._folder / f"{hashlib.sha256(content).hexdigest()[:32]}.copy"
        if not path.exists():
            files.write(path, content)
        return dataclasses.replace(file, path=path, member=None, size=len(content))

    def _restored(self, record: dict[str, Any]) -> Kept:
        parts = record.pop("submission")
        parts["files"] = [
            File(**file | {"name": PurePosixPath(file["name"]), "path": self._folder / file["path"]})
            for file in parts["files"]
        ]
        return Kept(Submission(**parts), **record)


def _signs(submission: Submission) -> list[tuple[str, str]]:
    """What shows that two submissions are one, though they were read as different students'."""
    signs = [(str(file.name), file.path.name) for file in submission.files]
    if submission.lms_id and not submission.group:
        signs.append((submission.lms, submission.lms_id))
    return signs


def _are_two_students(old: Kept, new: Kept) -> bool:
    """Whether the same file came twice from different people, as a copy of a friend's does."""
    if old.place == new.place or old.submission.group or new.submission.group:
        return False
    if old.submission.lms_id and new.submission.lms_id:
        return old.submission.lms_id != new.submission.lms_id
    return all(kept.place.lower().endswith(".ipynb") for kept in (old, new))


def _record(kept: Kept) -> dict[str, Any]:
    record = dataclasses.asdict(kept)
    for file in record["submission"]["files"]:
        file["name"] = str(file["name"])
        # A copy is named from inside the folder, so that the folder can be moved.
        file["path"] = file["path"].name if file["path"].suffix == ".copy" else str(file["path"])
    return record
