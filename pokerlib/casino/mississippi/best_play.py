"""The best play, exactly: for one decision with any cards seen, and for the whole game of a player who sees none."""

import functools
from collections import defaultdict
from collections.abc import Mapping
from math import comb
from typing import NamedTuple

import numpy as np

from pokerlib.casino.mississippi._induction import Induction, best_bet
from pokerlib.casino.mississippi._tree import Floats, left_after, tree_of
from pokerlib.casino.mississippi.rules import (
    ACTIONS,
    DECIMALS,
    HIGH_RANKS,
    KINDS,
    LOW_RANKS,
    MID_RANKS,
    PAYS,
    Amounts,
    check_held,
    check_pays,
    check_wagered,
    net_of,
    pay_by_line,
)
from pokerlib.casino.pay_tables import Pays, tidy_amount
from pokerlib.deck import RANKS, Cards, CardsLike, out_of_play
from pokerlib.dist import Dist
from pokerlib.ranges import CLASSES


def values(
    hole: CardsLike,
    board: CardsLike = "",
    seen: CardsLike = "",
    wagered: int = 1,
    *,
    pays: Pays = PAYS,
    dead: CardsLike = "",
) -> dict[str, float]:
    """Each action's expected net antes for the whole hand, with the best play afterwards.

    The `board` has up to two cards, and `wagered` counts the ante and the bets made so far. `seen`, or `dead`, holds
    any cards known to be out of play, such as other players'. Every way to finish the board is counted.

    >>> values("Jh 9h", board="4h 2c", wagered=3)
    {'fold': -3.0, '1x': -3.25, '2x': -4.0625, '3x': -4.875}
    """
    seen = out_of_play(dead, seen)
    held = check_held(hole, board, seen)
    return action_values(held, seen, check_wagered(wagered, held), check_pays(pays))


def action_values(held: Cards, seen: Cards, wagered: int, pays: Amounts) -> dict[str, float]:
    """`values`, for a position that needs no checking."""
    induction = Induction(tree_of(held), left_after(held, seen), pays)
    worth = {"fold": float(-wagered)}
    for bet in (1, 2, 3):
        value = induction.staked(induction.tree[0], wagered + bet).item()
        worth[ACTIONS[bet]] = float(tidy_amount(value))
    return worth


def best_action(worth: Mapping[str, float]) -> str:
    """The action to take, given what `values` returns. On a tie it is 1x."""
    return ACTIONS[int(best_bet(worth["fold"], worth["1x"], worth["3x"]))]


class Outs(NamedTuple):
    """What the next card can do for a hand."""

    #: "plain", "connected" (at most one rank missing between the cards), "suited", "suited and connected",
    #: "small pair" (twos to fives) or "sixes or better" (any hand that can no longer lose).
    kind: str
    #: The unseen cards that match a jack, queen, king or ace held.
    high: int
    #: Those that match a six to a ten.
    mid: int
    #: Those that match a two to a five.
    low: int
    #: The sum, over the unseen cards, of one more than the pay that the card would secure. For a plain hand and the
    #: usual pay table, that is 2 for each high out and 1 for each mid out.
    points: float
    #: What a strategy card adds before the last bet: 1 for each rank held of which no card is seen, and 1 for suited
    #: cards if at most two of their suit are seen.
    bonus: int


def outs(
    hole: CardsLike, board: CardsLike = "", seen: CardsLike = "", *, pays: Pays = PAYS, dead: CardsLike = ""
) -> Outs:
    """The kind of hand, its outs and its points. Cards out of play go in `seen` or `dead`.

    >>> outs("Kd 7c", seen="Kh 2c")
    Outs(kind='plain', high=2, mid=3, low=0, points=7, bonus=1)
    """
    seen = out_of_play(dead, seen)
    return count_outs(check_held(hole, board, seen), seen, check_pays(pays))


