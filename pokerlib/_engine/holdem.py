"""A hold'em showdown as the `holdem_` modules take it."""

from typing import NamedTuple

import numpy as np

from pokerlib._engine.evaluator import BIT, KEY
from pokerlib._engine.kernels import Matrix, Vector


class Situation(NamedTuple):
    """Who may hold what, and the codes of the cards that nobody holds."""

    #: By player and combination. Each player's largest is 1, and one that needs a card which is out has 0.
    weights: Matrix[np.float64]
    board: Vector[np.uint8]
    dead: Vector[np.uint8]

    @property
    def players(self) -> int:
        return len(self.weights)

    @property
    def to_come(self) -> int:
        """How many cards the board lacks."""
        return 5 - len(self.board)

    @property
    def out(self) -> Vector[np.uint8]:
        """The board and the dead cards."""
        return np.concatenate([self.board, self.dead])


def key_of(codes: Vector[np.uint8]) -> np.uint64:
    """The cards' part of an evaluator key."""
    return KEY[codes].sum()


def bits_of(codes: Vector[np.uint8]) -> np.uint64:
    """Which cards these are, in the evaluator's layout."""
    return BIT[codes].sum()
