"""The teacher's own marks and overrides. They live in marks.csv, which outlasts every regrade."""

import contextlib
import difflib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from poker_companion.grading._spreadsheet import CsvFile, squashed, to_csv
from pokerlib.common import files
from pokerlib.common.typed import read_number

_NEEDED_COLUMNS = ("student", "question", "points")
COLUMNS = (*_NEEDED_COLUMNS, "comment", "answer")
#: In the question column, this overrides a student's total.
TOTAL = "score"
#: A total may hold extra credit, up to this many times the assignment's points.
_MOST_TOTAL = 2
_ANSWER_LETTERS = 1_000


@dataclass
class Mark:
    points: float | None = None
    comment: str = ""
    #: The written answer that was marked, so that a resubmission is noticed.
    answer: str = ""
    #: Whatever the teacher keeps in further columns.
    rest: list[str] = field(default_factory=list)

    def is_for(self, answer: str) -> bool:
        return not self.answer or _gist(self.answer) == _gist(excerpt(answer))


def _gist(text: str) -> str:
    """What is left of an answer however a spreadsheet respells its quotes, accents and line breaks."""
    return squashed(text.encode("ascii", "ignore").decode()) or squashed(text)


def excerpt(answer: str) -> str:
    return " ".join(answer.split())[:_ANSWER_LETTERS]


def figure(points: float | None) -> str:
    """Points as they are written in every file.

    >>> figure(10), figure(2 / 3), figure(None)
    ('10', '0.6667', '')
    """
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


class Marks(dict[tuple[str, str], Mark]):
    """Marks by student and question. `worth` gives each question's points."""

    def __init__(self, path: Path, worth: Mapping[str, float], students: Collection[str]) -> None:
        self._path = path
        self._worth = worth
        self._students = students
        self._by_spelling: defaultdict[str, list[str]] = defaultdict(list)
        for student in students:
            self._by_spelling[_spelling(student)].append(student)
        self._other_columns: list[str] = []
        if path.exists():
            self._read()
        self._as_read = self.rows()

    def _read(self) -> None:
        wanted = f"a table of marks: its header must include {', '.join(_NEEDED_COLUMNS)}"
        table = CsvFile(self._path, lambda row: set(_NEEDED_COLUMNS) <= set(row), wanted)
        used = {at for row in table.rows for at, text in enumerate(row) if text}
        others = sorted(used - set(table.columns(*COLUMNS)))
        self._other_columns = [table.header[at] if at < len(table.header) else "" for at in others]
        for row in table.body:
            student, asked, points, comment, answer = (table.get(row, column) for column in COLUMNS)
            where = f'row {row + 1} of "{self._path}"'
            question = self._question(asked, where)
            mark = Mark(self._points(points, question, where), comment, answer, [table.get(row, at) for at in others])
            first = self.setdefault((self._student(student), question), mark)
            if first.points is None:
                first.points = mark.points
            elif mark.points not in (None, first.points):
                raise ValueError(f'{where} gives "{student}" a second mark for {question}: delete one of the two')
            first.comment = first.comment or comment

    def _student(self, typed: str) -> str:
        alike = self._by_spelling[_spelling(typed)]
        return alike[0] if len(alike) == 1 else typed

    def _question(self, typed: str, where: str) -> str:
        if typed in self._worth:
            return typed
        questions = {squashed(name): name for name in [*self._worth, TOTAL]}
        if squashed(typed) not in questions:
            raise ValueError(f'{where} names the question "{typed}": write one of {", ".join(questions.values())}')
        return questions[squashed(typed)]

    def _points(self, typed: str, question: str, where: str) -> float | None:
        if not typed:
            return None
        most = _MOST_TOTAL * sum(self._worth.values()) if question == TOTAL else self._worth[question]
        # 1/2 and 50% could be shares of the question's points, or points.
        if "/" not in typed and "%" not in typed:
            with contextlib.suppress(ValueError):
                points = float(read_number(typed))
                if 0 <= points <= most:
                    return points
        raise ValueError(f'{where} gives "{typed}" for {question}: write a number from 0 to {most:g}, or nothing')

    def adopt_edits(self, grades: Path, as_written: Path) -> int:
        """Keep, as overrides, the marks that the teacher typed straight into grades.csv. Returns how many."""
        if not (grades.exists() and as_written.exists()) or grades.read_bytes() == as_written.read_bytes():
            return 0
        before = {self._student(row["student"]): row for row in self._grade_rows(as_written).values()}
        count = 0
        for at, row in self._grade_rows(grades).items():
            student = self._student(row["student"])
            if student in before:
                edits = self._edits(row, before[student], f'row {at + 1} of "{grades}"')
                for question, points in edits.items():
                    self.setdefault((student, question), Mark()).points = points
                count += len(edits)
        return count

    def _grade_rows(self, path: Path) -> dict[int, dict[str, str]]:
        wanted = "the grades that were written there: move it away"
        table = CsvFile(path, lambda row: "student" in row and TOTAL in row, wanted)
        return {at: {name: table.get(at, name) for name in ["student", *self._worth, TOTAL]} for at in table.body}

    def _edits(self, now: Mapping[str, str], before: Mapping[str, str], where: str) -> dict[str, float]:
        edits = {}
        for name in [*self._worth, TOTAL]:
            if now[name] != before[name]:
                points = self._points(now[name], name, where)
                # A spreadsheet that only respells 2 as 2.00 has made no edit.
                if points is not None and figure(points) != before[name]:
                    edits[name] = points
        # A total that was only brought into line with an edited question must go on following the questions.
        summed = sum(float(read_number(now[name] or "0")) for name in self._worth)
        if len(edits) > 1 and figure(edits.get(TOTAL)) == figure(summed):
            del edits[TOTAL]
        return edits

    def unclaimed(self) -> Iterator[str]:
        """A warning for each marked name that is not in the class."""
        marked = {student for (student, _), mark in self.items() if mark.points is not None}
        for student in sorted(marked - set(self._students)):
            warning = f'{self._path.name} has marks for "{student}", who has no submission here.'
            if near := difflib.get_close_matches(student, self._students, 1):
                warning += f' Is it "{near[0]}"?'
            yield warning

    def rows(self) -> list[list[str]]:
        body = [[*place, figure(mark.points), mark.comment, mark.answer, *mark.rest] for place, mark in self.items()]
        return [[*COLUMNS, *self._other_columns], *body]

    def save(self) -> None:
        if self.rows() != self._as_read or not self._path.exists():
            # Excel reads UTF-8 only after a byte-order mark.
            files.write(self._path, "\N{BYTE ORDER MARK}" + to_csv(self.rows()))
            self._as_read = self.rows()


def _spelling(student: str) -> str:
    """A spreadsheet drops the zeros from 007, and a teacher may not copy a name's case."""
    return squashed(student).lstrip("0")
