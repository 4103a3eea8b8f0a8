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
import numpy as np
import platformdirs
from numba.core import caching, cgutils, sigutils
from numba.extending import intrinsic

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


def _count_ones(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, args: builder.ctpop(args[0])


def _count_trailing_zeros(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, args: builder.cttz(args[0], cgutils.false_bit)


#: Inside a kernel: how many bits of an integer are set, and the position of the lowest.
popcount: Any = intrinsic(_count_ones)
lowest_bit: Any = intrinsic(_count_trailing_zeros)


@kernel
def next_random(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """One step of SplitMix64: the next state and 64 random bits. `_jobs.streams` gives the first state."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> np.uint64(31))


@kernel
def below(bits: np.uint64, limit: int) -> np.uint64:
    """A number from 0 to `limit` - 1, from the low 32 of `bits`. The bias is under `limit` / 2**32."""
    return ((bits & np.uint64(0xFFFFFFFF)) * np.uint64(limit)) >> np.uint64(32)
