"""The exact results of a strategy for playing alone."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from pokerlib.casino.pay_tables import Pays, tidy_amount
from pokerlib.casino.ultimate import tallies
from pokerlib.casino.ultimate._rules import ACTIONS, BLIND, TRIPS, ByCategory, blind_table, nets, trips_table
from pokerlib.casino.ultimate.strategies import BEST, Strategy, raised, solo_strategy
from pokerlib.dist import Dist
from pokerlib.hands import Category

_NO_SIDE_BET = (0,) * len(Category)


def outcomes(strategy: Strategy | str = BEST, *, blind: Pays = BLIND, trips: Pays | None = None) -> Dist[float]:
    """The exact distribution of one hand's net antes. With a `trips` pay table, one more ante rides on Trips.

    `strategy` is a `Strategy`, or "best", "simple" or "timid". A Blind or a pair of flop and river rules that is not
    stored takes a few seconds to solve.

    >>> round(outcomes().mean, 5), round(outcomes("simple").mean, 5)
    (-0.02185, -0.02433)
    """
    pays, side = blind_table(blind), side_table(trips)
    return total_net(counted(solo_strategy(strategy), pays), pays, side)


def joint(strategy: Strategy | str = BEST, *, blind: Pays = BLIND, trips: Pays = TRIPS) -> Dist[tuple[float, float]]:
    """The exact joint distribution of (the net of the Ante, Blind and Play; the net of one ante on Trips).

    >>> round(joint().chance(lambda nets: nets[0] < 0 < nets[1]), 3)
    0.021
    """
    pays, side = blind_table(blind), side_table(trips)
    return _both_nets(counted(solo_strategy(strategy), pays), pays, side)


def play_bets(strategy: Strategy | str = BEST, *, blind: Pays = BLIND) -> Dist[str]:
    """How often a hand ends with each size of Play bet, or with a fold.

    >>> round(play_bets()["fold"], 4)
    0.1919
    """
    counts = counted(solo_strategy(strategy), blind_table(blind)).sum(axis=(1, 2))
    return Dist({ACTIONS[bet]: float(counts[bet]) for bet in reversed(range(len(ACTIONS)))})


def solve(*, blind: Pays = BLIND) -> Dist[float]:
    """The same as `outcomes` under the best play, but always worked out from nothing, in a few seconds."""
    pays = blind_table(blind)
    deals = tallies.count_deals(tallies.solve_flop_bets(pays), "best", pays)
    worth = tallies.start_values(deals, pays)
    return total_net(tallies.with_raises(deals, worth["4x"] > worth["check"], 4), pays, _NO_SIDE_BET)


def side_table(trips: Pays | None) -> ByCategory:
    """The net result of the side bet, which is nothing if there is none."""
    return _NO_SIDE_BET if trips is None else trips_table(trips)


def counted(strategy: Strategy, blind: ByCategory) -> NDArray[np.int64]:
    """Deals by Play bet, category and end."""
    deals = tallies.tally(strategy.flop, strategy.river, blind)
    return tallies.with_raises(deals, raised(strategy, blind), strategy.size)


def total_net(deals: NDArray[np.number], blind: ByCategory, side: ByCategory) -> Dist[float]:
    """The net of all the bets together, from deals by Play bet, category and end."""
    return _both_nets(deals, blind, side).map(lambda both: tidy_amount(sum(both)))


def _both_nets(deals: NDArray[np.number], blind: ByCategory, side: ByCategory) -> Dist[tuple[float, float]]:
    net = nets(blind)
    weights: dict[tuple[float, float], float] = defaultdict(float)
    for bet, category, end in np.argwhere(deals):
        weights[tidy_amount(net[bet, category, end]), side[category]] += float(deals[bet, category, end])
    return Dist(weights)
