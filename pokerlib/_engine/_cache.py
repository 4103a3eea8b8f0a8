"""Compiled kernels on disk, a file each.

numba's own cache misses an edit to a function in another file, ignores a read-only install, and runs whatever machine
code it finds. Here a file starts with a digest of the engine's source and of its own content. So one that is stale,
damaged or half written is never loaded: its kernel is compiled again, and the file is replaced.

Three of numba's internals are used, which is why pyproject.toml bounds its version: a dispatcher's `_cache`, and a
compile result's `_reduce` and `_rebuild`.
"""

import contextlib
import hashlib
import os
import pickle
import sys
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

_ENGINE = Path(__file__).resolve().parent
# Taken on import, so that an upgrade under a running notebook cannot give its old code the new stamp.
_STAMP = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_ENGINE.glob("*.py")))).digest()


def _folders() -> list[Path]:
    """Where to look, in order: the install and then the user's own folder, unless NUMBA_CACHE_DIR names one."""
    install = hashlib.sha256(bytes(_ENGINE)).hexdigest()[:16]
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, install)]
    return [_ENGINE / "__pycache__", platformdirs.user_cache_path("pokerlib") / install]


def _seal(content: bytes) -> bytes:
    return hashlib.sha256(_STAMP + content).digest()


class KernelCache:
    """One kernel's file. The two methods are those that numba calls before and after it compiles."""

    cache_path = None  # numba's statistics ask for it.

    def __init__(self, kernel: str) -> None:
        self._kernel = kernel

    def load_overload(self, signature: Any, context: Any) -> Any:
        from numba.core.compiler import CompileResult

        for path in self._paths(context):
            with contextlib.suppress(OSError):
                sealed = path.read_bytes()
                seal, content = sealed[: len(_STAMP)], sealed[len(_STAMP) :]
                if seal == _seal(content):
                    context.refresh()
                    return CompileResult._rebuild(context, *pickle.loads(content))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        from numba.core.serialize import dumps

        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._kernel} cannot be cached, as it reads a large global array: pass that array in")
        content = dumps(compiled._reduce())
        for path in self._paths(compiled.target_context):
            with contextlib.suppress(OSError):  # With nowhere to write, each process compiles for itself.
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(_seal(content) + content)
                return

    def _paths(self, context: Any) -> list[Path]:
        """Machines that share a folder have a file each, since compiled code suits one processor and one numba."""
        import numba

        target = (sys.version_info[:2], numba.__version__, np.__version__, context.codegen().magic_tuple())
        name = f"{self._kernel}-{hashlib.sha256(repr(target).encode()).hexdigest()[:12]}.nbc"
        return [folder / name for folder in _folders()]
