"""Dealing from several ranges at once, so that each deal is as likely as the product of its weights.

Dealing seat by seat from whatever is left would favour the early seats. There are two fair ways here.

`Redealer` draws every hand at once, and starts again if any two clash. Each hand is drawn evenly from those that its
range holds at all, and a deal that fits is then kept with the product of its weights as its chance. Neighbours with
narrow ranges are drawn as one, from a list of their hands that do not clash, which halves the draws and lets more
tries fit. Tries are made a block at a time, in loops without branches, and cost a few nanoseconds each.

But narrow ranges can clash millions of times for each deal that fits. `LookAheadDealer` declares contested the cards
that clash most. It knows the total weight of the ways in which the later players can avoid any set of those, and draws
in proportion. Only a clash on another card starts a deal again.

Both take a row of weights for each player, none above 1. They fill an array that has a column for each deal and two
rows for each player, and write a card as its `place_of`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pokerlib._engine.bits import ONE, lowest_bit, popcount
from pokerlib._engine.combos import COMBOS, HIGH_CARD, LOW_CARD
from pokerlib._engine.evaluator import COMBO_BITS
from pokerlib._engine.kernels import Matrix, Vector, inner, kernel
from pokerlib._engine.randomness import next_random

_BLOCK = 1024
_PILOT_TRIES, _ENDLESS = 20 * _BLOCK, 2**62
# A pilot's seed is fixed, so that a question always gets the same dealer.
_PILOT_STATE = np.uint64(0)
_AS_CODES = np.arange(52, dtype=np.uint8)

# Redealing is the quicker way if more than this share of its tries fit.
_REDEALING_PAYS = 0.005
# A longer list costs more in cache misses than it saves.
_LONGEST_LIST = 2**17
_DRAWS_PER_RANDOM, _DRAW_BITS, _DRAW_MASK = 3, np.uint64(21), np.uint64(2**21 - 1)
_DUD = np.uint64(0)

# Roughly how many tries at redealing cost as much as one that looks ahead.
_LOOK_AHEAD_COST = 8
# Roughly how many tries cost as much as preparing for one set of contested cards, at the next stage.
_PREPARING_COST = 64
# How many cards are contested at each stage, and the share of tries that must fit for the dealer to stop there.
_STAGES = {0: 0.05, 4: 0.1, 8: 0.1, 12: 0.1, 16: 0.1, 20: 0.0}


class NoDealError(Exception):
    """No deal fits the ranges."""


class NoDealFoundError(Exception):
    """Deals that fit the ranges are too rare to find, if there are any."""


def quickest(weights: Matrix[np.float64], place_of: Vector[np.uint8], trials: int) -> "Redealer | LookAheadDealer":
    """The dealer that will make `trials` deals soonest."""
    redealer = Redealer(weights, place_of)
    if redealer.pace > _REDEALING_PAYS:
        return redealer
    for dealer in _stages(weights, place_of):
        if dealer.is_impossible:
            raise NoDealError
        contested = len(dealer.contested)
        is_short_run = trials < dealer.fitting * _PREPARING_COST * 2**contested
        if dealer.fitting > _STAGES[contested] or is_short_run:
            return dealer
    raise NoDealFoundError


def is_impossible(weights: Matrix[np.float64]) -> bool:
    """Whether it can be shown quickly that no deal fits."""
    if len(weights) < 2:
        return False
    for dealer in _stages(weights, _AS_CODES):
        if dealer.is_impossible:
            return True
        if dealer.fitting:
            return False
    return False


@inner
def _fraction(random: np.uint64) -> np.float64:
    """64 random bits as a number from 0 up to 1."""
    return np.int64(random >> np.uint64(11)) * np.float64(2.0**-53)


class _Entries(NamedTuple):
    """Ways to give one or two players their hands."""

    bits: Vector[np.uint64]
    places: Vector[np.uint32]  #: A byte for each card.
    weights: Vector[np.float64]


class _Draws(NamedTuple):
    """A try is some draws. Each picks one of `sizes` entries from its start, and fills the rows between two `rows`."""

    starts: Vector[np.uint64]
    sizes: Vector[np.uint64]
    rows: Vector[np.int64]


class _Tries(NamedTuple):
    """Working arrays, with a column for each try in a block."""

    chosen: Matrix[np.uint32]  #: The entry of each draw.
    randoms: Vector[np.uint64]
    used: Vector[np.uint64]  #: The cards of all the draws.
    kept: Vector[np.uint32]  #: The tries that fit.
    places: Vector[np.uint32]


class Redealer:
    """Its `pace` is the share of tries that fit."""

    def __init__(self, weights: Matrix[np.float64], place_of: Vector[np.uint8]) -> None:
        groups = list(_neighbours(weights))
        # Players often have the same range, and then their draws share a list.
        lists = {group.tobytes(): group for group in groups}
        dud = _Entries(np.array([2**64 - 1], np.uint64), np.zeros(1, np.uint32), np.ones(1))  # It never fits.
        parts = [dud, *(_entries(group, place_of) for group in lists.values())]
        self._entries = _Entries(*(np.concatenate(column) for column in zip(*parts, strict=True)))
        if (self._entries.weights == 1).all():
            self._entries = self._entries._replace(weights=np.zeros(0))

        sizes = np.array([len(part.bits) for part in parts], np.uint64)
        part_of = [1 + list(lists).index(group.tobytes()) for group in groups]
        rows = np.cumsum([0, *(2 * len(group) for group in groups)], dtype=np.int64)
        self._draws = _Draws((sizes.cumsum() - sizes)[part_of], sizes[part_of], rows)
        pilot = np.empty((2 * len(weights), _PILOT_TRIES), np.uint8)
        self.pace = self._deal(pilot, _PILOT_TRIES, _PILOT_STATE) / _PILOT_TRIES

    def fill(self, hands: Matrix[np.uint8], state: np.uint64) -> None:
        self._deal(hands, _ENDLESS, state)

    def _deal(self, hands: Matrix[np.uint8], tries: int, state: np.uint64) -> int:
        if not self._draws.sizes.all():
            return 0
        scratch = _Tries(
            chosen=np.empty((len(self._draws.sizes), _BLOCK), np.uint32),
            randoms=np.empty(_BLOCK, np.uint64),
            used=np.empty(_BLOCK, np.uint64),
            kept=np.empty(_BLOCK, np.uint32),
            places=np.empty(_BLOCK, np.uint32),
        )
        return _redeal(self._entries, self._draws, hands, tries // _BLOCK, state, scratch)


def _neighbours(weights: Matrix[np.float64]) -> Iterator[Matrix[np.float64]]:
    """The players' rows two at a time, or one at a time where the list for two would be too long."""
    while len(weights):
        is_short = np.count_nonzero(weights[:2], axis=1).prod() <= _LONGEST_LIST
        taken = 2 if is_short else 1
        yield weights[:taken]
        weights = weights[taken:]