def count_outs(held: Cards, seen: Cards, pays: Amounts) -> Outs:
    """`outs`, for a position that needs no checking."""
    street = tree_of(held)[0]
    left = left_after(held, seen)
    return Outs(
        kind=KINDS[street.kinds.item()],
        high=int(street.outs(HIGH_RANKS, left).item()),
        mid=int(street.outs(MID_RANKS, left).item()),
        low=int(street.outs(LOW_RANKS, left).item()),
        points=tidy_amount(round(street.points(pays, left).item(), DECIMALS)),
        bonus=int(street.bonus(left).item()),
    )


def _one_hand_of(name: str) -> Cards:
    second_suit = "s" if name.endswith("s") else "h"
    return Cards(f"{name[0]}s {name[1]}{second_suit}")


def _combinations_of(name: str) -> int:
    if name[0] == name[1]:
        return 6
    return 4 if name.endswith("s") else 12


#: One hand of each of the 169 kinds, and the share of deals that are of that kind.
STARTS = tuple(_one_hand_of(name) for name in CLASSES)
SHARES = np.array([_combinations_of(name) / comb(52, 2) for name in CLASSES])


@functools.lru_cache(8)
def solve_alone(pays: Amounts) -> list[Induction]:
    """The induction for each of STARTS, with no card seen."""
    return [Induction(tree_of(hole), left_after(hole, Cards()), pays) for hole in STARTS]


@functools.lru_cache(8)
def endings_alone(pays: Amounts) -> Floats:
    """By total wager and line of the pay table: its chance under the best play alone."""
    by_start = [induction.endings(induction.best_bets) for induction in solve_alone(pays)]
    return np.tensordot(SHARES, by_start, axes=1)


def net_results(endings: Floats, pays: Amounts) -> Dist[float]:
    """The net result, from weights by total wager and line of the pay table."""
    pay = pay_by_line(pays)
    weights: dict[float, float] = defaultdict(float)
    for (wagered, line), weight in np.ndenumerate(endings):
        weights[net_of(wagered, pay[line])] += float(weight)
    return Dist(weights)


def outcomes(*, pays: Pays = PAYS) -> Dist[float]:
    """The exact distribution of one hand's net antes, under the best play alone. Where actions tie, it bets 1x.

    >>> round(outcomes().mean, 6), round(outcomes(pays={**PAYS, "straight": 5}).mean, 6)
    (-0.049149, -0.037591)
    """
    amounts = check_pays(pays)
    return net_results(endings_alone(amounts), amounts)


def wagers(*, pays: Pays = PAYS) -> Dist[int]:
    """The exact distribution of the antes wagered on one hand, the ante included, under the best play alone.

    >>> round(wagers().mean, 2)
    3.59
    """
    by_wager = endings_alone(check_pays(pays)).sum(axis=1)
    return Dist(dict(enumerate(by_wager.tolist())))


def chart(*, pays: Pays = PAYS) -> dict[str, dict[str, float]]:
    """`values` for all 169 starting hands, in the order of the range grid.

    >>> round(chart()["K7o"]["1x"], 6)
    -0.357959
    """
    amounts = check_pays(pays)
    return {name: action_values(hole, Cards(), 1, amounts) for name, hole in zip(CLASSES, STARTS, strict=True)}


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
    amounts = check_pays(pays)
    # Different starts can grow into the same position, so their chances are added up.
    found: dict[tuple[str, str, float, int, str], float] = defaultdict(float)
    for share, induction in zip(SHARES, solve_alone(amounts), strict=True):
        for street, wagered, chances, bets in induction.visits(induction.best_bets):
            points_by_state = street.points(amounts, induction.left)
            for state in np.flatnonzero(chances):
                ranks = _highest_first(street.held[state].tolist())
                kind = KINDS[street.kinds[state]]
                points = tidy_amount(round(points_by_state[state].item(), DECIMALS))
                action = ACTIONS[bets[state].item()]
                found[ranks, kind, points, wagered, action] += float(share * chances[state].item())
    positions = [Position(*decision, chance) for decision, chance in found.items()]
    return sorted(positions, key=lambda position: len(position.ranks))


def _highest_first(count_by_rank: list[int]) -> str:
    rising = "".join(rank * count for rank, count in zip(RANKS, count_by_rank, strict=True))
    return rising[::-1]
