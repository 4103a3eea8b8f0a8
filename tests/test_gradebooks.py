"""The files around grading: downloads, the teacher's marks, and Canvas and Moodle exports."""

import csv
import io
import json
import os
import re
import unicodedata
import zipfile

import pytest
from classroom import QUIZ, WRITTEN, arguments, filled, grade, notebook, save
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4

from poker_companion.grading import _identity, _inbox, _report, _tally
from poker_companion.grading._feedback import Feedback
from poker_companion.grading._gradebook import Gradebook
from poker_companion.grading._inbox import Submission
from poker_companion.grading._judging import Finding, Result
from poker_companion.grading._marks import Marks
from poker_companion.grading._pages import Assignment
from poker_companion.grading._settings import Settings
from poker_companion.grading._spreadsheet import CsvFile
from pokerlib.cli import main
from pokerlib.exercises.keys import RIGHT, WRONG, ValueKey
from pokerlib.exercises.source import Source


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), v4.writes(content) if isinstance(content, dict) else content)
    return path


LITTER = ["__MACOSX/._ann.ipynb", ".ipynb_checkpoints/zed-checkpoint.ipynb", ".DS_Store", "._bob.ipynb"]


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    "expected",
    [
        {"ann": ["ann.ipynb", "ann.pdf"], "b.o_b 2": ["b.o_b 2.IPYNB"], "李雷": ["李雷.ipynb"], "cy": ["cy.ipynb.txt"]},
        {"hw_2025_1_ann": ["hw_2025_1_ann.ipynb"], "hw_2025_1_bob": ["hw_2025_1_bob.ipynb"]},
        {
            "ann": ["all/ann/quiz.ipynb"],
            "bob": ["all/bob/quiz (1).ipynb"],
            "a/cy": ["a/cy.ipynb"],
            "b/cy": ["b/cy.ipynb"],
        },
        {
            "leeann_12": ["leeann_LATE_12_1001_quiz-1.ipynb", "leeann_12_999_quiz.ipynb", "leeann_12_1002_quiz.pdf"],
            "leeann_13": ["leeann_13_77_06_exercises_2_3_x.ipynb"],
            "de_la_cruzжан_14": ["de_la_cruzжан_14_text.html"],
            "anon_x7Qa2": ["LATE_anon_x7Qa2_80_quiz.ipynb"],
        },
        {
            "Zoë O'Neil_31": [
                "Zoë O'Neil_31_assignsubmission_file/" + name for name in ("quiz (2).ipynb", "quiz.ipynb")
            ],
            "محمد علي_32": ["course/محمد علي_32_assignsubmission_file_/work/a_1_2_b.ipynb"],
            "Ann Lee_33": ["Ann Lee_33_assignsubmission_file_quiz.ipynb"],
        },
    ],
)
def test_who_handed_in_what(tmp_path, expected, as_zip):
    names = (
        [unicodedata.normalize("NFD", name) for files in expected.values() for name in files] + LITTER + ["notes.txt"]
    )
    for name in names:
        os.utime(save(tmp_path / "in" / name, b"{}"), (1e9, 1e9))
    place = zipped(tmp_path / "in.zip", dict.fromkeys(names, "{}")) if as_zip else tmp_path / "in"
    people, strays, _ = _inbox.gather(Settings(place, place, place), ["quiz"], [])
    assert {person.student: [str(file.name) for file in person.files] for person in people} == expected
    assert strays == ["notes.txt"] and all(person.late == ("LATE" in expected[person.student][0]) for person in people)


def test_a_zip_that_does_not_declare_its_utf8(tmp_path):
    path = zipped(tmp_path / "in.zip", {"XXXXXX.ipynb": "{}"})
    path.write_bytes(path.read_bytes().replace(b"XXXXXX", "李雷".encode()))
    [person], _, _ = _inbox.gather(Settings(path, path, path), [], [])
    assert person.student == "李雷" and person.files[0].read() == b"{}"


@pytest.fixture
def folder(tmp_path):
    save(tmp_path / "quiz.ipynb", notebook(QUIZ + WRITTEN))
    return tmp_path


