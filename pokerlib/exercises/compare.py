"""The forms that an answer can take, and whether its data says the same as a teacher's value, however it was typed."""

import contextlib
import enum
import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from pokerlib.common.typed import read_number
from pokerlib.deck import Card, Cards
from pokerlib.dist import Dist, Estimate
from pokerlib.exercises.answers import Data, member_name, shown

FORMS = {
    "number": 'a number, such as 0.25, Fraction(1, 4), "1/4" or "25%"',
    "yes or no": "True or False",
    "text": "text in quotes",
    "cards": 'cards, such as "Ah Kd"',
    "range": 'a range, such as "TT+, AQs"',
    "list": "a list, such as [1, 2]",
    "dict": "a dict, such as {1: 0.25, 2: 0.75}",
    "function": "a function, written with def",
    "simulation": "a function of (trials, seed)",
    "written": "your own words, between triple quotes",
}
# The first that fits counts: True and a Category are numbers too, and text and cards are sequences.
_FORM_OF_TYPE = (
    (bool | np.bool_, "yes or no"),
    (str | enum.Enum, "text"),
    (Real, "number"),
    (Card | Cards, "cards"),
    (Mapping, "dict"),
    (Sequence | Set | np.ndarray, "list"),
)
_YES_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

#: What an exact answer may lose to floating point, as a share of its size.
_FLOAT_ERROR = 1e-9
#: So that a huge count must still be exact.
_MOST_FLOAT_ERROR = 0.01
_FLOAT_ERROR_AT_ZERO = 1e-12


def form_of(value: object) -> str:
    """Which of `FORMS` a teacher's value has."""
    for kind, form in _FORM_OF_TYPE:
        if isinstance(value, kind):
            return form
    # Imported only here, so that a sheet with neither hands nor ranges starts without their rooms.
    from pokerlib.hands import Hand
    from pokerlib.ranges import Range

    if isinstance(value, Hand):
        return "cards"
    if isinstance(value, Range):
        return "range"
    if isinstance(value, Estimate):
        raise ValueError(f"the estimate {value!r} cannot be a key: give the exact value, or its .value with within=")
    raise ValueError(f"{value!r} cannot be a key: give a number, True or False, text, cards, a range, a list or a dict")


def read(form: str, data: Any) -> Any:
    """`data` as a value of this form, or a ValueError that says what the form is."""
    with contextlib.suppress(ValueError, KeyError):
        if form == "number":
            # An answer is one number, so its digits may be spaced in any way, as in "0.340 9".
            return read_number("".join(str(data).split()))
        if form == "yes or no":
            return _YES_NO[words(data)]
        if form in ("text", "written") and isinstance(data, str | int | float):
            return words(data)
        if form == "cards":
            return Cards(data)
        if form == "range" and isinstance(data, str):
            from pokerlib.ranges import Range

            return Range(data)
        if form == "list" and isinstance(data, list):
            return data
        if form == "list" and isinstance(data, str):
            separator = r"\s*[,;]\s*" if "," in data else r"\s+"
            return re.split(separator, data.strip())
        if form == "dict" and isinstance(data, dict):
            return data["pairs"]
    message = f'The answer should be {FORMS[form]}, but yours is "{shown(data, 60)}".'
    if form == "number" and isinstance(data, list) and all(isinstance(part, int) for part in data):
        message += " Python reads a comma inside a number as the start of another number."
    raise ValueError(message)


def words(data: Data) -> str:
    """Text without its case, its extra spaces or its full stop."""
    folded = unicodedata.normalize("NFKC", str(data)).casefold().replace("_", " ")
    return " ".join(folded.split()).strip(".")


def same(expected: Any, data: Data, within: float, *, rounded: bool = False) -> bool:
    """Whether `data` gives `expected`. With `rounded`, a number also may be `expected` cut to fewer digits."""
    if expected is None:
        return data is None
    form = form_of(expected)
    try:
        given = read(form, data)
    except ValueError:
        return False

    def alike(part: object, other: Data) -> bool:
        return same(part, other, within, rounded=rounded)

    if form == "number":
        return _is_close(given, expected, within) or (rounded and _is_rounding(given, float(expected)))
    if form == "text":
        return _same_text(expected, given)
    if form == "cards":
        return _same_cards(expected, given)
    if form == "dict":
        return _same_pairs(expected, given, alike)
    if isinstance(expected, Set):
        none_missing = all(any(alike(part, other) for other in given) for part in expected)
        return none_missing and all(any(alike(part, other) for part in expected) for other in given)
    if form == "list":
        return len(given) == len(expected) and all(map(alike, expected, given))
    return bool(given == expected)


def _is_close(given: Fraction, expected: float, within: float) -> bool:
    target = Fraction(expected if isinstance(expected, int) else float(expected))
    slack = min(_FLOAT_ERROR * abs(float(expected)), _MOST_FLOAT_ERROR) or _FLOAT_ERROR_AT_ZERO
    return abs(given - target) <= within + slack


def _is_rounding(given: Fraction, target: float) -> bool:
    """Whether `given` is `target` rounded, or cut short, at the last digit that it shows."""
    if given == 0:
        return False
    written = (Decimal(given.numerator) / given.denominator).normalize().as_tuple()
    last_place = 10.0 ** int(written.exponent)
    has_one_digit = len(written.digits) == 1
    if has_one_digit and last_place >= 1:  # 1 for 0.6, or 10 for 14, is a guess and not a rounding.
        last_place = 1 if abs(given) > 1 else 0
    if abs(given - target) <= last_place / 2 * (1 + _FLOAT_ERROR):
        return True
    dropped = math.copysign(1, target) * (target - given)
    return not has_one_digit and last_place < 1 and 0 <= dropped < last_place


def _same_text(expected: str | enum.Enum, given: str) -> bool:
    if not isinstance(expected, enum.Enum):
        return given == words(expected)
    # "a flush", "one pair", "two pairs" and "full-house" all name a category.
    name = re.sub(r"^(an?|one) |s$", "", given.replace("-", " "))
    return name == member_name(expected).removesuffix("s")


def _same_cards(expected: object, given: Cards) -> bool:
    """The same cards in any order or, for a `Hand`, any five of the same strength."""
    if isinstance(expected, Card | Cards):
        return set(given) == set(Cards(expected))
    from pokerlib.hands import best_hand

    return len(given) == 5 and best_hand(given) == expected


def _same_pairs(expected: Mapping[Any, Any], given: list[list[Data]], alike: Callable[[object, Data], bool]) -> bool:
    """A key that is left out counts as 0. Only against a `Dist` may there be extra keys, and their chance must be 0."""
    extra = list(given)
    for key, part in expected.items():
        place = next((at for at, pair in enumerate(extra) if same(key, pair[0], 0)), None)
        value = 0 if place is None else extra.pop(place)[1]
        if not alike(part, value):
            return False
    if isinstance(expected, Dist):
        return all(alike(0, chance) for _, chance in extra)
    return not extra
