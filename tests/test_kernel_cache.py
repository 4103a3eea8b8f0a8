"""The disk cache, tried on a small copy of the engine in fresh processes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pokerlib import _engine

PROBE = """
from pokerlib._engine.outer import outer
print(outer(), "loaded" if outer.dispatcher.stats.cache_hits else "compiled")
"""
# A read-only install, for root too.
READ_ONLY = """
import sys
def refuse(event, args):
    if event == "open" and "pokerlib" in str(args[0]) and "cachehome" not in str(args[0]) and args[2] & 3:
        raise PermissionError(args[0])
sys.addaudithook(refuse)
"""
CALLED = "from pokerlib._engine.kernels import inner\n@inner\ndef called():\n    return {}\n"
OUTER = """
from pokerlib._engine.called import called
from pokerlib._engine.kernels import kernel
@kernel
def outer() -> int:
    return called()
"""


@pytest.fixture
def engine(tmp_path):
    folder = tmp_path / "pokerlib" / "_engine"
    shutil.copytree(Path(_engine.__file__).parent, folder, ignore=shutil.ignore_patterns("__pycache__"))
    (folder.parent / "__init__.py").touch()
    (folder / "called.py").write_text(CALLED.format(1))
    (folder / "outer.py").write_text(OUTER)
    return folder


def probe(engine, prelude="", **settings):
    root = engine.parents[1]
    env = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"} | settings
    home = "import pathlib, platformdirs\nplatformdirs.user_cache_path = lambda _: pathlib.Path('cachehome')\n"
    done = subprocess.run([sys.executable, "-B", "-c", home + prelude + PROBE], cwd=root, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


def test_only_an_edit_to_the_engine_compiles_again(engine):
    assert probe(engine) == "1 compiled"
    (engine.parent / "colours.py").write_text("BLUE = 1")
    assert probe(engine, READ_ONLY + "import pokerlib.colours") == "1 loaded"
    (engine / "called.py").write_text(CALLED.format(2))
    assert probe(engine) == "2 compiled"
    assert len(list(engine.rglob("*.nbc"))) == 1


def test_the_users_own_folder_is_the_fallback(engine):
    assert probe(engine, READ_ONLY) == "1 compiled"
    assert not list(engine.rglob("*.nbc"))
    assert probe(engine, READ_ONLY) == "1 loaded"


def test_nowhere_to_write_is_no_error(engine):
    (engine / "__pycache__").touch()
    (engine.parents[1] / "cachehome").touch()
    assert probe(engine) == "1 compiled"


def zeroed_block(content):
    middle = len(content) // 2
    return content[:middle] + bytes(512) + content[middle + 512 :]


@pytest.mark.parametrize("damage", [zeroed_block, lambda content: b""], ids=["zeroed block", "empty"])
def test_a_damaged_file_heals(engine, tmp_path, damage):
    chosen = {"NUMBA_CACHE_DIR": str(tmp_path / "chosen")}
    probe(engine, **chosen)
    [file] = (tmp_path / "chosen").rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert probe(engine, **chosen) == "1 compiled"
    assert probe(engine, **chosen) == "1 loaded"


def test_an_upgrade_under_a_running_process_does_not_poison_the_cache(engine):
    upgrade = f"import pokerlib._engine.outer\nopen({str(engine / 'called.py')!r}, 'w').write({CALLED.format(2)!r})"
    assert probe(engine, upgrade) == "1 compiled"
    assert probe(engine) == "2 compiled"


def test_another_processor_has_a_file_of_its_own(engine):
    assert probe(engine) == "1 compiled"
    assert probe(engine, NUMBA_CPU_NAME="generic") == "1 compiled"
    assert probe(engine) == "1 loaded"
