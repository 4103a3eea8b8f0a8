"""One decision, given any cards seen: its outs, and the exact value of each action."""

from typing import NamedTuple

from pokerlib.casino.mississippi._rules import (
    ACTIONS,
    JACK,
    PAYS,
    SIX,
    Pays,
    Table,
    check_wagered,
    pay_table,
    plain,
    position,
)
from pokerlib.casino.mississippi._solve import Solution, best_bet
from pokerlib.casino.mississippi._tree import KINDS, left_after, tree_of
from pokerlib.deck import Cards, CardsLike


def values(
    hole: CardsLike, board: CardsLike = "", seen: CardsLike = "", wagered: int = 1, *, pays: Pays = PAYS
) -> dict[str, float]:
    """Each action's expected net antes for the whole hand, with the best play afterwards.

    The `board` has up to two cards, and `wagered` counts the ante and the bets made so far. `seen` holds any cards
    known to be out of play, such as other players'. Every way to finish the board is counted.

    >>> values("Jh 9h", board="4h 2c", wagered=3)
    {'fold': -3.0, '1x': -3.25, '2x': -4.0625, '3x': -4.875}
    """
    held, seen = position(hole, board, seen)
    return action_values(held, seen, check_wagered(wagered, len(held)), pay_table(pays))


def action_values(held: Cards, seen: Cards, wagered: int, pays: Table) -> dict[str, float]:
    tree = tree_of(held)
    solved = Solution(tree, left_after(held, seen), pays)
    bets = {ACTIONS[bet]: round(solved.staked(tree[0], wagered + bet).item(), 12) + 0.0 for bet in (1, 2, 3)}
    return {"fold": float(-wagered), **bets}


def best_action(worth: dict[str, float]) -> str:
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


def outs(hole: CardsLike, board: CardsLike = "", seen: CardsLike = "", *, pays: Pays = PAYS) -> Outs:
    """The kind of hand, its outs and its points.

    >>> outs("Kd 7c", seen="Kh 2c")
    Outs(kind='plain', high=2, mid=3, low=0, points=7, bonus=1)
    """
    return count_outs(*position(hole, board, seen), pay_table(pays))


def count_outs(held: Cards, seen: Cards, pays: Table) -> Outs:
    street, left = tree_of(held)[0], left_after(held, seen)
    high, mid, low = (int(street.outs(*ranks, left).item()) for ranks in ((JACK, 13), (SIX, JACK), (0, SIX)))
    points, bonus = plain(street.points(pays, left).item()), int(street.bonus(left).item())
    return Outs(KINDS[street.kinds[0]], high, mid, low, points, bonus)
