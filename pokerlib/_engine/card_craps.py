"""Card craps: a continuous shuffler, and a tally of what its cards do to the Don't Pass bets.

Cards are numbered from 0. Faces are too, so card `n` has the face `n % 6`, and a roll's total is its faces plus 2.

The tally takes most of the luck out. The machine cannot see faces. So take the *recent* cards: those back to the last
seven, or to the start of the count's window if that is earlier. They fix the point and the count, because a game always
opens after a seven. A card in the next roll is then either one of them come round again, whose face is known, or a
stranger, which is equally likely to be any other card of the shoe. Tallying the chance of each total, rather than the
total that came, keeps the mean and leaves only the luck of which cards come round.
"""

from typing import NamedTuple

import numpy as np

from pokerlib._engine.bits import ONE
from pokerlib._engine.kernels import Cube, Matrix, Vector, Whole, inner, kernel
from pokerlib._engine.randomness import below, next_random

SIDES = 6
#: The length of an array that is indexed by a total or a point.
TOTALS = 13
NO_POINT = 0
#: Columns of a tally: rolls made, and how many of them were (in expectation) a seven and the point.
ROLLS, SEVENS, MADE = range(3)
#: Rolls at the start of a run that only establish the point and the count.
LEAD_IN = 200

# After this many rolls for each of its cards, a machine has forgotten how it was loaded.
_WARM_UP = 4
# Slots drop in blocks of this many cards, spare places included, because a loop of fixed length is quicker.
_BLOCK = 16
# Faces are looked up modulo this, and the spare places hold 0, so that an impossible face needs no branch.
_PADDED = 16
_HIGH_HALF = np.uint64(32)


class Machine(NamedTuple):
    slots: int
    cards: int
    chute: int


class Dealt(NamedTuple):
    """Where every card of a machine is, or has been."""

    order: Vector[np.uint16]  #: The cards dealt, followed by those in the chute.
    slots: Matrix[np.uint16]
    sizes: Vector[np.uint64]  #: How many cards each slot holds.


class Counting(NamedTuple):
    """The game and the counting system, as tables."""

    next_point: Matrix[np.uint8]  #: By point and total.
    values: Cube[np.int64]  #: A roll's value, by point, first face and second face.
    window: int


class Tally(NamedTuple):
    opening: Vector[np.float64]  #: Rolls that open a game, by total.
    later: Cube[np.float64]  #: Other rolls, by point, count and column. A count of 0 is in the middle.


def order_dealt(machine: Machine, rolls: int, state: np.uint64) -> Vector[np.uint16]:
    """The cards of `rolls` rolls, from a machine that is warmed up."""
    warm_up = _WARM_UP * machine.cards
    return run_machine(machine, warm_up + rolls, state).order[2 * warm_up : 2 * (warm_up + rolls)]


def run_machine(machine: Machine, rolls: int, state: np.uint64) -> Dealt:
    """Load a machine and deal `rolls` rolls."""
    order = np.empty(2 * rolls + machine.cards + _BLOCK, np.uint16)
    slots = np.empty((machine.slots, machine.cards + _BLOCK), np.uint16)
    sizes = np.zeros(machine.slots, np.uint64)
    if machine.chute == 0:
        end = 2 * rolls
        deal_mixed(order[:end], machine.cards, state)
    else:
        end = deal(order, slots, sizes, machine.chute, rolls, state)
    return Dealt(order[:end], slots, sizes)


def tally(order: Vector[np.uint16], cards: int, counting: Counting, luck: bool) -> Tally:
    """What the rolls in `order` are expected to do. With `luck`, what they did."""
    largest_count = counting.window * int(np.abs(counting.values).max())
    found = Tally(np.zeros(TOTALS), np.zeros((TOTALS, 2 * largest_count + 1, 3)))
    faces = (np.arange(cards) % SIDES).astype(np.uint8)
    last_dealt = np.full(cards, -1, np.int64)
    strangers = np.zeros(_PADDED)
    strangers[:SIDES] = cards / SIDES
    tally_rolls(order, faces, counting, luck, last_dealt, strangers, found)
    return found