def refusal(capsys, folder, *options, **where):
    capsys.readouterr()
    assert main(arguments(folder, *options, **where)) == 2
    return capsys.readouterr().err


@pytest.mark.parametrize("name", ["../ann.ipynb", "a/../../ann.ipynb", "/ann.ipynb", "..\\ann.ipynb", "C:\\ann.ipynb"])
def test_a_zip_path_that_leads_outside_is_refused(folder, capsys, name):
    zipped(folder / "in.zip", {name: "{}"})
    assert "leads outside" in refusal(capsys, folder, submissions="in.zip") and not (folder / "out").exists()


def test_other_downloads_that_are_refused(folder, capsys):
    content = bytearray(zipped(folder / "in.zip", {"ann.ipynb": "{}"}).read_bytes())
    size = content.index(b"PK\x01\x02") + 24
    content[size : size + 4] = (3 * 2**30).to_bytes(4, "little")
    save(folder / "in.zip", content)
    assert "unpacks to 3.0 GB" in refusal(capsys, folder, submissions="in.zip")
    save(folder / "in.zip", content[:40])
    assert "not a folder or a whole zip" in refusal(capsys, folder, submissions="in.zip")
    assert "does not exist" in refusal(capsys, folder)
    save(folder / "in" / "notes.txt", b"")
    assert "holds no submissions" in refusal(capsys, folder)


def test_an_output_folder_that_is_not_ours_is_refused(folder, capsys):
    save(folder / "in" / "ann.pdf", b"%PDF")
    save(folder / "out" / "grades.csv", b"mine")
    assert "no record" in refusal(capsys, folder)
    for about, words in [({"format": 3}, "newer pokerlib"), ({"format": 1, "assignment": "exam"}, 'grades of "exam"')]:
        save(folder / "out" / ".state" / "about.json", json.dumps(about).encode())
        assert words in refusal(capsys, folder)
    assert (folder / "out" / "grades.csv").read_bytes() == b"mine"


def work(student_id, why="Because.", **answers):
    return filled(student_id, QUIZ + WRITTEN, why=f"why = {why!r}", **answers)


def test_marks_and_overrides_survive_a_regrade(folder, capsys):
    for name, content in {"ann": work("a"), "007": work("b", pairs="pairs = 2652"), "cy": b"%PDF"}.items():
        save(folder / "in" / f"{name}.ipynb", content)
    rows = grade(folder)
    assert (rows["ann"]["score"], rows["ann"]["why"], rows["ann"]["status"]) == ("7", "", "to mark: why")
    assert "counted each order" in (folder / "out" / "report.html").read_text("utf-8")

    path = folder / "out" / "marks.csv"
    text = path.read_text("utf-8").replace("ann,why,,", "ann,why,2.5,Nearly") + "7,pairs,0.5\ncy,score,4\nanne,hits,1\n"
    path.write_text(text, "utf-8")
    path = folder / "out" / "grades.csv"
    path.write_text(path.read_text("utf-8").replace("to mark: why,0,2,4,", "to mark: why,0,1,4,3"), "utf-8")
    for _ in range(2):
        rows = grade(folder)
        assert [rows[name]["score"] for name in ("ann", "007", "cy")] == ["9.5", "8.5", "4"]
    assert 'Is it "ann"?' in capsys.readouterr().err
    assert "Nearly" in (folder / "out" / "feedback" / "ann.html").read_text("utf-8")

    save(
        folder / "quiz.ipynb", notebook([(tags, text.replace("points=4", "points=5")) for tags, text in QUIZ] + WRITTEN)
    )
    save(folder / "in" / "ann.ipynb", work("a", why="A new reason."))
    rows = grade(folder)
    assert (rows["ann"]["score"], rows["ann"]["status"]) == ("10.5", "why: changed since it was marked")
    assert (rows["007"]["score"], rows["007"]["status"]) == ("9.5", "ok")


