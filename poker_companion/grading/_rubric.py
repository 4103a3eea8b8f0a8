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


def items(rubric: str, most: float) -> list[Item]:
    r"""`most` is the question's points: a larger number is part of a sentence.

    >>> items("Look for:\n1: names the removed card\n- (0.5) says 51", most=2)
    [Item(points=1.0, text='names the removed card'), Item(points=0.5, text='says 51')]
    """
    found = [_item(_BULLET.sub("", line.strip())) for line in _BETWEEN_ITEMS.split(rubric)]
    return [item for item in found if item and abs(item.points) <= most]


def _item(line: str) -> Item | None:
    for pattern in _ITEMS:
        if found := pattern.fullmatch(line):
            number = found["points"].replace("−", "-").replace(",", ".")
            return Item(float(read_number(number)), found["text"])
    return None
