"""What each bet pays. Every amount is in antes.

The player puts one ante on the Ante and one on the Blind, and is dealt two cards. They may make the Play bet once: 4x
or 3x before the flop, 2x on the flop, or 1x when the board is complete. A player who has not bet by then folds.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.casino.pay_tables import Pays, read_pays
from pokerlib.common.checks import whole
from pokerlib.deck import Cards, CardsLike, cards
from pokerlib.dist import Dist
from pokerlib.hands import Category, best_hand, count_hands

#: A checked pay table, with an amount for every category from high card up.
ByCategory: TypeAlias = tuple[float, ...]

#: What the Blind pays on a win, from a royal flush down to a straight.
BLIND = (500, 50, 10, 3, 1.5, 1)
#: A common pay table for the Trips bet, from a royal flush down to three of a kind.
TRIPS = (50, 40, 30, 8, 6, 5, 3)

#: The action that ends a player's decisions, by the size of the Play bet.
ACTIONS = ("fold", "1x", "2x", "3x", "4x")
#: A fold loses the Ante and the Blind.
FOLD = -2.0
#: The least that the dealer needs to qualify.
QUALIFYING = Category.PAIR
#: The deck less the player's cards, the board and the dealer's.
MOST_SEEN = 52 - 2 - 5 - 2

WIN, TIE, LOSS = 1, 0, -1


class End(NamedTuple):
    """How a showdown ends for the player."""

    result: int
    dealer_qualifies: bool


#: Every end that pays differently, in the order in which the engine counts them.
ENDS = (End(WIN, True), End(WIN, False), End(TIE, False), End(LOSS, False), End(LOSS, True))


def paid(bet: int, end: End, blind_pay: float) -> dict[str, float]:
    """The net result of each bet. A Play `bet` of 0 is a fold."""
    if bet == 0:
        return {"Ante": -1, "Blind": -1, "Play": 0}
    # Against a dealer who does not qualify, the Ante is returned whoever wins.
    ante = 1 if end.dealer_qualifies else 0
    if end.result == WIN:
        return {"Ante": ante, "Blind": blind_pay, "Play": bet}
    if end.result == LOSS:
        return {"Ante": -ante, "Blind": -1, "Play": -bet}
    return {"Ante": 0, "Blind": 0, "Play": 0}


def settle(hole: CardsLike, dealer: CardsLike, board: CardsLike, bet: int, *, blind: Pays = BLIND) -> dict[str, float]:
    """The net antes of the Ante, Blind and Play, after a Play `bet` of 1 to 4 antes, or 0 for a fold.

    >>> settle("Ah 9h", "Kc Kd", "2h 7h Jh 3c 4s", bet=4)
    {'Ante': 1, 'Blind': 1.5, 'Play': 4}
    """
    hole, board, dealer = position(hole, board, dealer)
    if len(dealer) != 2 or len(board) != 5:
        raise ValueError(f'a showdown needs 2 cards for the dealer and 5 on the board, not "{dealer}" and "{board}"')
    bet = whole(bet, "the Play bet (0 for a fold)", 0, 4)

    mine, theirs = best_hand(hole + board), best_hand(dealer + board)
    if mine > theirs:
        result = WIN
    elif mine < theirs:
        result = LOSS
    else:
        result = TIE
    return paid(bet, End(result, theirs.category >= QUALIFYING), blind_table(blind)[mine.category])


def trips(pays: Pays = TRIPS) -> Dist[float]:
    """The net result of one unit on Trips, which pays on the player's seven cards whatever the dealer holds.

    `pays` runs from a royal flush down to three of a kind, or maps each of those categories to its pay.

    >>> round(float(trips([50, 40, 30, 9, 7, 4, 3]).mean), 6)
    -0.009018
    """
    table = trips_table(pays)
    return Dist(count_hands(7)).map(lambda category: table[category])


def nets(blind: ByCategory) -> NDArray[np.float64]:
    """The net result of a hand, by Play bet (0 to 4), the player's category, and end."""
    net = np.zeros((len(ACTIONS), len(Category), len(ENDS)))
    for bet, category, end in np.ndindex(net.shape):
        net[bet, category, end] = sum(paid(bet, ENDS[end], blind[category]).values())
    return net


def position(hole: CardsLike, board: CardsLike, seen: CardsLike) -> tuple[Cards, Cards, Cards]:
    """The cards of a decision, checked."""
    hole, board, seen = cards(hole), cards(board), cards(seen)
    Cards([hole, board, seen])  # Refuses a card that is in two places.
    if len(hole) != 2:
        raise ValueError(f'a player holds 2 cards, and "{hole}" has {len(hole)}')
    if len(board) not in (0, 3, 5):
        raise ValueError(f'the board "{board}" has {len(board)} cards: give none, the flop\'s 3, or all 5')
    if len(seen) > MOST_SEEN:
        raise ValueError(f"{len(seen)} cards seen leave too few for the board and the dealer: give at most {MOST_SEEN}")
    return hole, board, seen


def _down_to(lowest: Category) -> list[str]:
    return [str(category) for category in reversed(Category) if category >= lowest]


_BLIND_LINES = _down_to(Category.STRAIGHT)
_TRIPS_LINES = _down_to(Category.THREE_OF_A_KIND)


def read_blind(pays: Pays) -> list[float]:
    return read_pays(pays, "the Blind pay table", _BLIND_LINES)


def read_trips(pays: Pays) -> list[float]:
    return read_pays(pays, "the Trips pay table", _TRIPS_LINES)


def blind_table(pays: Pays) -> ByCategory:
    """What the Blind wins when the player does. With less than a straight it is only returned."""
    return _by_category(read_blind(pays), otherwise=0)


def trips_table(pays: Pays) -> ByCategory:
    """The net result of Trips. With less than three of a kind it loses."""
    return _by_category(read_trips(pays), otherwise=-1)


def _by_category(best_first: list[float], otherwise: float) -> ByCategory:
    unlisted = [otherwise] * (len(Category) - len(best_first))
    return (*unlisted, *reversed(best_first))
