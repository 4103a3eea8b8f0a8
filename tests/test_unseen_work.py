"""Work that could lose its marks, or escape a penalty, with nobody told."""

import pytest
from classroom import OPENING, QUIZ, RIGHT, WRITTEN, edited, filled, grade, notebook, place, save
from nbformat import v4

from poker_companion.grading import _notebook
from poker_companion.grading._points import BESIDE, Mark
from pokerlib.exercises.source import Source

SOLUTION = [*QUIZ[:3], ("markdown", "Why?"), *WRITTEN]
HEADER = "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed\n"


def doubts(work, solution):
    return list(_notebook.read(v4.writes(work).encode(), Source(notebook(solution))).doubts)


def with_cell(work, at, cell):
    return edited(work, lambda cells: cells.insert(at, cell))


@pytest.fixture
def folder(tmp_path):
    save(tmp_path / "quiz.ipynb", notebook(SOLUTION))
    return tmp_path


@pytest.mark.parametrize(
    ("offset", "cell"),
    [(0, v4.new_code_cell("print(1326)")), (2, v4.new_code_cell("1326")), (2, v4.new_markdown_cell("It is 1326."))],
)
def test_an_answer_just_above_the_blank_or_below_its_check_is_a_doubt(offset, cell):
    work = filled("ann", **dict.fromkeys(RIGHT))
    assert doubts(with_cell(work, place(work, "pairs") + offset, cell), QUIZ) == ["pairs"]


def test_a_comment_under_one_of_two_blanks_is_a_doubt():
    solution = [("", OPENING), ("answer", "one = 1\ntwo = 2"), ("key", 'sheet.key("one", 1)\nsheet.key("two", 2)')]
    assert "two" in doubts(filled("", solution, one="one = 1\ntwo = ...\n# It is 2."), solution)


def test_working_that_failed_and_papers_beside_the_notebook_are_flagged(folder):
    work = filled("ann", SOLUTION, pairs="pairs = count")
    for code in ["import no_such_package\ncount = 1326", "count = 0"]:
        work = with_cell(work, 1, v4.new_code_cell(code))
    save(folder / "in/ann/quiz.ipynb", work)
    save(folder / "in/bob/quiz.ipynb", filled("bob", SOLUTION))
    save(folder / "in/bob/why.pdf", b"%PDF-1.4")
    rows = grade(folder)
    assert "pairs: may depend on cell 3, which raised ModuleNotFoundError" in rows["ann"]["status"]
    assert rows["bob"]["status"] == 'why: blank, but "why.pdf" was handed in too'


def test_a_mark_is_questioned_when_the_markdown_that_it_was_for_changes(folder):
    def hand_in(text):
        work = filled("ann", SOLUTION, why='why = "see below"')
        save(folder / "in/ann.ipynb", with_cell(work, place(work, "why") + 1, v4.new_markdown_cell(text)))
        return grade(folder)["ann"]["status"]

    hand_in("Luck.")
    save(folder / "out/marks-me.csv", b"student,question,points\nann,why,0\n")
    assert hand_in("Luck.") == "ok"
    assert "why" in hand_in("A card has gone.")


def test_a_mark_of_format_1_is_for_the_answer_without_its_markdown():
    answer = f"see below{BESIDE}Luck."
    assert Mark(answer="see below", is_from_format_1=True).is_for(answer)
    assert not Mark(answer="see below").is_for(answer)


def test_moodles_lateness_is_neither_lost_nor_assumed(folder):
    rows = "Participant 5,Ann,a@example.org,Submitted for grading - 2 hours late,,4,Yes\n"
    rows += "Participant 6,Bob,b@example.org,No submission - Assignment is overdue by: 2 days,,4,Yes\n"
    export = save(folder / "export.csv", (HEADER + rows).encode())
    for name in ["Ann_5", "Bob_6"]:
        save(folder / f"in/{name}_assignsubmission_file/quiz.ipynb", filled(name, SOLUTION))
    first = grade(folder, "--gradebook", export, "--late", "50%")
    assert "the worksheet has no submission" in first["Bob_6"]["status"]
    assert float(first["Ann_5"]["score"]) < float(first["Bob_6"]["score"])
    assert grade(folder)["Ann_5"]["score"] == first["Ann_5"]["score"]


@pytest.mark.parametrize("ending", ["_assignsubmission_file", ""])
def test_two_students_who_send_the_same_late_file_stay_two(folder, ending):
    save(folder / f"in/Ann_5{ending}/quiz.ipynb", filled("ann", SOLUTION))
    save(folder / f"in/Di_8{ending}/quiz.ipynb", filled("di", SOLUTION))
    grade(folder)
    copied = filled("bob", SOLUTION)
    for name in ["Bob_6", "Cy_7"]:
        save(folder / f"{name}{ending}/quiz.ipynb", copied)
        rows = grade(folder, submissions=f"{name}{ending}/quiz.ipynb")
    assert list(rows) == ["Ann_5", "Bob_6", "Cy_7", "Di_8"]
