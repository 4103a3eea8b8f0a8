"""Whose work each file of a download is, and which typed IDs are flagged. No notebook is run."""

import csv
import io
import json

import pytest
from classroom import save

from poker_companion.grading import _identity, _inbox
from poker_companion.grading._gradebook import Gradebook
from poker_companion.grading._judging import Finding, Result
from poker_companion.grading._settings import Settings
from poker_companion.grading._submission import Submission
from poker_companion.grading._tally import Grade

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Group,Draws (9)
Points Possible,,,,,2
"Lee, Ann",12,0042,alee@example.org,Reds,
"Roe, Bob",13,0043,broe@example.org,Reds,
"Poe, Cy 2",14,0044,cpoe@example.org,Blues,
"Doe, Di",214,0045,ddoe@example.org,Blues,EX
"""
WORKSHEET = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,Feedback comments
Participant 5,Ann,ann@example.org,Submitted for grading - 1 day 2 hours late - Graded,Red_1,,2,Yes,Earlier
Participant 6,Bob,bob@example.org,Submitted for grading - Extension granted until: Monday,Red_1,,2,Yes,Earlier
Participant 7,Cy,cy@example.org,Draft (not submitted) - 5 mins 1 sec late,Blues,,2,No,
"""
NO_GROUPS = WORKSHEET.replace(",Group,", ",Other,")


def roster(folder, export):
    return Gradebook(save(folder / "export.csv", export.encode()), None, []) if export else None


def gather(folder, names, export="", layout=None, graded=(), given="in"):
    for name in names:
        save(folder / "in" / name, b"{}")
    if graded:
        save(folder / "out" / "grades.csv", "\n".join(["student", *graded]).encode())
    settings = Settings(folder / given, folder / "draws.ipynb", folder / "out", layout=layout)
    return _inbox.gather(settings, ["draws"], [], roster(folder, export))


def owners(inbox):
    return {str(file.name): person.student for person in inbox.submissions for file in person.files}


def by_own_name(*stems):
    return {f"{stem}.ipynb": stem for stem in stems}


DOWNLOADS = [
    ("canvas", {"leeann_12_1001_my work.ipynb": "leeann_12", "roebob_LATE_13_1002_bob.ipynb": "roebob_13"}),
    ("canvas", {"leeann_12_1001_draws.ipynb": "leeann_12", "test_13_1002_draws.ipynb": "test_13"}),
    ("canvas", {"leeann_12_1001_draws.ipynb": "leeann_12", "leeann_12_1007_draws-1.ipynb": "leeann_12"}),
    ("canvas-quiz", {"lee_ann12_question_7_101_x.ipynb": "lee_ann12", "_13_question_7_102_x.ipynb": "_13"}),
    ("moodle", {"Ann_5_assignsubmission_file_a_1_2_b.ipynb": "Ann_5", "Bob_6_assignsubmission_file/x.ipynb": "Bob_6"}),
    ("nbgrader", {"submitted/ann/ps1/draws.ipynb": "ann", "submitted/bob/ps1/mine.ipynb": "bob"}),
    ("folders", {"ann/draws.ipynb": "ann", "bob/my draws.ipynb": "bob", "bob/scratch.ipynb": "bob"}),
    ("folders", {"ann/hw1.ipynb": "ann", "bob/Untitled.ipynb": "bob", "cy/cy.pdf": "cy"}),
    ("folders", {"ann/ps1/draws.ipynb": "ann", "bob/ps1/draws.ipynb": "bob"}),
    ("folders", {"ann/draws.ipynb": "ann", "ann/old/draws.ipynb": "ann", "bob/work/draws.ipynb": "bob"}),
    ("folders", {"monday/ann/draws.ipynb": "ann", "friday/bob/draws.ipynb": "bob"}),
    ("files", by_own_name("hw_1_2_ann", "hw_1_3_bob", "hw_2_4_cy")),
    ("files", by_own_name("stats_1_2_ann", "stats_1_3_bob")),
    ("files", by_own_name("2024_17_ann", "2024_18_bob", "2024_12_301_cy", "2024_12_302_di")),
    ("files", by_own_name("ann_2024_17_draws", "bob_2024_18_draws")),
    ("files", by_own_name("hw1_question_2_3_ann", "hw1_question_2_4_bob")),
    ("files", {"section 1/ann.ipynb": "ann", "section 1/bob.ipynb": "bob", "late/cy.ipynb": "cy"}),
    ("files", {"hw 1/ann.ipynb": "ann", "hw 1/bob.ipynb": "bob", "hw 1/draws.ipynb": "draws"}),
]


