import subprocess
import sys

import pytest

import start


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What start.py runs, in a folder of its own, with each command taken to succeed."""
    (tmp_path / "pyproject.toml").write_text("first")
    monkeypatch.setattr(start, "ROOT", str(tmp_path))
    monkeypatch.setattr(start, "STAMP", str(tmp_path / "stamp"))
    ran = []
    monkeypatch.setattr(start, "succeeds", lambda command: ran.append(command[2]) or True)
    return ran


def test_only_a_change_installs_again(commands, tmp_path):
    for extra in ("", "", "test", "test", ""):
        start.install(extra)
    assert (commands.count("venv"), commands.count("pip")) == (1, 2)
    (tmp_path / "pyproject.toml").write_text("second")
    start.install("")
    assert (commands.count("venv"), commands.count("pip")) == (1, 3)


@pytest.mark.parametrize(("failing", "words"), [("pip", "The install failed"), ("venv", "python3-venv")])
def test_a_failure_is_explained_and_not_remembered(commands, tmp_path, monkeypatch, failing, words):
    monkeypatch.setattr(start, "succeeds", lambda command: command[2] != failing)
    with pytest.raises(SystemExit, match=words):
        start.install("")
    assert not (tmp_path / "stamp").exists()


def test_an_old_python_is_told_so(commands, monkeypatch):
    monkeypatch.setattr(start, "OLDEST", (99, 0))
    with pytest.raises(SystemExit, match="or newer"):
        start.main([])
    assert commands == []


def test_importing_the_library_loads_nothing_heavy():
    code = "import sys, pokerlib; print({'numba', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
