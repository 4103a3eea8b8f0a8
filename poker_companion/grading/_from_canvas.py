"""Canvas's downloads, of an assignment and of a quiz's uploads, and names that only look like them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from poker_companion.grading._clues import Clues, stem_of
from poker_companion.grading._download import File
from poker_companion.grading._gradebook import Student
from poker_companion.grading._spreadsheet import squashed
from poker_companion.grading._submission import CANVAS, Submission

# leeann_LATE_12_1001_draws.ipynb: the name, whether late, the user's number and the upload's.
_ASSIGNMENT = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?P<late>(?:^|_)(?:LATE|late))?(?:_|^(?=anon_))(?P<user>[1-9]\d*|anon_[A-Za-z0-9]+)"
    r"(?:_(?P<upload>[1-9]\d*))?)_(?P<own>(?(upload).+|(?:text|link)\.html))"
)
# lee_ann12_question_77_1001_draws.ipynb: nothing parts the name from the user's number.
_QUIZ = re.compile(r"(?P<name>[-\w]*?)(?P<user>[1-9]\d*)_question_\d+_(?P<upload>\d+)_(?P<own>.+)")
#: Canvas numbers all of a school's files in one series, so a smaller number is more likely a week or a seat.
_LEAST_LIKELY_UPLOAD = 100


class Name(NamedTuple):
    """A file's name, read as Canvas's."""

    file: File
    student: str
    name: str
    user: str
    upload: int
    #: What the student called the file.
    own: str
    late: bool = False
    #: What an upload of feedback must repeat. A quiz takes none.
    prefix: str = ""


def assignment_names(files: Sequence[File]) -> list[Name]:
    names = []
    for file in files:
        found = _ASSIGNMENT.fullmatch(file.name.name)
        if found and not _QUIZ.fullmatch(file.name.name):
            name, user, own, prefix = found.group("name", "user", "own", "prefix")
            student = f"{name}_{user}".lstrip("_")
            upload = int(found["upload"] or 0)
            names.append(Name(file, student, name, user, upload, own, bool(found["late"]), prefix))
    return names


def quiz_names(files: Sequence[File], clues: Clues) -> list[Name]:
    names = []
    for file in files:
        if found := _QUIZ.fullmatch(file.name.name):
            name, user = _parted(found["name"], found["user"], clues)
            names.append(Name(file, name + user, name, user, int(found["upload"]), found["own"]))
    return names


def _parted(name: str, digits: str, clues: Clues) -> tuple[str, str]:
    """A name may itself end in digits, and only the roster can say where the user's number begins."""
    for at in range(len(digits)):
        student = _on_roster(digits[at:], clues)
        if student and _ascii_letters(student.name) == _ascii_letters(name + digits[:at]):
            return name + digits[:at], digits[at:]
    return name, digits


def _ascii_letters(name: str) -> list[str]:
    return sorted(re.findall("[a-z0-9]", name.lower()))


def _on_roster(user: str, clues: Clues) -> Student | None:
    return clues.gradebook.numbered(CANVAS, user) if clues.gradebook else None


def genuine(names: Sequence[Name], clues: Clues, kind: str) -> list[Name]:
    """Those of `names` that Canvas gave. Plain files such as hw_1_2_ann.ipynb have the same shape."""
    # Canvas gives each file a number of its own, and starts its name with a person's.
    uses = Counter(upload for upload, _ in {(name.upload, name.file.name.name) for name in names if name.upload})
    possible = [
        name
        for name in names
        if _is_vouched_for(name, clues) or (uses[name.upload] < 2 and _names_somebody(name, clues))
    ]
    if any(_is_vouched_for(name, clues) for name in possible):
        return possible
    if 2 * len(possible) <= len(names) or _fit_as_plain_files(possible, clues):
        return []

    people_by_user = defaultdict(set)
    for name in possible:
        if name.file.is_notebook:
            people_by_user[name.user].add(clues.personal_part(name.own.rpartition(".")[0], name.name))
    crowded = [user for user, people in people_by_user.items() if len(people - {""}) > 1]
    is_personal = any(people - {""} for people in people_by_user.values())
    has_small_numbers = all(0 < name.upload < _LEAST_LIKELY_UPLOAD for name in possible)
    is_one_name = len({name.name for name in possible}) == 1
    if has_small_numbers and is_personal and (is_one_name or crowded):
        return []
    if is_one_name and is_personal and len(people_by_user) > 2:
        return []
    if 2 * len(crowded) > len(people_by_user):
        raise _doubt(possible, crowded[0], kind)
    for user, count in Counter(user for user, _ in {(name.user, name.name) for name in possible}).items():
        if count > 1:
            raise _doubt(possible, user, kind)
    return possible


