"""What goes back to students, and the report on the class. No student's code is run."""

import json
import zipfile
from pathlib import PurePosixPath

import nbformat
import pytest
from classroom import QUIZ, WRITTEN, filled, notebook, save

from poker_companion.grading import _common_answers, _handback, _report
from poker_companion.grading._feedback import Feedback
from poker_companion.grading._inbox import File, Submission
from poker_companion.grading._judging import Finding, Result
from poker_companion.grading._likeness import Likeness
from poker_companion.grading._pages import Assignment
from poker_companion.grading._settings import Settings
from poker_companion.grading._tally import Grade, earned
from pokerlib.exercises.keys import RIGHT, WRONG, ValueKey
from pokerlib.exercises.source import Source

KEY = ValueKey(name="pairs", points=2, expected=1326)
ASSIGNMENT = Assignment(Source(notebook(QUIZ + WRITTEN)), {"pairs": KEY})


def graded(student, finding=None, file="quiz.ipynb", **submission):
    finding = finding or Finding(RIGHT, answer="1326", expected="1326")
    points = earned(KEY, finding)
    result = Result(file, student_id="s1", verdicts={"pairs": finding})
    comments = {"pairs": "", "score": ""}
    return Grade(Submission(student, student, **submission), result, student, {"pairs": points}, points, comments)


def handed_back(folder, grades, name):
    notes = _handback.hand_back(Settings(folder, folder, folder), ASSIGNMENT, grades)
    with zipfile.ZipFile(folder / name) as archive:
        return {member: archive.read(member).decode() for member in archive.namelist()}, "\n".join(notes)


@pytest.mark.parametrize("show_answers", [False, True])
@pytest.mark.parametrize("form", ["page", "notebook", "gradescope"])
def test_feedback_shows_credit_and_cards_and_keeps_secrets(form, show_answers):
    ann = graded("ann", Finding(WRONG, "Close.", answer="2652", expected="1326", share=0.5, detail="At f(9)."))
    ann.result.cards["pairs"] = "Ah Kd"
    ann.adjustments.append("Late: 10% off")
    ann.flags.append("ID also used by bob")
    text = getattr(Feedback(ASSIGNMENT, show_answers), form)(ann)
    if form == "gradescope":
        results = json.loads(text)
        assert results.pop("extra_data") == {"flags": ann.flags}
        text = json.dumps(results)
    else:
        assert "Part credit" in text and "1 / 2" in text
    assert "Ah Kd" in text and "Late: 10% off" in text
    assert "bob" not in text and "set this mark" not in text
    assert ("At f(9)." in text) == ("1326" in text) == show_answers


def test_the_comment_says_where_points_went():
    ann = graded("ann", Finding(WRONG, expected="1326", share=0.5))
    ann.comments["pairs"] = "Order does not matter."
    ann.flags.append("ID also used by bob")
    assert _handback.gradebook_comment(ASSIGNMENT, ann) == "1 of 2 points.\npairs: 1 of 2. Order does not matter."


def test_moodle_gets_one_page_for_each_folder_of_its_download(tmp_path):
    def member(student, number, folder, finding=None, group=""):
        own = f"{student}_{number}_assignsubmission_file"
        return graded(student, finding, f"{folder}/quiz.ipynb", lms="Moodle", lms_folder=own, group=group)

    reds, blues = "Reds_4_assignsubmission_file", "Blues_5_assignsubmission_file"
    grades = [
        member("ann", "31", "Zoë_A_31_assignsubmission_file_"),
        member("bob", "5", reds, group="Reds"),
        member("cy", "6", reds, group="Reds"),
        member("di", "7", blues, group="Blues"),
        member("ed", "8", blues, Finding(WRONG), group="Blues"),
        member("flo", "9", "Default group_assignsubmission_file", group="Default group"),
    ]
    pages, notes = handed_back(tmp_path, grades, "feedback-moodle.zip")
    assert list(pages) == ["Zoë A_31_assignsubmission_file/feedback.html", f"{reds}/feedback.html"]
    assert "feedback for Reds" in pages[f"{reds}/feedback.html"] and "to di, ed:" in notes and "to flo:" in notes


def test_canvas_gets_a_notebook_under_the_numbers_of_the_upload(tmp_path):
    uploads = {
        "11": "ann_LATE_12_1001_link_2_3.ipynb",  # Of the same group.
        "12": "ann_LATE_12_1001_link_2_3.ipynb",
        "13": "7_13_1002_quiz.ipynb",
        "anon_x7Q": "LATE_anon_x7Q_1003_quiz.ipynb",
        "14": "cy_14_1004_quiz.pdf",
        "15": "di15_question_77_1005_quiz.ipynb",
        "16": "ed_16_text.html",
    }
    hostile = Finding(WRONG, answer="\n\n<img src=x>\r# Hello")
    grades = [graded(f"s{user}", hostile, file, lms="Canvas", lms_id=user) for user, file in uploads.items()]
    sent, notes = handed_back(tmp_path, grades, "feedback-canvas.zip")
    assert list(sent) == [f"{start}_feedback.ipynb" for start in ("ann_12_1001", "for-7_13_1002", "anon_x7Q_1003")]
    assert "yourself to s14, s15, s16" in notes
    returned = nbformat.reads(sent["ann_12_1001_feedback.ipynb"], 4)
    nbformat.validate(returned)
    assert "\n    Your answer: <img src=x>\n    # Hello" in returned.cells[0].source


