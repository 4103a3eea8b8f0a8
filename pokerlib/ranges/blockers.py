"""Card removal: a card that is in one place blocks every combination that would need it in another."""

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.combos import COMBOS, HOLDS
from pokerlib.deck import Cards


def blocked_by(cards: Cards) -> NDArray[np.bool_]:
    """Which combinations hold any of the cards."""
    return np.asarray(HOLDS[cards.codes].any(axis=0))


def meeting(weights: NDArray[np.float64], *, rounding: float = 1e-12) -> NDArray[np.float64]:
    """For each combination, the total of `weights` over the combinations that share no card with it.

    Where there are none, subtraction in floats can leave a trace. Up to `rounding` of the whole weight counts as 0.

    >>> sorted(set(meeting(np.ones(1326)).tolist()))
    [1225.0]
    """
    total = weights.sum()
    with_card = np.bincount(COMBOS.ravel(), weights.repeat(2), 52)
    # The combination itself holds both cards, so it has been taken away twice.
    met = total - with_card[COMBOS].sum(axis=1) + weights
    return np.where(met > rounding * total, met, 0)
