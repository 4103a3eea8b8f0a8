"""The teacher's own marks and overrides. They live in marks.csv, which outlasts every regrade."""

import difflib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from poker_companion.grading._files import Table, simple, to_csv, write
from pokerlib.exercises._compare import number

COLUMNS = ("student", "question", "points", "comment", "answer")
#: In the question column, this overrides a student's total.
TOTAL = "score"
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
        # A spreadsheet may respell quotes, accents and line breaks.
        was, now = (
            simple(text.encode("ascii", "ignore").decode()) or simple(text) for text in (self.answer, excerpt(answer))
        )
        return not self.answer or was == now


def excerpt(answer: str) -> str:
    return " ".join(answer.split())[:_ANSWER_LETTERS]


def figure(points: float | None) -> str:
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


class Marks(dict[tuple[str, str], Mark]):
    """Marks by student and question."""

    def __init__(self, path: Path, worth: Mapping[str, float], students: Collection[str]) -> None:
        self._path, self._worth, self._students = path, worth, students
        self._spellings: dict[str, list[str]] = {}
        for student in students:
            self._spellings.setdefault(simple(student).lstrip("0"), []).append(student)
        self._other_columns: list[str] = []
        if path.exists():
            self._read()
        self._as_read = self.rows()

    def _read(self) -> None:
        wanted = f"a table of marks: its header must include {', '.join(COLUMNS[:3])}"
        table = Table(self._path, lambda row: set(COLUMNS[:3]) <= set(row), wanted)
        known = table.columns(*COLUMNS)
        others = [at for at in range(max(map(len, table.rows))) if at not in known]
        others = [at for at in others if any(table.get(row, at) for row in range(len(table.rows)))]
        self._other_columns = [table.header[at] if at < len(table.header) else "" for at in others]
        questions = {simple(name): name for name in [*self._worth, TOTAL]}
        for row in table.body:
            student, asked, points, comment, answer = (table.get(row, column) for column in COLUMNS)
            where = f'row {row + 1} of "{self._path}"'
            if not (question := asked if asked in self._worth else questions.get(simple(asked))):
                raise ValueError(f'{where} names the question "{asked}": write one of {", ".join(questions.values())}')
            mark = Mark(self._points(points, question, where), comment, answer, [table.get(row, at) for at in others])
            first = self.setdefault((self._student(student), question), mark)
            if first.points is None:
                first.points = mark.points
            elif mark.points not in (None, first.points):
                raise ValueError(f'{where} gives "{student}" a second mark for {question}: delete one of the two')
            first.comment = first.comment or comment

    def _student(self, typed: str) -> str:
        """A spreadsheet drops the zeros from 007, and a teacher may not copy a name's case."""
        alike = self._spellings.get(simple(typed).lstrip("0"), [])
        return alike[0] if len(alike) == 1 else typed

    def _points(self, text: str, question: str, where: str) -> float | None:
        most = self._worth.get(question, 2 * sum(self._worth.values()))
        try:
            if not text:
                return None
            # 1/2 and 50% could be shares of the question's points, or points.
            if not set(text) & set("/%") and 0 <= (points := float(number(text))) <= most:
                return points
        except ValueError:
            pass
        raise ValueError(f'{where} gives "{text}" for {question}: write a number from 0 to {most:g}, or nothing')

    def adopt_edits(self, grades: Path, as_written: Path) -> int:
        """Keep, as overrides, the marks that the teacher typed straight into grades.csv. Returns how many."""
        if not (grades.exists() and as_written.exists()) or grades.read_bytes() == as_written.read_bytes():
            return 0
        wanted = "the grades that were written there: move it away"
        now, then = (Table(path, lambda row: {"student", TOTAL} <= set(row), wanted) for path in (grades, as_written))
        before = {self._student(then.get(row, "student")): row for row in then.body}
        count = 0
        for row in now.body:
            student, where = self._student(now.get(row, "student")), f'row {row + 1} of "{grades}"'
            if student not in before:
                continue
            new = {
                name: self._points(now.get(row, name), name, where)
                if now.get(row, name) != then.get(before[student], name)
                else None
                for name in [*self._worth, TOTAL]
            }
            edits = {n: p for n, p in new.items() if p is not None and figure(p) != then.get(before[student], n)}
            summed = sum(float(number(now.get(row, name) or 0)) for name in self._worth)
            if len(edits) > 1 and figure(edits.get(TOTAL)) == figure(summed):
                del edits[TOTAL]
            for question, points in edits.items():
                self.setdefault((student, question), Mark()).points = points
            count += len(edits)
        return count

    def unclaimed(self) -> Iterator[str]:
        """A warning for each marked name that is not in the class."""
        marked = {student for (student, _), mark in self.items() if mark.points is not None}
        for student in sorted(marked - set(self._students)):
            guess = "".join(f' Is it "{near}"?' for near in difflib.get_close_matches(student, self._students, 1))
            yield f'{self._path.name} has marks for "{student}", who has no submission here.{guess}'

    def rows(self) -> list[list[str]]:
        body = [[*place, figure(mark.points), mark.comment, mark.answer, *mark.rest] for place, mark in self.items()]
        return [[*COLUMNS, *self._other_columns], *body]

    def save(self) -> None:
        if self.rows() != self._as_read or not self._path.exists():
            write(self._path, "\ufeff" + to_csv(self.rows()))
            self._as_read = self.rows()
