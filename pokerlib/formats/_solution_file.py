"""A solution as a NumPy .npz archive: a JSON header and two float32 arrays, with no pickles."""

import json
import os
import uuid
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from pokerlib import stored
from pokerlib.common.checks import number, whole
from pokerlib.formats._spot_file import check_version, from_table, to_table
from pokerlib.solver import Solution
from pokerlib.solver._tree import STREETS

VERSION = 1
#: The file that holds the flop strategy of `EXAMPLE_SPOT`.
EXAMPLE_SOLUTION = stored.FOLDER / "big_blind_flop.npz"
_FORMAT = "pokerlib solution"
_DEFAULT_BYTES = 200e6


def save_solution(solution: Solution, path: str | os.PathLike[str], *, through: str | None = None) -> str:
    """Save a solution `through` the "flop", "turn" or "river", and return which.

    By default it keeps as many streets as fit in 200 MB, and always the first. An existing file is replaced only once
    the new one is whole.
    """
    if not isinstance(solution, Solution):
        raise ValueError(f"save_solution needs a Solution and then a path, not a {type(solution).__name__} first")
    through, target = last_street(solution.spot, through, solution.through), Path(path)
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            np.savez_compressed(file, **arrays(solution, through))
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        draft.unlink(missing_ok=True)
    return through


def last_street(spot: Any, through: str | None, known: str = STREETS[-1]) -> str:
    """The last street to save: the one asked for, if it is among those known, or else the default."""
    choices = STREETS[STREETS.index(spot.street) : STREETS.index(known) + 1]
    if through is None:
        fitting = [street for street in choices if 8 * spot._boards.sizes[STREETS.index(street)] <= _DEFAULT_BYTES]
        return fitting[-1] if fitting else choices[0]
    if through not in choices:
        raise ValueError(f"through must be {' or '.join(choices)} here, not {through!r}")
    return through


def arrays(solution: Solution, through: str) -> dict[str, Any]:
    header = {
        "format": _FORMAT,
        "version": VERSION,
        "spot": to_table(solution.spot),
        "through": through,
        "ev": solution.ev,
        "best_replies": solution.best_replies,
        "history": list(solution.history.items()),
        "interrupted": solution.interrupted,
    }
    size = solution.spot._boards.sizes[STREETS.index(through)]
    text = np.frombuffer(json.dumps(header).encode(), np.uint8)
    return {"header": text, "strategy": solution._sums[:size], "values": solution._values[:size]}


def load_solution(path: str | os.PathLike[str]) -> Solution:
    """Open a file made by `save_solution` or by ``pokerlib solve``.

    >>> load_solution(EXAMPLE_SOLUTION).at("check, bet 6").actions
    ('fold', 'call', 'raise to 16.5', 'raise to 27')
    """
    name = Path(path).name
    with open(path, "rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                return _read(archive)
        except _Newer as error:
            raise ValueError(f"{name}: {error}") from None
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            EOFError,
            OSError,
            RuntimeError,
            zipfile.BadZipFile,
            zlib.error,
        ) as error:
            raise ValueError(
                f"{name} is not a solution, or is damaged ({error}): make one with `pokerlib solve`"
            ) from None


class _Newer(Exception):
    pass


def _array(archive: zipfile.ZipFile, name: str, kind: str, size: int | None = None) -> Any:
    """One flat array, whose declared size is checked before any memory is taken for it."""
    with archive.open(f"{name}.npy") as member:
        np.lib.format.read_magic(member)
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        if dtype != kind or len(shape) != 1 or (shape[0] > 10**7 if size is None else shape[0] != size):
            raise ValueError(f"its {name} array does not fit its spot")
        # Reading past the end makes zipfile compare its checksum.
        return np.frombuffer(member.read(shape[0] * dtype.itemsize + 1), dtype, shape[0])


def _read(archive: zipfile.ZipFile) -> Solution:
    header = json.loads(_array(archive, "header", "u1").tobytes())
    if header["format"] != _FORMAT:
        raise ValueError(f"its format is {header['format']!r}")
    try:
        check_version(header["version"], VERSION)
    except ValueError as error:
        raise _Newer(error) from None
    spot = from_table(header["spot"])
    through = last_street(spot, str(header["through"]))
    sums, values = (
        _array(archive, name, "<f4", spot._boards.sizes[STREETS.index(through)]) for name in ("strategy", "values")
    )
    if not (spot._tree.complete and np.isfinite(values).all() and np.isfinite(sums).all() and (sums >= 0).all()):
        raise ValueError("its numbers are not a strategy")
    (first, second), (reply, other_reply) = ([number(ev, key) for ev in header[key]] for key in ("ev", "best_replies"))
    history = {whole(done, "an iteration"): number(left, "exploitability", 0) for done, left in header["history"]}
    if not history:
        raise ValueError("its history is empty")
    return Solution(
        spot, (first, second), (reply, other_reply), history, bool(header["interrupted"]), sums, values, through
    )