def _entries(group: Matrix[np.float64], place_of: Vector[np.uint8]) -> _Entries:
    places = place_of[LOW_CARD] | (place_of[HIGH_CARD].astype(np.uint32) << 8)
    first, second = group[0] > 0, group[-1] > 0
    if len(group) == 1:
        return _Entries(COMBO_BITS[first], places[first], group[0, first])
    fits = (COMBO_BITS[first, None] & COMBO_BITS[second]) == 0
    return _Entries(
        bits=(COMBO_BITS[first, None] | COMBO_BITS[second])[fits],
        places=(places[first, None] | (places[second] << 16))[fits],
        weights=np.outer(group[0, first], group[1, second])[fits],
    )


@kernel
def _redeal(
    entries: _Entries, draws: _Draws, hands: Matrix[np.uint8], blocks: int, state: np.uint64, scratch: _Tries
) -> int:
    """Fill `hands` until it is full or the `blocks` of tries run out. Return how many columns are full."""
    starts, sizes, rows = draws
    chosen, randoms, used, kept, places = scratch
    dealt = np.int64(0)
    for _ in range(blocks):
        for at in range(_BLOCK):
            used[at] = 0
        for draw in range(len(chosen)):
            if draw % _DRAWS_PER_RANDOM == 0:
                for at in range(_BLOCK):
                    state, randoms[at] = next_random(state)
            start, size = starts[draw], sizes[draw] & _DRAW_MASK
            shift = np.uint64(draw % _DRAWS_PER_RANDOM) * _DRAW_BITS
            # Scaling makes some entries come once more than others. Making duds of those remainders evens them.
            uneven = (_DRAW_MASK + ONE) % size
            for at in range(_BLOCK):
                scaled = ((randoms[at] >> shift) & _DRAW_MASK) * size
                chosen[draw, at] = start + (scaled >> _DRAW_BITS) if (scaled & _DRAW_MASK) >= uneven else _DUD
            for at in range(_BLOCK):
                used[at] |= entries.bits[chosen[draw, at]]

        found = np.uint64(0)
        for at in range(_BLOCK):
            kept[found] = at
            found += np.uint64(popcount(used[at]) == np.uint64(len(hands)))
        if len(entries.weights):
            fitting, found = found, np.uint64(0)
            for fit in range(fitting):
                weight = 1.0
                for draw in range(len(chosen)):
                    weight *= entries.weights[chosen[draw, kept[fit]]]
                state, random = next_random(state)
                kept[found] = kept[fit]
                found += np.uint64(_fraction(random) < weight)

        found = min(found, np.uint64(hands.shape[1] - dealt))
        for draw in range(len(chosen)):
            for fit in range(found):
                places[fit] = entries.places[chosen[draw, kept[fit]]]
            for row in range(rows[draw], rows[draw + 1]):
                shift = np.uint64(8 * (row - rows[draw]))
                for fit in range(found):
                    hands[row, np.uint64(dealt) + fit] = places[fit] >> shift
        dealt += np.int64(found)
        if dealt == hands.shape[1]:
            break
    return int(dealt)


