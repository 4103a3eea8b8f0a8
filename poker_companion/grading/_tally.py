"""Each student's points and status, from the run, the teacher's marks and the gradebook."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from poker_companion.grading._inbox import Submission
from poker_companion.grading._judging import Finding, Result
from poker_companion.grading._marks import TOTAL, Mark, Marks, excerpt
from pokerlib.exercises.keys import RIGHT, TO_MARK, UNFINISHED, Key

_MOST_REASON_LETTERS = 120
_MOST_STEM_BYTES = 120
_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$')
_RESERVED_BY_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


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
    #: The points before any mark of the teacher's.
    automatic: dict[str, float | None] = field(default_factory=dict)
    #: A sentence for each thing, such as lateness, that parts the score from the sum of the points.
    adjustments: list[str] = field(default_factory=list)
    #: By question, or TOTAL: the points at the previous run and now, where they differ.
    changes: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)
    #: Its row of the gradebook.
    row: int | None = None

    @property
    def student(self) -> str:
        return self.submission.student

    def finding(self, question: str) -> Finding:
        """An empty one, if the submission could not be run."""
        return self.result.verdicts.get(question, Finding())

    @property
    def waiting(self) -> list[str]:
        """Its written answers that have no mark yet."""
        return [name for name in self.result.verdicts if self.points[name] is None]

    @property
    def status(self) -> str:
        parts = list(self.flags)
        if self.waiting:
            parts.append(f"to mark: {', '.join(self.waiting)}")
        return "; ".join(parts) or "ok"


def tally(
    submissions: Sequence[Submission], results: Sequence[Result], keys: Mapping[str, Key], marks: Marks
) -> list[Grade]:
    """Also adds a blank mark for each written answer that has none."""
    folded = Counter(submission.student.casefold() for submission in submissions)
    grades = []
    for submission, result in zip(submissions, results, strict=True):
        student = submission.student
        grade = Grade(submission, result, _stem(student, clashes=folded[student.casefold()] > 1))
        if result.refusal:
            grade.flags.append(result.refusal)
        if submission.late:
            grade.flags.append("late")
        grade.flags += submission.flags
        if result.note:
            grade.flags.append(result.note)
        for name, key in keys.items():
            grade.points[name] = _points(grade, key, marks)
        # A file that could not be run has a score only once the teacher has marked all of it.
        if not result.refusal or None not in grade.points.values():
            grade.score = sum(points for points in grade.points.values() if points)
        total = marks.get((student, TOTAL), Mark())
        if total.points is not None:
            grade.score = total.points
            grade.flags.append("score overridden")
        grade.comments[TOTAL] = total.comment
        grades.append(grade)
    return grades


def earned(key: Key, finding: Finding) -> float:
    """The points for a verdict, before any mark of the teacher's."""
    return key.points if finding.state == RIGHT else key.points * finding.share


def _points(grade: Grade, key: Key, marks: Marks) -> float | None:
    place = (grade.student, key.name)
    mark = marks.get(place, Mark())
    grade.comments[key.name] = mark.comment
    finding = grade.result.verdicts.get(key.name)
    if finding is None:
        return mark.points
    if finding.state == TO_MARK:
        if mark.points is None or not mark.answer:
            mark.answer = excerpt(finding.answer)
            marks[place] = mark
        elif not mark.is_for(finding.answer):
            grade.flags.append(f"{key.name}: changed since it was marked")
        return mark.points
    grade.automatic[key.name] = earned(key, finding)
    if mark.points is not None:
        grade.flags.append(f"{key.name}: overridden")
        return mark.points
    grade.flags += [f"{key.name}: {flag}" for flag in finding.flags]
    if finding.slip == UNFINISHED:
        reason = " ".join(finding.message.removeprefix("Your code ").split())
        grade.flags.append(f"{key.name}: {reason[:_MOST_REASON_LETTERS]}")
    return earned(key, finding)


def _stem(student: str, *, clashes: bool) -> str:
    """`clashes` says that another student's name differs only in case, which some file systems ignore."""
    safe = _UNSAFE_IN_A_NAME.sub("_", student).encode()[:_MOST_STEM_BYTES].decode(errors="ignore")
    if safe == student and not clashes and not _RESERVED_BY_WINDOWS.fullmatch(safe):
        return safe
    return f"{safe.replace('.', '_')}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"
