"""The `kernel` decorator, and the bit and random-number helpers that kernels share.

numba's own disk cache misses edits to a kernel in another file, and ignores a read-only install even when that holds
compiled kernels. The cache here differs in those two ways only.
"""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, sigutils

from pokerlib._engine import _llvm, _llvm_lanes  # noqa: F401
from pokerlib._engine.bits import lowest_bit, popcount  # noqa: F401
from pokerlib._engine.randomness import below, next_random  # noqa: F401

_PACKAGE = Path(__file__).resolve().parent
_IMPORT = re.compile(r"^from (pokerlib[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@functools.cache
def _imported_by(source: Path) -> list[Path]:
    """The package's own files that `source` names in its `from pokerlib... import` lines."""
    found = []
    for module, names in _IMPORT.findall(source.read_text("utf-8")):
        base = _PACKAGE.joinpath(*module.split(".")[1:])
        for stem in [base, *(base / name for name in re.findall(r"\w+", names))]:
            found += [path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()]
    return found


@functools.cache
def _stamp(source: Path) -> str:
    """A digest of `source` and of all that it imports from the package, directly or not."""
    reached = [source]
    for path in reached:
        reached += [new for new in dict.fromkeys(_imported_by(path)) if new not in reached]
    return hashlib.sha256(b"".join(path.read_bytes() for path in reached)).hexdigest()


def _cache_in(folder: Path, function: Callable[..., Any]) -> Any:
    class Locator(caching.InTreeCacheLocator):
        def get_cache_path(self) -> str:
            return str(folder)

        def get_source_stamp(self) -> str:
            return _stamp(Path(function.__code__.co_filename))

        def get_disambiguator(self) -> str:
            # With the stamp in its name, a file of older code cannot be read while its successor is being written.
            return f"{function.__code__.co_firstlineno}-{self.get_source_stamp()[:12]}"

        @classmethod
        def from_function(cls, py_func: Any, py_file: str) -> Any:
            return cls(py_func, py_file)

    class Impl(caching.CompileResultCacheImpl):
        _locator_classes = [Locator]

    class Cache(caching.FunctionCache):
        _impl_class = Impl

    return Cache(function)


class _SharedCache(caching.NullCache):
    """Loads from the install or the user's cache folder, and saves to the first that allows it, if either does."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    @functools.cached_property
    def _places(self) -> list[Any]:
        home = Path(self._function.__code__.co_filename).parent
        chosen = numba.config.CACHE_DIR  # type: ignore[attr-defined]
        own = Path(chosen or platformdirs.user_cache_dir("pokerlib"))
        own /= hashlib.sha256(bytes(home)).hexdigest()[:16]
        folders = [own] if chosen else [home / "__pycache__", own]
        try:
            return [_cache_in(folder, self._function) for folder in folders]
        except (AttributeError, TypeError):
            return []  # These are numba's internals. If a release moves them, that costs compile time and no answer.

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        for place in self._places:
            # A damaged or unreadable entry is only a miss: the kernel is compiled again.
            with contextlib.suppress(Exception):
                compiled = place.load_overload(sig, target_context)
                # Two processes that compile at once can leave one's code under the other's argument types.
                if compiled is not None and compiled.signature.args == sigutils.normalize_signature(sig)[0]:
                    return compiled
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        for place in self._places:
            with contextlib.suppress(Exception):
                place.save_overload(sig, cres)
                return


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile `function` with numba on first use, cached on disk and free of the GIL.

    Write `@kernel`, or `@kernel(fastmath=True)` to pass options on to `numba.njit`.
    """
    if function is None:
        return functools.partial(kernel, **options)
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    compiled._cache = _SharedCache(function)
    return compiled
