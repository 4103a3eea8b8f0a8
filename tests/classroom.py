"""A small assignment, and students' copies of it, for the tests of questions and grading."""

import copy
import csv

import nbformat
from nbformat import v4

from poker_companion.assignments.handout import graded_copy
from pokerlib.cli import main
from pokerlib.exercises.source import Source

OPENING = """\
import random
from fractions import Fraction

import pokerlib as pk

student_id = ""
sheet = pk.exercises.Sheet("quiz", student_id)"""
RIGHT = {
    "pairs": "pairs = 52 * 51 // 2",
    "higher": "higher = Fraction(sum(other.rank > held[0].rank for other in held.remaining()), 50)",
    "hits": 'def hits(outs):\n    """One card of 46."""\n    return outs / 46',
}
#: Nothing here needs numba, so that each student's process starts quickly.
QUIZ = [
    ("", OPENING),
    ("answer", RIGHT["pairs"]),
    ("key", 'sheet.key("pairs", 1326, hints=["First.", "Second."], slips={"counted each order": 2652})'),
    ("", 'held = sheet.deal("held", "9h 4c", keep=lambda held: held[0].rank == 14)'),
    ("markdown worked", "Count the *higher* ranks."),
    ("answer", RIGHT["higher"]),
    ("key", "above = 4 * (14 - held[0].rank) - (held[1].rank > held[0].rank)"),
    ("key", 'sheet.key("higher", Fraction(above, 50), points=2, within=0.001)'),
    ("answer", RIGHT["hits"]),
    ("key", 'sheet.key_function("hits", lambda outs: Fraction(outs, 46), cases=[0, 9, 15], points=4)'),
]
WRITTEN = [("answer", 'why = """Cards are not replaced."""'), ("key", 'sheet.key_written("why", "No <i>.", points=3)')]


def notebook(cells):
    """From pairs of tags and source. The tag "markdown" makes a Markdown cell."""
    made = []
    for tags, source in cells:
        new = v4.new_markdown_cell if "markdown" in tags else v4.new_code_cell
        made.append(new(source, metadata={"tags": tags.replace("markdown", "").split()}))
    return v4.new_notebook(cells=made)


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        content = v4.writes(content).encode()
    path.write_bytes(content)
    return path


def filled(student_id="", solution=QUIZ, **answers):
    """The handout with an ID typed in and the right answers, but for `answers`. None leaves one blank."""
    source = Source(notebook(solution))
    work = graded_copy(source, dict.fromkeys(source.questions, "number"))
    work.cells[0].source = work.cells[0].source.replace('student_id = ""', f'student_id = "{student_id}"')
    for name, code in (RIGHT | answers).items():
        if code is not None and name in source.questions:
            work.cells[place(work, name)].source = code
    return work


def place(work, name):
    return next(at for at, cell in enumerate(work.cells) if f'check("{name}"' in cell.source) - 1


def edited(work, change):
    work = copy.deepcopy(work)
    change(work.cells)
    for cell in work.cells:
        cell.pop("id", None)
    return nbformat.from_dict(work)


def arguments(folder, *options, submissions="in"):
    return [
        "grade",
        str(folder / submissions),
        "--against",
        str(folder / "quiz.ipynb"),
        "--out",
        str(folder / "out"),
        *map(str, options),
    ]


def grade(folder, *options, submissions="in"):
    """Run the command on folder/in against folder/quiz.ipynb, and return the rows of grades.csv by student."""
    assert main(arguments(folder, *options, submissions=submissions)) == 0
    with open(folder / "out" / "grades.csv", encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