def test_a_written_answer_in_markdown_reaches_the_teacher(tmp_path):
    asked = "Why is that?"
    solution = [QUIZ[0], ("markdown", asked), *QUIZ[1:], ("markdown", asked), *WRITTEN, ("markdown", "The end.")]
    save(tmp_path / "quiz.ipynb", notebook(solution))
    works = {name: filled(name, solution) for name in ("converted", "appended", "elsewhere")}
    works["converted"].cells[-3] = v4.new_markdown_cell("One has gone.")
    works["appended"].cells[-4].source += "\n\nTwo have gone."
    for at in (2, -1):
        works["elsewhere"].cells[at].source += " A note to myself."
    for name, content in works.items():
        save(tmp_path / "in" / f"{name}.ipynb", content)
    assert [row["status"] for row in grade(tmp_path).values()] == ["to mark: why", "to mark: why", "ok"]
    rows = csv.DictReader((tmp_path / "out" / "marks.csv").read_text("utf-8").splitlines())
    assert [row["answer"] for row in rows] == ["Two have gone.", "One has gone."]


def test_files_that_could_mislead_are_named(folder, capsys):
    path = zipped(folder / "in.zip", {"class\\ZoX.pdf": "%PDF"})
    path.write_bytes(path.read_bytes().replace(b"ZoX", "Zoë".encode("cp850")))
    for name in ("marks (1).csv", "gradebook.csv"):
        save(folder / "out" / name, b"")
    assert list(grade(folder, submissions="in.zip")) == ["Zoë"]
    warnings = capsys.readouterr().err
    assert all(words in warnings for words in ('"Zoë" is garbled', '(1).csv" is not read', "from an earlier run"))


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("ann,wyh,1", '"wyh"'),
        ("ann,why,30", "from 0 to 3"),
        ("ann,why,1/2", '"1/2"'),
        ("ann,why,1\nann,why,2", "second"),
    ],
)
def test_a_bad_mark_is_refused(tmp_path, row, words):
    with pytest.raises(ValueError, match=f"row [23] .*{words}"):
        Marks(save(tmp_path / "marks.csv", f"student,question,points\n{row}".encode()), {"why": 3}, ["ann"])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_marks_as_a_spreadsheet_saves_them(tmp_path, encoding):
    text = 'sep=;\r\nNote;Question;Student;Points;\r\n\r\n"keep; me";Why ; ZOË;"1,5";\r\n;;;;\r\n'
    marks = Marks(save(tmp_path / "marks.csv", text.encode(encoding)), {"why": 3}, ["Zoë"])
    assert marks.rows()[1:] == [["Zoë", "why", "1.5", "", "", "keep; me"]]


@pytest.mark.parametrize(
    ("row", "overrides"),
    [("ann,3,2,1", {"a": 2}), ("ann,4,2,1", {"a": 2, "score": 4}), ("ann,3,1,1", {"score": 3}), ("ann,2.0,1.00,1", {})],
)
def test_a_total_typed_into_the_grades_is_kept_unless_it_is_the_new_sum(tmp_path, row, overrides):
    Marks(tmp_path / "marks.csv", {"a": 2, "b": 2}, ["ann"]).write_grades(
        [["student", "score", "a", "b"], ["ann", "2", "1", "1"]]
    )
    save(tmp_path / "grades.csv", f"student,score,a,b\n{row}".encode())
    marks = Marks(tmp_path / "marks.csv", {"a": 2, "b": 2}, ["ann"])
    assert {question: mark.points for (_, question), mark in marks.items()} == overrides


KEYS = {"pairs": ValueKey(name="pairs", points=6, expected=1326)}
ASSIGNMENT = Assignment(Source(notebook(QUIZ)), KEYS)


def tallied(folder, students):
    """Grades with no code run, from each student's typed ID and the state of their one answer."""
    submissions = [Submission(name, name) for name in students]
    results = [
        Result("quiz.ipynb", student_id=typed, verdicts={"pairs": Finding(state, expected="1326")})
        for typed, state in students.values()
    ]
    return _tally.tally(submissions, results, KEYS, Marks(folder / "marks.csv", {"pairs": 6}, students))


def test_feedback_gives_the_answer_only_on_request(tmp_path):
    [ann] = tallied(tmp_path, {"ann": ("", WRONG)})
    for show_answers in (False, True):
        pages = Feedback(ASSIGNMENT, show_answers)
        assert ("1326" in pages.page(ann)) == ("1326" in pages.gradescope(ann)) == show_answers


