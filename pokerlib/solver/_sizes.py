"""Bet sizes as people give them, made into one form: a sorted tuple of fractions for each street."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from pokerlib.common.checks import number, whole
from pokerlib.solver._tree import STREETS, Sizes

SizesLike: TypeAlias = float | str | Iterable[float | str] | Mapping[str, Any]
Setting = TypeVar("Setting")

_NUMBER = r"\s*(\d*\.?\d+)\s*"
_WRITTEN = re.compile(rf"{_NUMBER}(?:(%)\s*|/{_NUMBER})?")
_SMALLEST = 0.001


def by_street(given: Any, name: str, read: Callable[[Any, str], Setting]) -> dict[str, Setting]:
    """One setting for every street, or a mapping of some streets to their own."""
    if not isinstance(given, Mapping):
        return dict.fromkeys(STREETS, read(given, name))
    found = {}
    for key, setting in given.items():
        street = str(key).strip().lower()
        if street not in STREETS or street in found:
            raise ValueError(f'{name} has the key "{key}": give each of "flop", "turn" and "river" at most once')
        found[street] = read(setting, f"{name} on the {street}")
    return {street: found[street] for street in STREETS if street in found}


def sizes(given: Any, name: str) -> Sizes:
    listed = given if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else [given]
    return tuple(sorted({_size(size, name) for size in listed}))


def cap(given: Any, name: str) -> int | None:
    return None if given is None else whole(given, name)


def _size(given: Any, name: str) -> float:
    size = given
    if isinstance(given, str):
        if re.fullmatch(r"all[- ]?in", given.strip().lower()):
            return math.inf
        if match := _WRITTEN.fullmatch(given):
            size = float(match[1]) / (100 if match[2] else float(match[3] or 1) or math.nan)
    try:
        return math.inf if isinstance(size, float) and size == math.inf else number(size, name, _SMALLEST)
    except ValueError:
        raise ValueError(
            f"{name} has the size {given!r}: give a list of fractions of the pot, each {_SMALLEST} or more, "
            'such as [0.5, "75%", "2/3", "all-in"]'
        ) from None