@pytest.mark.parametrize(("layout", "expected"), DOWNLOADS)
def test_the_layout_is_found_and_named(tmp_path, layout, expected):
    inbox = gather(tmp_path, expected)
    assert owners(inbox) == expected and f"(--layout {layout})" in inbox.notes[0]


@pytest.mark.parametrize(("layout", "expected"), DOWNLOADS)
def test_a_late_file_gets_the_key_that_the_whole_download_gives(tmp_path, layout, expected):
    for at, (name, student) in enumerate(expected.items()):
        others = set(expected.values()) - {student}
        assert owners(gather(tmp_path / str(at), [name], graded=others)) == {name: student}


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("Bob_6_assignsubmission_file/draws.ipynb", "Bob_6"),
        ("submitted/bob/ps1/draws.ipynb", "bob"),
        ("bob/draws.ipynb", "bob"),
    ],
)
def test_one_notebook_from_inside_a_download(tmp_path, name, student):
    assert owners(gather(tmp_path, [name], graded=["ann"], given=f"in/{name}")) == {"draws.ipynb": student}


def test_a_class_that_was_filed_by_its_notebooks_names_stays_so(tmp_path):
    expected = {"ann/hw.ipynb": "ann/hw", "bob/hw.ipynb": "bob/hw"}
    assert owners(gather(tmp_path, expected, graded=expected.values())) == expected


@pytest.mark.parametrize(
    "expected",
    [
        {"ours/ps12/draws.ipynb": "ps12", "ours/ab34/draws.ipynb": "ab34"},
        {"ours/submission_1/draws.ipynb": "submission_1", "ours/submission_2/draws.ipynb": "submission_2"},
        {"12/alee/draws.ipynb": "alee", "12/someone/draws.ipynb": "someone"},
        {"ours/ann/poker.ipynb": "ann", "ours/bob/cards.ipynb": "bob"},
        {"ours/ann/stats_1_200_draws.ipynb": "ann", "ours/bob/stats_1_200_draws.ipynb": "bob"},
        {"12/alee.ipynb": "alee", "12/broe.ipynb": "broe"},
    ],
)
def test_a_folder_round_the_class_is_nobodys(tmp_path, expected):
    assert owners(gather(tmp_path, expected, CANVAS)) == expected


def test_a_late_file_that_either_name_could_own_is_refused(tmp_path):
    with pytest.raises(ValueError, match='could be "bob" or "poker"'):
        gather(tmp_path, ["bob/poker.ipynb"], graded=["ann"])


def test_the_same_folder_name_twice_is_two_students(tmp_path):
    names = ["a/ann/draws.ipynb", "a/bob/draws.ipynb", "b/ann/draws.ipynb", "b/cy/draws.ipynb"]
    assert sorted(owners(gather(tmp_path, names)).values()) == ["a/ann", "b/ann", "bob", "cy"]


@pytest.mark.parametrize(
    ("names", "export", "settled"),
    [
        (["stats_1_2001_ann.ipynb", "stats_1_2002_bob.ipynb"], "", {"canvas": 1, "files": 2}),
        (["ann_7_101_x.ipynb", "bob_7_102_x.ipynb", "cy_8_103_x.ipynb"], "", {"canvas": 2, "files": 3}),
        (["x/draws.ipynb", "y/ann.ipynb", "y/bob.ipynb"], "", {"folders": 2, "files": 3}),
        (["submitted/ann/ps1/draws.ipynb", "submitted/bob/ps2/draws.ipynb"], "", {"nbgrader:ps2": 1}),
        (["A_5_assignsubmission_file/draws.ipynb"], NO_GROUPS, {"moodle": 1}),
    ],
)
def test_doubt_is_refused_with_the_option_that_settles_it(tmp_path, names, export, settled):
    with pytest.raises(ValueError, match="--layout") as refusal:
        gather(tmp_path, names, export)
    for layout, count in settled.items():
        assert f"--layout {layout}" in str(refusal.value)
        assert len(gather(tmp_path, names, export, layout).submissions) == count


