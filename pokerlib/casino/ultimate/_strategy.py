"""Ways to play alone, and their exact results."""

import functools
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine.evaluator import EMPTY
from pokerlib.casino.ultimate import _solve, _tables
from pokerlib.casino.ultimate._deals import HOLE_INDEX, RENAMED_HOLES, flop_number, flops
from pokerlib.casino.ultimate._river import WHOLE_DECK
from pokerlib.casino.ultimate._rules import BLIND, TRIPS, Pays, blind_table, nets, plain, position, trips_table
from pokerlib.casino.ultimate._values import TIE, sums, values
from pokerlib.common.checks import whole
from pokerlib.deck import Cards, CardsLike
from pokerlib.dist import Dist
from pokerlib.hands import best_hand
from pokerlib.hands.lookup import lookup_table
from pokerlib.ranges import CELLS, CLASSES, Range, RangeLike

ACTIONS = ("fold", "1x", "2x", "3x", "4x")


def whole_hands(hands: RangeLike) -> Range:
    """A range that takes each of the 169 starting hands whole or not at all."""
    chosen = Range(hands)
    for name, share in zip(CLASSES, chosen.grid.flat, strict=True):
        if share not in (0, 1):
            raise ValueError(f'"{chosen}" raises only part of {name}: name whole hands, with no suits or weights')
    return chosen


def cell(hole: Cards) -> int:
    """The place of the hole cards in CLASSES."""
    return int(CELLS[HOLE_INDEX[hole[0].code, hole[1].code]])


@dataclass(frozen=True)
class Strategy:
    """A way to play that ignores other players' cards. With no arguments, the best one.

    `raises` are the hands that bet `size` antes (3 or 4) before the flop. None picks those for which that gains.

    `flop` is "best", "never" or "simple". The simple rule bets two pair or better, any pair that uses a hole card
    except 2-2, and four cards of a suit that include a ten or better in the hole. "best" expects the best river play.

    `river` is "best" or a number. With 21, call if the hole cards lift the board's category, or else if fewer than 21
    unseen cards would beat you by joining the board alone.

    >>> SIMPLE.choose("Jd 4c", board="Ks Kh 9c 6d 2s")
    '1x'
    """

    raises: Any = None
    size: int = 4
    flop: str = "best"
    river: str | int = "best"

    def __post_init__(self) -> None:
        if self.raises is not None:
            object.__setattr__(self, "raises", whole_hands(self.raises))
        object.__setattr__(self, "size", whole(self.size, "the size of a bet before the flop", 3, 4))
        if self.flop not in _tables.FLOP_RULES:
            raise ValueError(f'{self.flop!r} is not a flop rule: choose "best", "simple" or "never"')
        if self.river != "best":
            object.__setattr__(self, "river", whole(self.river, 'a river rule other than "best"', 0, 46))

    def choose(self, hole: CardsLike, board: CardsLike = "", seen: CardsLike = "", *, blind: Pays = BLIND) -> str:
        """The action taken with these cards, having checked so far."""
        (hole, board, _), pays = position(hole, board, seen), blind_table(blind)
        if not board:
            return ACTIONS[self.size] if raised(self, pays)[cell(hole)] else "check"
        if len(board) == 3:
            flop, known = flop_number(*board.codes), flops()
            renamed = RENAMED_HOLES[known.renaming[flop], HOLE_INDEX[hole[0].code, hole[1].code]]
            return "2x" if _tables.flop_bets(self.flop, pays)[known.pattern_of[flop], renamed] else "check"
        if self.river == "best":
            return "1x" if values(hole, board, blind=blind)["1x"] > TIE - 2 else "fold"
        (key, bits), mine = sums(board), np.uint16(best_hand(hole + board).strength)
        left = WHOLE_DECK - bits - sums(hole)[1]
        return "1x" if _solve.calls_by_outs(lookup_table(), EMPTY + key, bits, left, mine, self.river) else "fold"


