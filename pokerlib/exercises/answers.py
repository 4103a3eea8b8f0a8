"""A learner's answer as JSON data: the only form in which it is judged, in a notebook or by the grader."""

import dis
import enum
import itertools
import math
import pickle
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from numbers import Integral
from typing import Any, TypeAlias, TypedDict

import numpy as np

from pokerlib.deck import Card, Cards
from pokerlib.dist import Estimate

MOST_ITEMS = 5_000
MOST_LETTERS = 20_000
_MOST_DEPTH = 4
_MOST_EXACT = 10**100
_MOST_ERROR_LETTERS = 300

Data: TypeAlias = "bool | int | float | str | list[Data] | dict[str, Any] | None"


class Answer(TypedDict, total=False):
    """Empty if the question was not attempted. Otherwise it holds one of these.

    A function that raises has both `results` and an `error`, which is the first that it raised.
    """

    value: Data
    #: Of a function, for each of the teacher's cases. Where it raised, the result is {"raised": what}.
    results: list[Data]
    error: str


def collect(value: object, calls: bytes | None) -> Answer:
    """The answer that `value` gives. For a function, `calls` holds the teacher's arguments, pickled."""
    if is_blank(value):
        return {}
    try:
        if calls is None or not callable(value):
            return {"value": as_data(value)}
        cases = pickle.loads(calls)
    except (Exception, SystemExit) as error:
        return {"error": f"Your code raised {describe(error)}"}
    results = [_result(value, arguments) for arguments in cases]
    if results and all(result == as_data(...) for result in results):
        return {}
    if errors := [raised(result) for result in results if raised(result)]:
        return {"results": results, "error": f"Your code raised {errors[0]}"}
    return {"results": results}


def _result(function: Callable[..., object], arguments: tuple[object, ...]) -> Data:
    try:
        return as_data(function(*arguments))
    except (Exception, SystemExit) as error:
        return {"raised": describe(error)}


def raised(result: Data) -> str:
    """What a function raised in place of this result, if anything."""
    return str(result.get("raised", "")) if isinstance(result, dict) else ""


def is_blank(value: object) -> bool:
    """Whether this is still the `...`, or the function that only returns it, that was handed out."""
    if code := getattr(value, "__code__", None):
        steps = [step for step in dis.get_instructions(code) if step.opname not in ("RESUME", "NOP", "RETURN_VALUE")]
        return len(steps) == 1 and steps[0].argval in (..., None) and "CONST" in steps[0].opname
    if isinstance(value, str):
        return not value.strip(". \n\t…")
    return value is ... or value is None


def as_data(value: Any, depth: int = 0) -> Data:
    """Numbers, text and lists as they are; a mapping as {"pairs": ...}; anything else as {"other": its type}.

    >>> as_data([Fraction(2, 3), np.int64(4), Cards("Ah Kd"), {1: 0.5}])
    ['2/3', 4, 'Ah Kd', {'pairs': [[1, 0.5]]}]
    """
    if isinstance(value, np.generic | np.ndarray) and value.size <= MOST_ITEMS:
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if value is ...:
        return {"other": "ellipsis"}
    if isinstance(value, enum.Enum):
        return member_name(value)
    if isinstance(value, Estimate):
        return as_data(value.value)
    if isinstance(value, Integral | Fraction) and max(abs(int(value.numerator)), value.denominator) < _MOST_EXACT:
        return int(value.numerator) if value.denominator == 1 else str(value)
    if isinstance(value, str | Card | Cards):
        return cut(str(value))
    if not isinstance(value, float | list | tuple | set | Mapping):
        # Imported only here, so that a sheet with neither hands nor ranges starts without their rooms.
        from pokerlib.hands import Hand
        from pokerlib.ranges import Range

        if isinstance(value, Hand):
            return str(value.cards)
        if isinstance(value, Range):
            return cut(str(value))
    if isinstance(value, Mapping) and depth < _MOST_DEPTH and len(value) <= MOST_ITEMS:
        return {"pairs": [[as_data(key, depth + 1), as_data(item, depth + 1)] for key, item in value.items()]}
    if isinstance(value, Iterable) and depth < _MOST_DEPTH:
        items = list(itertools.islice(value, MOST_ITEMS + 1))
        if len(items) <= MOST_ITEMS:
            return [as_data(item, depth + 1) for item in items]
    try:
        return float(value) if math.isfinite(value) else str(value)
    except (TypeError, ValueError, OverflowError):
        return {"other": type(value).__name__}


def member_name(member: enum.Enum) -> str:
    """TWO_PAIR as "two pair"."""
    return member.name.lower().replace("_", " ")


def cut(text: str, limit: int = MOST_LETTERS) -> str:
    """No more than `limit` characters, and only those that a file can hold."""
    return text[:limit].encode(errors="replace").decode()


def describe(error: BaseException) -> str:
    return cut(f"{type(error).__name__}: {error}".removesuffix(": "), _MOST_ERROR_LETTERS)


def shown(data: Data, limit: int = 200) -> str:
    """Data as its writer would recognise it, cut to `limit` characters."""
    if isinstance(data, list):
        text = "[" + ", ".join(shown(item, limit) for item in data[:limit]) + "]"
    elif isinstance(data, dict) and "pairs" in data:
        text = "{" + ", ".join(f"{shown(key)}: {shown(item)}" for key, item in data["pairs"][:limit]) + "}"
    elif raised(data):
        text = raised(data)
    elif isinstance(data, dict):
        text = f"a {data.get('other')}"
    elif isinstance(data, float):
        text = f"{data:.10g}"
    else:
        text = str(data)
    return text if len(text) <= limit else text[:limit] + "…"
