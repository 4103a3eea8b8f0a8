"""Every way that a hand can grow, merged into a few hundred states.

Only two things about the cards held can matter: their ranks, and whether they still share one suit. So the next card
is one of 13 *moves*, its rank, or of 26 while a flush is possible: 13 in other suits, then 13 in the flush suit.

The tree does not depend on the cards seen. Those only change `left`, the number of unseen cards for each move, which
has a column for each deal so that thousands of deals are worked out at once.
"""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.casino.mississippi._rules import JACK, LOSER, SIX, line
from pokerlib.deck import Cards
from pokerlib.hands import Category
from pokerlib.hands.ladder import SUITED, ladder

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

#: The kinds of unfinished hand. Connected cards have at most one rank missing between them.
KINDS = ("plain", "connected", "suited", "suited and connected", "small pair", "sixes or better")
PLAIN, SMALL_PAIR, SAFE = 0, 4, 5
FEW_OF_SUIT = 2
_RANK_KEY = 2 * 6 ** np.arange(13)


@dataclass(frozen=True, eq=False)
class Street:
    """The states in which a player can hold `size` cards."""

    size: int
    #: By state and rank: how many cards are held.
    held: Ints
    suited: NDArray[np.bool_]
    #: By state and move: the cards dealt since the tree's root, which `left` still counts.
    dealt: Floats
    #: By state and move: the next street's state, and the line of the pay table that the hand has then reached.
    child: Ints
    reaches: Ints

    def total(self, amounts: NDArray[Any], left: Floats) -> Floats:
        """By state and deal: the sum, over the unseen cards, of an amount given by state and move."""
        return np.asarray(amounts @ left - (amounts * self.dealt).sum(axis=1, keepdims=True))

    def outs(self, low: int, high: int, left: Floats) -> Floats:
        """By state and deal: the unseen cards that match a held rank from `low` to below `high`."""
        wanted = (self.held > 0) & (low <= np.arange(13)) & (np.arange(13) < high)
        return self.total(np.tile(wanted, len(left) // 13).astype(float), left)

    def points(self, pays: tuple[float, ...], left: Floats) -> Floats:
        """By state and deal: the sum, over the unseen cards, of one more than the pay that the card would secure."""
        return self.total(np.array(pays, float)[self.reaches] + 1, left)

    def bonus(self, left: Floats) -> Floats:
        """By state and deal: 1 for each held rank that no other hand has, and 1 for a suit that few cards seen have."""
        root = self.held[0] - self.dealt[0, -13:]
        untouched = left.reshape(-1, 13, left.shape[1]).sum(axis=0) + root[:, None] == 4
        live_suit = 13 - root.sum() - left[13:].sum(axis=0) <= FEW_OF_SUIT
        return np.asarray((self.held > 0).astype(float) @ untouched + self.suited[:, None] * live_suit)

    @functools.cached_property
    def kinds(self) -> Ints:
        """Each state's place in KINDS."""
        ace_low_too = np.hstack([self.held[:, -1:], self.held]) > 0
        windows = np.lib.stride_tricks.sliding_window_view(ace_low_too, self.size + 1, axis=1)
        unpaired = (windows.sum(axis=2).max(axis=1) == self.size) + 2 * self.suited
        return np.where(_secured(self.held) < LOSER, SAFE, np.where(self.held.max(axis=1) > 1, SMALL_PAIR, unpaired))


Tree = tuple[Street, ...]


def tree_of(held: Cards) -> Tree:
    """The streets from these two to four cards up to the last decision."""
    return _grow(tuple(sorted(card.code // 4 for card in held)), _is_suited(held))


def moves(held: Cards) -> Ints:
    """The move that each of the 52 cards would be."""
    codes = np.arange(52)
    return codes // 4 + 13 * (_is_suited(held) & (codes % 4 == held[0].code % 4))


def count_left(held: Cards, unseen: NDArray[np.uint8]) -> Floats:
    """`left`, from a row of unseen cards' codes for each deal."""
    width, deals = 13 * (1 + _is_suited(held)), len(unseen)
    slots = moves(held)[unseen] * deals + np.arange(deals)[:, None]
    return np.bincount(slots.ravel(), minlength=width * deals).reshape(width, deals).astype(float)


def left_after(held: Cards, seen: Cards) -> Floats:
    """`left` for a single deal."""
    return count_left(held, np.delete(np.arange(52, dtype=np.uint8), [*held.codes, *seen.codes])[None])


def _is_suited(held: Cards) -> bool:
    return len({card.suit for card in held}) == 1


@functools.lru_cache(1024)
def _grow(ranks: tuple[int, ...], root_suited: bool) -> Tree:
    root = np.bincount(ranks, minlength=13)
    held, suited, streets = root[None], np.array([root_suited]), []
    added = np.tile(np.eye(13, dtype=np.int64), (1 + root_suited, 1))
    for size in range(len(ranks), 5):
        # Once the flush is gone, both moves of a rank lead to one state, so it is the same which of them is charged.
        dealt = np.pad(held - root, ((0, 0), (13 * root_suited, 0))).astype(float)
        grown = held[:, None] + added
        still = suited[:, None] & (np.arange(len(added)) >= 13) & (held @ added.T == 0)
        keys = grown @ _RANK_KEY + still
        _, first, child = np.unique(keys, return_index=True, return_inverse=True)
        reaches = _finished(keys) if size == 4 else _secured(grown)
        streets.append(Street(size, held, suited, dealt, child.reshape(keys.shape), reaches))
        held, suited = grown.reshape(-1, 13)[first], still.ravel()[first]
    return tuple(streets)


def _secured(held: Ints) -> Ints:
    """The line of the pay table that up to four cards are already sure of."""
    most, pairs = held.max(axis=-1), held == 2
    lines = [
        (most >= 4, line(Category.FOUR_OF_A_KIND, 0)),
        (most == 3, line(Category.THREE_OF_A_KIND, 0)),
        (pairs.sum(axis=-1) == 2, line(Category.TWO_PAIR, 0)),
        (pairs[..., JACK:].any(axis=-1), line(Category.PAIR, JACK)),
        (pairs[..., SIX:].any(axis=-1), line(Category.PAIR, SIX)),
    ]
    return np.select([holds for holds, _ in lines], [place for _, place in lines], LOSER)


def _finished(keys: Ints) -> Ints:
    """The lines of five-card hands. Five of a rank gets any line, since no unseen card leads there."""
    known, lines = _five_card_lines()
    return lines.take(np.searchsorted(known, keys), mode="clip")


@functools.cache
def _five_card_lines() -> tuple[Ints, Ints]:
    keys = _RANK_KEY[[ranks for _, ranks in ladder()]].sum(axis=1) + [category in SUITED for category, _ in ladder()]
    order = np.argsort(keys)
    return keys[order], np.array([line(category, ranks[0]) for category, ranks in ladder()])[order]