def _doubt(names: Sequence[Name], user: str, kind: str) -> ValueError:
    first, *_, last = sorted(name.file.name.name for name in names if name.user == user)
    return ValueError(
        f'"{first}" and "{last}" could be one student\'s files from Canvas, or two students\' own: '
        f"give --layout {kind} if they are one's, or --layout files"
    )


def _is_vouched_for(name: Name, clues: Clues) -> bool:
    student = _on_roster(name.user, clues)
    if student and (student.may_be_called(name.name) or _is_group_of(student, name)):
        return True
    return name.user.startswith("anon_")


def _names_somebody(name: Name, clues: Clues) -> bool:
    """A quiz's download keeps no letter of a name in another alphabet, and a surname may be a word such as "Lab"."""
    if name.upload >= _LEAST_LIKELY_UPLOAD and clues.is_title(name.own.rpartition(".")[0]) and name.name.isalpha():
        return not re.fullmatch("hw|ps|homework|assignment", name.name) and not clues.is_title(name.name)
    return not squashed(name.name) or bool(re.search(r"[^\W\d]", clues.personal_part(name.name)))


def _fit_as_plain_files(names: Sequence[Name], clues: Clues) -> bool:
    users = {name.user for name in names}
    if 2 * len(users) <= len({(name.user, name.name) for name in names}):
        return True
    is_one_name = len({name.file.name.name for name in names}) == 1
    if is_one_name and len(names) > 1:
        # The handout's own name has this shape, and each student's folder holds a copy.
        return True
    # A student who is filed under a whole name of this shape shows how the rest of the class was read.
    earlier = [f"{student}.ipynb" for student in clues.graded]
    if 2 * sum(bool(_ASSIGNMENT.fullmatch(name)) for name in earlier) > len(earlier):
        return True
    if clues.gradebook is None:
        return False
    # One user's files that name different rows are different students'.
    rows = {(name.user, clues.gradebook.row_called(stem_of(name.file.name))) for name in names}
    found = [user for user, row in rows if row is not None]
    return len(found) > len(set(found))


def _is_group_of(student: Student, name: Name) -> bool:
    return bool(student.group) and squashed(student.group) == squashed(name.name)


def submissions(names: Sequence[Name], clues: Clues) -> list[Submission]:
    """A student's notebook with the highest upload number is the latest, whatever the dates in the zip."""
    by_user = defaultdict(list)
    users_by_upload = defaultdict(set)
    for name in sorted(names, key=lambda name: (name.file.is_notebook, name.upload), reverse=True):
        by_user[name.user].append(name)
        users_by_upload[name.upload].add(name.user)
    found = []
    for user, own in by_user.items():
        latest = own[0]
        files = [name.file for name in own]
        person = Submission(latest.student, latest.name, CANVAS, user, latest.late, files=files)
        person.lms_folder = latest.prefix
        student = _on_roster(user, clues)
        # A group's upload has the group's name and one member's number.
        if student and clues.gradebook and _is_group_of(student, latest):
            found += [_member(member, person) for member in clues.gradebook.groups()[student.group]]
            continue
        if student and not student.may_be_called(latest.name):
            person.group = latest.name
            person.flags.append(f'members unknown: "{latest.name}" seems a group, and only {student.name} is named')
        elif latest.upload and len(users_by_upload[latest.upload]) > 1:
            # Once a course has ended, each member has a copy under their own name.
            person.group = f"upload {latest.upload}"
        found.append(person)
    return found


def _member(member: Student, upload: Submission) -> Submission:
    student = f"{squashed(member.name)}_{member.number}"
    person = Submission(student, member.name, CANVAS, member.number, upload.late, group=member.group)
    person.files = upload.files
    if member.number == upload.lms_id:
        person.lms_folder = upload.lms_folder
    return person
