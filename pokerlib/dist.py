"""The two kinds of answer: an exact distribution, and an estimate that carries its error."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from pokerlib.common import display
from pokerlib.common.checks import whole

__all__ = ["Dist", "Estimate"]

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
_MOST_ROWS = 30
_ROWS_AT_EACH_END = 10


class Dist(display.Displayed, Mapping[T, Any]):
    """Outcomes and their probabilities, from weights of any total. An absent outcome has probability 0.

    Whole and `Fraction` weights give exact fractions; any float among them gives floats.

    >>> coin = Dist({1: 1, -1: 3})
    >>> coin[1], coin[5], coin.mean
    (Fraction(1, 4), 0, Fraction(-1, 2))
    """

    def __init__(self, weights: Mapping[T, Any]) -> None:
        if not isinstance(weights, Mapping):
            raise ValueError(f"a Dist takes a mapping of outcome to weight, such as {{1: 18, -1: 20}}, not {weights!r}")
        kept = _positive(weights)
        if not kept:
            raise ValueError("a Dist needs an outcome with a weight above 0")
        total: Any
        if all(isinstance(weight, Rational) for weight in weights.values()):
            # numpy's integers would overflow inside a Fraction.
            kept = {outcome: Fraction(int(w.numerator), int(w.denominator)) for outcome, w in kept.items()}
            total = sum(kept.values())
        else:
            kept = {outcome: float(weight) for outcome, weight in kept.items()}
            total = math.fsum(kept.values())
        self._chances = {_native(outcome): kept[outcome] / total for outcome in _in_order(list(kept))}

    def __getitem__(self, outcome: T) -> Any:
        return self._chances.get(outcome, 0)

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._chances

    def __iter__(self) -> Iterator[T]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    @property
    def mean(self) -> Any:
        """The expected value: a `Fraction` if the outcomes and weights are exact."""
        for outcome in self:
            if not isinstance(outcome, Real):
                raise ValueError(f"the outcome {outcome!r} is not a number: use .map() to give each outcome a value")
        return sum(outcome * chance for outcome, chance in self.items())

    @property
    def sd(self) -> float:
        """The standard deviation."""
        mean = self.mean
        return math.sqrt(sum((outcome - mean) ** 2 * chance for outcome, chance in self.items()))

    def chance(self, event: Callable[[T], object]) -> Any:
        """The probability that `event(outcome)` is true."""
        return sum(chance for outcome, chance in self.items() if event(outcome))

    def map(self, function: Callable[[T], U]) -> "Dist[U]":
        """The distribution of `function(outcome)`."""
        merged: dict[U, Any] = defaultdict(int)
        for outcome, chance in self.items():
            merged[function(outcome)] += chance
        return Dist(merged)

    def _markup(self) -> display.Markup:
        header = ["Outcome", "Probability"]
        rows: list[list[object]] = [[outcome, display.percent(chance)] for outcome, chance in self.items()]
        if all(isinstance(chance, Fraction) and chance.denominator < 10**12 for chance in self.values()):
            header.append("Exactly")
            for row, chance in zip(rows, self.values(), strict=True):
                row.append(chance)
        if len(rows) > _MOST_ROWS:
            left_out = len(rows) - 2 * _ROWS_AT_EACH_END
            rows = [*rows[:_ROWS_AT_EACH_END], [f"… {left_out:,} more"], *rows[-_ROWS_AT_EACH_END:]]
        return display.table(rows, header)


def _positive(weights: Mapping[T, Any]) -> dict[T, Any]:
    """The outcomes that can happen, once every weight has been checked."""
    for outcome, weight in weights.items():
        is_number = isinstance(weight, Real)
        if not is_number or not abs(weight) < math.inf:
            raise ValueError(f"the weight of {outcome!r} is {weight!r}: give a finite number")
        if weight < 0:
            raise ValueError(f"the weight of {outcome!r} is negative ({weight}): give 0 or more")
    return {outcome: weight for outcome, weight in weights.items() if weight}


def _in_order(outcomes: list[Any]) -> list[Any]:
    """Outcomes from the smallest up. Labels, and whatever has no order, stay as they came."""
    if any(isinstance(outcome, str) for outcome in outcomes):
        return outcomes
    try:
        return sorted(outcomes)
    except TypeError:
        return outcomes


def _native(outcome: Any) -> Any:
    return outcome.item() if isinstance(outcome, np.generic) else outcome


@dataclass(frozen=True, repr=False)
class Estimate:
    """A simulated `value` and its standard `error`. The truth is within two errors about 95 times in 100.

    >>> Estimate.from_count(2_113, trials=100_000)
    0.02113 ± 0.00045
    >>> f"{Estimate(0.5414, 0.0011):.1%}"
    '54.1% ± 0.1%'
    >>> float(Estimate(0.25, 0.01))
    0.25
    """

    value: float
    error: float

    @classmethod
    def from_count(cls, hits: int, trials: int) -> "Estimate":
        """A probability, from how often the event happened in independent trials."""
        trials = whole(trials, "trials", 1)
        share = whole(hits, "hits", 0, trials) / trials
        if share in (0, 1):  # An event never seen is not thereby impossible, so the error is that of one hit.
            return cls(share, 1 / trials)
        return cls(share, math.sqrt(share * (1 - share) / trials))

    @classmethod
    def from_samples(cls, samples: ArrayLike) -> "Estimate":
        """A mean, from independent samples."""
        values = np.asarray(samples, float).ravel()
        if len(values) < 2 or not np.isfinite(values).all():
            raise ValueError(f"an error needs two or more samples, all finite, not {values}")
        return cls(float(values.mean()), float(values.std(ddof=1) / math.sqrt(len(values))))

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        if not spec:
            return repr(self)
        unsigned = spec.replace("+", "")
        return f"{self.value:{spec}} ± {self.error:{unsigned}}"

    def __repr__(self) -> str:
        decimals = 4
        if 0 < self.error < math.inf:
            decimals = 1 - math.floor(math.log10(self.error))  # Two figures of the error.
        return format(self, f".{min(max(decimals, 0), 12)}f")
