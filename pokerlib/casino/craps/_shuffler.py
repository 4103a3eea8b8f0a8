"""A continuous shuffler. Its cards are numbered from 0, and card `n` shows the face `n % 6 + 1`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import randomness
from pokerlib._jit import below, kernel, next_random
from pokerlib.casino.craps._rules import per_face
from pokerlib.common.checks import seed_of, whole

MOST_CARDS = 3120
MOST_SLOTS = 1000
MOST_DEALT = 10_000_000
# Slots drop in blocks of this many cards, spare places included, because a loop of fixed length is quicker.
_BLOCK = 16

Order = NDArray[np.uint16]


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

    def deal(self, rolls: int, *, seed: int | None = None) -> NDArray[np.int64]:
        """Which two cards come in each of `rolls` rolls, as rows. Card `n` shows the face `n % 6 + 1`."""
        rolls = whole(rolls, "rolls", 1, MOST_DEALT)
        return order_dealt(self, rolls, randomness.streams(seed_of(seed), 1)[0]).astype(np.int64).reshape(-1, 2)


def checked_shuffler(shuffler: Shuffler | None) -> Shuffler:
    if not isinstance(shuffler, Shuffler | None):
        raise ValueError(f"shuffler must be a Shuffler, such as Shuffler(chute=5), not {shuffler!r}")
    return shuffler or Shuffler()


def order_dealt(shuffler: Shuffler, rolls: int, state: np.uint64) -> Order:
    """The cards of `rolls` rolls, from a machine that has already run long enough to forget how it was loaded."""
    warm_up = 4 * shuffler.cards
    order, *_ = run_machine(shuffler, warm_up + rolls, state)
    return order[2 * warm_up : 2 * (warm_up + rolls)]


def run_machine(shuffler: Shuffler, rolls: int, state: np.uint64) -> tuple[Order, Order, NDArray[np.uint64]]:
    """The cards dealt followed by those left in the chute, the slots, and how many cards each slot holds."""
    order = np.empty(2 * rolls + shuffler.cards + _BLOCK, np.uint16)
    slots = np.empty((shuffler.slots, shuffler.cards + _BLOCK), np.uint16)
    sizes = np.zeros(shuffler.slots, np.uint64)
    if shuffler.chute == 0:
        _deal_mixed(order[: 2 * rolls], shuffler.cards, state)
        return order[: 2 * rolls], slots, sizes
    return order[: _deal(order, slots, sizes, shuffler.chute, rolls, state)], slots, sizes


@kernel
def _deal(order: Order, slots: Order, sizes: NDArray[np.uint64], chute: int, rolls: int, state: np.uint64) -> int:
    """The chute is the stretch of `order` from the next card to be dealt up to `end`."""
    one, end = np.uint64(1), np.uint64(0)
    cards = slots.shape[1] - _BLOCK
    # The first steps load the machine, and each later one returns a card that was dealt.
    for step in range(-cards, 2 * rolls):
        card = np.uint16(step + cards) if step < 0 else order[np.uint64(step)]
        state, bits = next_random(state)
        slot = below(bits, len(sizes))
        size = sizes[slot]
        depth = below(bits >> np.uint64(32), size + one)
        # Nobody sees inside a slot, so a swap leaves it in as random an order as an insertion would.
        slots[slot, size] = slots[slot, depth]
        slots[slot, depth] = card
        sizes[slot] = size + one
        # No card returns in the middle of a roll, so the top-ups before its two cards can be made together.
        while step >= -1 and step & 1 and np.int64(end) - (step + 2) < chute:
            state, bits = next_random(state)
            slot = below(bits, len(sizes))
            block = np.uint64(0)
            while block < sizes[slot]:
                for place in range(np.uint64(_BLOCK)):
                    order[end + block + place] = slots[slot, block + place]
                block += np.uint64(_BLOCK)
            end += sizes[slot]
            sizes[slot] = 0
    return int(end)


@kernel
def _deal_mixed(order: Order, cards: int, state: np.uint64) -> None:
    for step in range(0, len(order), 2):
        state, bits = next_random(state)
        first, other = below(bits, cards), below(bits >> np.uint64(32), cards - 1)
        order[step], order[step + 1] = first, other + np.uint64(other >= first)
