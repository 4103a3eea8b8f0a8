"""Showdowns chosen for practice."""

from collections.abc import Iterator

import numpy as np

from pokerlib._engine import randomness
from pokerlib.common.checks import Seed, seed_of
from pokerlib.deck import DECK, Cards
from pokerlib.hands.ladder import Category
from pokerlib.hands.lookup import categories, strengths


def showdowns(seed: Seed) -> Iterator[tuple[Cards, Cards, Cards]]:
    """Endless deals of two hands and a board. Each run of five has one of each kind below, in a random order."""
    rng = np.random.default_rng(randomness.streams(seed_of(seed), 1))
    while True:
        # Nine cards a deal: the first hand, the board, and the second hand.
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
        for is_of_kind in rng.permutation(kinds):
            if is_of_kind.any():
                deal = Cards(DECK[code] for code in deals[is_of_kind][0].tolist())
                yield deal[:2], deal[7:], deal[2:7]
