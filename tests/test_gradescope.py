"""The autograder's zip, unpacked and run as Gradescope runs it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classroom import QUIZ, filled, notebook, save

from pokerlib.cli import main

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="Gradescope's is Linux"),
    pytest.mark.xdist_group("zip"),
]
KEY = 'import gradescope_keys\nsheet.key("pairs", gradescope_keys.PAIRS + int(open("data/more.txt").read()))'
METADATA = {"created_at": "2030-01-01T10:00:00-07:00", "users": [{"email": "ann@example.edu", "id": 1, "name": "Ann"}]}


@pytest.fixture(scope="module")
def autograder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    solution = notebook([*QUIZ[:2], ("key", KEY), *QUIZ[3:]])
    solution.cells[0].outputs = [{"output_type": "stream", "name": "stdout", "text": str(folder)}]
    save(folder / "my quiz.ipynb", json.dumps(solution).encode())
    save(folder / "gradescope_keys.py", b"PAIRS = 1300")
    save(folder / "data" / "more.txt", b"26")
    save(folder / "roster.csv", b"Not for the zip.")
    assert main(["gradescope", str(folder / "my quiz.ipynb"), "--out", str(folder / "autograder.zip")]) == 0
    return folder / "autograder.zip"


@pytest.fixture
def root(autograder, tmp_path):
    shutil.unpack_archive(autograder, tmp_path / "source")
    save(tmp_path / "submission_metadata.json", json.dumps(METADATA).encode())
    (tmp_path / "submission").mkdir()
    return tmp_path


def results(root, python=sys.executable):
    places = {"AUTOGRADER_ROOT": str(root), "POKERLIB_PYTHON": python}
    subprocess.run(["bash", root / "source" / "run_autograder"], env=os.environ | places, check=True)
    return json.loads((root / "results" / "results.json").read_bytes())


def test_the_zip_holds_what_is_needed_and_no_more(autograder):
    with zipfile.ZipFile(autograder) as archive:
        names = archive.namelist()
        beside = {name.removeprefix("solution/") for name in names if name.startswith("solution/")}
        assert beside == {"my quiz.ipynb", "gradescope_keys.py", "data/more.txt"}
        assert all(archive.getinfo(name).external_attr >> 16 & 0o100 for name in ("setup.sh", "run_autograder"))
        assert b"numba" in archive.read("package/pyproject.toml")
        assert "package/poker_companion/grading/templates/feedback.html" in names
        for place in (autograder.parent, Path(__file__).parents[1]):
            assert not [name for name in names if f"{place}".encode() in archive.read(name)]
        subprocess.run(["bash", "-n"], input=archive.read("setup.sh"), check=True)


def test_one_upload_of_several_files_is_one_student(root):
    save(root / "submission" / "final.ipynb", filled("", pairs="pairs = 2652"))
    save(root / "submission" / "notes.pdf", b"%PDF")
    found = results(root)
    assert (found["score"], found["visibility"]) == (6, "after_published")
    assert [test["score"] for test in found["tests"]] == [0, 2, 4]
    assert any("blank ID" in flag for flag in found["extra_data"]["flags"])


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        ("nothing", "no notebook"),
        ("truncated", "truncated"),
        ("broken key", "autograder failed"),
        ("slow", "took more than"),
        ("no python", "was stopped"),
    ],
)
def test_there_is_always_a_score_and_a_reason(root, mishap, told):
    if mishap != "nothing":
        save(root / "submission" / "quiz.ipynb", b'{"cells": [')
    if mishap == "broken key":
        save(root / "source" / "solution" / "gradescope_keys.py", b"PAIRS = 7")
    if mishap == "slow":
        settings = root / "source" / "settings.json"
        settings.write_text(json.dumps(json.loads(settings.read_bytes()) | {"minutes": 1e-6}))
    found = results(root, "false" if mishap == "no python" else sys.executable)
    assert found["score"] == 0 and told in found["output"] and found["extra_data"]["flags"]
    assert "visibility" not in found and "1326" not in json.dumps(found)


@pytest.mark.skipif(sys.platform != "linux" or os.getuid() != 0, reason="only root can become another user")
def test_a_students_process_gives_up_root(root):
    from poker_companion.grading._process import Limits, Process

    startup = root / "source" / "startup"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(startup))
        patch.setattr(
            "poker_companion.grading._process._START", "import os; input(); print('{\"uid\": %d}' % os.getuid())"
        )
        process = Process(Limits(60, 2**30, ()))
        try:
            assert process.ask({}) == {"uid": 65534}
        finally:
            process.close()


def test_a_file_from_outside_the_solutions_folder_is_refused(tmp_path, capsys):
    save(tmp_path / "more.txt", b"1326")
    key = 'sheet.key("pairs", int(open("../more.txt").read()))'
    solution = save(tmp_path / "key" / "quiz.ipynb", notebook([*QUIZ[:2], ("key", key)]))
    assert main(["gradescope", str(solution), "--out", str(tmp_path / "a.zip")]) == 2
    assert "more.txt" in capsys.readouterr().err and not (tmp_path / "a.zip").exists()
