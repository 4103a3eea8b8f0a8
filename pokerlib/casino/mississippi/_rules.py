"""What a hand pays, and which positions can arise. Every amount is in antes."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

from pokerlib.common.checks import number, whole
from pokerlib.deck import Cards, CardsLike
from pokerlib.hands import Category, best_hand

Pays: TypeAlias = Iterable[float] | Mapping[Any, float]
#: A checked pay table: an amount for each line of PAYS, and then −1 for a losing hand.
Table: TypeAlias = tuple[float, ...]

#: What each ante wagered wins, from a royal flush down. A pair of sixes to tens pushes, and anything less loses.
PAYS: Mapping[str, float] = MappingProxyType(
    {
        "royal flush": 500,
        "straight flush": 100,
        "four of a kind": 40,
        "full house": 10,
        "flush": 6,
        "straight": 4,
        "three of a kind": 3,
        "two pair": 2,
        "jacks or better": 1,
        "sixes to tens": 0,
    }
)
HIGH_PAIR, MID_PAIR, LOSER = 8, 9, 10
#: Ranks count from 0 for a two, as in a card's code.
SIX, JACK = 4, 9
#: By the antes bet.
ACTIONS = ("fold", "1x", "2x", "3x")
MOST_HANDS = 6
_MOST_PAY = 1_000_000


def pay_table(pays: Pays) -> Table:
    """Check a list from a royal flush down, or a mapping with the keys of PAYS. The push may be left out."""
    if isinstance(pays, Mapping):
        named = {"sixes to tens": 0, **{str(hand).lower(): amount for hand, amount in pays.items()}}
        if unknown := [hand for hand in named if hand not in PAYS]:
            raise ValueError(f'"{unknown[0]}" is not a line of the pay table: choose from {", ".join(PAYS)}')
        if missing := [hand for hand in PAYS if hand not in named]:
            raise ValueError(f'the pay table lacks "{missing[0]}": to change one line, give {{**PAYS, "straight": 5}}')
        pays = [named[hand] for hand in PAYS]
    amounts = list(pays) if isinstance(pays, Iterable) and not isinstance(pays, str | bytes | set | frozenset) else []
    if len(amounts) not in (9, 10):
        raise ValueError(f"a pay table needs 10 amounts, from a royal flush down to sixes to tens, not {pays!r:.80}")
    checked = [number(pay, f"the pay for {hand}", 0, _MOST_PAY) for hand, pay in zip(PAYS, [*amounts, 0], strict=False)]
    if amounts[0] < amounts[-1]:
        raise ValueError(f"the pay table {amounts} is upside down: list it from a royal flush down")
    return (*map(plain, checked), -1)


def plain(amount: float) -> float:
    """An int if whole, and otherwise a float without the dust that products such as 3 × 1.1 leave."""
    rounded = round(float(amount), 9)
    return int(rounded) if rounded.is_integer() else rounded


USUAL = pay_table(PAYS)


def line(category: Category, top_rank: int) -> int:
    """The place in a `Table` of a hand, given the rank of its largest group."""
    if category > Category.PAIR:
        return Category.ROYAL_FLUSH - category
    return LOSER if category < Category.PAIR or top_rank < SIX else MID_PAIR if top_rank < JACK else HIGH_PAIR


def position(hole: CardsLike, board: CardsLike, seen: CardsLike) -> tuple[Cards, Cards]:
    """The cards held at a decision, and the cards seen."""
    hole, board, seen = Cards(hole), Cards(board), Cards(seen)
    Cards([hole, board, seen])  # One deck: no card may appear twice.
    if len(hole) != 2:
        raise ValueError(f'a player holds 2 cards, and "{hole}" has {len(hole)}')
    if len(board) > 2:
        raise ValueError(f'the board "{board}" has {len(board)} cards, but the last bet comes with 2: give 0, 1 or 2')
    if len(seen) > 47:
        raise ValueError(f'"{seen[:3]} …" is {len(seen)} cards seen, too many to finish the board: give at most 47')
    return hole + board, seen


def check_wagered(wagered: int, held: int) -> int:
    """The ante, and 1 to 3 antes for each board card so far."""
    bets = held - 2
    if not bets and (isinstance(wagered, bool) or wagered != 1):
        raise ValueError(f"wagered must be 1, the ante alone, before any board card, not {wagered!r}")
    name = f"wagered (the ante and {bets} bet{'s' * (bets > 1)} of 1 to 3, with {held} cards held)"
    return whole(wagered, name, 1 + bets, 1 + 3 * bets)


def settle(hole: CardsLike, board: CardsLike, wagered: int, *, pays: Pays = PAYS) -> float:
    """The net antes of a finished hand, with `wagered` antes on it in all.

    >>> settle("Jh 9h", "4h 2c Js", wagered=4), settle("Jh 9h", "4h 2c 4s", wagered=4)
    (4, -4)
    """
    hole, board = Cards(hole), Cards(board)
    if (len(hole), len(board)) != (2, 3):
        raise ValueError(f'a finished hand has 2 hole cards and 3 on the board, not "{hole}" and "{board}"')
    hand = best_hand(hole + board)
    return plain(check_wagered(wagered, 5) * pay_table(pays)[line(hand.category, hand.cards[0].code // 4)])
