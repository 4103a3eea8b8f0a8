import doctest
import re

import pytest

from scripts.refresh import ROOT

LESSONS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))


@pytest.mark.parametrize("page", ["README.md", "docs/teaching.md", "docs/sources.md", "notebooks/00_start_here.ipynb"])
def test_every_lesson_is_listed(page):
    text = (ROOT / page).read_text("utf-8")
    assert [lesson for lesson in LESSONS[1:] if lesson not in text] == []


def test_the_tests_that_the_manual_names_exist():
    named = re.findall(r"`([\w/]+\.py)::(\w+)`", (ROOT / "docs/sources.md").read_text("utf-8"))
    assert len(named) >= len(LESSONS)
    assert [name for file, name in named if f"def {name}(" not in (ROOT / "tests" / file).read_text("utf-8")] == []


def test_the_readme():
    results = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed
    links = re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text("utf-8"))
    assert [link for link in links if not (ROOT / link).exists()] == []
