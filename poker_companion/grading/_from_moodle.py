"""Moodle's download, of students' or of groups' work, and what its worksheet says of each submission."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from poker_companion.grading._clues import Clues
from poker_companion.grading._download import File
from poker_companion.grading._gradebook import Student
from poker_companion.grading._spreadsheet import squashed
from poker_companion.grading._submission import MOODLE, Submission

#: Those who are in no group share an upload, whose folder has no number.
_DEFAULT_GROUP = "Default group"
_NAME = re.compile(
    rf"(?P<folder>(?:(?P<name>.+?)_(?P<number>\d+)|{_DEFAULT_GROUP})_assignsubmission_[a-z]*).*", re.DOTALL
)
_LIKE_A_GROUP = re.compile(r"\b(group|team)(\b|\d)", re.IGNORECASE)
_SECONDS = {"year": 365 * 86_400, "day": 86_400, "hour": 3_600, "min": 60, "sec": 1}
_SPAN = re.compile(rf"(\d+) ({'|'.join(_SECONDS)})")


def uploads(files: Sequence[File], clues: Clues) -> list[Submission]:
    """One for each number in Moodle's names, whether that is a participant's or a group's."""
    around = [clues.folder.name] if clues.folder else []
    by_number: dict[str, Submission] = {}
    for file in files:
        matches = (_NAME.fullmatch(part) for part in [*file.name.parts, *around])
        if found := next(filter(None, matches), None):
            name, number = found["name"] or _DEFAULT_GROUP, found["number"] or ""
            upload = Submission(f"{name}_{number}".rstrip("_"), name, MOODLE, number, lms_folder=found["folder"])
            by_number.setdefault(number, upload).files.append(file)
    return list(by_number.values())


def are_groups(found: Sequence[Submission], clues: Clues) -> bool:
    """Nothing in a folder's name says whether its number is a group's. Refuses if the roster leaves that in doubt."""
    groups = clues.gradebook.groups() if clues.gradebook else {}
    if any(_groups_called(upload.name, groups) or not upload.lms_id for upload in found):
        return True
    numbered = [upload for upload in found if _numbered(upload, clues)]
    if numbered and 2 * sum(_is_own(upload, clues) for upload in numbered) >= len(numbered):
        return False
    if clues.gradebook and clues.gradebook.kind == MOODLE and groups:
        return True
    if all(_LIKE_A_GROUP.search(upload.name) for upload in found):
        return True
    for upload in numbered:
        student = _numbered(upload, clues)
        if student and not _is_own(upload, clues):
            raise ValueError(
                f'the download has "{upload.lms_folder}", but participant {upload.lms_id} is {student.name}: give '
                "--gradebook this assignment's own worksheet, whose Group column names any groups' members, or give "
                "--layout moodle if the numbers are participants' all the same"
            )
    return False


def _numbered(upload: Submission, clues: Clues) -> Student | None:
    return clues.gradebook.numbered(MOODLE, upload.lms_id) if clues.gradebook else None


def _is_own(upload: Submission, clues: Clues) -> bool:
    """Whether the participant with the folder's number also has its name, so far as the download shows that."""
    student = _numbered(upload, clues)
    if student is None:
        return False
    is_hidden = upload.name.endswith("Participant") or upload.files[0].name_is_guessed
    return is_hidden or student.may_be_called(upload.name)


def individuals(found: Sequence[Submission], clues: Clues, *, trust_numbers: bool) -> list[Submission]:
    for upload in found:
        student = _numbered(upload, clues)
        if student is None:
            continue
        if not trust_numbers and not _is_own(upload, clues):
            upload.is_unplaced = True
            upload.flags.append(
                f"row in doubt: participant {upload.lms_id} is {student.name}; --layout moodle enters it there"
            )
        elif student.group and squashed(upload.name).startswith(squashed(student.group)) and "-" in upload.name:
            # Older Moodles give each member a copy, as "Reds-Ann Lee_31".
            upload.group = student.group
    return list(found)


def members(found: Sequence[Submission], clues: Clues) -> list[Submission]:
    """A submission for each member of each group, or one for the whole group if its members are unknown."""
    groups = clues.gradebook.groups() if clues.gradebook else {}
    claims = defaultdict(list)
    people = []
    for upload in found:
        called = _groups_called(upload.name, groups)
        for group in called:
            claims[group].append(upload)
        if len(called) > 1 or any(len(claims[group]) > 1 for group in called):
            raise ValueError(
                f'more than one group could be "{upload.name}": give them different names in Moodle, then download '
                "the submissions and the --gradebook worksheet again"
            )
        if called:
            people += [_member(member, upload) for member in groups[called[0]]]
        else:
            flag = f'members unknown: no worksheet\'s Group column has "{upload.name}"'
            whole = Submission(upload.student, upload.name, MOODLE, group=upload.student, is_unplaced=True)
            whole.flags.append(flag)
            whole.files = upload.files
            whole.lms_folder = upload.lms_folder
            people.append(whole)
    return people


def _groups_called(name: str, groups: Mapping[str, object]) -> list[str]:
    """In a folder's name Moodle puts a space for each underscore, and drops some punctuation."""
    exact = [group for group in groups if group.replace("_", " ") == name]
    return exact or [group for group in groups if squashed(group) == squashed(name)]


def _member(member: Student, upload: Submission) -> Submission:
    name = member.name.replace("_", " ") or "Participant"
    student = f"{name}_{member.number or next(iter(member.ids.values()), '')}"
    person = Submission(student, name, MOODLE, member.number, group=member.group, ids=member.ids, files=upload.files)
    person.lms_folder = upload.lms_folder
    if member.group == _DEFAULT_GROUP:
        person.flags.append("in no group: Moodle gives everyone without one the same upload")
    return person


def read_status(submission: Submission, status: str) -> None:
    """Take in a worksheet's Status, such as "Submitted for grading - 1 day 2 hours late - Graded"."""
    for part in status.split(" - "):
        if re.search(r"\blate$", part, re.IGNORECASE):
            submission.late = True
            if spans := _SPAN.findall(part):
                submission.seconds_late = sum(int(count) * _SECONDS[unit] for count, unit in spans)
        elif part.startswith("Draft"):
            submission.flags.append("a draft that was not submitted")
        elif part == "No submission":
            submission.flags.append("the worksheet has no submission, so lateness is unknown: export it again")
