"""A bubblewrap jail: no network, no other process, and of the disk only the system, Python and this package."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import platformdirs

import poker_companion
import pokerlib
from pokerlib.common import course

PACKAGES = [Path(package.__path__[0]).resolve() for package in (pokerlib, poker_companion)]
SCRATCH = "/tmp/student"
_SCRATCH_BYTES = 512 * 2**20
_SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /etc/ld.so.cache /etc/alternatives /etc/fonts /etc/localtime"
_PASSED_ON = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONPATH", "NUMBA_CACHE_DIR")


class _Mount(NamedTuple):
    #: Sorted by this, a folder is mounted before whatever lies inside it.
    path: Path
    words: list[str]


def environment() -> dict[str, str]:
    """What a jailed process learns of the teacher's environment, which may hold secrets."""
    places = {"HOME": SCRATCH, "XDG_CACHE_HOME": str(platformdirs.user_cache_path()), "MPLCONFIGDIR": f"{SCRATCH}/.mpl"}
    places["PYTHONUSERBASE"] = os.environ.get("PYTHONUSERBASE", os.path.expanduser("~/.local"))
    return {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | places


def jail(private: Iterable[Path]) -> list[str]:
    """The words to put before a command, or none where bubblewrap is missing or not allowed to work."""
    program = shutil.which("bwrap")
    if not program:
        return []
    can_limit_size = b"--size" in subprocess.run([program, "--help"], capture_output=True).stdout
    words = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    for folder in ("/tmp", "/dev/shm"):
        if can_limit_size:
            words += ["--size", str(_SCRATCH_BYTES)]
        words += ["--tmpfs", folder]
    words += [*_mounts(private), "--dir", SCRATCH, "--chdir", SCRATCH, "--remount-ro", "/dev", "--remount-ro", "/"]
    trial = subprocess.run([*words, sys.executable, "-c", "import psutil"], capture_output=True, env=environment())
    return words if trial.returncode == 0 else []


def why_not() -> str:
    """For the teacher, when `jail` gives none."""
    return (
        "bubblewrap is missing or cannot work here, so students' code runs with your rights: "
        "it can read your files, the solution among them, and use the network."
    )


def _mounts(private: Iterable[Path]) -> list[str]:
    sites = [Path(entry) for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")]
    kernels = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("pokerlib"))
    wanted = [*map(Path, [*_SYSTEM.split(), sys.prefix, sys.base_prefix]), *sites, *PACKAGES, kernels]
    shown = {path.absolute() for path in wanted if path.exists()}
    published = [course.ROOT, course.ROOT / ".git", course.ROOT / "solutions"]
    published += [site / "pokerlib/course" for site in sites]
    mounts = [_Mount(path, ["--ro-bind", str(path), str(path)]) for path in shown]
    mounts += [*_covers([*private, *published], shown), *_links_to_python(shown), *_font_lists()]
    return [word for mount in sorted(mounts) for word in mount.words]


def _covers(secrets: Iterable[Path], shown: set[Path]) -> Iterator[_Mount]:
    """A clone, or the teacher's own files, may lie inside what is shown, and the environment may lie inside a clone."""
    for secret in {path.resolve() for path in secrets if path.exists()}:
        cover = ["--tmpfs"] if secret.is_dir() else ["--ro-bind", os.devnull]
        for path in shown:
            if path.resolve() in secret.parents:
                in_jail = path / secret.relative_to(path.resolve())
                if in_jail not in shown:
                    yield _Mount(in_jail, [*cover, str(in_jail)])


def _links_to_python(shown: set[Path]) -> Iterator[_Mount]:
    """An environment's python may be a chain of links that passes through folders which are not shown."""
    link = Path(sys.executable)
    while link.is_symlink():
        link = Path(os.path.normpath(link.parent / link.readlink()))
        if not any(map(link.is_relative_to, shown)):
            yield _Mount(link, ["--symlink", str(link.resolve()), str(link)])


def _font_lists() -> Iterator[_Mount]:
    """Without its list of fonts, matplotlib would build one for every submission."""
    folder = Path(os.environ.get("MPLCONFIGDIR") or platformdirs.user_cache_dir("matplotlib"))
    for fonts in folder.glob("fontlist*.json"):
        yield _Mount(fonts, ["--ro-bind", str(fonts), f"{SCRATCH}/.mpl/{fonts.name}"])
