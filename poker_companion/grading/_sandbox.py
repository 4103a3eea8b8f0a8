"""A bubblewrap jail: no network, no other process, and of the disk only the system, Python and this package."""

import contextlib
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
from pokerlib.common import course, files

PACKAGES = [Path(package.__path__[0]).resolve() for package in (pokerlib, poker_companion)]
SCRATCH = "/tmp/student"
_SCRATCH_BYTES = 512 * 2**20
_SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /etc/ld.so.cache /etc/alternatives /etc/fonts /etc/localtime"
_PASSED_ON = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONPATH", "NUMBA_CACHE_DIR")
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_MOST_REASON_LETTERS = 300
_APPARMOR_REMEDY = """\
The usual cause is AppArmor, which from Ubuntu 24.04 keeps user namespaces from programs that have no profile. \
To give bubblewrap one, run:
  echo 'abi <abi/4.0>, profile bwrap {program} flags=(unconfined) {{ userns, }}' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser -r /etc/apparmor.d/bwrap"""
_NAMESPACE_REMEDY = """\
This system does not let it make namespaces. In a container, grade on the host, or start the container with leave to \
make them. Elsewhere, see that the sysctl settings user.max_user_namespaces and, if it exists, \
kernel.unprivileged_userns_clone are above 0."""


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
    return _tried(program, private)[0] if program else []


def why_not(private: Iterable[Path] = ()) -> str:
    """For the teacher, when `jail` gives none: the risk, the cause and the remedy."""
    risk = (
        "so students' code runs with your rights: it can read your files, the solution among them, and use the network."
    )
    program = shutil.which("bwrap")
    if program:
        reason = _tried(program, private)[1] or "it cannot hide the folders that you gave"
        return f"bubblewrap cannot work here ({reason}), {risk} {_remedy(program, reason)}"
    if sys.platform == "linux":
        return f'bubblewrap is missing, {risk} Install it, as with "sudo apt install bubblewrap".'
    return f"bubblewrap is only for Linux, {risk} Grade in a virtual machine or a spare account."


def _remedy(program: str, reason: str) -> str:
    # Under AppArmor's rule the namespace is made, and bubblewrap is then refused the first thing that it does in it.
    is_apparmor = "RTM_NEWADDR" in reason or "uid map" in reason
    with contextlib.suppress(OSError):
        is_apparmor |= "permi" in reason.lower() and _APPARMOR_SWITCH.read_bytes().strip() == b"1"
    if is_apparmor:
        return _APPARMOR_REMEDY.format(program=Path(program).resolve())
    if "namespace" in reason or "mount proc" in reason:
        return _NAMESPACE_REMEDY
    return "Mend that, or grade in a virtual machine or a spare account."


def _tried(program: str, private: Iterable[Path]) -> tuple[list[str], str]:
    """The jail's words, or else none and what bubblewrap said."""
    try:
        words = _words(program, private)
        trial = subprocess.run([*words, sys.executable, "-c", "import psutil"], capture_output=True, env=environment())
    except OSError as error:
        return [], str(error)
    if trial.returncode == 0:
        return words, ""
    said = files.decode(trial.stderr).text.strip().splitlines() or [f"it ended with status {trial.returncode}"]
    return [], said[-1][:_MOST_REASON_LETTERS]


def _words(program: str, private: Iterable[Path]) -> list[str]:
    can_limit_size = b"--size" in subprocess.run([program, "--help"], capture_output=True).stdout
    words = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    for folder in ("/tmp", "/dev/shm"):
        if can_limit_size:
            words += ["--size", str(_SCRATCH_BYTES)]
        words += ["--tmpfs", folder]
    words += [*_mounts(private), "--dir", SCRATCH, "--chdir", SCRATCH, "--remount-ro", "/dev", "--remount-ro", "/"]
    return words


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
