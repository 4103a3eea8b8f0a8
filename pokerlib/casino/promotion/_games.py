"""The games of the promotion: what a round pays, and how often it earns a prize. All by enumeration."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from typing import Any

from pokerlib.casino.craps._rules import game_of
from pokerlib.common.checks import number
from pokerlib.dist import Dist
from pokerlib.sessions._lattice import exactly

ROLLS = list(product(range(1, 7), repeat=2))
HARDWAY_PAYS = {4: 7, 6: 9, 8: 9, 10: 7}
_RANKS, _SUITS, _ACE = range(13), range(4), 12
_DECK = list(product(_RANKS, _SUITS))
_DECKS = 6


def ace_deuce_and_yo(bet: Any = 5, *, prize: Any = 0) -> Dist[Any]:
    """One roll's net result with `bet` on a total of 3 and `bet` on 11. Each pays 15 to 1, and earns `prize`.

    >>> ace_deuce_and_yo().mean, ace_deuce_and_yo(prize=40).mean
    (Fraction(-10, 9), Fraction(10, 3))
    """
    bet, prize = _money(bet, prize)
    return game_of((15 * bet - bet + prize if a + b in (3, 11) else -2 * bet, 1) for a, b in ROLLS)


def hardways(bet: Any = 10, *, prize: Any = 0) -> Dist[Any]:
    """One roll's net result with `bet` on each of the four hardways, all working on every roll.

    A hardway wins when its total comes as a double, and earns `prize`. It loses to a seven, or to its total made any
    other way. The 4 and 10 pay 7 to 1, and the 6 and 8 pay 9 to 1.
    """
    bet, prize = _money(bet, prize)

    def net(a: int, b: int) -> Fraction:
        if a + b in HARDWAY_PAYS:
            return HARDWAY_PAYS[a + b] * bet + prize if a == b else -bet
        return -len(HARDWAY_PAYS) * bet if a + b == 7 else Fraction(0)

    return game_of((net(a, b), 1) for a, b in ROLLS)


def casino_war(*, bonus: bool = True) -> Dist[int]:
    """One round's net result in bets, from six decks, for a player who goes to war on every tie.

    War costs a second bet. A higher second card wins one bet and a lower one loses both. A second tie wins two bets
    with the `bonus`, and one without.

    >>> round(float(casino_war().mean), 4), round(float(casino_war(bonus=False).mean), 4)
    (-0.0233, -0.0288)
    """
    results: dict[int, Any] = Counter()
    for (*tie, mine, theirs), chance in _wars():
        results[1 if mine > theirs else -2 if mine < theirs and tie else -1 if mine < theirs else 1 + bonus] += chance
    return Dist(results)


def war_won_with_an_ace() -> Fraction:
    """The card that wins the round, first or second, is an ace."""
    return sum((chance for (*_, mine, _), chance in _wars() if mine == _ACE), Fraction(0))


def three_card_straight_or_better() -> Fraction:
    """With three cards a straight beats a flush, so a plain flush earns nothing."""
    runs = {frozenset(rank for rank, _ in run) for run in _suited_runs(3)}
    ranks = [frozenset(rank for rank, _ in hand) for hand in combinations(_DECK, 3)]
    return Fraction(sum(len(held) == 1 or held in runs for held in ranks), len(ranks))


def four_card_trips_or_better() -> Fraction:
    """The best four of five cards are three of a kind, four of a kind or a straight flush."""
    shapes = (Counter(ranks).values() for ranks in combinations_with_replacement(_RANKS, 5))
    of_a_kind = sum(prod(comb(4, held) for held in shape) for shape in shapes if max(shape) >= 3)
    # A run has four ranks, so no hand is in both counts. The set keeps a run of five from counting twice.
    straight_flushes = {run | {card} for run in _suited_runs(4) for card in _DECK if card not in run}
    return Fraction(of_a_kind + len(straight_flushes), comb(52, 5))


def blackjack_777_or_678(*, always_draws: bool) -> Fraction:
    """The first three cards of a hand from six decks, in any order and any suits.

    Basic strategy draws to these hands only against a 7 or better (an 8 or better with two sevens, which it otherwise
    splits), and only if the dealer has no blackjack. An ace is written as 11.
    """
    shoe = {value: 4 * _DECKS * (4 if value == 10 else 1) for value in range(2, 12)}
    hands = [hand for hand in product((6, 7, 8), repeat=3) if sum(hand) == 21]
    deals = [
        (*hand, up, hole)
        for hand, up, hole in product(hands, shoe, shoe)
        if always_draws or (up >= 7 + (hand[0] == hand[1]) and up + hole != 21)
    ]
    return sum((_chance(deal, shoe) for deal in deals), Fraction(0))


def _wars() -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """The ranks dealt in a round, the player's before the dealer's, with their probability."""
    shoe = dict.fromkeys(_RANKS, 4 * _DECKS)
    for first in product(_RANKS, repeat=2):
        for second in product(_RANKS, repeat=2) if first[0] == first[1] else [()]:
            yield first + second, _chance(first + second, shoe)


def _chance(deal: Sequence[int], shoe: Mapping[int, int]) -> Fraction:
    size = sum(shoe.values())
    ways = prod(shoe[card] - deal[:place].count(card) for place, card in enumerate(deal))
    return Fraction(ways, prod(range(size, size - len(deal), -1)))


def _suited_runs(length: int) -> list[frozenset[tuple[int, int]]]:
    """A run may start one below the deuce, where the ace plays low."""
    starts = range(-1, len(_RANKS) - length + 1)
    return [frozenset((rank % 13, suit) for rank in range(low, low + length)) for low in starts for suit in _SUITS]


def _money(bet: Any, prize: Any) -> tuple[Fraction, Fraction]:
    number(bet, "bet", 0, above=True)
    number(prize, "prize", 0)
    return exactly(bet), exactly(prize)
