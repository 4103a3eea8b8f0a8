"""Weights as the shortest text in the usual notation."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pokerlib.deck import RANKS
from pokerlib.ranges.grid import CLASSES, MEMBERS, NAMES

Run = tuple[str, str, float]


def write(weights: NDArray[np.float64]) -> str:
    """Pairs, suited hands, offsuit hands, then the combinations of any class whose weights differ."""
    if weights[0] and (weights == weights[0]).all():
        return _weighted("random", float(weights[0]))
    whole, singles = {}, []
    for name, members in zip(CLASSES, MEMBERS, strict=True):
        own = weights[members].tolist()
        whole[name] = own[0] if len(set(own)) == 1 else 0.0
        if not whole[name]:
            singles += [_weighted(NAMES[at], weight) for at, weight in zip(members, own, strict=True) if weight][::-1]

    pairs = [_term(run, "", "AA") for run in _runs([rank * 2 for rank in RANKS[::-1]], "", whole)]
    suited, offsuit = [], []
    for high in range(12, 0, -1):
        row = [RANKS[high] + kicker for kicker in RANKS[:high][::-1]]
        one_suit, two_suits = list(_runs(row, "s", whole)), list(_runs(row, "o", whole))
        suited += [_term(run, "" if run in two_suits else "s", row[0]) for run in one_suit]
        offsuit += [_term(run, "o", row[0]) for run in two_suits if run not in one_suit]
    return ", ".join(pairs + suited + offsuit + singles)


def _runs(row: list[str], suffix: str, whole: dict[str, float]) -> Iterator[Run]:
    for weight, group in groupby(row, lambda name: whole[name + suffix]):
        if weight:
            names = list(group)
            yield names[0], names[-1], weight


def _term(run: Run, suffix: str, best: str) -> str:
    first, last, weight = run
    end = last + suffix
    return _weighted(end if first == last else f"{end}+" if first == best else f"{first}{suffix}-{end}", weight)


def _weighted(term: str, weight: float) -> str:
    return term if weight == 1 else f"{term}:{weight!r}"
