"""A hold'em showdown as the `holdem_` modules take it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokerlib._engine.evaluator import BIT, COMBO_BITS, KEY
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


def can_hold(known: Sequence[Vector[np.uint8]], out: Vector[np.uint8]) -> Matrix[np.bool_]:
    """By player and combination: whether it has all of the player's `known` cards, and no other card that is `out`."""
    own = np.array([bits_of(codes) for codes in known])
    return (COMBO_BITS & bits_of(out)) == own[:, None]


def key_of(codes: Vector[np.uint8]) -> np.uint64:
    """The cards' part of an evaluator key."""
    return KEY[codes].sum()


def bits_of(codes: Vector[np.uint8]) -> np.uint64:
    """Which cards these are, in the evaluator's layout."""
    return BIT[codes].sum()
