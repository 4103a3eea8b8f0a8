"""One hand: its best five cards, its name, and why it beats another."""

from dataclasses import dataclass, field

from pokerlib.common import display
from pokerlib.deck import RANK_NAMES, SUITS, Card, Cards, CardsLike
from pokerlib.hands.ladder import WHEEL, Category, best_strength, ladder, with_article

# rank[0] is the rank of the first card as a word, and ranks[0] its plural.
_NAMES = {
    Category.HIGH_CARD: "{rank[0]} high",
    Category.PAIR: "a pair of {ranks[0]}",
    Category.TWO_PAIR: "two pair, {ranks[0]} and {ranks[2]}",
    Category.THREE_OF_A_KIND: "three {ranks[0]}",
    Category.STRAIGHT: "a straight, {rank[0]} high",
    Category.FLUSH: "a flush, {rank[0]} high",
    Category.FULL_HOUSE: "a full house, {ranks[0]} full of {ranks[3]}",
    Category.FOUR_OF_A_KIND: "four {ranks[0]}",
    Category.STRAIGHT_FLUSH: "a straight flush, {rank[0]} high",
    Category.ROYAL_FLUSH: "a royal flush",
}
# What each of the five cards is called, when it is the one that decides.
_BY_HEIGHT = ("top card", "second card", "third card", "fourth card", "fifth card")
_ROLES = {
    Category.PAIR: ("pair", "pair", "first kicker", "second kicker", "third kicker"),
    Category.TWO_PAIR: ("higher pair", "higher pair", "lower pair", "lower pair", "kicker"),
    Category.THREE_OF_A_KIND: ("rank of the three",) * 3 + ("first kicker", "second kicker"),
    Category.FULL_HOUSE: ("rank of the three",) * 3 + ("pair",) * 2,
    Category.FOUR_OF_A_KIND: ("rank of the four",) * 4 + ("kicker",),
}


@dataclass(frozen=True, order=True, repr=False)
class Hand(display.Displayed):
    """The five `cards` that play, the most important first. A better hand is larger, and equal hands split the pot."""

    strength: int
    category: Category = field(compare=False)
    cards: Cards = field(compare=False)

    @property
    def name(self) -> str:
        """In words, such as "two pair, jacks and eights"."""
        words = [_word(card) for card in self.cards]
        plurals = ["sixes" if word == "six" else f"{word}s" for word in words]
        return _NAMES[self.category].format(rank=words, ranks=plurals)

    def _markup(self) -> display.Markup:
        return display.Markup(f"{display.html(self.cards)} {self.name}", f"{self.cards} ({self.name})")


def best_hand(cards: CardsLike) -> Hand:
    """The best five of five, six or seven cards.

    >>> best_hand("Jc Jd 2d 8h 8s Qc Kd")
    Jc Jd 8h 8s Kd (two pair, jacks and eights)
    """
    held = Cards(cards)
    if not 5 <= len(held) <= 7:
        raise ValueError(f'a hand needs 5 to 7 cards, and "{held}" has {len(held)}')

    # With five cards of a suit, the best hand is among those: seven cards leave no room for a full house as well.
    flush = _flush_cards(held)
    spare = flush or list(held)
    strength = best_strength(map(_rank, spare), suited=bool(flush))

    rung, playing = ladder()[strength], []
    spare_ranks = [_rank(card) for card in spare]
    for rank in rung.ranks:
        place = spare_ranks.index(rank)
        spare_ranks.pop(place)
        playing.append(spare.pop(place))
    return Hand(strength, rung.category, Cards(playing))


def _flush_cards(held: Cards) -> list[Card]:
    """The cards of the suit that has five or more, if one does."""
    suits = [card.suit for card in held]
    for suit in SUITS:
        if suits.count(suit) >= 5:
            return [card for card in held if card.suit == suit]
    return []


def explain(first: Hand | CardsLike, second: Hand | CardsLike) -> str:
    """A sentence on what decides between two hands.

    >>> explain("Ah Ad Kc 7s 2d", "As Ac Qh Jd 9c")
    'Both have a pair of aces, so the first kicker decides: king beats queen.'
    """
    loser, winner = sorted(hand if isinstance(hand, Hand) else best_hand(hand) for hand in (first, second))
    if winner == loser:
        return f"Both have {winner.name}, and all five ranks match. Suits never break a tie."
    if winner.category != loser.category:
        better, worse = with_article(winner.category), with_article(loser.category)
        return f"{better.capitalize()} beats {worse}, whatever the ranks of the cards."
    at = next(at for at in range(5) if winner.cards[at].rank != loser.cards[at].rank)
    role = _ROLES.get(winner.category, _BY_HEIGHT)[at]
    shared = winner.name if winner.name == loser.name else with_article(winner.category)
    sentence = f"Both have {shared}, so the {role} decides: {_word(winner.cards[at])} beats {_word(loser.cards[at])}."
    if ladder()[loser.strength].ranks == WHEEL:
        sentence += " The ace counts low in A-2-3-4-5."
    return sentence


def _rank(card: Card) -> int:
    """The card's rank as the ladder counts it."""
    return card.code // 4


def _word(card: Card) -> str:
    return RANK_NAMES[_rank(card)]
