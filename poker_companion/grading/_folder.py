"""The output folder: where each file lies, whose grades it holds, and the writing of them."""

import json
from collections.abc import Sequence
from pathlib import Path

from poker_companion.grading import _marking, _report
from poker_companion.grading._marks import Marks, figure
from poker_companion.grading._pages import Assignment
from poker_companion.grading._spreadsheet import to_csv
from poker_companion.grading._tally import Grade
from pokerlib.common import files
from pokerlib.exercises.source import GRADE_COLUMNS

#: Of the folder as a whole, marks.csv included.
FORMAT = 1


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.marks = path / "marks.csv"
        self.gradebook = path / "gradebook.csv"
        self.report = path / "report.html"
        self.marking = path / "marking.html"
        self.state = path / ".state"
        #: Whatever differs between this and grades.csv, the teacher typed.
        self.grades_as_written = self.state / "grades.csv"

    def claim(self, assignment: str) -> None:
        """One assignment's marks must never be applied to another, nor somebody's own grades.csv be replaced."""
        record = self.state / "about.json"
        where = f'"{self.path}"'
        if record.exists():
            about = json.loads(record.read_bytes())
            if about["format"] > FORMAT:
                raise ValueError(
                    f"{where} was written by a newer pokerlib, in format {about['format']}: upgrade this one"
                )
            if about["assignment"] != assignment:
                raise ValueError(f'{where} holds the grades of "{about["assignment"]}": give --out another folder')
        elif self.grades.exists():
            raise ValueError(
                f"{where} has a grades.csv that this command has no record of: move it, or give another --out"
            )
        files.write(record, json.dumps({"format": FORMAT, "assignment": assignment}))

    def keep_edits(self, marks: Marks) -> int:
        """Move the marks that were typed into grades.csv to marks.csv, and say how many there were."""
        count = marks.adopt_edits(self.grades, self.grades_as_written)
        if count:
            marks.save()
            files.write(self.grades_as_written, self.grades.read_bytes())
        return count

    def publish(self, grades: Sequence[Grade], assignment: Assignment, marks: Marks) -> None:
        marks.save()
        self._write_grades(grades, assignment)
        files.write(self.report, _report.report(assignment, grades))
        files.write(self.marking, _marking.page(assignment, grades, marks))

    def _write_grades(self, grades: Sequence[Grade], assignment: Assignment) -> None:
        rows = [[*GRADE_COLUMNS, *assignment.keys]]
        for grade in grades:
            points = [figure(points) for points in grade.points.values()]
            rows.append([grade.student, figure(grade.score), figure(assignment.possible), grade.status, *points])
        table = to_csv(rows)
        # While there is no copy to compare with, nothing in grades.csv can be taken for the teacher's edit.
        self.grades_as_written.unlink(missing_ok=True)
        files.write(self.grades, table)
        files.write(self.grades_as_written, table)
