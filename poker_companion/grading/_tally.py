"""Each student's points and status, from the run, the teacher's marks and the gradebook."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from poker_companion.grading._batch import Result
from poker_companion.grading._inbox import Submission
from poker_companion.grading._lms import Gradebook
from poker_companion.grading._marks import TOTAL, Mark, Marks, excerpt
from pokerlib.exercises._keys import RIGHT, TO_MARK, UNFINISHED, Key


@dataclass
class Grade:
    submission: Submission
    result: Result
    #: A name that any file system takes.
    stem: str
    #: None where there is nothing to go on yet.
    points: dict[str, float | None] = field(default_factory=dict)
    score: float | None = None
    comments: dict[str, str] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    #: Its row of the gradebook.
    row: int | None = None

    @property
    def waiting(self) -> list[str]:
        """Its written answers that have no mark yet."""
        return [name for name in self.result.verdicts if self.points[name] is None]

    @property
    def status(self) -> str:
        return "; ".join(self.flags + [f"to mark: {', '.join(self.waiting)}"] * bool(self.waiting)) or "ok"


def tally(
    submissions: Sequence[Submission], results: Sequence[Result], keys: Mapping[str, Key], marks: Marks
) -> list[Grade]:
    """Also adds a blank mark for each written answer that has none."""
    folded = Counter(submission.student.casefold() for submission in submissions)
    grades = []
    for submission, result in zip(submissions, results, strict=True):
        student = submission.student
        grade = Grade(submission, result, _stem(student, folded[student.casefold()] > 1))
        grade.flags += filter(None, [result.refusal, "late" * submission.late, result.note])
        for name, key in keys.items():
            grade.points[name] = _points(grade, key, marks)
        if not result.refusal or None not in grade.points.values():
            grade.score = sum(filter(None, grade.points.values()))
        if (total := marks.get((student, TOTAL), Mark())).points is not None:
            grade.score = total.points
            grade.flags.append("score overridden")
        grade.comments[TOTAL] = total.comment
        grades.append(grade)
    return grades


def _points(grade: Grade, key: Key, marks: Marks) -> float | None:
    place, verdict = (grade.submission.student, key.name), grade.result.verdicts.get(key.name)
    mark = marks.get(place, Mark())
    grade.comments[key.name] = mark.comment
    if verdict is None:
        return mark.points
    if verdict["state"] == TO_MARK:
        if mark.points is None or not mark.answer:
            marks[place], mark.answer = mark, excerpt(verdict["answer"])
        elif not mark.is_for(verdict["answer"]):
            grade.flags.append(f"{key.name}: changed since it was marked")
        return mark.points
    if mark.points is not None:
        grade.flags.append(f"{key.name}: overridden")
        return mark.points
    if verdict["slip"] == UNFINISHED:
        grade.flags.append(f"{key.name}: {' '.join(verdict['message'].removeprefix('Your code ').split())[:120]}")
    return key.points if verdict["state"] == RIGHT else 0


def _stem(student: str, clashes: bool) -> str:
    safe = re.sub(r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$', "_", student).encode()[:120].decode(errors="ignore")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe, re.IGNORECASE)
    if safe == student and not clashes and not reserved:
        return safe
    return f"{safe.replace('.', '_')}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


def flag_ids(grades: Sequence[Grade]) -> None:
    users = defaultdict(list)
    for grade in (grade for grade in grades if grade.result.verdicts):
        users[grade.result.student_id].append(grade)
    for student_id, sharing in users.items():
        for grade in sharing:
            if not student_id:
                grade.flags.append("blank ID")
            elif len(sharing) > 1:
                other = sharing[sharing[0] is grade].submission.student
                more = f" and {len(sharing) - 2} more" * (len(sharing) > 2)
                grade.flags.append(f'ID used twice: "{student_id}" is also used by {other}{more}')


def find_rows(grades: Sequence[Grade], gradebook: Gradebook, *, check_ids: bool) -> None:
    """Give each grade its row. A typed ID can claim only a row that no file's name does."""
    for grade in grades:
        grade.row = gradebook.row_of(grade.submission)
    named = {grade.row for grade in grades}
    for grade in grades:
        row = gradebook.row_with(grade.result.student_id)
        if grade.row is None and grade.submission.lms != gradebook.kind and row is not None and row not in named:
            grade.row = row
            grade.flags.append("found in the gradebook by the typed ID alone")
    claims = Counter(grade.row for grade in grades)
    for grade in grades:
        typed = grade.result.student_id
        if grade.row is None:
            grade.flags.append("not found in the gradebook")
        elif claims[grade.row] > 1:
            grade.flags.append("not entered in the gradebook: another submission has the same row")
            grade.row = None
        elif check_ids and typed and not gradebook.agrees(grade.row, typed):
            grade.flags.append(f'ID disagrees with the gradebook: "{typed}"')
