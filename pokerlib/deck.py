"""Cards, and the one parser that reads them as people type them."""

import random
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.common.checks import Seed, seed_of, whole

__all__ = ["DECK", "RANKS", "SUITS", "Card", "Cards", "cards", "shuffled"]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
#: The highest rank, where ranks count from 0 as they do in a card's code.
ACE = 12
RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")

# Suit symbols become letters; emoji selectors and invisible characters from a paste vanish.
SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh", "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
_SEPARATORS = re.compile(r"""[\s,;/|+\-–—\[\](){}'"‘’“”，、]+""")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])")
_ENDS_IN_A_RANK = re.compile(r"(10|[2-9tjqka][cdhs]?)*(10|[2-9tjqka])")
_SPACED_SYMBOL = re.compile(r"(?<=[02-9tjqkaTJQKA]) (?=[♣♦♥♠♧♢♡♤❤])")


@dataclass(frozen=True, order=True, repr=False)
class Card:
    """One card. Its code is 4 × rank + suit, counting ranks from the two and suits in the order c, d, h, s."""

    code: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "code", whole(self.code, "a card's code (for text, call pk.cards)", 0, 51))

    @property
    def rank(self) -> int:
        """2 to 10, then 11 for a jack up to 14 for an ace."""
        return self.code // 4 + 2

    @property
    def suit(self) -> str:
        """One of "c", "d", "h" and "s"."""
        return SUITS[self.code % 4]

    @property
    def name(self) -> str:
        """In words, such as "ace of hearts"."""
        return f"{RANK_NAMES[self.code // 4]} of {SUIT_NAMES[self.code % 4]}"

    def __repr__(self) -> str:
        return RANKS[self.code // 4] + self.suit

    def _repr_html_(self) -> str:
        return display.card(self.code)


CardsLike: TypeAlias = str | Card | Iterable[str | Card | Sequence[Card]]


class Cards(Sequence[Card]):
    """Different cards, in the order given. `+` joins two lots, and `-` takes some away.

    >>> hand = Cards("Ah Kd") + "Qs"
    >>> hand[0].name, hand - "Kd", len(hand.remaining())
    ('ace of hearts', Ah Qs, 49)
    """

    __slots__ = ("_cards",)

    def __init__(self, given: CardsLike = "") -> None:
        self._cards = tuple(_read(given))
        if len(set(self._cards)) < len(self._cards):
            twice = next(card for at, card in enumerate(self._cards) if card in self._cards[:at])
            raise ValueError(f'"{twice}" appears twice, but a deck has one {twice.name}: change or remove one of them')

    @property
    def codes(self) -> NDArray[np.uint8]:
        """The cards' codes, as `strengths` takes them."""
        return np.array([card.code for card in self._cards], np.uint8)

    def remaining(self) -> "Cards":
        """The rest of the deck."""
        return DECK - self

    @overload
    def __getitem__(self, at: int) -> Card: ...
    @overload
    def __getitem__(self, at: slice) -> "Cards": ...
    def __getitem__(self, at: int | slice) -> "Card | Cards":
        return Cards(self._cards[at]) if isinstance(at, slice) else self._cards[at]

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        if isinstance(card, str):
            return set(cards(card)) <= set(self._cards)
        return card in self._cards

    def __add__(self, other: CardsLike) -> "Cards":
        return Cards([self, cards(other)])

    def __radd__(self, other: CardsLike) -> "Cards":
        return cards(other) + self

    def __sub__(self, other: CardsLike) -> "Cards":
        gone = set(cards(other))
        return Cards(card for card in self._cards if card not in gone)

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Cards) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cards)

    def __repr__(self) -> str:
        return " ".join(map(str, self._cards))

    def _repr_html_(self) -> str:
        return "".join(card._repr_html_() for card in self._cards)


def cards(given: CardsLike = "") -> Cards:
    """Read cards from text, or from a list of texts or cards.

    >>> cards("ah, 10H k♠")
    Ah Th Ks
    """
    return given if isinstance(given, Cards) else Cards(given)


def out_of_play(dead: CardsLike, seen: CardsLike) -> Cards:
    """The cards that cannot be dealt. Callers may name them `dead` or `seen`, or give some under each name."""
    return cards(dead) + seen


def shuffled(seed: Seed = None) -> Cards:
    """The whole deck in a random order. The same seed always gives the same order.

    >>> shuffled(seed=1)[:5] == shuffled(seed=1)[:5] != shuffled(seed=2)[:5]
    True
    """
    # Of Python's generator, only `random()` is promised never to change.
    draw = random.Random(seed_of(seed)).random
    return Cards(sorted(DECK, key=lambda _: draw()))


def _read(given: object) -> Iterator[Card]:
    if isinstance(given, Card):
        yield given
    elif isinstance(given, str):
        for word in _SEPARATORS.split(_SPACED_SYMBOL.sub("", given)):
            yield from _read_word(word)
    elif isinstance(given, Iterable) and not isinstance(given, bytes) and getattr(given, "ndim", 1) > 0:
        for part in given:
            yield from _read(part)
    else:
        raise ValueError(f'{given!r} is not a card: give text such as "Ah Kd", or a list such as ["Ah", "Kd"]')


def _read_word(word: str) -> list[Card]:
    plain = unicodedata.normalize("NFKC", word).translate(SYMBOLS_TO_LETTERS).lower().rstrip(".")
    if not _CARD.sub("", plain):
        return [_BY_SPELLING[rank + suit] for rank, suit in _CARD.findall(plain.replace("10", "t"))]
    shown = word if len(word) <= 40 else word[:40] + "…"
    if _ENDS_IN_A_RANK.fullmatch(plain):
        raise ValueError(f'"{shown}" is missing a suit: follow each rank with c, d, h or s, as in "Ah Kd"')
    if re.match("1(?!0)", plain):
        raise ValueError(f'"{shown}" is not a card: write an ace as "Ah" and a ten as "Th" or "10h"')
    raise ValueError(f'"{shown}" is not a card: write a rank (2-10, J, Q, K, A), then a suit (c, d, h, s), as in "Ah"')


#: All 52 cards, from the two of clubs up to the ace of spades.
DECK = Cards(Card(code) for code in range(52))
_BY_SPELLING = {str(card).lower(): card for card in DECK}