def test_the_reports_figures(tmp_path):
    report = _report.report(ASSIGNMENT, tallied(tmp_path, {"a": ("", RIGHT), "b": ("", WRONG), "c": ("", WRONG)}))
    assert "3 of 3 submissions have a score. Mean 2.0 and median 0, of 6." in report
    assert re.findall(r'<td class="number">(.*?)<', report)[:5] == ["2.00 / 6", "1", "2", "0", "0"]


def test_feedback_files_stay_apart_where_case_is_ignored(tmp_path):
    grades = tallied(tmp_path, dict.fromkeys(["ann", "Ann", "bob"], ("", RIGHT)))
    assert len({one.stem.lower() for one in grades}) == 3 and grades[2].stem == "bob"


def test_names_and_answers_stay_text(folder):
    hostile = work(
        "=1+1<b>", why="=SUM(A1) <b></div><script>", pairs="pairs = '<b>'", higher="raise OSError('<b>')\nhigher = 1"
    )
    zipped(folder / "in.zip", {"=SUM(A1).ipynb": hostile, "<b>.ipynb": hostile, "@a;=b.pdf": "%PDF"})
    assert set(grade(folder, submissions="in.zip")) == {"'=SUM(A1)", "<b>", "'@a;'=b"}
    for path in (folder / "out").glob("*.csv"):
        cells = [cell for row in csv.reader(io.StringIO(path.read_text("utf-8"))) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    pages = [path.read_text("utf-8") for path in (folder / "out").rglob("*.html")]
    assert len(pages) == 5 and not any("<b>" in page or "</div><script>\n" in page for page in pages)
    assert sum("&lt;b&gt;&lt;/div&gt;&lt;script&gt;" in page for page in pages) == 3


CANVAS = (
    "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Essay (90),Quiz (91),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
    '"Lee, Ann",12,0042,alee@example.org,"A",4.00,{},80.00\r\n'
    '"Lee, Ann",13,0043,alee2,A,,{},\r\n'
    '"Иванов, Жан",14,0044,zi,A,EX,{},\r\n'
    '"Excused, Eve",15,0045,eve,A,,EX,\r\n'
    '"Absent, Al",16,0046,al,A,1.00,3.00,20.00\r\n'
)
WORKSHEET = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Last modified (grade)","Feedback comments"\n'
    '"Participant 31","Zoë O\'Neil",zo@example.org,Submitted,{},"100,00",-,"Two\n""lines"""\n'
    '"Participant 131","Ann Lee",al@example.org,"No submission",,"100,00",-,\n'
)
MOODLE = (
    '"First name";"Last name";"ID number";"Email address";"Assignment: Quiz (Real)";"Course total (Real)"\n'
    "Zoë;O'Neil;77;zo@example.org;{};-\nAnn;Lee;78;al@example.org;-;-\nAnn;Lee;79;al2@example.org;-;-"
)


def test_from_a_canvas_download_to_its_gradebook(folder):
    files = {
        "leeann_12_101_quiz.ipynb": work("alee", pairs="pairs = 1"),
        "leeann_LATE_12_107_quiz-1.ipynb": work("alee"),
        "leeann_13_102_quiz.ipynb": work("0046", hits=None),
        "leeann_13_108_quiz-1.ipynb": b'{"cells": [',
        "ивановжан_14_103_quiz.pdf": b"%PDF",
        "excusedeve_15_104_quiz.ipynb": work("45"),
        "strangersam_99_105_quiz.ipynb": work("al"),
    }
    zipped(folder / "in.zip", files)
    export = save(folder / "export.csv", CANVAS.format("", "", "").encode())
    rows = grade(folder, "--gradebook", export, submissions="in.zip")
    assert (folder / "out" / "gradebook.csv").read_bytes() == CANVAS.format("14.00", "6.00", "").encode()
    assert export.read_bytes() == CANVAS.format("", "", "").encode()
    assert rows["leeann_12"]["status"].startswith('late; marked "leeann_LATE_12_107_quiz-1.ipynb" of 2 notebooks')
    assert [name for name, row in rows.items() if "ID disagrees" in row["status"]] == ["leeann_13"]
    assert "truncated" in rows["leeann_13"]["status"] and "not found" in rows["strangersam_99"]["status"]


