"""Each student's points and status, from the run, the teacher's marks and the gradebook."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from poker_companion.grading._inbox import Submission
from poker_companion.grading._judging import Finding, Result
from poker_companion.grading._late import Penalty, in_points
from poker_companion.grading._marks import LATE, TOTAL, Mark, Marks, excerpt, figure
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
    #: Whether the teacher gave the total outright.
    is_score_fixed: bool = False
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
        if self.waiting and not self.is_score_fixed:
            parts.append(f"to mark: {', '.join(self.waiting)}")
        return "; ".join(parts) or "ok"


@dataclass
class Standing:
    """What a run showed the teacher of one student."""

    #: By question, and TOTAL.
    points: dict[str, float | None] = field(default_factory=dict)
    #: None if that is not known.
    automatic: dict[str, float | None] | None = None
    answers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, grade: Grade) -> "Standing":
        answers = {name: excerpt(finding.answer) for name, finding in grade.result.verdicts.items()}
        return cls({**grade.points, TOTAL: grade.score}, grade.automatic, answers)


def tally(
    submissions: Sequence[Submission],
    results: Sequence[Result],
    keys: Mapping[str, Key],
    marks: Marks,
    penalty: Penalty | None = None,
    previous: Mapping[str, Standing] | None = None,
) -> list[Grade]:
    """Also notes in `marks` what each new mark was made on, and adds a blank for each written answer with none."""
    folded = Counter(submission.student.casefold() for submission in submissions)
    grades = []
    for submission, result in zip(submissions, results, strict=True):
        student = submission.student
        grade = Grade(submission, result, _stem(student, clashes=folded[student.casefold()] > 1))
        _Tally(grade, keys, marks, (previous or {}).get(student, Standing())).add_up(penalty)
        grades.append(grade)
    return grades


def earned(key: Key, finding: Finding) -> float:
    """The points for a verdict, before any mark of the teacher's."""
    return key.points if finding.state == RIGHT else key.points * finding.share


