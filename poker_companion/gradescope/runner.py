"""Mark one upload inside Gradescope's container, and write a valid results.json however that goes."""

import contextlib
import json
import os
import stat
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from pokerlib.common import files

_SECONDS_TO_END = 10
_NO_SUBMISSION = "holds no submissions"


def run(root: Path) -> None:
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    is_root = sys.platform == "linux" and os.getuid() == 0
    if is_root:
        _close_to_others(root)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        results = _results(root, settings, Path(scratch))
    if "tests" in results:  # Why a file could not be marked is shown at once, while there is time to send another.
        results["visibility"] = settings["visibility"]
    results["stdout_visibility"] = "hidden"
    files.write(root / "results" / "results.json", json.dumps(results, indent=1) + "\n")
    if is_root:
        print('Despite any warning above, students\' code runs as "nobody": it cannot read the solution or results.')
    for flag in results.get("extra_data", {}).get("flags", []):
        print(f"Needs a look: {flag}")


def _close_to_others(root: Path) -> None:
    """The metadata is secret too, since it holds the hidden results of the upload before."""
    for name in ("source", "results", "submission_metadata.json"):
        with contextlib.suppress(FileNotFoundError):
            (root / name).chmod((root / name).stat().st_mode & stat.S_IRWXU)


def _results(root: Path, settings: dict[str, Any], scratch: Path) -> dict[str, Any]:
    out = scratch / "out"
    solution = root / "source" / "solution" / settings["solution"]
    command = [sys.executable, "-m", "pokerlib", "grade", str(root / "submission"), "--against", str(solution)]
    command += ["--out", str(out), "--layout", "gradescope", "--jobs", "1", *settings["options"]]
    try:
        said = _said_by(command, _environment(root), scratch, seconds=60 * settings["minutes"])
    except subprocess.TimeoutExpired:
        return _not_marked(f"Marking took more than {settings['minutes']:g} minutes", "Look for an endless loop.")
    print(said)
    if (out / "results.json").exists():
        results: dict[str, Any] = json.loads((out / "results.json").read_bytes())
        return results
    if _NO_SUBMISSION in said:
        return _not_marked("Your upload holds no notebook", "Upload your .ipynb file.")
    # The error itself may quote a key, so only the teacher sees it.
    return _not_marked("The autograder failed", "Please tell your teacher.")


def _environment(root: Path) -> dict[str, str]:
    environment = os.environ | {"TQDM_DISABLE": "1", "PYTHONUTF8": "1"}
    folders = [str(root / "source" / "startup"), os.environ.get("PYTHONPATH", "")]
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    return environment


def _said_by(command: list[str], environment: dict[str, str], scratch: Path, *, seconds: float) -> str:
    # A file and not a pipe, which a process left behind could hold open for ever.
    log = scratch / "log"
    with log.open("wb") as stream:
        process = subprocess.Popen(command, env=environment, cwd=scratch, stdout=stream, stderr=subprocess.STDOUT)
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        process.terminate()  # On which the command ends the student's processes too.
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_END)
        process.kill()
        raise
    return files.decode(log.read_bytes()).text


def _not_marked(cause: str, mend: str) -> dict[str, Any]:
    return {
        "score": 0,
        "output": f"{cause}, so nothing was marked. {mend}",
        "output_format": "text",
        "extra_data": {"flags": [f"not marked: {cause}"]},
    }


if __name__ == "__main__":
    run(Path(sys.argv[1]).resolve())
