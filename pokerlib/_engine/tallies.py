"""A tally of winners. Entry `w` is the weight of the deals won by just those players whose bits are set in `w`."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Weight = TypeVar("Weight", bound=np.generic)


def by_seat(tally: NDArray[Weight], order: Sequence[int]) -> NDArray[Weight]:
    """From a tally in which bit n stands for the seat `order[n]`, the one in which it stands for seat n.

    >>> by_seat(np.array([0, 5, 2, 1]), order=[1, 0]).tolist()
    [0, 2, 5, 1]
    """
    winners = np.arange(tally.shape[-1])
    counted_at = np.zeros_like(winners)
    for bit, seat in enumerate(order):
        has_won = (winners >> seat) & 1
        counted_at += has_won << bit
    return tally[..., counted_at]
