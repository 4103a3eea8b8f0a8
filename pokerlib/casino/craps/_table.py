"""Card craps one roll at a time, as a player sees it."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pokerlib.casino.craps._count import MOST_WINDOW
from pokerlib.casino.craps._rules import after, checked_odds, net
from pokerlib.casino.craps._shuffler import Shuffler, checked_shuffler


@dataclass(frozen=True)
class Turn:
    """One roll: the `point` before it (None if it opens a game), the rolls `before` it, and the `roll` itself."""

    point: int | None
    before: tuple[tuple[int, int], ...]
    roll: tuple[int, int]

    @property
    def ends_game(self) -> bool:
        """Whether the roll settles the line bet."""
        return after(self.point, sum(self.roll)) is None

    def net(self, odds: Any = 0) -> Fraction:
        """What the roll wins, line bet included, with enough laid to win `odds`."""
        return net(self.point, sum(self.roll), checked_odds(odds))


def turns(shuffler: Shuffler | None = None, *, rolls: int, seed: int | None = None) -> Iterator[Turn]:
    """Each of `rolls` rolls from `shuffler` in its place in the game, with up to 12 rolls before it, oldest first."""
    first, second = (checked_shuffler(shuffler).deal(rolls, seed=seed) % 6 + 1).T.tolist()
    return _turns(zip(first, second, strict=True))


def _turns(rolls: Iterable[tuple[int, int]]) -> Iterator[Turn]:
    point = None
    before: deque[tuple[int, int]] = deque(maxlen=MOST_WINDOW)
    for roll in rolls:
        yield Turn(point, tuple(before), roll)
        before.append(roll)
        point = after(point, sum(roll))
