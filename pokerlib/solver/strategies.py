"""A solution in the terms of the game: boards, decisions, actions and hands. `formats` saves and opens one by these.

A board is a sequence of card codes, a decision is the `number` of its `Point`, and a hand is an index into `COMBOS`.
Whatever holds the numbers, be it the engine or a file, keeps their order to itself.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.combos import HOLDS
from pokerlib.solver._spot import Spot
from pokerlib.solver.tree import Tree

if TYPE_CHECKING:
    from pokerlib.solver._solution import Solution

Floats: TypeAlias = NDArray[np.float32]


class Strategies(Protocol):
    """What each hand does and is worth, at each decision on each board."""

    def read(self, board: Sequence[int], decisions: Sequence[int], hands: NDArray[np.integer]) -> tuple[Floats, Floats]:
        """Weights in proportion to how often each action is taken, and its counterfactual value in starting pots.

        Both have a row for each action of each decision in turn, and a column for each hand. The decisions must be one
        player's on the board's street, and the hands among that player's on the board.
        """


class Outline(NamedTuple):
    """What a solution of a spot has numbers for."""

    board: tuple[int, ...]
    tree: Tree
    held: NDArray[np.bool_]  #: By player and hand, on the first board.
    renamings: list[int]  #: Of the suits, as rows of `CARD_AS`: those that change nothing about the spot.

    def hands(self, board: Sequence[int], player: int) -> NDArray[np.intp]:
        """The hands that a player can hold on a board, in the order of `COMBOS`."""
        held = self.held[player]
        for card in board[len(self.board) :]:
            held = held & ~HOLDS[card]
        return held.nonzero()[0]


def outline_of(spot: Spot) -> Outline:
    return Outline(tuple(spot.board.codes.tolist()), spot._tree, spot._weights > 0, spot._renamings)


def strategies_of(solution: "Solution") -> Strategies:
    return solution._strategies
