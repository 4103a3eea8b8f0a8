"""A continuous shuffler. Its cards are numbered from 0, and card `n` shows the face `n % 6 + 1`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import card_craps, randomness
from pokerlib.casino.craps._rules import per_face
from pokerlib.common.checks import Seed, seed_of, whole

MOST_CARDS = 3120
MOST_SLOTS = 1000
MOST_DEALT = 10_000_000


@dataclass(frozen=True)
class Shuffler:
    """A machine that holds `cards` cards in `slots` slots and deals from a chute.

    Before each card is dealt, random slots drop in at the back of the chute until it holds `chute` cards or more. A
    roll is two cards. Both then go straight back, each to a random depth of a random slot. With `chute=0` no card
    waits, and every roll comes from a perfectly mixed shoe.
    """

    slots: int = 40
    cards: int = 312
    chute: int = 5

    def __post_init__(self) -> None:
        object.__setattr__(self, "slots", whole(self.slots, "slots", 1, MOST_SLOTS))
        object.__setattr__(self, "cards", 6 * per_face(self.cards, MOST_CARDS))
        object.__setattr__(self, "chute", whole(self.chute, "chute", 0, self.cards // 2))

    def deal(self, rolls: int, *, seed: Seed = None) -> NDArray[np.int64]:
        """Which two cards come in each of `rolls` rolls, as rows. Card `n` shows the face `n % 6 + 1`.

        >>> Shuffler().deal(100, seed=1).shape
        (100, 2)
        """
        rolls = whole(rolls, "rolls", 1, MOST_DEALT)
        [state] = randomness.streams(seed_of(seed), 1)
        return card_craps.order_dealt(as_machine(self), rolls, state).astype(np.int64).reshape(-1, 2)


def checked_shuffler(shuffler: Shuffler | None) -> Shuffler:
    if not isinstance(shuffler, Shuffler | None):
        raise ValueError(f"shuffler must be a Shuffler, such as Shuffler(chute=5), not {shuffler!r}")
    return shuffler or Shuffler()


def as_machine(shuffler: Shuffler) -> card_craps.Machine:
    return card_craps.Machine(shuffler.slots, shuffler.cards, shuffler.chute)
