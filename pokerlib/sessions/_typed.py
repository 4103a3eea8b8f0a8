"""A payoff table as it is typed, or pasted from a spreadsheet."""

import re
from collections import Counter
from fractions import Fraction
from typing import Any

from pokerlib.dist import Dist

_MOST_CHARACTERS = 100_000
_ROUNDING = Fraction(1, 1000)
_TIDY = str.maketrans("−–—\u00a0", "--- ", '\ufeff\u200b"$£€{}')
_NUMBER = re.compile(r"[-+]?(\d+/0*[1-9]\d*|([1-9]\d{0,2}(,\d{3})+|0|[1-9]\d*|(?=\.\d))(\.\d*)?([eE][-+]?\d\d?)?)%?")
_EXAMPLE = 'write a payoff and its chance on each line, such as "35: 1/38" and "-1: 37/38"'


def payoff_table(text: str) -> Dist[Any]:
    """A game from text with a payoff and its chance on each line.

    Chances are whole numbers of ways, or else decimals, fractions or percentages that add up to 1. A total within
    0.001 of that is scaled to 1. A line with no digit is a heading, and ``#`` with a space after it starts a comment.

    >>> payoff_table("35: 1/38\\n-1: 37/38").mean
    Fraction(-1, 19)
    """
    if not isinstance(text, str) or len(text) > _MOST_CHARACTERS:
        raise ValueError(f"a payoff table is text of up to {_MOST_CHARACTERS:,} characters: {_EXAMPLE}")
    weights: dict[Any, Any] = Counter()
    as_ways = True
    for line in text.translate(_TIDY).splitlines():
        line = re.sub(r"(?<=\d) %", "%", line.partition("# ")[0])  # Not "#" alone: a spreadsheet writes #N/A.
        for row in re.split(r";|,\s+", line) if len(re.findall("[:=]", line)) > 1 else [line]:
            if re.search(r"\d", row):
                payoff, chance = _fields(row.strip())
                weights[int(payoff) if payoff.denominator == 1 else payoff] += chance
                as_ways &= chance.denominator == 1 and "%" not in row
    if not weights:
        raise ValueError(f"there are no payoffs: {_EXAMPLE}")
    if not as_ways and abs(sum(weights.values()) - 1) > _ROUNDING:
        total = float(sum(weights.values()))
        raise ValueError(f"the chances add up to {total:g}, not 1: add the missing payoff, or count whole ways")
    return Dist(weights)


def _fields(row: str) -> tuple[Fraction, Fraction]:
    fields = re.findall(r"[^\s:=;|]+", row.replace(", ", " ").rstrip(","))
    if len(fields) == 1:
        # With commas alone, "1,000,1" is clear enough, but "1,000,100" could be read two ways.
        parts = fields[0].split(",")
        cuts = [[",".join(parts[:at]), ",".join(parts[at:])] for at in range(1, min(len(parts), 9))]
        readings = [cut for cut in cuts if all(map(_NUMBER.fullmatch, cut))]
        fields = readings[0] if len(readings) == 1 else fields
    if len(fields) != 2 or not all(len(field) < 50 and _NUMBER.fullmatch(field) for field in fields):
        raise ValueError(f'"{row[:60]}" is not two numbers: {_EXAMPLE}')
    payoff, chance = (Fraction(f.replace(",", "").rstrip("%")) / (100 if "%" in f else 1) for f in fields)
    if chance < 0:
        raise ValueError(f'the chance in "{row}" is negative: put the payoff first and its chance second')
    return payoff, chance
