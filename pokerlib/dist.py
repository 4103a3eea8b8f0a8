"""The two kinds of answer: an exact distribution, and an estimate that carries its error."""

import contextlib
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
        for outcome, weight in weights.items():
            is_number = isinstance(weight, Real)
            if not is_number or not abs(weight) < math.inf:
                raise ValueError(f"the weight of {outcome!r} is {weight!r}: give a finite number")
            if weight < 0:
                raise ValueError(f"the weight of {outcome!r} is negative ({weight}): give 0 or more")
        exact = all(isinstance(weight, Rational) for weight in weights.values())
        kept = {
            o: Fraction(int(w.numerator), int(w.denominator)) if exact else float(w) for o, w in weights.items() if w
        }
        if not kept:
            raise ValueError("a Dist needs an outcome with a weight above 0")
        total: Any = sum(kept.values()) if exact else math.fsum(kept.values())
        outcomes: list[Any] = list(kept)
        with contextlib.suppress(TypeError):
            if not any(isinstance(outcome, str) for outcome in outcomes):  # Labels keep the order they came in.
                outcomes = sorted(outcomes)
        self._chances = {o.item() if isinstance(o, np.generic) else o: kept[o] / total for o in outcomes}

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
        exact = all(isinstance(p, Fraction) and p.denominator < 10**12 for p in self.values())
        rows: list[list[object]] = [[o, display.percent(p), *[p] * exact] for o, p in self.items()]
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS // 3 : -_MOST_ROWS // 3] = [[f"… {len(rows) - 2 * _MOST_ROWS // 3:,} more"]]
        return display.table(rows, ["Outcome", "Probability", *["Exactly"] * exact])


@dataclass(frozen=True, repr=False)
class Estimate:
    """A simulated `value` and its standard `error`. The truth is within two errors about 95 times in 100.

    >>> Estimate.from_count(2_113, trials=100_000)
    0.02113 ± 0.00045
    >>> f"{Estimate(0.5414, 0.0011):.1%}"
    '54.1% ± 0.1%'
    """

    value: float
    error: float

    @classmethod
    def from_count(cls, hits: int, trials: int) -> "Estimate":
        """A probability, from how often the event happened in independent trials."""
        trials = whole(trials, "trials", 1)
        share = whole(hits, "hits", 0, trials) / trials
        # An event never seen is not thereby impossible, so the error is at least that of one hit.
        return cls(share, max(math.sqrt(share * (1 - share) / trials), 1 / trials if share in (0, 1) else 0))

    @classmethod
    def from_samples(cls, samples: ArrayLike) -> "Estimate":
        """A mean, from independent samples."""
        values = np.asarray(samples, float).ravel()
        if len(values) < 2 or not np.isfinite(values).all():
            raise ValueError(f"an error needs two or more samples, all finite, not {values}")
        return cls(float(values.mean()), float(values.std(ddof=1) / math.sqrt(len(values))))

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ± {self.error:{spec.replace('+', '')}}" if spec else repr(self)

    def __repr__(self) -> str:
        two_figures = 1 - math.floor(math.log10(self.error)) if 0 < self.error < math.inf else 4
        return format(self, f".{min(max(two_figures, 0), 12)}f")
