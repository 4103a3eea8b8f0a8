"""The ladder as arrays, for ranking many hands at once."""

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlib._engine import hands as engine
from pokerlib._engine.evaluator import Lookup, build_lookup
from pokerlib.common.checks import whole
from pokerlib.deck import Card, Cards
from pokerlib.hands.ladder import SUITED, Category, ladder


@functools.cache
def lookup_table() -> Lookup:
    """What a kernel needs to find any hand's strength."""
    ranks = np.array([rung.ranks for rung in ladder()], np.int64)
    return build_lookup(ranks, np.isin(categories(), SUITED))


@functools.cache
def categories() -> NDArray[np.uint8]:
    """The category of each strength."""
    return np.array([rung.category for rung in ladder()], np.uint8)


def by_category(per_strength: ArrayLike) -> dict[Category, int]:
    """Counts for each strength, summed within each category."""
    counts = np.asarray(per_strength)
    return {category: int(counts[categories() == category].sum(dtype=np.int64)) for category in Category}


def strengths(array: ArrayLike) -> NDArray[np.uint16]:
    """The strength of each row of five to seven card codes (4 × rank + suit), from 0 to 7,461. Larger wins.

    >>> strengths([[48, 44, 40, 36, 32], [0, 5, 8, 12, 20]]).tolist()
    [7461, 0]
    """
    hands = _as_codes(array)
    ranked, bad_row = engine.rank(lookup_table(), hands)
    if bad_row is not None:
        _refuse_row(hands, bad_row)
    return ranked


def _as_codes(array: ArrayLike) -> NDArray[np.uint8]:
    hands = np.asarray(array)
    if hands.ndim != 2 or not 5 <= hands.shape[1] <= 7:
        raise ValueError(f"strengths needs one hand of 5 to 7 cards in each row, not an array of shape {hands.shape}")
    if hands.dtype.kind not in "iu":
        raise ValueError(f"strengths needs whole-number card codes, not {hands.dtype}: use pk.cards(...).codes")
    # A wider number could wrap round into a valid code.
    if hands.dtype != np.uint8 and len(hands) and not 0 <= hands.min() <= hands.max() < 52:
        is_bad = ((hands < 0) | (hands >= 52)).any(axis=1)
        _refuse_row(hands, int(is_bad.argmax()))
    return np.ascontiguousarray(hands, np.uint8)


def _refuse_row(hands: NDArray[Any], row: int) -> None:
    """Raise the error that reading this row as cards gives."""
    try:
        Cards(Card(whole(code, "a card code", 0, 51)) for code in hands[row].tolist())
    except ValueError as error:
        raise ValueError(f"row {row}, {hands[row].tolist()}: {error}") from None
