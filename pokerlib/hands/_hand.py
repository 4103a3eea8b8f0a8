"""One hand: its best five cards, its name, and why it beats another."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from pokerlib._jit import kernel
from pokerlib.deck import _RANK_NAMES, Card, Cards, CardsLike
from pokerlib.hands._evaluator import EMPTY, Table, evaluate, lookup_table, summed
from pokerlib.hands._ladder import SUITED, Category, ladder

# {r0} is the rank of the first card as a word, and {r0s} its plural.
_NAMES = {
    Category.HIGH_CARD: "{r0} high",
    Category.PAIR: "a pair of {r0s}",
    Category.TWO_PAIR: "two pair, {r0s} and {r2s}",
    Category.THREE_OF_A_KIND: "three {r0s}",
    Category.STRAIGHT: "a straight, {r0} high",
    Category.FLUSH: "a flush, {r0} high",
    Category.FULL_HOUSE: "a full house, {r0s} full of {r3s}",
    Category.FOUR_OF_A_KIND: "four {r0s}",
    Category.STRAIGHT_FLUSH: "a straight flush, {r0} high",
    Category.ROYAL_FLUSH: "a royal flush",
}
_BY_HEIGHT = ("top card", "second card", "third card", "fourth card", "fifth card")
_ROLES = {
    Category.PAIR: ("pair", "pair", "first kicker", "second kicker", "third kicker"),
    Category.TWO_PAIR: ("higher pair", "higher pair", "lower pair", "lower pair", "kicker"),
    Category.THREE_OF_A_KIND: ("rank of the three",) * 3 + ("first kicker", "second kicker"),
    Category.FULL_HOUSE: ("rank of the three",) * 3 + ("pair",) * 2,
    Category.FOUR_OF_A_KIND: ("rank of the four",) * 4 + ("kicker",),
}


@dataclass(frozen=True, order=True, repr=False)
class Hand:
    """The five `cards` that play, the most important first. A better hand is larger, and equal hands split the pot."""

    strength: int
    category: Category = field(compare=False)
    cards: Cards = field(compare=False)

    @property
    def name(self) -> str:
        """In words, such as "two pair, jacks and eights"."""
        words = {f"r{at}": _word(card) for at, card in enumerate(self.cards)}
        plurals = {f"{key}s": word + ("es" if word == "six" else "s") for key, word in words.items()}
        return _NAMES[self.category].format(**words, **plurals)

    def __repr__(self) -> str:
        return f"{self.cards} ({self.name})"

    def _repr_html_(self) -> str:
        return f"{self.cards._repr_html_()} {self.name}"


def best_hand(cards: CardsLike) -> Hand:
    """The best five of five, six or seven cards.

    >>> best_hand("Jc Jd 2d 8h 8s Qc Kd")
    Jc Jd 8h 8s Kd (two pair, jacks and eights)
    """
    held = Cards(cards)
    if not 5 <= len(held) <= 7:
        raise ValueError(f'a hand needs 5 to 7 cards, and "{held}" has {len(held)}')
    strength = int(_strength(lookup_table(), held.codes))
    category, ranks = ladder()[strength]
    spare = list(held)
    if category in SUITED:
        [(suit, _)] = Counter(card.suit for card in held).most_common(1)
        spare = [card for card in held if card.suit == suit]
    playing = [spare.pop([card.code // 4 for card in spare].index(rank)) for rank in ranks]
    return Hand(strength, category, Cards(playing))


@kernel
def _strength(table: Table, codes: NDArray[np.uint8]) -> int:
    key, bits = summed(codes)
    return evaluate(table, EMPTY + key, bits)


def explain(first: Hand | CardsLike, second: Hand | CardsLike) -> str:
    """A sentence on what decides between two hands.

    >>> explain("Ah Ad Kc 7s 2d", "As Ac Qh Jd 9c")
    'Both have a pair of aces, so the first kicker decides: king beats queen.'
    """
    loser, winner = sorted(hand if isinstance(hand, Hand) else best_hand(hand) for hand in (first, second))
    if winner == loser:
        return f"Both have {winner.name}, and all five ranks match. Suits never break a tie."
    if winner.category != loser.category:
        return f"{_kind(winner).capitalize()} beats {_kind(loser)}, whatever the ranks of the cards."
    at = next(at for at in range(5) if winner.cards[at].rank != loser.cards[at].rank)
    role = _ROLES.get(winner.category, _BY_HEIGHT)[at]
    shared = winner.name if winner.name == loser.name else _kind(winner)
    sentence = f"Both have {shared}, so the {role} decides: {_word(winner.cards[at])} beats {_word(loser.cards[at])}."
    is_wheel = [card.rank for card in loser.cards] == [5, 4, 3, 2, 14]
    return sentence + " The ace counts low in A-2-3-4-5." * is_wheel


def _word(card: Card) -> str:
    return _RANK_NAMES[card.code // 4]


def _kind(hand: Hand) -> str:
    bare = hand.category in (Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)
    return str(hand.category) if bare else f"a {hand.category}"
