"""A counting system as data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pokerlib.casino.craps._rules import FACES, POINTS, checked_point
from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.common.frozen import FrozenDict

MOST_WINDOW = 12
MOST_VALUE = 12

# The system that Discount Gambling published: against each point, the value of each face from the ace to the six.
_VALUES = {
    4: (2, 2, 2, -2, -2, -2),
    5: (1, 1, 1, 1, -2, -2),
    6: (0.5, 0.5, 0.5, 0.5, 0.5, -2.5),
    8: (-2.5, 0.5, 0.5, 0.5, 0.5, 0.5),
    9: (-2, -2, 1, 1, 1, 1),
    10: (-2, -2, -2, 2, 2, 2),
}
_LAY_FROM = {4: 0, 5: 1, 6: 0, 8: 0, 9: 1, 10: 0}


@dataclass(frozen=True, repr=False)
class Count(display.Displayed):
    """When to lay odds: add up the values of the last `window` rolls, and lay if the sum is `lay_from` or more.

    `values` gives each point a value for each of the six faces, or a 6 by 6 table with a value for each roll. A roll
    must be worth a whole number. `lay_from` gives each point its threshold. Both default to Discount Gambling's.

    >>> Count().total(5, [(1, 3), (2, 6), (4, 4)]), Count().lays(5, [(1, 3), (6, 6), (4, 4)])
    (3, False)
    """

    window: int = 3
    values: Mapping[int, Any] = field(default_factory=lambda: _VALUES, hash=False)
    lay_from: Mapping[int, int] = field(default_factory=lambda: _LAY_FROM, hash=False)

    def __post_init__(self) -> None:
        for name, by_point in ("values", self.values), ("lay_from", self.lay_from):
            if not isinstance(by_point, Mapping) or set(by_point) != set(POINTS):
                raise ValueError(f"{name} must be a dict with an entry for each point in {POINTS}, not {by_point!r}")
        values = {point: _by_roll(point, self.values[point]) for point in POINTS}
        limit = MOST_VALUE * MOST_WINDOW + 1
        lay_from = {point: whole(self.lay_from[point], f"lay_from[{point}]", -limit, limit) for point in POINTS}
        object.__setattr__(self, "window", whole(self.window, "window", 0, MOST_WINDOW))
        object.__setattr__(self, "values", FrozenDict(values))
        object.__setattr__(self, "lay_from", FrozenDict(lay_from))

    def value(self, point: int, roll: Sequence[int]) -> int:
        """What one roll, a pair of faces, adds to the count against `point`."""
        if not isinstance(roll, Sequence | np.ndarray) or len(roll) != 2:
            raise ValueError(f"{roll!r} is not a roll: give two faces, such as (1, 6)")
        first, second = (whole(face, "a face", 1, 6) for face in roll)
        return self.values[checked_point(point)][first - 1][second - 1]

    def total(self, point: int, rolls: Iterable[Sequence[int]]) -> int:
        """The count against `point` after `rolls`, oldest first. Only the last `window` of them matter."""
        checked_point(point)
        if not isinstance(rolls, Iterable):
            raise ValueError(f"rolls must list pairs of faces, such as [(1, 6), (3, 3)], not {rolls!r}")
        newest_first = list(rolls)[::-1]
        return sum(self.value(point, roll) for roll in newest_first[: self.window])

    def lays(self, point: int, rolls: Iterable[Sequence[int]]) -> bool:
        """Whether the odds should be up for the next roll."""
        return self.total(point, rolls) >= self.lay_from[point]

    def _markup(self) -> display.Markup:
        rows = [
            [point, *(f"{self.value(point, (face, face)) / 2:+g}" for face in FACES), self.lay_from[point]]
            for point in POINTS
        ]
        title = f"A card's value (half that of its double), counted over {self.window} rolls"
        return display.table(rows, ["Point", "Ace", *FACES[1:], "Lay from"], title)


def checked_count(count: Count | None) -> Count:
    if not isinstance(count, Count | None):
        raise ValueError(f"count must be a Count, such as Count(window=3), not {count!r}")
    return count or Count()


def _by_roll(point: int, given: ArrayLike) -> tuple[tuple[int, ...], ...]:
    """The value of each roll, by its first face and its second."""
    try:
        table = np.array(given, float)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.shape == (6,):
        table = np.add.outer(table, table)
    if table.shape != (6, 6):
        raise ValueError(f"values[{point}] must be six numbers, one for each face, or a 6 by 6 table, not {given!r}")
    name = f"a roll's value in values[{point}]"
    return tuple(tuple(whole(value, name, -MOST_VALUE, MOST_VALUE) for value in row) for row in table.tolist())
