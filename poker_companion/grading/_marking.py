"""The page on which a person marks."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from poker_companion.grading._marks import Mark, Marks, excerpt
from poker_companion.grading._pages import Assignment
from poker_companion.grading._tally import Grade
from pokerlib.exercises.keys import TO_MARK, WrittenKey


class _AnswerToMark(NamedTuple):
    student: str
    text: str
    mark: Mark
    #: Its place among the rows of marks.csv.
    row: int


def page(assignment: Assignment, grades: Sequence[Grade], marks: Marks) -> str:
    row_of = {place: row for row, place in enumerate(marks, 1)}  # Row 0 is the header.
    questions = []
    for key in [key for key in assignment.keys.values() if isinstance(key, WrittenKey)]:
        answers = []
        for grade in grades:
            finding = grade.finding(key.name)
            if finding.state == TO_MARK:
                place = (grade.student, key.name)
                answers.append(_AnswerToMark(grade.student, finding.answer, marks[place], row_of[place]))
        questions.append((key, answers))
    return assignment.render("marking.html", questions=questions, rows=json.dumps(marks.rows()), excerpt=excerpt)
