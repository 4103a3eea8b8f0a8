"""No mark is lost, whatever happens to the files that it was typed in."""

import json
import shutil

import pytest
from classroom import QUIZ, WRITTEN, arguments, filled, grade, notebook, save
from marks_desk import FROM_THE_PAGE, Desk

from poker_companion.grading._folder import OutputFolder
from poker_companion.grading._late import Penalty
from pokerlib.cli import main
from pokerlib.common import files

EARLY, LATER = "2030-01-01T09:00:00Z", "2030-01-01T11:00:00+01:00"


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.run()
    return desk


@pytest.mark.parametrize("way", ["confirm", "retype", "page", "give way"])
def test_a_conflict_is_flagged_until_a_person_settles_it(desk, way):
    desk.write("marks-first.csv", "ann,why,3,Good", "bob,why,2")
    desk.write("marks-second.csv", "ann,why,1,Thin", "bob,why,2")
    for _ in range(2):
        ann, bob = desk.run().values()
        assert ann.status == "why: markers disagree, 3 in marks-first.csv but 1 in marks-second.csv"
        assert (ann.points["why"], ann.comments["why"], bob.status) == (3, "Good\nThin", "ok")
    if way == "confirm":
        desk.edit("ann", "why", confirm="Yes")
    elif way == "retype":
        desk.edit("ann", "why", points="1")
    elif way == "page":
        desk.write("marks-lead.csv", f"ann,why,1,,{EARLY},3", header=FROM_THE_PAGE)
    else:
        desk.write("marks-second.csv", "ann,why,3")
    ann = desk.run()["ann"]
    assert (ann.points["why"], ann.status) == (1 if way in ("retype", "page") else 3, "ok")
    assert "settles ann, why" in desk.said


def test_a_markers_latest_word_counts_in_whichever_download_it_is(desk):
    desk.write("marks-me (1).csv", f"ann,why,2,Second,{LATER},", header=FROM_THE_PAGE)
    desk.run()
    desk.write("marks-me.csv", f"ann,why,1,First,{EARLY},", header=FROM_THE_PAGE)
    ann = desk.run()["ann"]
    assert (ann.points["why"], ann.comments["why"], ann.status) == (2, "Second", "ok")


def test_a_file_without_times_may_be_corrected_but_going_back_is_in_doubt(desk):
    for points, stands, is_flagged in [(1, 1, False), (2, 2, False), (1, 2, True)]:
        desk.write("marks-me.csv", f"ann,why,{points}")
        ann = desk.run()["ann"]
        assert (ann.points["why"], "disagree" in ann.status) == (stands, is_flagged)


def test_a_deleted_row_undoes_and_a_missing_one_does_not(desk):
    desk.write("marks-me.csv", "ann,pairs,4")
    desk.run()
    desk.write("marks.csv", "bob,why,1")
    assert desk.points("pairs") == [4, 2] and "still stand: 1 (ann, pairs)" in desk.said
    desk.delete("ann", "pairs")
    assert desk.points("pairs") == [2, 2] and "its mark (4) is undone" in desk.said
    assert desk.points("pairs") == [2, 2] and not desk.said


def test_an_old_copy_gives_what_was_typed_into_it_and_no_more(desk):
    old = {name: (desk.path / name).read_bytes() for name in ("marks.csv", "grades.csv")}
    desk.edit("ann", "why", points="3")
    desk.earn("ann", 4)
    desk.run()
    for name, content in old.items():
        save(desk.path / name, content)
    desk.edit("bob", "why", points="1")
    desk.edit_grades("bob", pairs="0")
    assert [(one.score, one.status) for one in desk.run().values()] == [(7, "ok"), (1, "ok")]
    assert "grades.csv was an older copy" in desk.said and "marks.csv was an older copy" in desk.said


def test_a_table_saved_during_the_run_is_not_written_over(desk, monkeypatch):
    desk.edit("ann", "why", points="3")
    write_tables = OutputFolder.write_tables
    with monkeypatch.context() as patch:
        patch.setattr(
            OutputFolder, "write_tables", lambda *all: desk.edit("bob", "why", points="1") or write_tables(*all)
        )
        desk.run()
    assert desk.in_use == [desk.path / "marks.csv"] and desk.points("why") == [3, 1]


@pytest.mark.parametrize("encoding", ["cp1252", "cp1250", "cp1251", "cp932", "mac-roman", "ascii", "mojibake"])
def test_names_and_comments_outlast_a_spreadsheet(tmp_path, encoding):
    names = ["Zoë", "Łukasz", "Иван", "Олег", "山田太", "123456789012"]
    comment = "Très bien, хорошо"
    desk = Desk(tmp_path, names)
    desk.write("marks-me.csv", *(f'{name},why,{at % 4},"{comment}"' for at, name in enumerate(names)))
    desk.run()
    desk.edit("Zoë", "why", points="4")
    desk.edit_grades("山田太", pairs="3")
    for name in ("marks.csv", "grades.csv"):
        text = (tmp_path / name).read_text("utf-8-sig").replace("123456789012", "1.23457E+11")
        if encoding == "mojibake":
            (tmp_path / name).write_text(text.encode().decode("cp1252", "replace"), "utf-8-sig")
        else:
            (tmp_path / name).write_text(text, encoding, "replace")
    grades = desk.run().values()
    assert [one.score for one in grades] == [6, 3, 4, 5, 3, 3]
    assert {(one.comments["why"], one.status) for one in grades} == {(comment, "ok")}
    assert "no submission" not in desk.said