#: The best play for a player who sees no other hands.
BEST = Strategy()
#: Rules that fit on a card, after Michael Shackleford's simple strategy.
SIMPLE = Strategy("33+, A2+, K2s+, K5o+, Q6s+, Q8o+, J8s+, JTo", flop="simple", river=21)
#: A cautious player, who raises only the strongest hands and never calls without a pair of their own.
TIMID = Strategy("TT+, AQ+", flop="simple", river=0)


@functools.lru_cache(32)
def raised(strategy: Strategy, blind: tuple[float, ...]) -> NDArray[np.bool_]:
    """Which of the 169 starting hands bet before the flop."""
    if strategy.raises is not None:
        return np.asarray(strategy.raises.grid.ravel() > 0)
    worth = _tables.start_values(_tables.tally(strategy.flop, strategy.river, blind), blind)
    return worth[ACTIONS[strategy.size]] > worth["check"]


def counted(strategy: Strategy, blind: tuple[float, ...]) -> NDArray[np.int64]:
    """Deals by Play bet, category and end."""
    if not isinstance(strategy, Strategy):
        mend = "give BEST, SIMPLE, TIMID or a Strategy (a pay table needs blind=, and sharing needs simulate_sharing)"
        raise ValueError(f"{strategy!r:.60} is not a strategy for playing alone: {mend}")
    deals = _tables.tally(strategy.flop, strategy.river, blind)
    return _tables.with_raises(deals, raised(strategy, blind), strategy.size)


def paired_nets(deals: NDArray[Any], blind: tuple[float, ...], trips: Pays | None) -> Dist[tuple[float, float]]:
    """The distribution of the main bets' net and the Trips bet's, from deals by Play bet, category and end."""
    net, side = nets(blind), (0,) * len(blind) if trips is None else trips_table(trips)
    weights: dict[tuple[float, float], float] = defaultdict(float)
    for bet, category, end in np.argwhere(deals):
        weights[plain(net[bet, category, end]), side[category]] += float(deals[bet, category, end])
    return Dist(weights)


def total(pair: tuple[float, float]) -> float:
    return plain(sum(pair))


def outcomes(strategy: Strategy = BEST, *, blind: Pays = BLIND, trips: Pays | None = None) -> Dist[float]:
    """The exact distribution of one hand's net antes. With a `trips` pay table, one more ante rides on Trips.

    A Blind or a pair of flop and river rules that is not stored takes a few seconds to solve.

    >>> round(outcomes().mean, 5)
    -0.02185
    """
    pays = blind_table(blind)
    return paired_nets(counted(strategy, pays), pays, trips).map(total)


def joint(strategy: Strategy = BEST, *, blind: Pays = BLIND, trips: Pays = TRIPS) -> Dist[tuple[float, float]]:
    """The exact joint distribution of (the net of the Ante, Blind and Play; the net of one ante on Trips)."""
    pays = blind_table(blind)
    return paired_nets(counted(strategy, pays), pays, trips)


def play_bets(strategy: Strategy = BEST, *, blind: Pays = BLIND) -> Dist[str]:
    """How often a hand ends with each size of Play bet, or with a fold."""
    counts = counted(strategy, blind_table(blind)).sum(axis=(1, 2))
    return Dist({ACTIONS[bet]: float(counts[bet]) for bet in range(4, -1, -1)})


def chart(*, blind: Pays = BLIND) -> dict[str, dict[str, float]]:
    """`values` before the flop for all 169 starting hands, in the order of the range grid.

    >>> round(chart()["K5o"]["4x"], 6)
    -0.117582
    """
    pays = blind_table(blind)
    worth = _tables.start_values(_tables.tally("best", "best", pays), pays)
    return {hand: {action: float(worth[action][at]) for action in worth} for at, hand in enumerate(CLASSES)}


def solve(*, blind: Pays = BLIND) -> Dist[float]:
    """The same as `outcomes` under the best play, but always worked out from nothing, in a few seconds."""
    pays = blind_table(blind)
    deals = _solve.tally(pays, _solve.best_flop_bets(pays), _solve.BEST_RIVER)
    worth = _tables.start_values(deals, pays)
    return paired_nets(_tables.with_raises(deals, worth["4x"] > worth["check"], 4), pays, None).map(total)
