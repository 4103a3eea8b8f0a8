"""What each bet pays. Every amount is in antes."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.common.checks import number, whole
from pokerlib.deck import Cards, CardsLike
from pokerlib.dist import Dist
from pokerlib.hands import Category, best_hand, count_hands

Pays: TypeAlias = Iterable[float] | Mapping[Category, float]

#: What the Blind pays on a win, from a royal flush down to a straight.
BLIND = (500, 50, 10, 3, 1.5, 1)
#: A common pay table for the Trips bet, from a royal flush down to three of a kind.
TRIPS = (50, 40, 30, 8, 6, 5, 3)

#: The five ends of a showdown: who wins (1 for the player), and whether the dealer has qualified with a pair or better.
ENDS = ((1, True), (1, False), (0, False), (-1, False), (-1, True))
FOLD = -2
MOST_SEEN = 52 - 2 - 5 - 2
_MOST_PAY = 1_000_000


def pay_table(pays: Pays, name: str, lowest: Category, otherwise: int) -> tuple[Any, ...]:
    """A checked pay table with an entry for every category, from high card up."""
    paid = [category for category in reversed(Category) if category >= lowest]
    if isinstance(pays, Mapping) and set(pays) == set(paid):
        pays = [pays[category] for category in paid]
    is_list = isinstance(pays, Iterable) and not isinstance(pays, str | bytes | Mapping | set | frozenset)
    amounts = list(pays) if is_list else []
    if len(amounts) != len(paid):
        raise ValueError(
            f"the {name} pay table needs {len(paid)} amounts, from {paid[0]} down to {lowest}, not {pays!r}"
        )
    for category, amount in zip(paid, amounts, strict=True):
        number(amount, f"the {name} pay for {category}", 0, _MOST_PAY)
    if amounts[0] < amounts[-1]:
        raise ValueError(f"the {name} pay table {amounts} is upside down: list it from {paid[0]} down to {lowest}")
    return (otherwise,) * lowest + tuple(map(plain, reversed(amounts)))


def blind_table(pays: Pays) -> tuple[float, ...]:
    return pay_table(pays, "Blind", Category.STRAIGHT, 0)


def trips_table(pays: Pays) -> tuple[float, ...]:
    return pay_table(pays, "Trips", Category.THREE_OF_A_KIND, -1)


def plain(amount: Real | float) -> float:
    """An int if whole, and otherwise a float without the dust that sums such as 1.2 + 4 leave."""
    rounded = round(float(amount), 12)
    return int(rounded) if rounded.is_integer() else rounded


def paid(bet: int, winner: int, qualifies: bool, blind_pay: float) -> dict[str, float]:
    """The net result of each bet. A Play bet of 0 is a fold."""
    if not bet:
        return {"Ante": -1, "Blind": -1, "Play": 0}
    return {"Ante": winner * qualifies, "Blind": blind_pay if winner > 0 else winner, "Play": winner * bet}


def nets(blind: tuple[float, ...]) -> NDArray[np.float64]:
    """The net result of a hand, indexed by Play bet (0 to 4), the player's category, and end."""
    return np.array(
        [[[sum(paid(bet, *end, pay).values()) for end in ENDS] for pay in blind] for bet in range(5)], float
    )


def position(hole: CardsLike, board: CardsLike, seen: CardsLike) -> tuple[Cards, Cards, Cards]:
    """The cards of a decision, checked."""
    hole, board, seen = Cards(hole), Cards(board), Cards(seen)
    Cards([hole, board, seen])
    if len(hole) != 2:
        raise ValueError(f'a player holds 2 cards, and "{hole}" has {len(hole)}')
    if len(board) not in (0, 3, 5):
        raise ValueError(f'the board "{board}" has {len(board)} cards: give none, the flop\'s 3, or all 5')
    if len(seen) > MOST_SEEN:
        raise ValueError(f"{len(seen)} cards seen leave too few for the board and the dealer: give at most {MOST_SEEN}")
    return hole, board, seen


def settle(hole: CardsLike, dealer: CardsLike, board: CardsLike, bet: int, *, blind: Pays = BLIND) -> dict[str, float]:
    """The net antes of the Ante, Blind and Play, after a Play `bet` of 1 to 4 antes, or 0 for a fold.

    >>> settle("Ah 9h", "Kc Kd", "2h 7h Jh 3c 4s", bet=4)
    {'Ante': 1, 'Blind': 1.5, 'Play': 4}
    """
    hole, board, dealer = position(hole, board, dealer)
    if len(dealer) != 2 or len(board) != 5:
        raise ValueError(f'a showdown needs 2 cards for the dealer and 5 on the board, not "{dealer}" and "{board}"')
    mine, theirs = best_hand(hole + board), best_hand(dealer + board)
    bet = whole(bet, "the Play bet (0 for a fold)", 0, 4)
    winner = (mine > theirs) - (mine < theirs)
    return paid(bet, winner, theirs.category >= Category.PAIR, blind_table(blind)[mine.category])


def trips(pays: Pays = TRIPS) -> Dist[float]:
    """The net result of one unit on Trips, which pays on the player's seven cards whatever the dealer holds.

    `pays` runs from a royal flush down to three of a kind, or maps each of those categories to its pay.

    >>> round(float(trips([50, 40, 30, 9, 7, 4, 3]).mean), 6)
    -0.009018
    """
    table = trips_table(pays)
    return Dist(count_hands(7)).map(table.__getitem__)
