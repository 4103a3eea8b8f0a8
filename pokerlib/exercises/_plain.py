"""A learner's answer as JSON data: the only form in which it is judged, in a notebook or by the grader."""

import dis
import enum
import itertools
import math
import pickle
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Integral
from typing import Any

import numpy as np

from pokerlib.deck import Card, Cards
from pokerlib.dist import Estimate

MOST_ITEMS = 5_000
MOST_LETTERS = 20_000

#: Empty if not attempted. Otherwise it holds a "value", a function's "results", or an "error".
Answer = dict[str, Any]


def plain(value: Any, depth: int = 0) -> Any:
    """Numbers, text and lists as they are; a mapping as {"pairs": ...}; anything else as {"other": its type}.

    >>> plain([Fraction(2, 3), np.int64(4), Cards("Ah Kd"), {1: 0.5}])
    ['2/3', 4, 'Ah Kd', {'pairs': [[1, 0.5]]}]
    """
    if isinstance(value, np.generic | np.ndarray) and value.size <= MOST_ITEMS:
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, enum.Enum):
        return value.name.lower().replace("_", " ")
    if isinstance(value, Estimate):
        return plain(value.value)
    if isinstance(value, Integral | Fraction) and max(abs(int(value.numerator)), value.denominator) < 10**100:
        return int(value.numerator) if value.denominator == 1 else str(value)
    if isinstance(value, str | Card | Cards) or is_a(value, "Range"):
        return str(value)[:MOST_LETTERS].encode(errors="replace").decode()
    if is_a(value, "Hand"):
        return str(value.cards)
    if isinstance(value, Mapping) and depth < 4 and len(value) <= MOST_ITEMS:
        return {"pairs": [[plain(key, depth + 1), plain(item, depth + 1)] for key, item in value.items()]}
    if isinstance(value, Iterable) and depth < 4:
        items = list(itertools.islice(value, MOST_ITEMS + 1))
        if len(items) <= MOST_ITEMS:
            return [plain(item, depth + 1) for item in items]
    try:
        return float(value) if math.isfinite(value) else str(value)
    except (TypeError, ValueError, OverflowError):
        return {"other": type(value).__name__}


def is_a(value: object, name: str) -> bool:
    """Whether `value` is the pokerlib class of this name. Importing it would load numba for every sheet."""
    return type(value).__name__ == name and type(value).__module__.startswith("pokerlib.")


def shown(data: Any, limit: int = 200) -> str:
    """Plain data as its writer would recognise it, cut to `limit` characters."""
    if isinstance(data, list):
        text = f"[{', '.join(shown(item, limit) for item in data[:limit])}]"
    elif isinstance(data, dict) and "pairs" in data:
        text = "{" + ", ".join(f"{shown(key)}: {shown(item)}" for key, item in data["pairs"][:limit]) + "}"
    elif isinstance(data, dict):
        text = f"a {data.get('other')}"
    else:
        text = f"{data:.10g}" if isinstance(data, float) else str(data)
    return text if len(text) <= limit else text[:limit] + "…"


def is_blank(value: object) -> bool:
    """Whether this is still the `...`, or the function that only returns it, that was handed out."""
    if code := getattr(value, "__code__", None):
        steps = [step for step in dis.get_instructions(code) if step.opname not in ("RESUME", "NOP", "RETURN_VALUE")]
        return len(steps) == 1 and steps[0].argval in (..., None) and "CONST" in steps[0].opname
    return value is ... or value is None or (isinstance(value, str) and not value.strip(". \n\t…"))


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:300].encode(errors="replace").decode()


def collect(value: Any, calls: bytes | None) -> Answer:
    """The answer that `value` gives. For a function, `calls` holds the teacher's arguments, pickled."""
    if is_blank(value):
        return {}
    results = []
    try:
        if calls is None or not callable(value):
            return {"value": plain(value)}
        for arguments in pickle.loads(calls):
            result = value(*arguments)
            if result is ...:
                return {}
            results.append(plain(result))
    except (Exception, SystemExit) as error:
        return {"error": f"Your code raised {describe(error)}"}
    return {"results": results}
