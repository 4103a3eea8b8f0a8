"""The exact solution for a player who sees no other hands."""

import functools
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from pokerlib.casino.mississippi._rules import ACTIONS, PAYS, Pays, Table, pay_table, plain
from pokerlib.casino.mississippi._solve import Solution
from pokerlib.casino.mississippi._tree import KINDS, Floats, left_after, tree_of
from pokerlib.casino.mississippi._values import action_values
from pokerlib.deck import RANKS, Cards
from pokerlib.dist import Dist
from pokerlib.ranges import CLASSES

#: One hand of each of the 169 kinds, and the share of deals that are of that kind.
STARTS = tuple(Cards(f"{name[0]}s {name[1]}{'s' if name[2:] == 's' else 'h'}") for name in CLASSES)
SHARES = np.array([{"": 6, "s": 4, "o": 12}[name[2:]] for name in CLASSES]) / 1326


@functools.lru_cache(8)
def solutions(pays: Table) -> list[Solution]:
    return [Solution(tree_of(hole), left_after(hole, Cards()), pays) for hole in STARTS]


@functools.lru_cache(8)
def endings(pays: Table) -> Floats:
    return np.tensordot(SHARES, [solved.endings(solved.bets) for solved in solutions(pays)], 1)


def nets(ends: Floats, pays: Table) -> Dist[float]:
    """The net result, from weights by total wager and line of the pay table."""
    weights: dict[float, float] = defaultdict(float)
    for (wagered, place), weight in np.ndenumerate(ends):
        weights[plain(wagered * pays[place])] += float(weight)
    return Dist(weights)


def outcomes(*, pays: Pays = PAYS) -> Dist[float]:
    """The exact distribution of one hand's net antes, under the best play alone. Where actions tie, it bets 1x.

    >>> round(outcomes().mean, 6), round(outcomes(pays={**PAYS, "straight": 5}).mean, 6)
    (-0.049149, -0.037591)
    """
    table = pay_table(pays)
    return nets(endings(table), table)


def wagers(*, pays: Pays = PAYS) -> Dist[int]:
    """The exact distribution of the antes wagered on one hand, the ante included, under the best play alone.

    >>> round(wagers().mean, 2)
    3.59
    """
    return Dist(dict(enumerate(endings(pay_table(pays)).sum(axis=1).tolist())))


def chart(*, pays: Pays = PAYS) -> dict[str, dict[str, float]]:
    """`values` for all 169 starting hands, in the order of the range grid.

    >>> round(chart()["K7o"]["1x"], 6)
    -0.357959
    """
    table = pay_table(pays)
    return {name: action_values(hole, Cards(), 1, table) for name, hole in zip(CLASSES, STARTS, strict=True)}


class Position(NamedTuple):
    """A decision that a player alone can face, and its best `action`. `kind` and `points` are those of `outs`."""

    #: The ranks held, highest first, such as "K72".
    ranks: str
    kind: str
    points: float
    wagered: int
    action: str
    #: The share of all hands that come to this decision.
    chance: float


def strategy(*, pays: Pays = PAYS) -> list[Position]:
    """The whole of the best play alone: every decision that it can come to, in the order of the streets.

    >>> strategy()[0][:5]
    ('AA', 'sixes or better', 104, 1, '3x')
    """
    table = pay_table(pays)
    found: dict[tuple[str, str, float, int, str], float] = defaultdict(float)
    for share, solved in zip(SHARES, solutions(table), strict=True):
        for street, wagered, chances, bets in solved.decisions(solved.bets):
            points = street.points(table, solved.left)[:, 0]
            for at in np.flatnonzero(chances):
                ranks = "".join(rank * count for rank, count in zip(RANKS, street.held[at].tolist(), strict=True))
                key = (ranks[::-1], KINDS[street.kinds[at]], plain(points[at]), wagered, ACTIONS[bets[at, 0]])
                found[key] += float(share * chances[at, 0])
    return sorted((Position(*key, chance) for key, chance in found.items()), key=lambda spot: len(spot.ranks))
