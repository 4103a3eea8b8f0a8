"""A spot as a TOML file, whose keys are the arguments of `Spot`."""

import difflib
import math
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pokerlib import stored
from pokerlib.common import files
from pokerlib.deck import Cards
from pokerlib.ranges import Range
from pokerlib.solver import Spot

VERSION = 1
#: The file of the spot from the post on ranges: big blind against button on Th 9c 5h.
EXAMPLE_SPOT = stored.FOLDER / "big_blind_flop.toml"
_REQUIRED = ("board", "oop", "ip", "pot", "stack", "bets")
_ARGUMENTS = (*_REQUIRED, "raises", "ip_bets", "ip_raises", "max_raises", "locks")
_KEYS = ("version", *_ARGUMENTS)
_LARGEST = 1_000_000
# What a word processor or a web page puts in place of quotes and spaces. No value in a spot needs the originals.
_UNTYPESET = str.maketrans("“”„‘’\u00a0\u202f\u3000", '"""\'\'   ', "\ufeff\u200b\x1a")


def read_spot(path: str | os.PathLike[str]) -> Spot:
    """Read a spot from a TOML file. A misspelt key or a bad value is named.

    >>> read_spot(EXAMPLE_SPOT).board
    Th 9c 5h
    """
    with open(path, "rb") as file:
        raw = file.read(_LARGEST + 1)
    try:
        return from_table(_parse(raw))
    except ValueError as error:
        raise ValueError(f"{Path(path).name}: {error}") from None


def _parse(raw: bytes) -> dict[str, Any]:
    is_zip_archive = raw.startswith(b"PK")
    if is_zip_archive or len(raw) > _LARGEST:
        raise ValueError("this is not a spot: give a plain-text TOML file of at most 1 MB")
    lines = files.decode(raw).text.translate(_UNTYPESET).splitlines()
    try:
        return tomllib.loads("\n".join(lines))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        where = re.search(r"at line (\d+)", str(error))
        line = f" in {lines[int(where[1]) - 1].strip()[:60]!r}" if where else ""
        raise ValueError(
            f'not valid TOML{line}: {error}. Write lines such as board = "Th 9c 5h" and bets = [0.5, "2/3"]'
        ) from None


def check_version(version: object, newest: int) -> None:
    if isinstance(version, bool) or not isinstance(version, int) or version < 1:
        raise ValueError(f"version must be a whole number such as {newest}, not {version!r}")
    if version > newest:
        raise ValueError(
            f"this file is version {version}, and this pokerlib reads up to version {newest}: upgrade pokerlib"
        )


def from_table(table: Mapping[str, Any]) -> Spot:
    check_version(table.get("version", VERSION), VERSION)
    for key, value in table.items():
        if key not in _KEYS:
            close = difflib.get_close_matches(key.lower(), _KEYS, 1)
            mend = f'did you mean "{close[0]}"?' if close else f"the keys are {', '.join(_KEYS)}"
            raise ValueError(f'"{key}" is not a key of a spot: {mend}')
        if isinstance(value, Mapping):
            for inner in value:
                if inner in _KEYS:
                    raise ValueError(
                        f'"{inner}" comes under [{key}], so TOML makes it part of that table: move it above'
                    )
    missing = [key for key in _REQUIRED if key not in table]
    if missing:
        raise ValueError(f"a spot needs {', '.join(_REQUIRED)}: add {', '.join(missing)}")
    return Spot(**{key: value for key, value in table.items() if key != "version"})


def to_table(spot: Spot) -> dict[str, object]:
    """The spot as plain data that `from_table` reads back equal."""
    return {key: _as_data(getattr(spot, key)) for key in _ARGUMENTS}


def _as_data(value: object) -> object:
    if isinstance(value, Cards | Range):
        return str(value)
    if isinstance(value, Mapping):
        return {key: _as_data(inner) for key, inner in value.items()}
    if isinstance(value, tuple):
        return ["all-in" if size == math.inf else size for size in value]
    return value
