"""Every way to play one hand, ranked for an aim."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import overload

from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.deck import Cards, CardsLike
from pokerlib.dist import Dist
from pokerlib.draw._aim import wanted
from pokerlib.draw._exchange import five_cards, outcomes
from pokerlib.hands import Category

_NO_ARTICLE = (Category.HIGH_CARD, Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)


@dataclass(frozen=True, repr=False)
class Hold:
    """The cards to `keep` and to `discard`, the `chance` of reaching the aim that way, and all the `outcomes`."""

    keep: Cards
    discard: Cards
    chance: Fraction
    outcomes: Dist[Category]

    def __repr__(self) -> str:
        return f"keep {self.keep or 'nothing'}: {display.percent(self.chance)}"

    def _repr_html_(self) -> str:
        return f"keep {self.keep._repr_html_() or 'nothing'}: {display.percent(self.chance)}"


class Holds(display.Displayed, Sequence[Hold]):
    """Holds, the best first, with their `aim` in words. It shows itself as a table, and so does a slice of it."""

    def __init__(self, ranked: Iterable[Hold], aim: str) -> None:
        self._ranked, self.aim = tuple(ranked), aim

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
    name = str(goals[0]) if goals[0] in _NO_ARTICLE else f"a {goals[0]}"
    words = f"{name} or better" if or_better else f"exactly {name}"
    return Holds(sorted(found, key=lambda hold: -hold.chance), words)


@functools.lru_cache(maxsize=16)  # Trying another aim on the same hand then costs nothing.
def _every_hold(held: Cards, fewest: int) -> list[tuple[Cards, Dist[Category]]]:
    keeps = [Cards(kept) for size in range(5, fewest - 1, -1) for kept in combinations(held, size)]
    return [(keep, outcomes(held, keep=keep)) for keep in keeps]