class _Groups(NamedTuple):
    """Every player's hands in one list, in groups that hold the same contested cards."""

    firsts: Vector[np.uint64]  #: A player's groups run between two of these,
    starts: Vector[np.uint64]  #: and a group's hands between two of these.
    needs: Vector[np.uint64]  #: Each group's contested cards, as bits;
    weights: Vector[np.float64]  #: and its total weight.
    #: At [p, s]: the weight of the ways for players p onwards to avoid the contested cards `s`, and each other's.
    ahead: Matrix[np.float64]
    codes: Matrix[np.uint8]  #: Each hand's cards.
    running: Vector[np.float64]  #: The share of its group's weight that a hand and those before it have.
    guide: Vector[np.uint64]  #: At the nth of a group's k places: the first hand whose `running` is above n / k.


class LookAheadDealer:
    """Its pilot finds the share of tries that are `fitting`, and how many `clashes` each card causes in the rest."""

    def __init__(self, weights: Matrix[np.float64], place_of: Vector[np.uint8], contested: list[int]) -> None:
        self.contested = contested
        self._place_of = place_of
        self._groups = _grouped(weights, contested)
        self.is_impossible = not self._groups.ahead[0, 0]
        self.clashes = np.zeros(52, np.int64)
        self.fitting = 0.0
        if not self.is_impossible:
            pilot = np.empty((2 * len(weights), _PILOT_TRIES), np.uint8)
            self.fitting = _look_ahead(self._groups, pilot, _PILOT_TRIES, _PILOT_STATE, self.clashes) / _PILOT_TRIES
        self.pace = self.fitting / _LOOK_AHEAD_COST

    def fill(self, hands: Matrix[np.uint8], state: np.uint64) -> None:
        _look_ahead(self._groups, hands, _ENDLESS, state, np.zeros(52, np.int64))
        hands[:] = self._place_of[hands]


def _stages(weights: Matrix[np.float64], place_of: Vector[np.uint8]) -> Iterator[LookAheadDealer]:
    """Dealers with more and more contested cards. Each adds those that clashed most for the one before."""
    contested: list[int] = []
    clashes = np.zeros(52, np.int64)
    for count in _STAGES:
        worst_first = [code for code in np.argsort(-clashes, kind="stable").tolist() if code not in contested]
        contested = (contested + worst_first)[:count]
        dealer = LookAheadDealer(weights, place_of, contested)
        clashes = dealer.clashes
        yield dealer


