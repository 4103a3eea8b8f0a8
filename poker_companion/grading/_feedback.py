"""What a student is told: a page, or the same as Gradescope's results."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from poker_companion.grading._judging import Finding
from poker_companion.grading._marks import TOTAL
from poker_companion.grading._pages import Assignment
from poker_companion.grading._tally import Grade, earned
from pokerlib.exercises.keys import BLANK, RIGHT, TO_MARK, WRONG, Key

_HEADINGS = {RIGHT: "✓ Right", WRONG: "✗ Wrong", BLANK: "○ Not attempted", TO_MARK: "✎ Written"}


class _QuestionFeedback(NamedTuple):
    key: Key
    finding: Finding
    points: float | None
    remarks: str


@dataclass
class Feedback:
    assignment: Assignment
    show_answers: bool

    def page(self, grade: Grade) -> str:
        questions = [] if grade.score is None else self._by_question(grade)
        return self.assignment.render(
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

    def _by_question(self, grade: Grade) -> list[_QuestionFeedback]:
        return [
            _QuestionFeedback(key, grade.finding(name), grade.points[name], self._remarks(grade, key))
            for name, key in self.assignment.keys.items()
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
