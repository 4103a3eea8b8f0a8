"""Tables too slow to compute in a lesson, kept in `data/` beside the command and inputs that made them."""

import functools
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

FOLDER = Path(__file__).resolve().parent / "data"


@functools.cache
def load(name: str) -> dict[str, NDArray[Any]]:
    """The read-only arrays of a stored table."""
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as file:
        arrays = dict(file)
    for array in arrays.values():
        array.flags.writeable = False
    return arrays


def about(name: str) -> dict[str, Any]:
    """How a stored table was made: its `command`, `inputs` and `error`."""
    record: dict[str, Any] = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    return record


def save(name: str, arrays: dict[str, ArrayLike], *, command: str, inputs: dict[str, Any], error: str) -> None:
    """Store a table. Only the generators in `scripts/` call this."""
    FOLDER.mkdir(exist_ok=True)
    named: dict[str, Any] = {key: np.asarray(array) for key, array in arrays.items()}
    np.savez_compressed(FOLDER / f"{name}.npz", **named)
    record = {"command": command, "inputs": inputs, "error": error}
    (FOLDER / f"{name}.json").write_text(json.dumps(record, indent=2) + "\n", "utf-8")
    load.cache_clear()
