"""The flops that differ by more than the names of their suits."""

import functools
from itertools import combinations, permutations

import numpy as np

from pokerlib.deck import DECK, Cards


def distinct_flops() -> dict[Cards, int]:
    """One flop of each of the 1,755 kinds, highest first, and how many of the 22,100 flops it stands for.

    A flop can stand for the others of its kind only when the ranges treat all four suits alike.

    >>> flops = distinct_flops()
    >>> len(flops), sum(flops.values())
    (1755, 22100)
    """
    return dict(_distinct_flops())


@functools.cache
def _distinct_flops() -> list[tuple[Cards, int]]:
    ranks, suits = np.divmod(np.array(list(combinations(range(52), 3))), 4)
    renamed = (np.sort(4 * ranks + np.array(names)[suits], axis=1) for names in permutations(range(4)))
    # The largest of a flop's 24 spellings stands for them all.
    keys, counts = np.unique(np.max([codes @ [1, 52, 52**2] for codes in renamed], axis=0), return_counts=True)
    flops = [Cards(DECK[key // 52**place % 52] for place in (2, 1, 0)) for key in keys.tolist()]
    return sorted(zip(flops, counts.tolist(), strict=True), key=lambda item: [-card.rank for card in item[0]])
