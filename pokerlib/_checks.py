"""Checks on the plain numbers that public functions take."""

import math
from numbers import Real


def whole(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """`value` as an int from `low` to `high`. A float such as 1e6 counts if it is whole.

    >>> whole(1e6, "trials", low=1)
    1000000
    """
    if isinstance(value, Real) and not isinstance(value, bool) and abs(value) < math.inf:
        rounded = math.floor(value)
        if rounded == value and low <= rounded and (high is None or rounded <= high):
            return int(rounded)
    span = f"of {low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise ValueError(f"{name} must be a whole number {span}, not {value!r}")


def number(value: object, name: str, low: float = -math.inf, high: float = math.inf, *, above: bool = False) -> float:
    """`value` as a finite float from `low` to `high`. With `above`, `low` itself is refused."""
    if isinstance(value, Real) and not isinstance(value, bool) and abs(value) < 1e300:
        amount = float(value)
        if low <= amount <= high and not (above and amount == low):
            return amount
    bounds = [f" above {low:g}" if above else f" of {low:g} or more"] if low > -math.inf else []
    bounds += [f" no larger than {high:g}"] if high < math.inf else []
    raise ValueError(f"{name} must be a number{','.join(bounds)}, not {value!r}")
