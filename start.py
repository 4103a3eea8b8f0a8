"""Set the course up in .venv and open it in JupyterLab.

    python3 start.py [jupyter options]    open the first lesson
    python3 start.py test [pytest options]    run every test

Only the standard library is used, in syntax that an old Python 3 can read far enough to be told that it is too old.
"""

import hashlib
import os
import subprocess
import sys

OLDEST, NEWEST = (3, 11), (3, 14)
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else os.path.join(VENV, "bin", "python")
STAMP = os.path.join(VENV, "installed.txt")


def succeeds(command: "list[str]") -> bool:
    try:
        return subprocess.call(command, cwd=ROOT) == 0
    except OSError:
        return False


def make_environment() -> None:
    print("Making a private Python environment in .venv ...", flush=True)
    if not succeeds([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit(
            "Could not make .venv; the reason is above. Check that you may write in this folder.\n"
            "On Debian or Ubuntu, run: sudo apt install python3-venv"
        )


def install(extra: str) -> None:
    """Install the project, unless this same pyproject.toml was installed from this same folder before."""
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        project = hashlib.sha256(file.read()).hexdigest()
    place = hashlib.sha256(os.fsencode(ROOT)).hexdigest()
    done = []
    if os.path.exists(STAMP) and succeeds([PYTHON, "-c", ""]):
        with open(STAMP) as stamp:
            done = stamp.read().split()
    if done[:1] != [place]:  # An environment does not survive a move.
        make_environment()
    elif done[1:2] == [project] and extra in ["", *done[2:]]:
        return
    print("Installing. This takes a few minutes, once ...", flush=True)
    target = ".[" + extra + "]" if extra else "."
    if not succeeds([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target]):
        message = "The install failed; pip's reason is above. "
        message += "Check your connection and disk space, then run this again."
        if sys.version_info[:2] > NEWEST:
            message += "\nThis Python may be too new for numba: try one from 3.11 to 3.14."
        sys.exit(message)
    with open(STAMP, "w") as stamp:
        stamp.write(" ".join([place, project, extra]))


def main(words: "list[str]") -> int:
    if sys.version_info[:2] < OLDEST:
        sys.exit(
            "This course needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".\n"
            "Install a newer one from python.org, then run start.py with it."
        )
    if words[:1] in (["-h"], ["--help"]):
        print(__doc__.rsplit("\n\n", 1)[0])
        return 0
    if words[:1] == ["test"]:
        install("test")
        # A notebook's cells share a kernel, so a file stays with one worker.
        command = [PYTHON, "-m", "pytest", "-n", "auto", "--dist", "loadfile", *words[1:]]
    elif words and not words[0].startswith("-"):
        sys.exit('"' + words[0] + '" is not a command: run start.py alone to open the course, or start.py test')
    else:
        install("")
        command = [PYTHON, "-m", "pokerlib", "lab", ROOT, *words]
    child = subprocess.Popen(command, cwd=ROOT)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child got the same Ctrl-C, and may be asking whether to stop.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
