"""The autograder's zip: two scripts, this package, the solution, and the files that the solution needs."""

import contextlib
import importlib.metadata
import json
import os
import shlex
import stat
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import poker_companion
import pokerlib
from poker_companion.assignments.audit import audit
from poker_companion.assignments.trial_runs import beside
from pokerlib.common import files
from pokerlib.exercises.keys import Key
from pokerlib.exercises.source import Source

_DISTRIBUTION = "poker-companion"
_PACKAGES = [Path(package.__path__[0]).resolve() for package in (pokerlib, poker_companion)]
_SCRIPTS = Path(__file__).with_name("scripts")
_PROGRAMS = ("setup.sh", "run_autograder")
_PROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "{name}"
version = "{version}"
dependencies = {dependencies}

[project.scripts]
pokerlib = "poker_companion.cli:main"

[tool.hatch.build.targets.wheel]
only-include = ["pokerlib", "poker_companion"]
"""


@dataclass(frozen=True)
class Autograder:
    solution: Path
    #: When students see their marks, in Gradescope's word for it.
    visibility: str
    #: For the whole of one upload.
    minutes: float
    #: For `pokerlib grade`.
    options: Sequence[str] = ()
    #: Files and folders to take besides those that the solution is seen to read.
    include: Sequence[Path] = ()
    #: Further packages, as pip names them.
    requirements: Sequence[str] = ()

    def write(self, out: Path) -> tuple[Mapping[str, Key], list[str]]:
        """Returns the keys, and the names of the files that went in with the solution."""
        folder = self.solution.resolve().parent
        source = Source.read(self.solution)
        included = set(_included(self.include, folder))
        with beside(self.solution), _files_read() as read:
            keys = audit(source).keys
        needed = included | {path for path in read if _is_teachers(path, folder)}
        needed -= {self.solution.resolve(), out.resolve()}
        companions = {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(needed)}
        teachers = companions | {self.solution.name: _without_outputs(source)}
        _try_alone(teachers, self.solution.name)

        members = self._scripts() | _package()
        members |= {f"solution/{name}": content for name, content in teachers.items()}
        out.parent.mkdir(parents=True, exist_ok=True)
        with files.replacing(out) as file, zipfile.ZipFile(file, "w") as archive:
            for name, content in members.items():
                archive.writestr(_entry(name), content, zipfile.ZIP_DEFLATED)
        return keys, list(companions)

    def _scripts(self) -> dict[str, bytes]:
        # Read as text, so that a clone made on Windows still gives bash its own line endings.
        texts = {name: (_SCRIPTS / name).read_text("utf-8") for name in _PROGRAMS}
        texts["setup.sh"] = texts["setup.sh"].replace("@SOLUTION@", shlex.quote(self.solution.name))
        texts["startup/sitecustomize.py"] = (_SCRIPTS / "sitecustomize.py").read_text("utf-8")
        texts["requirements.txt"] = "".join(f"{requirement}\n" for requirement in self.requirements)
        settings = {
            "solution": self.solution.name,
            "visibility": self.visibility,
            "minutes": self.minutes,
            "options": self.options,
        }
        texts["settings.json"] = json.dumps(settings, indent=1) + "\n"
        return {name: text.encode() for name, text in texts.items()}


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.create_system = 3  # Unix, for which alone unzip heeds the permissions.
    entry.external_attr = (stat.S_IFREG | (0o755 if name in _PROGRAMS else 0o644)) << 16
    return entry


def _without_outputs(source: Source) -> bytes:
    """Outputs and the kernel's name may show where files lie on the teacher's computer."""
    notebook = json.loads(json.dumps(source.notebook))
    notebook.get("metadata", {}).pop("kernelspec", None)
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1).encode()


def _included(paths: Iterable[Path], folder: Path) -> Iterator[Path]:
    for given in paths:
        path = given.parent.resolve() / given.name
        if not path.exists() or ".." in path.parts or not path.is_relative_to(folder):
            raise ValueError(
                f'--include "{given}" is not in the solution\'s folder: put it there, or in a folder of it'
            )
        found = path.rglob("*") if path.is_dir() else [path]
        yield from (file for file in found if _is_teachers(file, folder))


@contextlib.contextmanager
def _files_read() -> Iterator[set[Path]]:
    """Once it ends, the files that Python opened meanwhile, and those of the modules that it holds."""
    read: set[Path] = set()
    is_watching = True

    def watch(event: str, arguments: tuple[object, ...]) -> None:
        if is_watching and event == "open" and isinstance(arguments[0], str | Path):
            read.add(Path(os.path.abspath(arguments[0])))

    sys.addaudithook(watch)
    try:
        yield read
    finally:
        is_watching = False  # A hook cannot be removed.
    names = [vars(module).get("__file__") for module in list(sys.modules.values()) if hasattr(module, "__dict__")]
    read.update(Path(name) for name in names if isinstance(name, str))


def _is_teachers(path: Path, folder: Path) -> bool:
    """A clone or an environment may lie inside the solution's folder."""
    if not path.is_relative_to(folder) or not path.is_file():
        return False
    installs = [*_PACKAGES, Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve()]
    if any(path.is_relative_to(install) and install.is_relative_to(folder) for install in installs):
        return False
    parts = path.relative_to(folder).parts
    return not any(part.startswith(".") or part in ("__pycache__", "site-packages") for part in parts)


def _try_alone(teachers: Mapping[str, bytes], solution: str) -> None:
    """The solution must run with nothing beside it but what goes into the zip."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "solution")
        for name, content in teachers.items():
            files.write(folder / name, content)
        command = [sys.executable, "-m", "pokerlib", "assign", str(folder / solution), "--out", f"{scratch}/handout"]
        trial = subprocess.run(command, capture_output=True)
    if trial.returncode:
        error = files.decode(trial.stderr).text.strip().rpartition("\n")[2].removeprefix("pokerlib: ")
        mend = "put any file that it needs in its folder, and name that with --include"
        raise ValueError(f"the solution fails away from its own folder ({error}): {mend}")


def _package() -> dict[str, bytes]:
    """The running code, as a project that pip can install. The course is left out, since it holds solutions."""
    project = _PROJECT.format(
        name=_DISTRIBUTION, version=pokerlib.__version__, dependencies=json.dumps(_dependencies())
    )
    members = {"package/pyproject.toml": project.encode()}
    for package in _PACKAGES:
        for path in sorted(package.rglob("*")):
            name = path.relative_to(package.parent)
            is_litter = any(part == "__pycache__" or part.startswith(".") for part in name.parts)
            if path.is_file() and not is_litter and not name.is_relative_to("pokerlib/course"):
                members[f"package/{name.as_posix()}"] = path.read_bytes()
    return members


def _dependencies() -> list[str]:
    """A clone's own list comes first, since the record of an editable install may be older."""
    with contextlib.suppress(FileNotFoundError, KeyError):
        project = tomllib.loads((_PACKAGES[0].parent / "pyproject.toml").read_text("utf-8"))["project"]
        if project["name"] == _DISTRIBUTION:
            return list(project["dependencies"])
    return [line for line in importlib.metadata.requires(_DISTRIBUTION) or [] if "extra ==" not in line]
