"""Showdowns chosen for practice."""

import itertools
from collections.abc import Iterator

import numpy as np

from pokerlib import _jobs
from pokerlib.deck import DECK, Cards
from pokerlib.hands._batch import strengths
from pokerlib.hands._ladder import Category, categories


def showdowns(seed: int | None) -> Iterator[tuple[Cards, Cards, Cards]]:
    """Endless deals of two hands and a board. Each run of five has one of each kind below, in a random order."""
    rng = np.random.default_rng(_jobs.streams(seed, 1))
    while True:
        deals = rng.permuted(np.tile(np.arange(52, dtype=np.uint8), (2000, 1)), axis=1)[:, :9]
        first, second = strengths(deals[:, :7]), strengths(deals[:, 2:])
        worse, better = np.sort(categories()[[first, second]], axis=0)
        close = (worse == better) & (first != second)
        kinds = [
            (worse != better) & (better < Category.STRAIGHT),
            (worse != better) & (worse >= Category.THREE_OF_A_KIND),
            close & (better < Category.STRAIGHT),
            close & (better >= Category.STRAIGHT),
            first == second,
        ]
        for kind in rng.permutation(kinds):
            for row in itertools.islice(deals[kind].tolist(), 1):
                deal = Cards(DECK[code] for code in row)
                yield deal[:2], deal[7:], deal[2:7]
