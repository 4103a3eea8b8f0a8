"""The items of a rubric: those of its lines that carry points."""

import re
from typing import NamedTuple

from pokerlib.common.typed import read_number

_NUMBER = r"(?P<points>[+\-−]?(?:\d{1,3}(?:[.,]\d{1,4})?|\.\d{1,4}))"
_UNIT = r"(?:points?|pts?|marks?)\b"
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_ITEMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[(\[]{_NUMBER}\s*(?:{_UNIT})?[)\]]:?\s*(?P<text>.+)",
        rf"{_NUMBER}\s*(?:{_UNIT})?:\s+(?P<text>.+)",
        rf"{_NUMBER}\s*{_UNIT}\s+(?:[-–—]\s+|for\s+)?(?P<text>.+)",
        rf"(?=[+\-−]){_NUMBER}\s+(?P<text>.+)",
        rf"(?P<text>.+?)\s+[(\[]{_NUMBER}\s*{_UNIT}[)\]]\.?",
    )
]
_BETWEEN_ITEMS = re.compile(r"\n|;\s+(?=[(\[]?[+\-−]?[\d.]+\s*(?:[:)\]]|point|pt|mark))")


class Item(NamedTuple):
    points: float
    text: str


class Rubric(NamedTuple):
    items: list[Item]
    #: Its other lines.
    rest: str


def read(text: str, most: float) -> Rubric:
    r"""`most` is the question's points: a larger number is part of a sentence.

    >>> read("Look for:\n1: a reason\n- (0.5) 51 cards", most=2)
    Rubric(items=[Item(points=1.0, text='a reason'), Item(points=0.5, text='51 cards')], rest='Look for:')
    """
    items = []
    rest = []
    for line in _BETWEEN_ITEMS.split(text):
        if item := _item(line, most):
            items.append(item)
        else:
            rest.append(line.strip())
    return Rubric(items, "\n".join(rest).strip())


def _item(line: str, most: float) -> Item | None:
    for pattern in _ITEMS:
        if found := pattern.fullmatch(_BULLET.sub("", line.strip())):
            points = float(read_number(found["points"].replace("−", "-").replace(",", ".")))
            return Item(points, found["text"]) if abs(points) <= most else None
    return None
