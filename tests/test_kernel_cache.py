"""The disk cache, tried on a copy of the package in fresh processes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pokerlib

PROBE = """
from pokerlib._outer import outer
print(outer(), "loaded" if outer.stats.cache_hits else "compiled")
"""
# A read-only install, for root too.
READ_ONLY = """
import sys
def refuse(event, args):
    if event == "open" and "pokerlib" in str(args[0]) and "cachehome" not in str(args[0]) and args[2] & 3:
        raise PermissionError(args[0])
sys.addaudithook(refuse)
"""
INNER = "from pokerlib._jit import kernel\n@kernel\ndef inner():\n    return {}\n"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "pokerlib"
    folder.mkdir()
    shutil.copy(Path(pokerlib.__file__).with_name("_jit.py"), folder)
    (folder / "__init__.py").touch()
    (folder / "_inner.py").write_text(INNER.format(1))
    (folder / "_outer.py").write_text(
        "from pokerlib._jit import kernel\nfrom pokerlib._inner import inner\n"
        "@kernel\ndef outer():\n    return inner()\n"
    )
    return folder


def probe(package, prelude=""):
    env = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    home = f"import platformdirs; platformdirs.user_cache_dir = lambda _: {str(package.parent / 'cachehome')!r}\n"
    command = [sys.executable, "-B", "-c", home + prelude + PROBE]
    return subprocess.run(
        command, cwd=package.parent, env=env, capture_output=True, text=True, check=True
    ).stdout.strip()


def test_a_read_only_install_is_loaded_and_an_edit_elsewhere_is_noticed(package):
    assert probe(package) == "1 compiled"
    assert probe(package, READ_ONLY) == "1 loaded"
    (package / "_inner.py").write_text(INNER.format(2))
    assert probe(package) == "2 compiled"


def test_the_users_own_folder_is_the_fallback(package):
    assert probe(package, READ_ONLY) == "1 compiled"
    assert not list(package.rglob("*.nbc"))
    assert probe(package, READ_ONLY) == "1 loaded"


def test_nowhere_to_write_is_no_error(package):
    (package / "__pycache__").touch()
    (package.parent / "cachehome").touch()
    assert probe(package) == "1 compiled"


def test_a_damaged_cache_is_compiled_again(package):
    probe(package)
    for file in package.rglob("*.nbc"):
        file.write_bytes(b"cut short")
    assert probe(package) == "1 compiled"
