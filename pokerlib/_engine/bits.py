"""Operations on bits. Python says here what each one means, and `_llvm` makes it one instruction inside a kernel."""

from typing import Any, TypeVar

import numpy as np

from pokerlib._engine.kernels import Matrix, Vector, Whole

Bits = TypeVar("Bits", bound=np.integer[Any])

#: numba makes a float of an unsigned number plus a plain 1.
ONE = np.uint64(1)


def popcount(bits: Bits) -> Bits:
    """How many bits are set."""
    return type(bits)(int(bits).bit_count())


def lowest_bit(bits: Bits) -> Bits:
    """The position of the lowest bit that is set. There must be one."""
    return type(bits)((int(bits) & -int(bits)).bit_length() - 1)


def sum_of_pairs(
    pairs: Matrix[np.uint64], codes: Vector[np.uint8], start: Whole, columns: tuple[int, ...]
) -> tuple[np.uint64, np.uint64]:
    """The sum of `pairs[code]` for `len(columns)` codes from `start` on. Each pair is added as one 128-bit value."""
    first, second = pairs[codes[start : start + len(columns)]].sum(axis=0)
    return first, second
