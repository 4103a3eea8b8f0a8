"""What each combination has made on a board, and what it is drawing to."""

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.combos import COMBOS
from pokerlib.common import display
from pokerlib.deck import ACE, Cards
from pokerlib.hands import Category, strengths
from pokerlib.hands.lookup import categories
from pokerlib.ranges.blockers import blocked_by
from pokerlib.ranges.grid import HIGH_RANK, HIGH_SUIT, IS_PAIR, IS_SUITED, LOW_RANK, LOW_SUIT

if TYPE_CHECKING:
    from pokerlib.ranges._range import Range

Part = TypeVar("Part", bound="Range")
#: For each name, which of the 1,326 combinations it describes.
Kinds: TypeAlias = dict[str, NDArray[np.bool_]]

_EVERY_HAND = np.ones(1326, bool)
_NO_RANK = -1  # Lower than a two.

# A set of ranks is a number with one bit for each.
_RANK_BIT = 1 << np.arange(13, dtype=np.int64)
# The ten straights, lowest first. In the lowest, the ace plays below the two.
_STRAIGHTS = [_RANK_BIT[[ACE, 0, 1, 2, 3]].sum(), *(_RANK_BIT[low : low + 5].sum() for low in range(9))]


@dataclass(frozen=True, repr=False)
class Breakdown(display.Displayed, Generic[Part]):
    """A range on a `board`. `made` and `draws` each map a name to the part of the range that it describes.

    Every combination is in one part of `made` and one part of `draws`. `size` leaves out the seen cards.
    """

    board: Cards
    size: float
    made: dict[str, Part]
    draws: dict[str, Part]

    def _markup(self) -> display.Markup:
        rows = self._rows("Made", self.made)
        if len(self.board) < 5:
            rows += self._rows("Draws", self.draws)
        title = f"{round(self.size, 2):,g} combinations on {self.board}"
        return display.table(rows, ["", "Hand", "Combinations", "Share"], title)

    def _rows(self, heading: str, parts: dict[str, Part]) -> list[list[str]]:
        rows = [
            ["", name, f"{round(part.size, 2):,g}", display.percent(part.size / self.size)]
            for name, part in parts.items()
            if part
        ]
        if rows:
            rows[0][0] = heading
        return rows


@functools.lru_cache(maxsize=64)
def classify(board: Cards) -> tuple[Kinds, Kinds]:
    """The combinations of each kind of made hand, and of each kind of draw."""
    if not 3 <= len(board) <= 5:
        raise ValueError(f'a breakdown needs a board of 3 to 5 cards, and "{board}" has {len(board)}')
    is_live = ~blocked_by(board)
    boards = np.tile(board.codes, (is_live.sum(), 1))
    strength = np.zeros(1326, np.uint16)
    strength[is_live] = strengths(np.hstack([COMBOS[is_live], boards]))
    return _first_that_fits(_made(board, strength)), _first_that_fits(_draws(board, strength))


def _first_that_fits(kinds: Kinds) -> Kinds:
    """Each combination left in only the first of the kinds that describe it."""
    first = np.argmax(list(kinds.values()), axis=0)
    return {name: first == place for place, name in enumerate(kinds)}


def _made(board: Cards, strength: NDArray[np.uint16]) -> Kinds:
    """Only what the player's own cards add counts: on K K 7, a seven is one pair and not two."""
    category = categories()[strength]
    on_board = np.bincount(board.codes // 4, minlength=13)
    top_rank, second_rank = _highest_two(on_board > 0)
    top_board_pair, second_board_pair = _highest_two(on_board == 2)
    board_has_three = on_board.max() >= 3
    board_has_four = on_board.max() == 4

    beats_board = _EVERY_HAND
    if len(board) == 5:
        beats_board = strength > strengths([board.codes])[0]

    high_card_pairs = on_board[HIGH_RANK] == 1
    low_card_pairs = on_board[LOW_RANK] == 1
    own_pair = np.select([IS_PAIR | high_card_pairs, low_card_pairs], [HIGH_RANK, LOW_RANK], _NO_RANK)
    # Only two pairs play, so higher pairs on the board can push the player's own out.
    has_pair = beats_board & (own_pair > second_board_pair) & (not board_has_three)
    both_cards_pair = ~IS_PAIR & high_card_pairs & low_card_pairs & (top_board_pair < LOW_RANK)
    has_three = (category == Category.THREE_OF_A_KIND) & (not board_has_three)
    return {
        "straight flush": beats_board & (category >= Category.STRAIGHT_FLUSH),
        "four of a kind": (category == Category.FOUR_OF_A_KIND) & (not board_has_four),
        "full house": beats_board & (category == Category.FULL_HOUSE),
        "flush": beats_board & (category == Category.FLUSH),
        "straight": beats_board & (category == Category.STRAIGHT),
        "set": has_three & IS_PAIR,
        "trips": has_three,
        "two pair": has_pair & both_cards_pair,
        "overpair": has_pair & (own_pair > top_rank),
        "top pair": has_pair & (own_pair == top_rank),
        "middle pair": has_pair & (own_pair >= second_rank),
        "weak pair": has_pair,
        "ace high": beats_board & (HIGH_RANK == ACE),
        "nothing": _EVERY_HAND,
    }


def _highest_two(is_there: NDArray[np.bool_]) -> tuple[int, int]:
    """The highest two of the ranks that are marked, with `_NO_RANK` for any that is missing."""
    ranks = [_NO_RANK, _NO_RANK, *np.flatnonzero(is_there).tolist()]
    return ranks[-1], ranks[-2]


def _draws(board: Cards, strength: NDArray[np.uint16]) -> Kinds:
    category = categories()[strength]
    has_cards_to_come = len(board) < 5

    on_board = np.bincount(board.codes % 4, minlength=4)
    longest_own_suit = np.maximum(on_board[HIGH_SUIT], on_board[LOW_SUIT]) + np.where(IS_SUITED, 2, 1)
    flush_draw = has_cards_to_come & (longest_own_suit == 4)

    wants_straight = has_cards_to_come & (category < Category.STRAIGHT)
    straight_ranks = np.where(wants_straight, _ranks_that_make_a_straight(board), 0)
    return {
        "flush and straight draw": flush_draw & (straight_ranks > 0),
        "flush draw": flush_draw,
        "open-ended straight draw": straight_ranks > 1,
        "gutshot": straight_ranks == 1,
        "no draw": _EVERY_HAND,
    }


def _ranks_that_make_a_straight(board: Cards) -> NDArray[np.int64]:
    """For each combination, how many ranks would give it a straight, and a higher one than the board would show."""
    board_ranks = np.bitwise_or.reduce(_RANK_BIT[board.codes // 4])
    own_ranks = _RANK_BIT[HIGH_RANK] | _RANK_BIT[LOW_RANK]
    # A column for each rank that could come next, and a row for each combination.
    next_board = board_ranks | _RANK_BIT
    with_hand = own_ranks[:, None] | next_board
    return np.asarray((_best_straight(with_hand) > _best_straight(next_board)).sum(axis=1), np.int64)


def _best_straight(ranks: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each set of ranks, from 1 for a five-high straight to 10 for ace-high, and 0 for none."""
    best = np.zeros_like(ranks)
    for height, straight in enumerate(_STRAIGHTS, start=1):
        best[(ranks & straight) == straight] = height
    return best
