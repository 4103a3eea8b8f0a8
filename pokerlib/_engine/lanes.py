"""Eight float32 numbers as one value inside a kernel, so that each operation is one SIMD instruction.

numba vectorises only simple loops, and the solver's hot loops are not. Python says here what each operation means, and
`_llvm_lanes` leaves LLVM to make of it whatever the processor has. Arrays are read as flat, and no bounds are checked.
"""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.kernels import Whole

LANES = 8
Floats: TypeAlias = NDArray[np.float32]


@dataclass(frozen=True)
class Lanes:
    """Arithmetic works lane by lane. A kernel may fuse a product with the sum that it goes into, and round once."""

    numbers: Floats

    def __add__(self, other: "Lanes") -> "Lanes":
        return Lanes(self.numbers + other.numbers)

    def __sub__(self, other: "Lanes") -> "Lanes":
        return Lanes(self.numbers - other.numbers)

    def __mul__(self, other: "Lanes") -> "Lanes":
        return Lanes(self.numbers * other.numbers)

    def __truediv__(self, other: "Lanes") -> "Lanes":
        return Lanes(self.numbers / other.numbers)


def load(array: Floats, at: Whole) -> Lanes:
    """The eight numbers from index `at` on."""
    return Lanes(array.reshape(-1)[at : at + LANES].copy())


def store(array: Floats, at: Whole, value: Lanes) -> None:
    """Write eight numbers from index `at` on."""
    array.reshape(-1)[at : at + LANES] = value.numbers


def prefetch(array: Floats, at: Whole) -> None:
    """Ask for the numbers at index `at` to be brought into the cache. It changes nothing, even beyond the array."""


def spread(number: float) -> Lanes:
    """The same number in every lane."""
    return Lanes(np.full(LANES, number, np.float32))


def if_above(value: Lanes, limit: Lanes, then: Lanes, otherwise: Lanes) -> Lanes:
    """Choose lane by lane."""
    return Lanes(np.where(value.numbers > limit.numbers, then.numbers, otherwise.numbers))


def transpose(
    source: Floats, starts: tuple[int, ...], shift: int, target: Floats, places: tuple[int, ...], move: int
) -> None:
    """Read a row at each of eight `starts` plus `shift`, and write the columns at eight `places` plus `move`."""
    block = np.array([load(source, start + shift).numbers for start in starts])
    for place, column in zip(places, block.T, strict=True):
        store(target, place + move, Lanes(column))
