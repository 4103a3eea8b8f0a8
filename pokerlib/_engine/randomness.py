"""Random numbers inside kernels, and the states that they start from."""

import numpy as np

from pokerlib._engine.kernels import Vector, Whole, inner


def streams(seed: int | None, count: int) -> Vector[np.uint64]:
    """A random state for each of `count` pieces, so that a result does not depend on the number of threads."""
    return np.asarray(np.random.SeedSequence(seed).generate_state(count, np.uint64), np.uint64)


def batches(trials: int, size: int, seed: int | None) -> list[tuple[int, np.uint64]]:
    """`trials` as pieces of at most `size`, each with its own random state."""
    counts = [min(size, trials - start) for start in range(0, trials, size)]
    return list(zip(counts, streams(seed, len(counts)), strict=True))


@inner
def next_random(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """One step of SplitMix64: the next state, and 64 random bits."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> np.uint64(31))


@inner
def below(bits: np.uint64, limit: Whole) -> np.uint64:
    """A number from 0 to `limit` - 1, from the low 32 of `bits`. The bias is under `limit` / 2**32."""
    return ((bits & np.uint64(0xFFFFFFFF)) * np.uint64(limit)) >> np.uint64(32)