@pytest.mark.parametrize(("export", "blank", "full"), [(WORKSHEET, "", '"75,00"'), (MOODLE, "-", "7.50")])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_moodle_export_is_filled_in(tmp_path, export, blank, full, encoding):
    book = Gradebook(save(tmp_path / "export.csv", export.format(blank).encode(encoding)), None, ["hw"])
    row = book.row_of(Submission("", "Zoë ONeil", "Moodle", "31"))
    assert row == book.row_of(Submission("", "oneil_zoë")) == book.row_of(Submission("", "ZO")) == 1
    assert book.agrees(row, "zo") and not book.agrees(row, "al")
    assert book.row_of(Submission("", "Ann Lee", "Moodle", "131")) == (None if export is MOODLE else 2)
    assert book.filled({row: 7.5}, 10) == export.format(full).encode(encoding)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("", "cp1251"), ("", "shift_jis"), *(("\ufeff", f"utf-{size}") for size in (8, "16-le", "16-be"))],
)
def test_a_gradebook_keeps_its_encoding_and_byte_order_mark(tmp_path, mark, encoding):
    export = mark + CANVAS.removeprefix("\ufeff")
    book = Gradebook(save(tmp_path / "export.csv", export.format("", "", "").encode(encoding)), "quiz", [])
    row = book.row_of(Submission("", "", "Canvas", "14"))
    assert book.filled({row: 1}, 4) == export.format("", "", "5.00").encode(encoding)


def test_a_row_in_doubt_is_given_to_nobody(tmp_path):
    book = Gradebook(save(tmp_path / "export.csv", CANVAS.encode()), "quiz", [])
    typed_ids = {"eve": "eve", "copier": "eve", "al": "al", "Al Absent": "al", "unnamed": "zi"}
    grades = tallied(tmp_path, {name: (typed, RIGHT) for name, typed in typed_ids.items()})
    _identity.find_rows(grades, book)
    assert [(one.row, one.status.partition(":")[0]) for one in grades] == [
        (6, "ok"),
        (None, "not found in the gradebook"),
        (None, "not entered in the gradebook"),
        (None, "not entered in the gradebook"),
        (5, "found in the gradebook by the typed ID alone"),
    ]


def test_a_gap_in_a_worksheets_maximum_does_not_change_the_scale(tmp_path):
    export = WORKSHEET.replace('"100,00"', "", 1).encode()
    assert Gradebook(save(tmp_path / "export.csv", export), None, []).most == 100


def test_choosing_the_column(tmp_path):
    path = save(tmp_path / "export.csv", CANVAS.encode())
    assert Gradebook(path, "essay", []).heading == Gradebook(path, "90", []).heading == "Essay (90)"
    for column in (None, "exam"):
        with pytest.raises(ValueError, match=r'--column one of "Essay \(90\)", "Quiz \(91\)"'):
            Gradebook(path, column, ["hw"])
    for content, words in [
        (b"PK\x03\x04", "save it as CSV"),
        (b"a,b\n1,2", "does not look like"),
        (b"", "does not look"),
    ]:
        with pytest.raises(ValueError, match=words):
            Gradebook(save(path, content), None, [])


@given(st.lists(st.lists(st.text('a,;"\n é'), min_size=2, max_size=4), min_size=1), st.sampled_from(",;\t"))
def test_a_table_reads_as_the_csv_module_does_and_keeps_its_bytes(tmp_path_factory, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([["x", "y"], *rows])
    path = save(tmp_path_factory.getbasetemp() / "table.csv", text.getvalue().encode())
    table = CsvFile(path, lambda row: row == ["x", "y"], "a table")
    assert table.rows[1 : len(rows) + 1] == [[cell.strip() for cell in row] for row in rows]
    assert table.to_bytes() == path.read_bytes()
    table.set(1, 1, 'a,"b')
    rows[0][1] = 'a,"b'
    assert list(csv.reader(io.StringIO(table.to_bytes().decode(), newline=""), delimiter=delimiter))[1:] == rows