def test_a_mark_for_one_of_two_lost_names_is_refused(tmp_path):
    desk = Desk(tmp_path, ["Иван", "Олег"])
    desk.run()
    desk.edit("Олег", "why", encoding="cp1252", points="3")
    with pytest.raises(ValueError, match='row 3 .* could be "Иван" or "Олег"'):
        desk.run()


def test_a_file_in_another_code_page_gives_its_marks_and_a_warning_of_its_comments(tmp_path):
    desk = Desk(tmp_path, ["Иван", "bob"])
    desk.write("marks-one.csv", "Иван,why,3,Хорошо", encoding="cp1251")
    assert desk.run()["Иван"].points["why"] == 3
    assert "marks-one.csv does not say which alphabet" in desk.said
    desk.write("marks-one.csv", "Иван,why,3,Хорошо")
    assert desk.run()["Иван"].comments["why"] == "Хорошо"


def test_a_comment_is_erased_only_on_purpose(desk):
    for typed, stands in [("Good", "Good"), ("", "Good"), ("Fair", "Fair"), ("Good", "Good"), ("-", "")]:
        desk.edit("ann", "why", comment=typed)
        assert desk.run()["ann"].comments["why"] == stands


def test_an_adjustment_follows_a_regrade_and_an_override_is_flagged(desk):
    desk.write("marks-me.csv", "ann,pairs,-1", "ann,why,4", "ann,score,'+0.5", "bob,pairs,3", "bob,why,4")
    assert [(one.score, one.status) for one in desk.run().values()] == [(5.5, "ok"), (7, "ok")]
    desk.earn("ann", 0)
    desk.earn("bob", 4)
    ann, bob = desk.run().values()
    assert (ann.status, ann.adjustments) == ("ok", ["Your teacher added 0.5 points"])
    assert (ann.changes, bob.changes) == ({"pairs": (1, 0), "score": (5.5, 4.5)}, {})
    assert (bob.score, bob.status) == (7, "pairs: overridden, and the mark under it has changed from 2 to 4")
    desk.edit("bob", "pairs", confirm="yes")
    assert desk.run()["bob"].status == "ok"


def test_an_override_is_made_on_what_the_teacher_last_saw(desk):
    desk.write("marks-me.csv", "ann,score,7", "ann,why,1", "bob,score,7", "bob,why,1")
    desk.earn("bob", 4)
    ann, bob = desk.run().values()
    assert (ann.status, bob.status) == ("ok", "score: overridden, and the mark under it has changed from 3 to 5")


def test_a_mark_settles_its_questions_flags_until_the_answer_changes(desk):
    desk.pairs["ann"].flags.append("uses equity")
    assert "uses equity" in desk.run()["ann"].status
    desk.write("marks-me.csv", "ann,pairs,2", "ann,why,1")
    assert desk.run()["ann"].status == "ok"
    desk.pairs["ann"].answer = "26.52"
    desk.why["ann"] = "Another reason."
    assert desk.run()["ann"].status == "pairs: changed since it was marked; why: changed since it was marked"
    for question in ("pairs", "why"):
        desk.edit("ann", question, confirm="x")
    assert desk.run()["ann"].status == "ok"


def test_a_plus_sign_that_a_spreadsheet_dropped_does_not_become_an_override(desk):
    desk.write("marks-me.csv", "ann,pairs,+1")
    desk.run()
    desk.edit("ann", "pairs", points="1")
    ann = desk.run()["ann"]
    assert ann.points["pairs"] == 3 and "+1 in marks-me.csv but 1 in marks.csv" in ann.status


@pytest.mark.parametrize(
    ("late", "score", "sentences"),
    [
        ("10%", 4.5, ["Late: 10% off"]),
        ("1", 4, ["Late: 1 point off"]),
        ("9", 0, ["Late: 9 points off"]),
        ("10%/day", 4, ["Late by 2 days: 20% off"]),
        ("0", 5, []),
    ],
)
def test_lateness_is_charged_remembered_and_waived(desk, late, score, sentences):
    desk.submissions["ann"].late = True
    desk.submissions["ann"].seconds_late = 25 * 60 * 60
    desk.write("marks-me.csv", "ann,why,3", "bob,why,3")
    assert desk.run()["ann"].status == "late"
    desk.run(late)
    ann, bob = desk.run().values()
    assert (ann.score, ann.adjustments, ann.status, bob.score) == (score, sentences, "ok", 5)
    desk.edit("ann", "late", points="0")
    assert desk.run()["ann"].score == 5


