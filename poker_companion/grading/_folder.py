"""The output folder: where each file lies, whose grades it holds, and the writing of them."""

import contextlib
import dataclasses
import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from poker_companion.grading import _marking, _report
from poker_companion.grading._garbled import Names
from poker_companion.grading._inbox import Submission
from poker_companion.grading._late import Penalty
from poker_companion.grading._marks import HISTORY, TOTAL, Marks, figure
from poker_companion.grading._pages import Assignment
from poker_companion.grading._spreadsheet import CsvFile
from poker_companion.grading._tally import Grade, Standing
from pokerlib.common import files
from pokerlib.exercises.source import GRADE_COLUMNS

#: Of the folder as a whole. Format 1 had no history: its marks were whatever marks.csv held.
FORMAT = 2
_NOT_REGRADED = "from an earlier run, and not regraded: grade the whole download again"


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.marks = path / "marks.csv"
        self.gradebook = path / "gradebook.csv"
        self.report = path / "report.html"
        self.marking = path / "marking.html"
        self.state = path / ".state"
        self.penalty: Penalty | None = None
        #: The students whom this run is to drop.
        self.forgotten: Collection[str] = ()
        self._about = self.state / "about.json"
        self._previous = self.state / "previous" / "standings.json"
        self._assignment = ""
        self._format = FORMAT

    @contextlib.contextmanager
    def claimed(self, assignment: str, penalty: Penalty | None = None) -> Iterator[None]:
        """Have the folder for one run. With no `penalty` for lateness, its last one holds."""
        self.state.mkdir(parents=True, exist_ok=True)
        # SQLite's lock works alike on every system, and ends with the process however that ends.
        with contextlib.closing(sqlite3.connect(self.state / "lock", timeout=0)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                raise ValueError(
                    f'"{self.path}" cannot be had for this run ({error}): if another is using it, wait for that to end'
                ) from None
            self._check(assignment)
            self._assignment = assignment
            self.penalty = penalty or self.penalty
            self._write_about()
            yield

    def _check(self, assignment: str) -> None:
        """One assignment's marks must never be applied to another, nor somebody's own grades.csv be replaced."""
        where = f'"{self.path}"'
        if not self._about.exists():
            if self.grades.exists():
                raise ValueError(
                    f"{where} has a grades.csv that this command has no record of: move it, or give another --out"
                )
            return
        about = json.loads(self._about.read_bytes())
        self._format = about["format"]
        if self._format > FORMAT:
            raise ValueError(f"{where} was written by a newer pokerlib, in format {self._format}: upgrade this one")
        if about["assignment"] != assignment:
            raise ValueError(f'{where} holds the grades of "{about["assignment"]}": give --out another folder')
        if self._format == FORMAT and self._previous.exists() and not (self.path / HISTORY).exists():
            raise ValueError(f"{where} has lost its {HISTORY}: put it back, or copy marks.csv to a new --out folder")
        if about.get("late"):
            self.penalty = Penalty.read(about["late"])

    def _write_about(self) -> None:
        about = {"format": self._format, "assignment": self._assignment, "late": str(self.penalty or "")}
        files.write(self._about, json.dumps(about))

    def take_marks(self, assignment: Assignment, submissions: Sequence[Submission]) -> Marks:
        """Add to the history whatever is new in the teacher's files."""
        worth = {name: key.points for name, key in assignment.keys.items()}
        names = {name for one in submissions for name in (one.student, one.group) if name}
        marks = Marks(self.marks, worth, names, is_format_1=self._format == 1)
        marks.save()
        if self._format != FORMAT:
            self._format = FORMAT
            self._write_about()
        return marks

    def previous(self) -> dict[str, Standing]:
        """By student, what the last whole run showed."""
        if self._previous.exists():
            return {student: Standing(**parts) for student, parts in json.loads(self._previous.read_bytes()).items()}
        left_by_format_1 = self.state / "grades.csv"
        if not left_by_format_1.exists():
            return {}
        table = CsvFile(left_by_format_1, lambda row: TOTAL in row, "a table of grades")
        standings = {}
        for at in table.body:
            cells = dict(zip(table.header, table.rows[at], strict=True))
            names = [TOTAL, *table.header[len(GRADE_COLUMNS) :]]
            standings[cells["student"]] = Standing(
                {name: float(cells[name]) if cells[name] else None for name in names}
            )
        return standings

    def left_behind(self, grades: Sequence[Grade]) -> dict[str, Standing]:
        """The students that only format 1 saw. It kept no copy of their work, so they keep the points that they had."""
        previous = self.previous()
        names = Names(previous)
        accounted_for = {*(grade.student for grade in grades), *map(names.meant, self.forgotten)}
        return {name: old for name, old in previous.items() if old.automatic is None and name not in accounted_for}

    def remember(self, grades: Sequence[Grade]) -> None:
        standings = self.left_behind(grades) | {grade.student: Standing.of(grade) for grade in grades}
        files.write(self._previous, json.dumps({name: dataclasses.asdict(one) for name, one in standings.items()}))

    def publish(self, grades: Sequence[Grade], assignment: Assignment, marks: Marks) -> list[Path]:
        """Returns the files that could not be replaced, as when a spreadsheet has them open."""
        in_use = self.write_tables(grades, assignment, marks)
        files.write(self.report, _report.report(assignment, grades))
        files.write(self.marking, _marking.page(assignment, grades, marks, self.path))
        return in_use

    def write_tables(self, grades: Sequence[Grade], assignment: Assignment, marks: Marks) -> list[Path]:
        marks.save()
        rows = [[*GRADE_COLUMNS, *assignment.keys]]
        for grade in grades:
            points = [figure(points) for points in grade.points.values()]
            rows.append([grade.student, figure(grade.score), figure(assignment.possible), grade.status, *points])
        for student, old in self.left_behind(grades).items():
            points = [figure(old.points.get(name)) for name in assignment.keys]
            rows.append([student, figure(old.points[TOTAL]), figure(assignment.possible), _NOT_REGRADED, *points])
        in_use = []
        try:
            marks.write_marks()
        except PermissionError:
            in_use.append(self.marks)
        try:
            marks.write_grades(rows)
        except PermissionError:
            in_use.append(self.grades)
        return in_use
