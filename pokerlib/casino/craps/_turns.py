"""Card craps one roll at a time, as a player sees it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from pokerlib.casino.craps._count import MOST_WINDOW
from pokerlib.casino.craps._rules import checked_odds, net, next_point
from pokerlib.casino.craps._shuffler import Shuffler, checked_shuffler
from pokerlib.common.checks import Seed
from pokerlib.sessions.lattice import Amount


@dataclass(frozen=True)
class Turn:
    """One roll: the `point` before it (None if it opens a game), the rolls `before` it, and the `roll` itself."""

    point: int | None
    before: tuple[tuple[int, int], ...]
    roll: tuple[int, int]

    @property
    def ends_game(self) -> bool:
        """Whether the roll settles the line bet."""
        return next_point(self.point, sum(self.roll)) is None

    def net(self, odds: Amount = 0) -> Fraction:
        """What the roll wins, line bet included, with enough laid to win `odds`."""
        return net(self.point, sum(self.roll), checked_odds(odds))


def turns(shuffler: Shuffler | None = None, *, rolls: int, seed: Seed = None) -> Iterator[Turn]:
    """Each of `rolls` rolls from `shuffler` in its place in the game, with up to 12 rolls before it, oldest first.

    >>> opening, second = turns(rolls=2, seed=1)
    >>> opening.point is None, second.before == (opening.roll,)
    (True, True)
    """
    cards = checked_shuffler(shuffler).deal(rolls, seed=seed)
    return _Turns(cards % 6 + 1)


class _Turns(Iterator[Turn]):
    """Unlike a generator, this can be pickled or copied in the middle of a game."""

    def __init__(self, rolls: NDArray[np.int64]) -> None:
        self._rolls = rolls
        self._played = 0
        self._point: int | None = None
        self._before: deque[tuple[int, int]] = deque(maxlen=MOST_WINDOW)

    def __next__(self) -> Turn:
        if self._played == len(self._rolls):
            raise StopIteration
        first, second = self._rolls[self._played].tolist()
        self._played += 1
        turn = Turn(self._point, tuple(self._before), (first, second))
        self._before.append(turn.roll)
        self._point = next_point(self._point, sum(turn.roll))
        return turn

    def __repr__(self) -> str:
        to_come = self._rolls[self._played :]
        soonest = "".join(f" {first}-{second}" for first, second in to_come[:5])
        return f"<Turns, {len(to_come):,} to come:{soonest}>"
