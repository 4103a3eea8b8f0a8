"""A teacher's files in format 1 open whole, and work carries on from them.

The zip was written by the first release and is never made again. It holds a solution, its handout, one student's
answers, the graded folder with two marks given by hand, and a course folder with its record.
"""

import zipfile
from pathlib import Path

import nbformat
import pytest
from classroom import grade, save

from poker_companion.cli._copy import copy_course
from pokerlib.cli import main
from pokerlib.exercises.source import Source
from pokerlib.exercises.unattended import SolutionRun


@pytest.fixture
def folder(tmp_path):
    with zipfile.ZipFile(Path(__file__).parent / "version1" / "teaching.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_the_solution_gives_the_same_handout(folder):
    assert main(["assign", str(folder / "quiz.ipynb"), "--out", str(folder / "again")]) == 0
    assert nbformat.read(folder / "again/quiz.ipynb", 4) == nbformat.read(folder / "handout/quiz.ipynb", 4)


def test_the_id_gets_the_same_cards_in_the_students_notebook_and_in_the_keys(folder):
    student = {}
    for cell in nbformat.read(folder / "in/ann.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, student)
    assert (student["student_id"], str(student["held"]), student["pot"]) == ("AB 123", "8h 2c", 120)
    assert student["sheet"].check("higher", form="number").states == {"higher": "well formed"}
    keys = SolutionRun(Source.read(folder / "quiz.ipynb"), "ab123").keys()
    assert [keys[name].expected_text for name in ("higher", "size")] == ["12/25", "large"]


def test_the_graded_folder_keeps_its_marks_and_takes_a_late_submission(folder):
    kept = [folder / "out" / name for name in ("grades.csv", "marks.csv", "gradescope/ann/results.json")]
    before = [path.read_bytes() for path in kept]
    ann = grade(folder)["ann"]
    assert [path.read_bytes() for path in kept] == before
    assert (ann["score"], ann["pairs"], ann["why"]) == ("11", "0.5", "2.5")
    assert "Très bien" in (folder / "out/feedback/ann.html").read_text("utf-8")

    save(folder / "in/bob.ipynb", (folder / "handout/quiz.ipynb").read_bytes())
    rows = grade(folder)
    assert rows["ann"] == ann and (rows["bob"]["score"], rows["bob"]["status"]) == ("0", "blank ID")


def test_the_course_record_tells_an_edited_file_from_an_untouched_one(folder):
    names = ["notebooks/edited.txt", "notebooks/untouched.txt"]
    for name in names:
        save(folder / "release" / name, b"second\n")
    assert copy_course(folder / "course", folder / "release") == ["notebooks/edited.txt"]
    assert [(folder / "course" / name).read_bytes() for name in names] == [b"mine\n", b"second\n"]
