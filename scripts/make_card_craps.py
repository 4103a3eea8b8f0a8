"""Simulate card craps for each window and chute depth that the lessons show. About two minutes of one core."""

import numpy as np
from numpy.typing import ArrayLike

from pokerlib import stored
from pokerlib.casino.craps import Count, Shuffler
from pokerlib.casino.craps.runs import GROUPS, tallies

ROLLS, SEED = 200_000_000, 312
WINDOWS = [1, 2, 3, 4, 5, 6, 7, 8]
CHUTES = [0, 1, 3, 5, 6, 10, 15, 20, 30]


def main() -> None:
    arrays: dict[str, ArrayLike] = {}
    for window, chute in sorted({(window, 5) for window in WINDOWS} | {(3, chute) for chute in CHUTES}):
        opening, later = tallies(Count(window), Shuffler(chute=chute), ROLLS, SEED, luck=False)
        arrays[f"window{window}_chute{chute}_opening"] = opening.astype(np.float32)
        arrays[f"window{window}_chute{chute}_later"] = later.astype(np.float32)
    stored.save(
        "card_craps",
        arrays,
        command="python -m scripts.make_card_craps",
        inputs={"rolls": ROLLS, "seed": SEED, "windows": WINDOWS, "chutes": CHUTES, "slots": 40, "cards": 312},
        error=f"Simulated. Each figure's standard error is worked out from {GROUPS} independent groups of machines.",
    )


if __name__ == "__main__":
    main()
