"""An output folder that is graded from made-up verdicts, with no notebook run, and a teacher's ways with its files."""

import csv
import io

from classroom import QUIZ, notebook

from poker_companion.grading import _tally
from poker_companion.grading._folder import OutputFolder
from poker_companion.grading._inbox import Submission
from poker_companion.grading._judging import Finding, Result
from poker_companion.grading._late import Penalty
from poker_companion.grading._pages import Assignment
from pokerlib.exercises.keys import RIGHT, TO_MARK, WRONG, ValueKey, WrittenKey
from pokerlib.exercises.source import Source

KEYS = {"pairs": ValueKey(name="pairs", points=4, expected=1326), "why": WrittenKey(name="why", points=4)}
ASSIGNMENT = Assignment(Source(notebook(QUIZ)), KEYS)
FROM_THE_PAGE = "student,question,points,comment,time,was"


class Desk:
    """Until a test says otherwise, everyone has 2 of 4 for pairs, and a written answer to mark."""

    def __init__(self, path, students=("ann", "bob")):
        self.path = path
        self.submissions = {name: Submission(name, name) for name in students}
        self.pairs = {name: Finding(WRONG, answer="2652", share=0.5) for name in students}
        self.why = dict.fromkeys(students, "A card has gone.")

    def earn(self, student, points):
        self.pairs[student] = Finding(RIGHT if points == 4 else WRONG, answer="2652", share=points / 4)

    def run(self, late=None):
        folder = OutputFolder(self.path)
        submissions = list(self.submissions.values())
        results = [
            Result("quiz.ipynb", verdicts={"pairs": self.pairs[name], "why": Finding(TO_MARK, answer=self.why[name])})
            for name in self.submissions
        ]
        with folder.claimed("quiz", late and Penalty.read(late)):
            first = folder.take_marks(ASSIGNMENT, submissions)
            self.said = " ".join([*first.notes, *first.warnings, *first.unclaimed()])
            self.marks = folder.take_marks(ASSIGNMENT, submissions)
            grades = _tally.tally(submissions, results, KEYS, self.marks, folder.penalty, folder.previous())
            self.in_use = folder.write_tables(grades, ASSIGNMENT, self.marks)
            if not self.in_use:
                folder.remember(grades)
        return {grade.student: grade for grade in grades}

    def points(self, question):
        return [grade.points[question] for grade in self.run().values()]

    def write(self, name, *rows, header="student,question,points,comment", encoding="utf-8"):
        self.path.mkdir(exist_ok=True)
        (self.path / name).write_bytes("\n".join([header, *rows]).encode(encoding))

    def table(self, name):
        return list(csv.reader(io.StringIO((self.path / name).read_bytes().decode("utf-8-sig"))))

    def save(self, name, rows, encoding="utf-8"):
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        (self.path / name).write_bytes(text.getvalue().encode(encoding, "replace"))

    def edit(self, student, question, encoding="utf-8", **cells):
        """Type into a row of marks.csv, adding it if need be."""
        header, *body = self.table("marks.csv")
        if [student, question] not in [row[:2] for row in body]:
            body.append([student, question, *[""] * (len(header) - 2)])
        [row] = [row for row in body if row[:2] == [student, question]]
        for column, text in cells.items():
            row[[heading.split()[0] for heading in header].index(column)] = text
        self.save("marks.csv", [header, *body], encoding)

    def delete(self, student, question):
        self.save("marks.csv", [row for row in self.table("marks.csv") if row[:2] != [student, question]])

    def edit_grades(self, student, encoding="utf-8", **cells):
        rows = self.table("grades.csv")
        [row] = [row for row in rows if row[0] == student]
        for column, text in cells.items():
            row[rows[0].index(column)] = text
        self.save("grades.csv", rows, encoding)
