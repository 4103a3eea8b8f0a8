"""Working arrays for loops that compile to vector instructions."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item", bound=np.generic)

_CACHE_LINE = 64


def zeros(kind: type[Item], *shape: int | np.uint64) -> NDArray[Item]:
    """An array that starts on a cache line. numpy's may not, and a vector that lies across two costs twice as much."""
    size = math.prod(map(int, shape)) * np.dtype(kind).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(kind).reshape(shape)
