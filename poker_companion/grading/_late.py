"""What lateness costs."""

import math
import re
from dataclasses import dataclass

from poker_companion.grading._points import figure
from pokerlib.common.typed import read_number

_DAY = 24 * 60 * 60
_PER_DAY = re.compile(r"\s*(/|per|a)\s*day$", re.IGNORECASE)


@dataclass(frozen=True)
class Penalty:
    #: In points, or in percent of the student's own score.
    size: float
    is_percent: bool = False
    is_daily: bool = False

    @classmethod
    def read(cls, typed: str) -> "Penalty":
        """
        >>> [str(Penalty.read(typed)) for typed in ("10 %", "0,5", "5% per day")]
        ['10%', '0.5', '5%/day']
        """
        amount, daily = _PER_DAY.subn("", typed.strip())
        is_percent = amount.endswith("%")
        try:
            size = float(read_number(amount.removesuffix("%")))
        except ValueError:
            size = -1
        if size < 0 or (is_percent and size > 100):
            raise ValueError(f'--late "{typed}" is no penalty: write a share such as 10%, points such as 1, or 10%/day')
        return cls(size, is_percent, bool(daily))

    def __str__(self) -> str:
        unit = "%" if self.is_percent else ""
        period = "/day" if self.is_daily else ""
        return f"{figure(self.size)}{unit}{period}"

    def charge(self, score: float, seconds_late: float | None) -> tuple[float, str]:
        """The points to take off, and a sentence for the student. A day that has begun counts whole."""
        days = 1
        lead = "Late"
        if self.is_daily and seconds_late:
            days = max(1, math.ceil(seconds_late / _DAY))
            lead = f"Late by {days} {'day' if days == 1 else 'days'}"
        if self.is_percent:
            percent = min(100, self.size * days)
            return score * percent / 100, f"{lead}: {figure(percent)}% off"
        return self.size * days, f"{lead}: {in_points(self.size * days)} off"


def in_points(points: float) -> str:
    return f"{figure(points)} {'point' if points == 1 else 'points'}"
