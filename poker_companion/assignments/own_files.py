"""The teacher's own modules and data files, which a solution may take its keys from."""

import ast
import contextlib
import functools
import hashlib
import importlib
import os
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import poker_companion
import pokerlib
from pokerlib.exercises.source import WORKED, Source

_NOT_FILES = ("/proc", "/sys", "/dev")
_LIBRARY_FOLDERS = {"site-packages", "dist-packages", "__pycache__", ".cache"}
_WRITING = os.O_WRONLY | os.O_RDWR


@functools.cache
def _installed() -> list[Path]:
    folders = [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), *site.getsitepackages(), *_NOT_FILES]
    folders += [*pokerlib.__path__, *poker_companion.__path__]
    return [Path(folder).resolve() for folder in folders]


def _is_own(path: Path) -> bool:
    if _LIBRARY_FOLDERS & set(path.parts):
        return False
    resolved = path.resolve()
    return not any(resolved.is_relative_to(folder) for folder in _installed())


class _FromSource(SourceFileLoader):
    """Python trusts its bytecode while a file has the same size and second, as it may after a digit is corrected."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _OwnModules:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and type(spec.loader) is SourceFileLoader and _is_own(Path(spec.origin)):
            spec.loader = _FromSource(name, spec.origin)
        return spec


@contextlib.contextmanager
def modules_from_source() -> Iterator[None]:
    """Import the teacher's own modules from their text, with no cached bytecode."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _OwnModules)
    try:
        yield
    finally:
        sys.meta_path.remove(_OwnModules)


def forget_modules() -> None:
    """So that a solution which this process has run before imports its modules as they are now."""
    for name, module in list(sys.modules.items()):
        if isinstance(module, ModuleType) and isinstance(vars(module).get("__loader__"), _FromSource):
            del sys.modules[name]
    importlib.invalidate_caches()


class Reads:
    """The files that a solution has read, and the patterns that it has looked for, while it was being watched.

    They are watched for, since the solution's folder may also hold the submissions and the grades, which always change.
    """

    def __init__(self) -> None:
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._digests: dict[str, str] = {}
        self._is_watching = False
        sys.addaudithook(self._hear)

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        was_watching, self._is_watching = self._is_watching, True
        try:
            yield
        finally:
            self._is_watching = was_watching
            # Taken at once: a file that is corrected while the class is graded must not pass for the one that was read.
            heard, self._read = self._read, set()
            for path in heard - self._digests.keys():
                if _is_own(Path(path)):
                    self._digests[path] = digest(Path(path))

    def digests(self) -> dict[str, str]:
        """By path. A file that the solution writes for itself is no source of keys."""
        return {path: found for path, found in self._digests.items() if path not in self._written}

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self._is_watching or event not in ("open", "sqlite3.connect", "glob.glob", "pathlib.Path.glob"):
            return
        if not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        if event == "open" and arguments[2] & _WRITING:
            self._written.add(path)
        elif event == "pathlib.Path.glob":
            self._read.add(os.path.join(path, arguments[1]))
        else:
            self._read.add(path)


def digest(path: Path) -> str:
    """Of a file's content, or of the names that a pattern such as keys/*.csv finds."""
    try:
        if not path.is_file():
            is_pattern = "*" in path.name
            names = sorted(found.name for found in path.parent.glob(path.name)) if is_pattern else []
            return hashlib.sha256(ascii(names).encode()).hexdigest()
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return "unreadable"


def unchanged(digests: Mapping[str, str]) -> bool:
    return all(digest(Path(path)) == earlier for path, earlier in digests.items())


def named_in(source: Source, folder: Path) -> list[Path]:
    """The files that the solution's code names or imports. A library may open one out of Python's sight."""
    names: set[str] = set()
    for cell in source.cells:
        if cell.role == WORKED:
            continue
        for node in ast.walk(cell.tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                names.add(node.value)
            elif isinstance(node, ast.Import):
                names.update(f"{alias.name.replace('.', '/')}.py" for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.add(f"{node.module.replace('.', '/')}.py")
    # Unlike Path.is_file, this raises nothing for a sentence that is too long to be a file's name.
    return [folder / name for name in sorted(names) if os.path.isfile(folder / name)]