@dataclass
class _Tally:
    """Fills in one grade."""

    grade: Grade
    keys: Mapping[str, Key]
    marks: Marks
    #: A new mark was made on what the teacher last saw, and that may not be what this run found.
    seen: Standing

    def add_up(self, penalty: Penalty | None) -> None:
        grade = self.grade
        for name, key in self.keys.items():
            grade.points[name] = self._points(key)
        # A file that could not be run has a score only once the teacher has marked all of it.
        if not grade.result.refusal or None not in grade.points.values():
            grade.score = sum(points for points in grade.points.values() if points)
        total = self._mark(TOTAL)
        late = self._mark(LATE)
        if total.points is not None and not total.relative:
            self._override_total(total)
        else:
            self._adjust_total(total)
            self._charge_for_lateness(late, penalty)
        is_marked_by_hand = grade.is_score_fixed or None not in grade.points.values()
        about_the_file = []
        if grade.result.refusal and not is_marked_by_hand:
            about_the_file.append(grade.result.refusal)
        if grade.submission.late and penalty is None and late.points is None:
            about_the_file.append("late")
        about_the_file += grade.submission.flags
        if grade.result.note:
            about_the_file.append(grade.result.note)
        grade.flags[:0] = about_the_file
        if late.comment:
            grade.adjustments.append(late.comment)
        del grade.comments[LATE]
        for name, now in Standing.of(grade).points.items():
            if name in self.seen.points and figure(self.seen.points[name]) != figure(now):
                grade.changes[name] = (self.seen.points[name], now)

    def _mark(self, name: str) -> Mark:
        """The mark that counts. Its comment and any conflict go into the grade."""
        mark = self.marks.counting(self.grade.submission, name)
        self.grade.comments[name] = mark.comment
        if mark.conflict:
            self._flag(name, f"markers disagree, {mark.conflict}")
        return mark

    def _flag(self, name: str, reason: str) -> None:
        self.grade.flags.append(f"{name}: {reason}")

    def _points(self, key: Key) -> float | None:
        name = key.name
        mark = self._mark(name)
        finding = self.grade.result.verdicts.get(name)
        automatic = None
        if finding and finding.state == TO_MARK:
            self.marks.await_mark(self.grade.submission, name, finding.answer)
        elif finding:
            automatic = self.grade.automatic[name] = earned(key, finding)
        if mark.points is None:
            self._flag_finding(name)
            return automatic
        mark = self._with_basis(name, mark, automatic)
        if finding and not _is_same_answer(mark, finding):
            self._flag(name, "changed since it was marked")
        elif not mark.relative and automatic is not None:
            self._check_basis(name, mark, automatic)
        return self._by_hand(key, mark, automatic)

    def _by_hand(self, key: Key, mark: Mark, automatic: float | None) -> float | None:
        points = mark.points or 0
        if not mark.relative:
            if round(points - key.points, 4) > 0:
                self._flag(key.name, f"the mark of {mark.text} is over the question's {figure(key.points)}")
            return points
        if automatic is None:
            self._flag(key.name, f"{mark.text} has no automatic mark to change, so give the points themselves")
            return None
        return min(key.points, max(0, automatic + points))

    def _flag_finding(self, name: str) -> None:
        finding = self.grade.finding(name)
        for flag in finding.flags:
            self._flag(name, flag)
        if finding.slip == UNFINISHED:
            reason = " ".join(finding.message.removeprefix("Your code ").split())
            self._flag(name, reason[:_MOST_REASON_LETTERS])

    def _with_basis(self, name: str, mark: Mark, automatic: float | None) -> Mark:
        if mark.basis is not None:
            return mark
        finding = self.grade.finding(name)
        answer = self.seen.answers.get(name, excerpt(finding.answer))
        if finding.state == TO_MARK and mark.answer:
            answer = mark.answer
        basis = automatic if self.seen.automatic is None else self.seen.automatic.get(name)
        return self.marks.note_basis(self.grade.submission, name, figure(basis), answer)

    def _check_basis(self, name: str, mark: Mark, underlying: float | None) -> None:
        if mark.basis != figure(underlying):
            before, now = mark.basis or "no mark", figure(underlying) or "no mark"
            self._flag(name, f"overridden, and the mark under it has changed from {before} to {now}")
        elif mark.is_from_format_1:
            self.grade.flags.append("score overridden" if name == TOTAL else f"{name}: overridden")

    def _override_total(self, total: Mark) -> None:
        """A fixed total is final: nothing is taken from it for lateness."""
        grade = self.grade
        if total.basis is None:
            total = self.marks.note_basis(grade.submission, TOTAL, figure(self._sum_as_seen()), "")
        self._check_basis(TOTAL, total, grade.score)
        if figure(grade.score) != total.text:
            grade.adjustments.append(f"Your teacher set the score to {total.text}")
        grade.score = total.points
        grade.is_score_fixed = True

    def _sum_as_seen(self) -> float | None:
        """The teacher's present marks, and the automatic ones of the previous run."""
        if self.seen.automatic is None:
            return self.grade.score
        points = dict(self.grade.points)
        for name in points:
            if self.marks.counting(self.grade.submission, name).points is None:
                points[name] = self.seen.automatic.get(name)
        if not self.seen.answers and None in points.values():
            return None
        return sum(one for one in points.values() if one)

    def _adjust_total(self, total: Mark) -> None:
        grade = self.grade
        if total.points and grade.score is not None:
            grade.score = max(0, grade.score + total.points)
            verb = "added" if total.points > 0 else "took off"
            grade.adjustments.append(f"Your teacher {verb} {in_points(abs(total.points))}")

    def _charge_for_lateness(self, own: Mark, penalty: Penalty | None) -> None:
        grade = self.grade
        submission = grade.submission
        if grade.score is None:
            return
        if own.points is not None:
            cost, sentence = Penalty(own.points).charge(grade.score, None)
            if not own.points and submission.late:
                grade.adjustments.append("Late: the penalty is waived")
        elif submission.late and penalty:
            cost, sentence = penalty.charge(grade.score, submission.seconds_late)
            if penalty.is_daily and submission.seconds_late is None:
                self._flag(LATE, "one day is counted, as the download does not say how late it is")
        else:
            return
        if cost:
            grade.score = round(max(0, grade.score - cost), 4)
            grade.adjustments.append(sentence)


def _is_same_answer(mark: Mark, finding: Finding) -> bool:
    if finding.state != TO_MARK:
        # Here every sign counts: 1/4 is not 14.
        return mark.answer == excerpt(finding.answer) or mark.is_from_format_1
    # An answer that has appeared since a blank was marked is new too.
    return mark.is_for(finding.answer) and bool(mark.answer or not excerpt(finding.answer))


def _stem(student: str, *, clashes: bool) -> str:
    """`clashes` says that another student's name differs only in case, which some file systems ignore."""
    safe = _UNSAFE_IN_A_NAME.sub("_", student).encode()[:_MOST_STEM_BYTES].decode(errors="ignore")
    if safe == student and not clashes and not _RESERVED_BY_WINDOWS.fullmatch(safe):
        return safe
    return f"{safe.replace('.', '_')}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"
