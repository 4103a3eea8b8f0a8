"""Weights as the shortest text in the usual notation."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib.deck import ACE, RANKS
from pokerlib.ranges.grid import CLASSES, MEMBERS, NAMES


class _Run(NamedTuple):
    """Neighbouring classes of one weight. Each end is two ranks, such as "AQ"."""

    best: str
    worst: str
    weight: float
    reaches_top: bool

    def written(self, suffix: str) -> str:
        if self.best == self.worst:
            term = f"{self.worst}{suffix}"
        elif self.reaches_top:
            term = f"{self.worst}{suffix}+"
        else:
            term = f"{self.best}{suffix}-{self.worst}{suffix}"
        return _weighted(term, self.weight)


def write(weights: NDArray[np.float64]) -> str:
    """Pairs, suited hands, offsuit hands, then the combinations of any class whose weights differ."""
    if weights[0] > 0 and (weights == weights[0]).all():
        return _weighted("random", float(weights[0]))
    classes, singles = _classes_and_singles(weights.tolist())
    pairs = [run.written("") for run in _runs([rank + rank for rank in reversed(RANKS)], "", classes)]
    suited, offsuit = [], []
    for high in range(ACE, 0, -1):
        row = [RANKS[high] + kicker for kicker in reversed(RANKS[:high])]
        suited_runs = list(_runs(row, "s", classes))
        offsuit_runs = list(_runs(row, "o", classes))
        for run in suited_runs:
            # A run that is there both suited and offsuit is written once, with no suffix.
            suited.append(run.written("" if run in offsuit_runs else "s"))
        offsuit += [run.written("o") for run in offsuit_runs if run not in suited_runs]
    return ", ".join(pairs + suited + offsuit + singles)


def _classes_and_singles(weights: list[float]) -> tuple[dict[str, float], list[str]]:
    """The weight of each class whose combinations agree, and a term for each combination of the other classes."""
    classes, singles = {}, []
    for name, members in zip(CLASSES, MEMBERS, strict=True):
        if len({weights[combo] for combo in members}) == 1:
            classes[name] = weights[members[0]]
        else:
            singles += [_weighted(NAMES[combo], weights[combo]) for combo in reversed(members) if weights[combo]]
    return classes, singles


def _runs(row: list[str], suffix: str, classes: dict[str, float]) -> Iterator[_Run]:
    """The runs in a row of ranks, which starts with the best."""
    for weight, group in groupby(row, lambda ranks: classes.get(ranks + suffix, 0.0)):
        if weight:
            names = list(group)
            yield _Run(names[0], names[-1], weight, reaches_top=names[0] == row[0])


def _weighted(term: str, weight: float) -> str:
    return term if weight == 1 else f"{term}:{weight!r}"