def answers(*pairs):
    findings = [Finding(RIGHT if answer == key else WRONG, answer=answer, expected=key) for answer, key in pairs]
    return _common_answers.by_question([KEY], [graded("ann", finding) for finding in findings])[0]


def test_a_class_that_agrees_against_the_key_is_named():
    found = answers(("1/3", "1/4"), ("1/3", "1/4"), ("0.33333", "1/4"), ("1/4", "1/4"), ("1e999", "1/4"))
    assert found.rows[0] == (3, "1/3", "wrong") and found.key == "1/4"
    assert "Most of those who answered agree against the key: 3 of 5" in found.warning
    assert not answers(*[("1/4", "1/4")] * 3, *[("1/3", "1/4")] * 2).warning


def test_a_near_miss_keeps_its_own_spelling():
    found = answers(("1/3", "1/3"), ("1/3", "1/3"), ("0.3333", "1/3"))
    assert found.rows == [(2, "1/3", "right"), (1, "0.3333", "wrong")]


@pytest.mark.parametrize("group", ["", "Reds"])
def test_the_command_warns_of_a_doubtful_key_unless_one_group_disagrees(tmp_path, group):
    grades = [graded(student, Finding(WRONG, answer="7"), group=group) for student in ("bob", "cy")]
    notes = _handback.hand_back(Settings(tmp_path, tmp_path, tmp_path), ASSIGNMENT, [graded("ann"), *grades])
    assert ("disagrees with the key to pairs" in notes[-1]) == (not group)


@pytest.mark.parametrize(
    ("given", "description"),
    [(["6", "10", "16"], "Their own key × 2"), (["2", "4", "7"], "Their own key − 1"), (["9"] * 3, "9, whatever")],
)
def test_with_variants_each_answer_is_set_beside_its_own_key(given, description):
    found = answers(*zip(given, ["3", "5", "8"], strict=True), ("4", "4"))
    assert [row.students for row in found.rows] == [3, 1] and description in found.warning


LOOP = """\
def hits(outs):
    deck = [1] * outs + [0] * (46 - outs)
    total = 0
    for position in range(len(deck)):
        if deck[position] == 1:
            total = total + 1
    return total / len(deck)"""
ESSAY = (
    'why = """Once the <b>first</b> heart has left the pack there are fewer hearts for the second draw to find, '
    'so the two events lean on one another and we may not simply square a quarter."""'
)


def class_of(folder, works, groups=()):
    grades = []
    for student, cells in works.items():
        path = save(folder / f"{student}.ipynb", filled(student, QUIZ + WRITTEN, **cells))
        file = File(PurePosixPath(path.name), path.stat().st_size, 0, path)
        grades.append(graded(student, files=[file], group="Reds" if student in groups else ""))
    return grades


def alike(grades):
    return {(pair.first.student, pair.second.student) for pair in Likeness(ASSIGNMENT.source).pairs(grades)}


def test_copies_are_paired_though_their_variables_differ(tmp_path):
    renamed = LOOP.replace("deck", "pile").replace("total", "n")
    works = {"ann": {"hits": LOOP}, "bob": {"hits": renamed}, "cy": {"why": ESSAY}, "di": {"why": ESSAY}, "ed": {}}
    grades = class_of(tmp_path, works)
    assert alike(grades) == {("ann", "bob"), ("cy", "di")}
    report = _report.report(ASSIGNMENT, grades)
    assert "pile[position]" in report and "&lt;b&gt;first" in report and "How this sheet works" not in report


def test_short_answers_common_code_and_groups_make_no_pair(tmp_path):
    assert not alike(class_of(tmp_path, {"ann": {}, "bob": {}}))
    assert not alike(class_of(tmp_path, dict.fromkeys(["ann", "bob", "cy", "di"], {"hits": LOOP})))
    assert not alike(class_of(tmp_path, dict.fromkeys(["ann", "bob"], {"hits": LOOP}), groups=["ann", "bob"]))


def test_the_report_says_whose_marks_changed():
    ann, bob = graded("ann"), graded("bob")
    assert "Marks that changed" not in _report.report(ASSIGNMENT, [ann, bob])
    ann.changes = {"pairs": (0, 2), "score": (None, 2)}
    changes = _report.report(ASSIGNMENT, [ann, bob]).partition("Marks that changed")[2].partition("<h2>")[0]
    assert "pairs: 0 → 2" in changes and "no mark → 2" in changes and "bob" not in changes
