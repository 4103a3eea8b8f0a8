"""The output folder remembers its submissions from one download to the next."""

from pathlib import PurePosixPath

import pytest
from classroom import save

from poker_companion.grading._inbox import File, Submission
from poker_companion.grading._kept import KeptSubmissions
from poker_companion.grading._settings import Settings


def take(folder, download, works, state="state"):
    """`works` gives each student's file name and text. Returns each one's text as the folder has it."""
    submissions = []
    for student, (name, text) in works.items():
        path = save(folder / download / name, text.encode())
        submissions.append(Submission(student, student, files=[File(PurePosixPath(name), len(text), 0, path)]))
    store = KeptSubmissions(folder / state)
    kept = store.take(submissions, Settings(folder / download, folder, folder))
    store.save()
    return {one.submission.student: one.submission.files[0].read().decode() for one in kept}


def test_the_first_download_does_not_bring_back_work_that_was_replaced(tmp_path):
    first = {"ann": ("ann.ipynb", "draft"), "bob": ("bob.ipynb", "draft")}
    take(tmp_path, "all", first)
    assert take(tmp_path, "late", {"ann": ("ann.ipynb", "final")}) == {"ann": "final", "bob": "draft"}
    assert take(tmp_path, "all", first) == {"ann": "final", "bob": "draft"}


@pytest.mark.parametrize(("name", "students"), [("hw_ann.ipynb", ["ann"]), ("ann.ipynb", ["ann", "hw_ann"])])
def test_a_file_that_is_read_as_anothers_is_not_kept_twice(tmp_path, name, students):
    take(tmp_path, "all", {"hw_ann": ("hw_ann.ipynb", "work")})
    assert list(take(tmp_path, "all", {"ann": (name, "work")})) == students


def test_the_folder_can_be_moved(tmp_path):
    take(tmp_path, "all", {"ann": ("ann.ipynb", "work")})
    (tmp_path / "state").rename(tmp_path / "moved")
    (tmp_path / "all/ann.ipynb").unlink()
    assert take(tmp_path, "late", {}, state="moved") == {"ann": "work"}