@pytest.mark.parametrize(("layout", "words"), [("canvass", "one of canvas, canvas-quiz"), ("moodle", "no name in")])
def test_a_layout_that_cannot_be_is_refused(tmp_path, layout, words):
    with pytest.raises(ValueError, match=words):
        gather(tmp_path, ["ann.ipynb"], layout=layout)


def test_the_roster_parts_a_quizs_name_from_its_number(tmp_path):
    names = ["poe_cy_214_question_7_101_x.ipynb", "doe_di214_question_7_102_x.ipynb"]
    assert [person.lms_id for person in gather(tmp_path, names, CANVAS).submissions] == ["214", "14"]


def checked(people, typed, gradebook=None):
    """The grades of `people`, who typed these IDs, and the notes on the class."""
    grades = [
        Grade(person, Result("", student_id=student_id, verdicts={"pairs": Finding()}), "")
        for person, student_id in zip(people, typed, strict=True)
    ]
    return grades, _identity.check(grades, gradebook, varies=True)


def flags(grades):
    return ["; ".join(flag.partition(":")[0] for flag in grade.flags) for grade in grades]


GROUPS = ["Red 1_7_assignsubmission_file/draws.ipynb", "Blues_5_assignsubmission_file_draws.ipynb"]


def test_a_moodle_groups_mark_goes_to_its_members(tmp_path):
    people = gather(tmp_path, GROUPS, WORKSHEET).submissions
    assert [(one.student, one.group, one.seconds_late, one.flags) for one in people] == [
        ("Ann_5", "Red_1", 26 * 3600, []),
        ("Bob_6", "Red_1", None, []),
        ("Cy_7", "Blues", 301, ["a draft that was not submitted"]),
    ]
    assert people[2].lms_folder == "Blues_5_assignsubmission_file"
    grades, _ = checked(people, ["bob", "bob", "cy"], roster(tmp_path, WORKSHEET))
    assert [grade.row for grade in grades] == [1, 2, None]
    assert flags(grades) == ["", "", "not entered in the gradebook"]


def test_a_groups_number_is_never_a_participants(tmp_path):
    inbox = gather(tmp_path, GROUPS, NO_GROUPS, "moodle-groups")
    grades, _ = checked(inbox.submissions, ["ann", "cy"], roster(tmp_path, NO_GROUPS))
    assert [grade.row for grade in grades] == [None, None]
    assert "Nothing says who" in inbox.notes[1]
    assert "if these are groups" in gather(tmp_path, GROUPS).notes[1]


def test_a_canvas_groups_mark_goes_to_its_members(tmp_path):
    names = ["reds_LATE_13_1001_draws.ipynb"]
    people = gather(tmp_path, names, CANVAS).submissions
    assert [(one.student, one.late) for one in people] == [("leeann_12", True), ("roebob_13", True)]
    [group] = gather(tmp_path, names, CANVAS.replace("Group", "Section")).submissions
    assert group.flags[0].startswith("members unknown") and group.lms_folder == "reds_LATE_13_1001"


