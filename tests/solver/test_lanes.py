"""The lanes' machine instructions against what Python says that they mean."""

import numba
import numpy as np
import pytest

from pokerlib._engine import aligned
from pokerlib._engine.kernels import inner
from pokerlib._engine.lanes import LANES, if_above, load, prefetch, spread, store, transpose

ROWS = (40, 0, 8, 56, 16, 24, 48, 32)
COLUMNS = tuple(range(0, LANES * LANES, LANES))


def every_operation(source, target):
    prefetch(source, 8)
    first, second = load(source, 1), load(source, 11)
    store(target, 0, (first + second) / spread(3))
    store(target, 8, if_above(first, second, first - second, first * second))
    transpose(source, ROWS, 2, target, COLUMNS, 16)


def test_a_kernel_does_what_python_does():
    source = np.random.default_rng(1).normal(size=66).astype(np.float32)
    meant, done = np.zeros((2, 80), np.float32)
    every_operation(source, meant)
    # Only compiled code can call an inner function's machine code.
    compiled = inner(every_operation).dispatcher
    numba.njit(lambda source, target: compiled(source, target))(source, done)
    assert meant.all() and done == pytest.approx(meant, rel=1e-6)


def test_arrays_start_on_a_cache_line():
    assert {aligned.zeros(np.float32, rows, 8).ctypes.data % 64 for rows in range(1, 20)} == {0}