@kernel
def deal(
    order: Vector[np.uint16],
    slots: Matrix[np.uint16],
    sizes: Vector[np.uint64],
    chute: int,
    rolls: int,
    state: np.uint64,
) -> int:
    """The chute is the stretch of `order` from the next card to be dealt up to `end`, which is returned."""
    end = np.uint64(0)
    cards = slots.shape[1] - _BLOCK
    # The first steps load the machine, and each later one returns a card that was dealt.
    for step in range(-cards, 2 * rolls):
        card = np.uint16(step + cards) if step < 0 else order[np.uint64(step)]
        state, bits = next_random(state)
        slot = below(bits, len(sizes))
        size = sizes[slot]
        depth = below(bits >> _HIGH_HALF, size + ONE)
        # Nobody sees inside a slot, so a swap leaves it in as random an order as an insertion would.
        slots[slot, size] = slots[slot, depth]
        slots[slot, depth] = card
        sizes[slot] = size + ONE

        # No card returns in the middle of a roll, so the top-ups before its two cards can be made together.
        roll_comes_next = step >= -1 and step % 2 == 1
        second_card = step + 2
        while roll_comes_next and np.int64(end) - second_card < chute:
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
def deal_mixed(order: Vector[np.uint16], cards: int, state: np.uint64) -> None:
    """Each roll is two different cards from the whole shoe."""
    for step in range(0, len(order), 2):
        state, bits = next_random(state)
        first = below(bits, cards)
        second = below(bits >> _HIGH_HALF, cards - 1)
        if second >= first:
            second += ONE
        order[step] = first
        order[step + 1] = second


@kernel(fastmath=True)
def tally_rolls(
    order: Vector[np.uint16],
    faces: Vector[np.uint8],
    counting: Counting,
    luck: bool,
    last_dealt: Vector[np.int64],
    strangers: Vector[np.float64],
    found: Tally,
) -> None:
    """`strangers` counts, by face, the cards not dealt at or after the place `recent` in `order`.

    Indexes are unsigned, and truths are added as 0 or 1, to keep branches that cannot be predicted out of the loop.
    """
    next_point, values, window = counting
    opening, later = found
    point = np.uint8(NO_POINT)
    recent = last_seven = 0
    all_strangers = float(len(faces))
    for now in range(0, len(order), 2):
        window_start = now - 2 * window
        while recent < min(last_seven, window_start):
            card = order[np.uint64(recent)]
            forgotten = last_dealt[card] == recent
            strangers[faces[card]] += forgotten
            all_strangers += forgotten
            recent += 1

        first_card, second_card = order[np.uint64(now)], order[np.uint64(now + 1)]
        first, second = np.int64(faces[first_card]), np.int64(faces[second_card])
        total = first + second + 2
        first_is_new = last_dealt[first_card] < recent
        second_is_new = last_dealt[second_card] < recent

        if now >= 2 * LEAD_IN:
            hidden = 0 if luck else first_is_new + second_is_new
            shown = second if first_is_new else first
            share = 1 / _rolls_possible(hidden, all_strangers)
            if point != NO_POINT:
                count = later.shape[1] // 2
                for back in range(window_start, now, 2):
                    count += values[point, faces[order[np.uint64(back)]], faces[order[np.uint64(back + 1)]]]
                if hidden == 2:
                    sevens, made = _pairs_making(7, strangers), _pairs_making(point, strangers)
                elif hidden == 1:
                    sevens, made = strangers[_other_face(7, shown)], strangers[_other_face(point, shown)]
                else:
                    sevens, made = np.float64(total == 7), np.float64(total == point)
                later[point, np.uint64(count), ROLLS] += 1
                later[point, np.uint64(count), SEVENS] += share * sevens
                later[point, np.uint64(count), MADE] += share * made
            elif hidden == 2:
                for possible in range(2, TOTALS):
                    opening[possible] += share * _pairs_making(possible, strangers)
            elif hidden == 1:
                for face in range(SIDES):
                    opening[shown + face + 2] += share * strangers[face]
            else:
                opening[total] += 1

        strangers[first] -= first_is_new
        strangers[second] -= second_is_new
        all_strangers -= first_is_new + second_is_new
        last_dealt[first_card] = now
        last_dealt[second_card] = now + 1
        point = next_point[point, np.uint64(total)]
        if total == 7:
            last_seven = now


@inner(fastmath=True)
def _rolls_possible(hidden: int, all_strangers: float) -> float:
    """How many equally likely rolls there are, when `hidden` of the two cards could be any stranger."""
    if hidden == 2:
        return all_strangers * (all_strangers - 1)
    if hidden == 1:
        return all_strangers
    return 1.0


@inner
def _other_face(total: Whole, face: Whole) -> Whole:
    """The face that makes `total` with `face`, or else a spare place."""
    return (total - 2 - face) % _PADDED


@inner(fastmath=True)
def _pairs_making(total: Whole, left: Vector[np.float64]) -> float:
    """The ordered pairs of different cards that make `total`, from `left[face]` cards of each face."""
    # An even total can be a double, and a card cannot pair with itself.
    ways = -left[np.uint64(total // 2 - 1)] if total % 2 == 0 else 0.0
    for face in range(SIDES):
        ways += left[face] * left[_other_face(total, face)]
    return ways