def test_one_upload_to_gradescope_is_its_users(tmp_path):
    metadata = {
        "created_at": "2030-01-02T00:00:30.5-07:00",
        "assignment": {"due_date": "2030-01-02T06:00:00.000000+00:00"},
        "users": [{"email": f"{name}@example.org", "id": 1, "name": name} for name in ("ann", "bob")],
    }
    save(tmp_path / "submission_metadata.json", json.dumps(metadata).encode())
    people = gather(tmp_path, ["a.ipynb", "b/c.ipynb", "notes.txt"]).submissions
    assert [(one.student, len(one.files), one.seconds_late) for one in people] == [
        ("ann@example.org", 3, 3630.5),
        ("bob@example.org", 3, 3630.5),
    ]
    assert flags(checked(people, ["bob"] * 2)[0]) == ["", ""]
    assert flags(checked(people, ["cy"] * 2)[0]) == ["ID disagrees with Gradescope"] * 2
    save(tmp_path / "submission_metadata.json", b'{"users": 3}')
    [unknown] = gather(tmp_path, []).submissions
    assert unknown.flags[0].startswith("student unknown")


@pytest.mark.parametrize(
    ("typed", "flag"),
    [
        (["0042", "0043", "0044"], ""),
        (["42", "43", "44"], ""),
        (["alee", "broe", "cpoe"], ""),
        (["42", "0043", "0044"], "ID spelt unusually"),
        (["0042.0", "0043", "0044"], "ID spelt unusually"),
        (["00-42", "0043", "0044"], "ID spelt unusually"),
        (["alee@example.org", "broe", "cpoe"], "ID spelt unusually"),
        (["alee@example.com", "broe@example.org", "cpoe@example.org"], "ID spelt unusually"),
        (["12", "0043", "0044"], "ID of another kind"),
        (["alee", "0043", "0044"], "ID of another kind"),
        (["0045", "0043", "0044"], "ID disagrees with the gradebook"),
    ],
)
def test_a_student_cannot_shop_among_the_ids_on_record(tmp_path, typed, flag):
    people = [Submission(number, "", "Canvas", number) for number in ("12", "13", "14")]
    grades, notes = checked(people, typed, roster(tmp_path, CANVAS))
    assert (flags(grades), notes) == ([flag, "", ""], [])


@pytest.mark.parametrize(
    ("typed", "flag"),
    [
        (["s10", "s8", "s9"], ""),
        (["0412", "1043", "1044"], ""),
        (["o'neil", "lee", "roe"], ""),
        (["01042", "1043", "1044"], "ID spelt unusually"),
        (["42", "0043", "0044"], "ID spelt unusually"),
        (["1042.0", "1043", "1044"], "ID spelt unusually"),
        (["s-1", "s2", "s3"], "ID spelt unusually"),
        (["ann.", "bob", "cy"], "ID spelt unusually"),
        (["ann", "bob@example.org", "cy@example.org"], "ID spelt unusually"),
    ],
)
def test_with_no_record_an_id_is_compared_with_the_classs(typed, flag):
    assert flags(checked([Submission(name, name) for name in "abc"], typed)[0]) == [flag, "", ""]


@pytest.mark.parametrize("variant", ["042", "42.0", "4-2", "42@example.org"])
def test_two_spellings_of_one_id_are_both_flagged(variant):
    grades, _ = checked([Submission(name, name) for name in "ab"], ["42", variant])
    assert all(flag.startswith("ID used twice") for flag in flags(grades))


def test_a_roster_without_the_ids_gives_one_note(tmp_path):
    people = [Submission(number, "", "Moodle", number) for number in "56"]
    grades, notes = checked(people, ["1042", "1043"], roster(tmp_path, WORKSHEET))
    assert flags(grades) == ["", ""] and len(notes) == 1


@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", "≠"), ("cp1252", "&#8800;")])
def test_comments_stay_text_and_none_is_wiped(tmp_path, encoding, shown):
    path = save(tmp_path / "export.csv", WORKSHEET.replace("Ann", "Zoë").encode(encoding))
    content = Gradebook(path, None, []).filled({1: 1, 2: 2, 3: 2}, 2, {1: '=1, "a"\n<b>=≠', 2: " ", 3: "Locked"})
    rows = csv.DictReader(io.StringIO(content.decode(encoding)))
    assert [(row["Grade"], row["Feedback comments"]) for row in rows] == [
        ("1.00", f'&#61;1, "a"<br>&lt;b&gt;&#61;{shown}'),
        ("2.00", "Earlier"),
        ("", ""),
    ]
