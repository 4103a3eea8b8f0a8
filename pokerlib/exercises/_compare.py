"""Whether plain data says the same as a teacher's value, however it was typed."""

import contextlib
import enum
import math
import re
import unicodedata
from collections.abc import Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from pokerlib.deck import Card, Cards
from pokerlib.dist import Dist
from pokerlib.exercises._plain import is_a, plain, shown

#: What an exact answer may lose to floating point, as a share of its size.
ROUNDING = 1e-9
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
_DECIMAL = r"[-+]?(?:\d{1,100}\.?\d{0,100}|\.\d{1,100})(?:e[-+]?\d\d?)?"
_YES_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def form_of(value: object) -> str:
    kinds: list[tuple[Any, str]] = [
        (bool | np.bool_, "yes or no"),
        (str | enum.Enum, "text"),
        (Real, "number"),
        (Card | Cards, "cards"),
        (Mapping, "dict"),
        (list | tuple | Set | np.ndarray, "list"),
    ]
    if is_a(value, "Hand") or is_a(value, "Range"):
        return "cards" if is_a(value, "Hand") else "range"
    for kind, form in kinds:
        if isinstance(value, kind):
            return form
    raise ValueError(f"{value!r} cannot be a key: give a number, True or False, text, cards, a range, a list or a dict")


def number(data: Any) -> Fraction:
    """Read a number as people write one.

    >>> [str(number(text)) for text in ("2/3", "12,5 %", "1 in 694", "2,598,960", "−$1.50")]
    ['2/3', '1/8', '1/694', '2598960', '-3/2']
    """
    text = re.sub(r"[\s$_]", "", unicodedata.normalize("NFKC", str(data))).lower().replace("−", "-")
    text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])", lambda digits: digits[0].replace(",", ""), text)
    found = re.fullmatch(rf"({_DECIMAL})(?:(?:[/⁄]|in)({_DECIMAL}))?(%?)", text.replace(",", "."))
    if not found or (found[2] and not Fraction(found[2])):
        raise ValueError(data)
    return Fraction(found[1]) / Fraction(found[2] or 1) / (100 if found[3] else 1)


def words(data: Any) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(data)).casefold().replace("_", " ").split()).strip(".")


def read(form: str, data: Any) -> Any:
    """`data` as a value of this form, or a ValueError that says what the form is."""
    with contextlib.suppress(ValueError, KeyError):
        if form == "number":
            return number(data)
        if form == "yes or no":
            return _YES_NO[words(data)]
        if form in ("text", "written") and isinstance(data, str | int | float):
            return words(data)
        if form == "cards":
            return Cards(data)
        if form == "range" and isinstance(data, str):
            from pokerlib.ranges import Range

            return Range(data)
        if form == "list" and isinstance(data, list | str):
            return data if isinstance(data, list) else re.split(r"\s*[,;]\s*" if "," in data else r"\s+", data.strip())
        if form == "dict" and isinstance(data, dict):
            return data["pairs"]
    commas = form == "number" and isinstance(data, list) and all(isinstance(part, int) for part in data)
    advice = " Python reads a comma inside a number as the start of another number." * commas
    raise ValueError(f'The answer should be {FORMS[form]}, but yours is "{shown(data, 60)}".{advice}')


def same(expected: Any, data: Any, within: float, *, rounded: bool = False) -> bool:
    """Whether `data` gives `expected`. With `rounded`, a number also may be `expected` cut to fewer digits."""
    if expected is None:
        return data is None
    form = form_of(expected)
    try:
        given = read(form, data)
    except ValueError:
        return False

    def alike(part: Any, other: Any) -> bool:
        return same(part, other, within, rounded=rounded)

    if form == "number":
        target = float(expected)
        slack = min(ROUNDING * abs(target), 0.01) or 1e-12  # Capped, so that a huge count is still exact.
        close = abs(given - (expected if isinstance(expected, int) else Fraction(target))) <= within + slack
        return close or (rounded and _is_rounding(given, target))
    if isinstance(expected, enum.Enum):
        return re.sub(r"^(an?|one) |s$", "", given.replace("-", " ")) == plain(expected).removesuffix("s")
    if form == "text":
        return bool(given == words(expected))
    if is_a(expected, "Hand"):
        from pokerlib.hands import best_hand

        return len(given) == 5 and best_hand(given) == expected
    if form == "cards":
        return set(given) == set(Cards(expected))
    if form == "dict":
        left = list(given)
        for key, part in expected.items():
            pair = next((pair for pair in left if same(key, pair[0], 0)), None)
            if not alike(part, pair[1] if pair else 0):
                return False
            left = [other for other in left if other is not pair]
        return not left or (isinstance(expected, Dist) and all(alike(0, part) for _, part in left))
    if isinstance(expected, Set):
        found = all(any(alike(part, other) for other in given) for part in expected)
        return found and all(any(alike(part, other) for part in expected) for other in given)
    if form == "list":
        return len(given) == len(expected) and all(map(alike, expected, given))
    return bool(given == expected)


def _is_rounding(given: Fraction, target: float) -> bool:
    digits = (Decimal(given.numerator) / given.denominator).normalize().as_tuple()
    step = 10.0 ** int(digits.exponent)
    if step >= 1 and len(digits.digits) < 2:  # 1 for 0.6, or 10 for 14, is a guess and not a rounding.
        step = 1 if abs(given) > 1 else 0
    cut_short = len(digits.digits) > 1 and step < 1 and 0 <= math.copysign(1, target) * (target - given) < step
    return bool(given) and (abs(given - target) <= step / 2 * (1 + ROUNDING) or cut_short)
