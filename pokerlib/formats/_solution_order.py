"""The order of the numbers in a solution file, version 1. docs/solver.md gives it in words.

Files that users hold depend on every rule here, so none is taken from the engine, even where the two agree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.combos import COMBOS
from pokerlib._engine.solver_layout import rows_of_actions
from pokerlib._engine.suits import CARD_AS, COMBO_AS
from pokerlib.hands import strengths
from pokerlib.solver import Spot
from pokerlib.solver.strategies import Floats, Strategies, outline_of
from pokerlib.solver.tree import STREETS, Point

Board: TypeAlias = tuple[int, ...]
Indices: TypeAlias = NDArray[np.integer]

NUMBER = np.dtype("<f4")
_HANDS_IN_A_BLOCK = 8


class Order:
    """Numbers run by board, player, decision, block of hands, action and hand, as far as the street `through`."""

    def __init__(self, spot: Spot, through: str) -> None:
        self.spot = spot
        self._outline = outline_of(spot)
        #: By street and player: the decisions, in order.
        self._decisions: dict[tuple[str, int], list[int]] = {}
        #: By decision: how many actions it has, and how many the same player has at the street's earlier decisions.
        self._actions, self._earlier = np.zeros((2, len(self._outline.tree.points)), np.int64)
        #: By board and player: where their numbers are.
        self._spans: dict[tuple[Board, int], range] = {}
        #: How many numbers there are, up to the end of each street.
        self.sizes: dict[str, int] = {}

        size = 0
        boards, openings = [self._outline.board], [self._outline.tree.root]
        for street in STREETS[STREETS.index(spot.street) : STREETS.index(through) + 1]:
            if street != spot.street:
                boards = [(*board, card) for board in boards for card in self._next_cards(board)]
            points = [point for opening in openings for point in _round_of_betting(opening)]
            openings = [child for point in points if point.is_deal for child in point.children]
            actions = [self._enter_decisions(street, player, points) for player in (0, 1)]
            for board in boards:
                for player in (0, 1):
                    length = actions[player] * _in_whole_blocks(len(self._outline.hands(board, player)))
                    self._spans[board, player] = range(size, size + length)
                    size += length
            self.sizes[street] = size

    def _enter_decisions(self, street: str, player: int, points: list[Point]) -> int:
        """Note which of a street's points are the player's decisions, and return how many actions they have."""
        decisions = [point for point in points if point.turn == player and point.children]
        self._decisions[street, player] = [point.number for point in decisions]
        actions = 0
        for point in decisions:
            self._actions[point.number] = len(point.children)
            self._earlier[point.number] = actions
            actions += len(point.children)
        return actions

    def _next_cards(self, board: Board) -> list[int]:
        """Of the cards that differ only by suits which nothing so far tells apart, only the lowest is kept."""
        dealt = list(board[len(self._outline.board) :])
        renamings = [each for each in self._outline.renamings if CARD_AS[each, dealt].tolist() == dealt]
        lowest = CARD_AS[renamings].min(axis=0)
        return [card for card in range(52) if lowest[card] == card and card not in board]

    def _hands(self, board: Board, player: int) -> Indices:
        """In the order of `COMBOS`, except that a river has the weakest first."""
        hands = self._outline.hands(board, player)
        if len(board) < 5:
            return hands
        seven = np.empty((len(hands), 7), np.uint8)
        seven[:, :2] = COMBOS.take(hands, axis=0)
        seven[:, 2:] = board
        return hands[strengths(seven).argsort(kind="stable")]

    def _offsets(self, decisions: Sequence[int], hands: int, positions: Indices) -> Indices:
        """Within a span of so many `hands`: a row for each action, and a column for each of the `positions`."""
        chosen = np.asarray(decisions)
        counts = self._actions[chosen]
        decision, action = rows_of_actions(counts)
        decision_start = self._earlier[chosen] * _in_whole_blocks(hands)
        block, place = np.divmod(positions, _HANDS_IN_A_BLOCK)
        block_length = counts[decision] * _HANDS_IN_A_BLOCK
        return (decision_start[decision] + action * _HANDS_IN_A_BLOCK)[:, None] + np.outer(block_length, block) + place

    def arrange(self, strategies: Strategies) -> Iterator[tuple[Floats, Floats]]:
        """All the weights and values in this order, a few at a time. Zeros fill out each last block."""
        for (board, player), span in self._spans.items():
            if span:
                decisions = self._decisions[STREETS[len(board) - 3], player]
                hands = self._hands(board, player)
                offsets = self._offsets(decisions, len(hands), np.arange(len(hands)))
                weights, values = np.zeros((2, len(span)), NUMBER)
                weights[offsets], values[offsets] = strategies.read(board, decisions, hands)
                yield weights, values

    def places(self, board: Sequence[int], decisions: Sequence[int], hands: Indices) -> Indices:
        """Where the numbers are that `Strategies.read` asks for."""
        first_board, renamings = self._outline.board, self._outline.renamings
        renamed = CARD_AS.take(board, axis=1)[renamings, len(first_board) :]
        dealt, renaming = min(zip(renamed.tolist(), renamings, strict=True))
        kept = (*first_board, *dealt)
        player = self._outline.tree.points[decisions[0]].turn
        in_order = self._hands(kept, player)
        position_of = np.zeros(len(COMBOS), np.int64)
        position_of[in_order] = np.arange(len(in_order))
        positions = position_of[COMBO_AS[renaming, hands]]
        return self._spans[kept, player].start + self._offsets(decisions, len(in_order), positions)

    def __reduce__(self) -> tuple[type["Order"], tuple[Spot, str]]:
        # A long tree is too deep for pickle, so it is built again.
        return Order, (self.spot, list(self.sizes)[-1])


@dataclass(frozen=True, eq=False)
class Saved:
    """The two arrays of a file, as `Strategies`."""

    order: Order
    weights: Floats
    values: Floats

    def read(self, board: Sequence[int], decisions: Sequence[int], hands: Indices) -> tuple[Floats, Floats]:
        places = self.order.places(board, decisions, hands)
        return self.weights.take(places), self.values.take(places)


def _round_of_betting(opening: Point) -> list[Point]:
    """The points that a street can reach from its first, breadth first."""
    points = [opening]
    for point in points:  # The list grows as it is read.
        if point.is_decision:
            points += point.children
    return points


def _in_whole_blocks(hands: int) -> int:
    return (hands + _HANDS_IN_A_BLOCK - 1) // _HANDS_IN_A_BLOCK * _HANDS_IN_A_BLOCK
