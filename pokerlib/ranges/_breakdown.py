"""What each combination has made on a board, and what it is drawing to."""

import functools
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.deck import Cards
from pokerlib.hands import Category, strengths
from pokerlib.hands.lookup import categories
from pokerlib.ranges.grid import ACE, COMBOS, HIGH, HIGH_SUIT, LOW, LOW_SUIT, holding

R = TypeVar("R")
Masks = dict[str, NDArray[np.bool_]]
# The ten straights, as bits of ranks.
_STRAIGHTS = np.array([1 << ACE | 0b1111, *(0b11111 << low for low in range(9))])


@dataclass(frozen=True, repr=False)
class Breakdown(display.Displayed, Generic[R]):
    """A range on a `board`. `made` and `draws` each map a name to the part of the range that it describes.

    Every combination is in one part of `made` and one part of `draws`. `size` leaves out the seen cards.
    """

    board: Cards
    size: float
    made: dict[str, R]
    draws: dict[str, R]

    def _markup(self) -> display.Markup:
        rows: list[list[object]] = []
        groups: dict[str, dict[str, Any]] = {"Made": self.made, "Draws": self.draws if len(self.board) < 5 else {}}
        for heading, parts in groups.items():
            for at, (name, size) in enumerate((name, part.size) for name, part in parts.items() if part):
                rows.append([None if at else heading, name, f"{round(size, 2):,g}", display.percent(size / self.size)])
        return display.table(
            rows, ["", "Hand", "Combinations", "Share"], f"{round(self.size, 2):,g} combinations on {self.board}"
        )


@functools.lru_cache(maxsize=64)
def classify(board: Cards) -> tuple[Masks, Masks]:
    """The combinations of each kind of made hand, and of each kind of draw."""
    if not 3 <= len(board) <= 5:
        raise ValueError(f'a breakdown needs a board of 3 to 5 cards, and "{board}" has {len(board)}')
    live = ~holding(board)
    strength = np.zeros(1326, np.uint16)
    strength[live] = strengths(np.hstack([COMBOS[live], np.tile(board.codes, (live.sum(), 1))]))
    return _first_that_fits(_made(board, strength)), _first_that_fits(_draws(board, categories()[strength]))


def _first_that_fits(tests: Masks) -> Masks:
    first = np.argmax(list(tests.values()), axis=0)
    return {name: first == at for at, name in enumerate(tests)}


def _made(board: Cards, strength: NDArray[np.uint16]) -> Masks:
    """Only what the player's own cards add counts: on K K 7, a seven is one pair and not two."""
    category = categories()[strength]
    count = np.bincount(board.codes // 4, minlength=13)
    highest, second, *_ = [*np.flatnonzero(count)[::-1], -1]
    shared = strength == strengths([board.codes])[0] if len(board) == 5 else np.zeros(1326, bool)
    pocket = HIGH == LOW
    # The player's best pair, unless two higher pairs on the board push it out of the five cards that play.
    pair = np.where(pocket | (count[HIGH] == 1), HIGH, np.where(count[LOW] == 1, LOW, -1))
    board_pairs = [-1, -1, *np.flatnonzero(count == 2)]
    paired = (pair > board_pairs[-2]) & (count.max() < 3)
    three = (category == Category.THREE_OF_A_KIND) & (count.max() < 3)
    return {
        "straight flush": (category >= Category.STRAIGHT_FLUSH) & ~shared,
        "four of a kind": (category == Category.FOUR_OF_A_KIND) & (count.max() < 4),
        "full house": (category == Category.FULL_HOUSE) & ~shared,
        "flush": (category == Category.FLUSH) & ~shared,
        "straight": (category == Category.STRAIGHT) & ~shared,
        "set": three & pocket,
        "trips": three,
        "two pair": ~shared & paired & ~pocket & (count[HIGH] == 1) & (count[LOW] == 1) & (board_pairs[-1] < LOW),
        "overpair": ~shared & paired & (pair > highest),
        "top pair": ~shared & paired & (pair == highest),
        "middle pair": ~shared & paired & (pair >= second),
        "weak pair": ~shared & paired,
        "ace high": ~shared & (HIGH == ACE),
        "nothing": np.ones(1326, bool),
    }


def _draws(board: Cards, category: NDArray[np.uint8]) -> Masks:
    to_come = 5 - len(board)
    on_board = np.bincount(board.codes % 4, minlength=4)
    longest = np.maximum(on_board[HIGH_SUIT], on_board[LOW_SUIT]) + 1 + (HIGH_SUIT == LOW_SUIT)
    flush = (longest == 4) & (category < Category.FLUSH) & (to_come > 0)

    # Ranks that would give the player a straight, and a higher one than the board would then show.
    board_bits = sum(1 << rank for rank in {card.code // 4 for card in board})
    card = 1 << np.arange(13)
    with_hand = (board_bits | 1 << HIGH | 1 << LOW)[:, None] | card
    outs = (_best_straight(with_hand) > _best_straight(board_bits | card)).sum(axis=1)
    outs *= (category < Category.STRAIGHT) & (to_come > 0)
    return {
        "flush and straight draw": flush & (outs > 0),
        "flush draw": flush,
        "open-ended straight draw": outs > 1,
        "gutshot": outs == 1,
        "no draw": np.ones(1326, bool),
    }


def _best_straight(bits: NDArray[np.intp]) -> NDArray[np.intp]:
    """From 1 for a five-high straight to 10 for ace-high, and 0 for none."""
    return ((bits[..., None] & _STRAIGHTS == _STRAIGHTS) * np.arange(1, 11)).max(axis=-1)
