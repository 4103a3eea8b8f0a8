"""The report on the class as a whole."""

import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from poker_companion.grading import _common_answers, _likeness
from poker_companion.grading._marks import TOTAL
from poker_companion.grading._pages import Assignment
from poker_companion.grading._tally import Grade
from pokerlib.exercises.keys import BLANK, RIGHT, WRONG, Key, WrittenKey

_MOST_SLIPS = 20
_MOST_PAIRS = 50


class _QuestionSummary(NamedTuple):
    key: Key
    #: None until somebody has a mark.
    mean: float | None
    right: int
    wrong: int
    blank: int
    waiting: int


def report(assignment: Assignment, grades: Sequence[Grade]) -> str:
    scores = [grade.score for grade in grades if grade.score is not None]
    findings = [pair for grade in grades for pair in grade.result.verdicts.items()]
    slips = Counter((name, finding.slip) for name, finding in findings if finding.slip)
    likeness = _likeness.Likeness(assignment.source)
    pairs = likeness.pairs(grades)
    return assignment.render(
        "report.html",
        scored=len(scores),
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        has_written=any(isinstance(key, WrittenKey) for key in assignment.keys.values()),
        questions=[_summarised(key, grades) for key in assignment.keys.values()],
        answers=_common_answers.by_question(assignment.keys.values(), grades),
        changed=[grade for grade in grades if grade.changes],
        total=TOTAL,
        pairs=pairs[:_MOST_PAIRS],
        pair_count=len(pairs),
        shared_passages=likeness.shared_passages,
        slips=slips.most_common(_MOST_SLIPS),
        grades=sorted(grades, key=lambda grade: (grade.score is not None, not grade.flags)),
    )


def _summarised(key: Key, grades: Sequence[Grade]) -> _QuestionSummary:
    states = Counter(grade.finding(key.name).state for grade in grades)
    all_points = [grade.points[key.name] for grade in grades]
    given = [points for points in all_points if points is not None]
    mean = statistics.fmean(given) if given else None
    waiting = sum(key.name in grade.waiting for grade in grades)
    return _QuestionSummary(key, mean, states[RIGHT], states[WRONG], states[BLANK], waiting)
