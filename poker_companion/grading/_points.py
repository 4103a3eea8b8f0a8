"""One mark of the teacher's, and points as they are typed and written."""

import contextlib
from dataclasses import dataclass, field
from typing import NamedTuple

from poker_companion.grading._garbled import could_be
from poker_companion.grading._spreadsheet import squashed
from pokerlib.common.typed import read_number

#: In the question column, this overrides a student's total.
TOTAL = "score"
#: In the question column, this sets the points that one student loses for lateness.
LATE = "late penalty"
#: Between a written answer and the Markdown that the student added beside it.
BESIDE = "\n\n(Beside it:)\n\n"
#: In the points column, this undoes a mark.
AUTO = "auto"
_SIGNS = ("+", "-", "\N{MINUS SIGN}", "\N{EN DASH}")
_ANSWER_LETTERS = 1_000

#: A student and a question.
Place = tuple[str, str]


class Rival(NamedTuple):
    """Points that were given in ignorance of the mark that stands."""

    file: str
    points: str


@dataclass
class Mark:
    points: float | None = None
    comment: str = ""
    #: The answer that was marked, so that a resubmission is noticed.
    answer: str = ""
    #: Whether `points` is added to the automatic mark, and does not replace it.
    relative: bool = False
    #: Whatever the teacher keeps in further columns, by heading.
    rest: dict[str, str] = field(default_factory=dict)
    #: The file that gave the points.
    file: str = ""
    #: The points that it overrode, as written. None until a run has noted them.
    basis: str | None = None
    #: Format 1 did not record what an override was made on.
    is_from_format_1: bool = False
    #: By marker.
    rivals: dict[str, Rival] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """Its points as marks.csv has them."""
        return signed(self.points) if self.relative and self.points is not None else figure(self.points)

    @property
    def written_answer(self) -> str:
        """Its answer, unless it overrides an automatic mark."""
        return "" if self.basis else self.answer

    @property
    def conflict(self) -> str:
        """Who gave what, if they differ."""
        if not self.rivals:
            return ""
        standing = Rival(self.file, self.text or AUTO)
        return " but ".join(f"{points} in {file}" for file, points in [standing, *self.rivals.values()])

    def is_for(self, answer: str) -> bool:
        # Format 1 recorded the answer without what was written beside it.
        shown = excerpt(answer.partition(BESIDE)[0] if self.is_from_format_1 else answer)
        return not self.answer or squashed(self.answer) == squashed(shown) or could_be(self.answer, shown.strip())


def excerpt(answer: str) -> str:
    return " ".join(answer.split())[:_ANSWER_LETTERS]


def figure(points: float | None) -> str:
    """Points as they are written in every file.

    >>> figure(10), figure(2 / 3), figure(None)
    ('10', '0.6667', '')
    """
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


def signed(points: float) -> str:
    return ("-" if points < 0 else "+") + figure(abs(points))


def tidied(typed: str) -> str:
    """Typed points in the one spelling that they are compared in. Other text is left as it is.

    >>> [tidied(typed) for typed in ("2,50", "+ .5", "−1", "Auto", "1/2")]
    ['2.5', '+0.5', '-1', 'auto', '1/2']
    """
    if typed.casefold() == AUTO:
        return AUTO
    # 1/2 and 50% could be shares of the question's points, or points.
    if "/" not in typed and "%" not in typed:
        with contextlib.suppress(ValueError):
            points = float(read_number(typed))
            return signed(points) if typed.startswith(_SIGNS) else figure(points)
    return typed


def check(points: str, question: str, most: float, where: str) -> None:
    """Refuse tidied points that the question cannot have."""
    with contextlib.suppress(ValueError):
        is_allowed = question != LATE or not points.startswith(_SIGNS)
        if points == AUTO or (is_allowed and abs(float(points)) <= float(figure(most))):
            return
    mend = f"write a number from 0 to {most:g}, a change such as +0.5, {AUTO}, or nothing"
    if question == LATE:
        mend = f"write the points to take off, from 0 to {most:g} and with no sign"
    raise ValueError(f'{where} gives "{points}" for {question}: {mend}')