@pytest.mark.parametrize("typed", ["soon", "-1", "101%", "%", "/day"])
def test_a_bad_penalty_is_refused(typed):
    with pytest.raises(ValueError, match="is no penalty"):
        Penalty.read(typed)


def test_a_groups_mark_reaches_the_members_with_none_of_their_own(desk):
    for submission in desk.submissions.values():
        submission.group = "Reds"
    desk.write("marks-me.csv", "reds,why,3,Well done", "bob,why,1")
    grades = desk.run().values()
    assert [(one.points["why"], one.comments["why"], one.status) for one in grades] == [
        (3, "Well done", "ok"),
        (1, "Well done", "ok"),
    ]


def test_two_runs_cannot_share_a_folder(desk):
    with OutputFolder(desk.path).claimed("quiz"), pytest.raises(ValueError, match="another is using it"):
        desk.run()
    assert desk.run()


def test_a_damaged_or_missing_history_stops_the_run(desk):
    save(desk.path / "history.jsonl", b'\n{"student": "ann"')
    with pytest.raises(ValueError, match="line 2 .* is damaged"):
        desk.run()
    (desk.path / "history.jsonl").unlink()
    with pytest.raises(ValueError, match="has lost its history"):
        desk.run()


@pytest.mark.parametrize("writes", range(8))
def test_format_1_keeps_every_mark_comment_and_column_however_it_is_interrupted(tmp_path, monkeypatch, writes):
    desk = Desk(tmp_path)
    save(tmp_path / ".state/about.json", json.dumps({"format": 1, "assignment": "quiz"}).encode())
    table = "student,score,possible,status,pairs,why\nann,4,8,pairs: overridden,1,3\nbob,2,8,to mark: why,2,{}\n"
    save(tmp_path / ".state/grades.csv", table.format("").encode())
    save(tmp_path / "grades.csv", table.format("0.5").encode())
    rows = ["ann,why,3,Très bien,A card has gone.,Monday,", "ann,pairs,+1,,,,appeal", "gone,why,2,-,,,"]
    desk.write("marks.csv", *rows, header="student,question,points,comment,answer,time,", encoding="cp1252")
    left = iter(range(writes))

    def write(path, content, write=files.write):
        if next(left, None) is None:
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "write", write)
        desk.run()
    ann, bob = desk.run().values()
    assert (ann.status, ann.changes, bob.changes["score"]) == ("pairs: overridden", {}, (2, 2.5))
    header, *body = (row[:-1] for row in desk.table("marks.csv"))
    assert header[5:] == ["time", "column 7"]
    assert [",".join(row) for row in body] == [
        *(rows[0], "ann,pairs,1,,,,appeal", "gone,why,2,'-,,,"),
        "bob,why,0.5,,A card has gone.,,",
    ]


def test_a_late_file_leaves_the_class_of_format_1_in_the_grades(tmp_path):
    save(tmp_path / ".state/about.json", json.dumps({"format": 1, "assignment": "quiz"}).encode())
    for name in ("grades.csv", ".state/grades.csv"):
        save(tmp_path / name, b"student,score,possible,status,pairs,why\nann,7,8,ok,4,3\n")
    desk = Desk(tmp_path, ["bob"])
    for _ in range(2):
        desk.run()
        student, score, _, status, *points = desk.table("grades.csv")[-1]
        assert (student, score, points) == ("ann", "7", ["4", "3"]) and "not regraded" in status
    assert Desk(tmp_path).run()["ann"].changes["pairs"] == (4, 2) and len(desk.table("grades.csv")) == 3


def test_a_late_file_joins_a_class_whose_download_is_gone(tmp_path, capsys):
    solution = QUIZ[:3] + WRITTEN
    save(tmp_path / "quiz.ipynb", notebook(solution))
    save(tmp_path / "in/ann.ipynb", filled("ann", solution, why='why = "Removal."'))
    grade(tmp_path)
    save(tmp_path / "out/marks-me.csv", b"student,question,points\nann,why,2")
    shutil.rmtree(tmp_path / "in")
    save(
        tmp_path / "quiz.ipynb", notebook([(tags, text.replace("1326,", "1326, points=2,")) for tags, text in solution])
    )
    save(tmp_path / "bob.ipynb", filled("bob", solution))
    rows = grade(tmp_path, submissions="bob.ipynb")
    assert {name: row["score"] for name, row in rows.items()} == {"ann": "4", "bob": "2"}
    assert "Removal." in (tmp_path / "out/marking.html").read_text("utf-8")
    assert "Kept from earlier runs: 1 (ann)" in capsys.readouterr().out
    assert main(arguments(tmp_path, "--late", "soon", submissions="bob.ipynb")) == 2
    assert list(grade(tmp_path, "--forget", "Ann", submissions="bob.ipynb")) == ["bob"]
