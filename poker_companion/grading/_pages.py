"""What people read: a student's feedback, the class report, the marking page, and Gradescope's results."""

import json
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from poker_companion.grading._judging import Finding
from poker_companion.grading._marks import TOTAL, Mark, Marks, excerpt, figure
from poker_companion.grading._tally import Grade, earned
from pokerlib.common import pages
from pokerlib.exercises.keys import BLANK, RIGHT, TO_MARK, WRONG, Key, WrittenKey

_HEADINGS = {RIGHT: "✓ Right", WRONG: "✗ Wrong", BLANK: "○ Not attempted", TO_MARK: "✎ Written"}
_MOST_SLIPS = 20


class _QuestionFeedback(NamedTuple):
    key: Key
    finding: Finding
    points: float | None
    remarks: str


class _QuestionSummary(NamedTuple):
    key: Key
    #: None until somebody has a mark.
    mean: float | None
    right: int
    wrong: int
    blank: int
    waiting: int


class _AnswerToMark(NamedTuple):
    student: str
    text: str
    mark: Mark
    #: Its place among the rows of marks.csv.
    row: int


@dataclass
class Pages:
    assignment: str
    keys: Mapping[str, Key]
    show_answers: bool

    @property
    def possible(self) -> float:
        return sum(key.points for key in self.keys.values())

    @property
    def written(self) -> list[Key]:
        return [key for key in self.keys.values() if isinstance(key, WrittenKey)]

    def feedback(self, grade: Grade) -> str:
        questions = [] if grade.score is None else self._by_question(grade)
        return self._render(
            "feedback.html", grade=grade, summary=_summary(grade), questions=questions, headings=_HEADINGS
        )

    def gradescope(self, grade: Grade) -> str:
        """With no score if there is none: a 0 would hide a file that could not be marked."""
        results: dict[str, object] = {"output": "\n".join(_summary(grade)), "output_format": "text"}
        if grade.score is not None:
            results["score"] = grade.score
            results["tests"] = [
                {
                    "name": question.key.name,
                    "score": question.points or 0,
                    "max_score": question.key.points,
                    "output": question.remarks,
                    "output_format": "text",
                }
                for question in self._by_question(grade)
            ]
        return json.dumps(results, indent=1) + "\n"

    def report(self, grades: Sequence[Grade]) -> str:
        scores = [grade.score for grade in grades if grade.score is not None]
        findings = [pair for grade in grades for pair in grade.result.verdicts.items()]
        slips = Counter((name, finding.slip) for name, finding in findings if finding.slip)
        return self._render(
            "report.html",
            scored=len(scores),
            mean=statistics.fmean(scores) if scores else None,
            median=statistics.median(scores) if scores else None,
            has_written=bool(self.written),
            questions=[_summarised(key, grades) for key in self.keys.values()],
            slips=slips.most_common(_MOST_SLIPS),
            grades=sorted(grades, key=lambda grade: (grade.score is not None, not grade.flags)),
        )

    def marking(self, grades: Sequence[Grade], marks: Marks) -> str:
        row_of = {place: row for row, place in enumerate(marks, 1)}  # Row 0 is the header.
        questions = []
        for key in self.written:
            answers = []
            for grade in grades:
                finding = grade.finding(key.name)
                if finding.state == TO_MARK:
                    place = (grade.student, key.name)
                    answers.append(_AnswerToMark(grade.student, finding.answer, marks[place], row_of[place]))
            questions.append((key, answers))
        return self._render("marking.html", questions=questions, rows=json.dumps(marks.rows()), excerpt=excerpt)

    def _render(self, template: str, **values: object) -> str:
        shared = {"assignment": self.assignment, "possible": self.possible, "figure": figure}
        return pages.render("poker_companion.grading", template, **shared, **values)

    def _by_question(self, grade: Grade) -> list[_QuestionFeedback]:
        return [
            _QuestionFeedback(key, grade.finding(name), grade.points[name], self._remarks(grade, key))
            for name, key in self.keys.items()
        ]

    def _remarks(self, grade: Grade, key: Key) -> str:
        finding = grade.finding(key.name)
        points = grade.points[key.name]
        remarks = []
        if finding.message:
            remarks.append(finding.message)
        if self.show_answers and finding.expected and finding.state != RIGHT:
            remarks.append(f"The answer is {finding.expected}.")
        if points is None:
            remarks.append("Your teacher has yet to mark this.")
        elif finding.state != TO_MARK and points != earned(key, finding):
            remarks.append("Your teacher set this mark.")
        if grade.comments[key.name]:
            remarks.append(f"Your teacher says: {grade.comments[key.name]}")
        return "\n".join(remarks)


def _summary(grade: Grade) -> list[str]:
    """The lines about a submission as a whole."""
    lines = []
    if grade.result.refusal:
        lines.append(f"Your file could not be marked ({grade.result.refusal}). Please tell your teacher.")
    if grade.comments[TOTAL]:
        lines.append(f"Your teacher says: {grade.comments[TOTAL]}")
    lines.append(f"File: {grade.result.file}")
    if grade.result.student_id:
        lines.append(f"ID: {grade.result.student_id}")
    return lines


def _summarised(key: Key, grades: Sequence[Grade]) -> _QuestionSummary:
    states = Counter(grade.finding(key.name).state for grade in grades)
    all_points = [grade.points[key.name] for grade in grades]
    given = [points for points in all_points if points is not None]
    mean = statistics.fmean(given) if given else None
    waiting = sum(key.name in grade.waiting for grade in grades)
    return _QuestionSummary(key, mean, states[RIGHT], states[WRONG], states[BLANK], waiting)
