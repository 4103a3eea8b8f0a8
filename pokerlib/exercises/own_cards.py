"""Each student's own cards. Only SHA-256 decides them, so that no upgrade of Python or numpy can change a deal."""

import hashlib
import itertools
import json
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from pokerlib.deck import Card, Cards

T = TypeVar("T")
Lots = tuple[Cards, ...]

#: Part of every hash. Marks already given rest on this scheme, so a new one needs a new number and an opt-in.
VERSION = 1
MOST_TRIES = 2_000
WAYS = ("suits", "ranks", "cards")


def tidy_id(student: object) -> str:
    """An ID without the case, spaces and invisible characters that differ between two typings of it.

    >>> tidy_id(" AB 123 "), tidy_id(4021), tidy_id(...)
    ('ab123', '4021', '')
    """
    if student is None or student is ...:
        return ""
    typed = unicodedata.normalize("NFKC", str(student))
    return "".join(letter for letter in typed.casefold() if letter.isprintable() and not letter.isspace())


class VariantDealer:
    """The stream of choices that belongs to one student's version of one question."""

    def __init__(self, assignment: str, question: str, student: str) -> None:
        self._seed = json.dumps([VERSION, assignment, question, student]).encode()
        self._count = itertools.count()

    def below(self, limit: int) -> int:
        message = self._seed + str(next(self._count)).encode()
        return int.from_bytes(hashlib.sha256(message).digest()) % limit

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, size: int, count: int) -> list[int]:
        left = list(range(size))
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def redeal(self, model: Lots, vary: str) -> Lots:
        """Lots of the same sizes. Renaming suits and ranks keeps every pair and every flush draw."""
        if vary == "cards":
            fresh = iter(self.sample(52, sum(map(len, model))))
            return tuple(Cards(Card(next(fresh)) for _ in lot) for lot in model)
        suits = self.sample(4, 4)
        ranks = self.sample(13, 13) if vary == "ranks" else range(13)

        def renamed(card: Card) -> Card:
            rank, suit = divmod(card.code, 4)
            return Card(4 * ranks[rank] + suits[suit])

        return tuple(Cards(renamed(card) for card in lot) for lot in model)

    def variant(self, models: Sequence[Lots], vary: str, keep: Callable[..., object] | None) -> Lots:
        """A redeal of one of `models`, on which `keep` gives what it gives on that model."""
        model = self.choice(models)
        if keep is None:
            return self.redeal(model, vary)
        character = keep(*model)
        for _ in range(MOST_TRIES):
            lots = self.redeal(model, vary)
            if keep(*lots) == character:
                return lots
        return self.redeal(model, "suits")