def _contested_in_combos(contested: list[int]) -> Vector[np.int64]:
    """For each combination, a number in which bit n says that it holds the card `contested[n]`."""
    flags = np.zeros(52, np.int64)
    flags[contested] = 1 << np.arange(len(contested))
    return flags[LOW_CARD] | flags[HIGH_CARD]


def _grouped(weights: Matrix[np.float64], contested: list[int]) -> _Groups:
    needs = _contested_in_combos(contested)
    order = np.argsort(needs, kind="stable")
    seats, places = np.nonzero(weights[:, order])
    combos = order[places]
    starts = np.flatnonzero(np.diff(seats, prepend=-1) | np.diff(needs[combos], prepend=-1))
    group_seats, group_needs = seats[starts], needs[combos[starts]]

    totals, running, guide = [], [], []
    for start, group in zip(starts, np.split(weights[seats, combos], starts[1:]), strict=True):
        sums = group.cumsum()
        totals.append(sums[-1])
        running.append(sums / sums[-1])
        guide.append(start + np.searchsorted(running[-1], np.arange(len(group)) / len(group), "right"))

    ahead = np.zeros((len(weights) + 1, 2 ** len(contested)))
    ahead[-1] = 1
    cube = ahead.reshape(-1, *(2 for _ in contested))  # An axis for each card, the last for the lowest bit.
    for seat, needed, total in reversed(list(zip(group_seats, group_needs, totals, strict=True))):
        is_needed = [(needed >> bit) & 1 for bit in reversed(range(len(contested)))]
        while_free = [0 if needs_card else slice(None) for needs_card in is_needed]
        once_taken = [1 if needs_card else slice(None) for needs_card in is_needed]
        cube[seat, *while_free] += total * cube[seat + 1, *once_taken]

    return _Groups(
        firsts=np.searchsorted(group_seats, np.arange(len(weights) + 1)).astype(np.uint64),
        starts=np.append(starts, len(combos)).astype(np.uint64),
        needs=group_needs.astype(np.uint64),
        weights=np.array(totals),
        ahead=ahead,
        codes=COMBOS[combos],
        running=np.concatenate(running),
        guide=np.concatenate(guide).astype(np.uint64),
    )


@kernel
def _look_ahead(
    groups: _Groups, hands: Matrix[np.uint8], tries: int, state: np.uint64, clashes: Vector[np.int64]
) -> int:
    """Fill `hands` with codes until it is full or `tries` run out. Return how many columns are full."""
    firsts, starts, needs, weights, ahead, codes, running, guide = groups
    dealt = 0
    for _ in range(tries):
        used = taken = clash = np.uint64(0)
        for seat in range(np.uint64(len(firsts) - 1)):
            # First the player's group, in proportion to its weight and to that of what it leaves the others.
            group = firsts[seat]
            if group + ONE < firsts[seat + ONE]:
                state, random = next_random(state)
                spare = _fraction(random) * ahead[seat, taken]
                for option in range(firsts[seat], firsts[seat + ONE]):
                    if not needs[option] & taken:
                        weight = weights[option] * ahead[seat + ONE, taken | needs[option]]
                        if weight:  # If rounding leaves something spare at the end, the last possible group stands.
                            group = option
                        spare -= weight
                        if spare < 0:
                            break
            taken |= needs[group]

            # Then a hand within the group.
            state, random = next_random(state)
            point = _fraction(random)
            size = np.int64(starts[group + ONE] - starts[group])
            hand = guide[starts[group] + np.uint64(np.int64(point * size))]
            while running[hand] <= point:
                hand += ONE

            low, high = codes[hand, 0], codes[hand, 1]
            bits = (ONE << low) | (ONE << high)
            clash = used & bits
            if clash:
                clashes[lowest_bit(clash)] += 1
                break
            used |= bits
            hands[seat + seat, dealt] = low
            hands[seat + seat + ONE, dealt] = high
        if not clash:
            dealt += 1
            if dealt == hands.shape[1]:
                break
    return dealt
