"""Playing for an aim: every way to play one hand, ranked; and the chance that the best play gives a fresh deal."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import overload

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import draw as engine
from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.deck import Cards, CardsLike
from pokerlib.dist import Dist
from pokerlib.draw._exchange import five_cards, outcomes
from pokerlib.draw.aims import wanted
from pokerlib.hands import Category, strengths
from pokerlib.hands.ladder import with_article
from pokerlib.hands.lookup import categories


@dataclass(frozen=True, repr=False)
class Hold(display.Displayed):
    """The cards to `keep` and to `discard`, the `chance` of reaching the aim that way, and all the `outcomes`."""

    keep: Cards
    discard: Cards
    chance: Fraction
    outcomes: Dist[Category]

    def _markup(self) -> display.Markup:
        kept, shown = self.keep or "nothing", display.percent(self.chance)
        return display.Markup(f"keep {display.html(kept)}: {shown}", f"keep {kept}: {shown}")


class Holds(display.Displayed, Sequence[Hold]):
    """Holds, the best first, with their `aim` in words. It shows itself as a table, and so does a slice of it."""

    def __init__(self, ranked: Iterable[Hold], aim: str) -> None:
        self._ranked = tuple(ranked)
        self.aim = aim

    @overload
    def __getitem__(self, at: int) -> Hold: ...
    @overload
    def __getitem__(self, at: slice) -> "Holds": ...
    def __getitem__(self, at: int | slice) -> "Hold | Holds":
        return Holds(self._ranked[at], self.aim) if isinstance(at, slice) else self._ranked[at]

    def __len__(self) -> int:
        return len(self._ranked)

    def _markup(self) -> display.Markup:
        rows = [[hold.keep or "nothing", len(hold.discard), display.percent(hold.chance), hold.chance] for hold in self]
        return display.table(rows, ["Keep", "Draw", "Chance", "Exactly"], f"Aim: {self.aim}")


def holds(hand: CardsLike, aim: Category | str, *, or_better: bool = False, max_discards: int = 5) -> Holds:
    """All 32 holds of a five-card hand, or those within `max_discards`, ranked by the chance of ending in `aim`.

    The aim is exactly that category unless `or_better` is set. Among equal chances, the fewest discards come first.

    >>> holds("2c 2d Ah 9s 6c", Category.TWO_PAIR, or_better=True)[0]
    keep 2c 2d: 28.71%
    """
    held, goals = five_cards(hand), wanted(aim, or_better)
    fewest = 5 - whole(max_discards, "max_discards", 0, 5)
    found = [
        Hold(keep, held - keep, Fraction(sum(ends[goal] for goal in goals)), ends)
        for keep, ends in _every_hold(held, fewest)
    ]
    name = "high card" if goals[0] == Category.HIGH_CARD else with_article(goals[0])
    words = f"{name} or better" if or_better else f"exactly {name}"
    return Holds(sorted(found, key=lambda hold: -hold.chance), words)


@functools.lru_cache(maxsize=16)  # Trying another aim on the same hand then costs nothing.
def _every_hold(held: Cards, fewest: int) -> list[tuple[Cards, Dist[Category]]]:
    keeps = [Cards(kept) for size in range(5, fewest - 1, -1) for kept in combinations(held, size)]
    return [(keep, outcomes(held, keep=keep)) for keep in keeps]


def chance(category: Category | str, max_discards: int = 1, *, or_better: bool = False) -> Fraction:
    """The chance of ending in exactly `category` from a fresh deal, with the best exchange of up to `max_discards`.

    The player wants nothing else, and so breaks up a better hand. With `or_better`, better hands count too.

    >>> chance(Category.STRAIGHT_FLUSH, max_discards=1) == Fraction(9_932, 122_151_120)
    True
    """
    most = whole(max_discards, "max_discards", 0, 5)
    return _chances(tuple(wanted(category, or_better)))[most]


@functools.cache
def _chances(goals: tuple[Category, ...]) -> list[Fraction]:
    """The answer for each limit from 0 to 5 discards."""
    is_goal = np.isin(list(Category), goals)
    return engine.best_chances(is_goal[_category_of_every_hand()])


@functools.cache
def _category_of_every_hand() -> NDArray[np.uint8]:
    return categories()[strengths(engine.every_set(5).T)]
