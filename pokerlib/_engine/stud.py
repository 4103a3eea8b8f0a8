"""Who wins at stud poker: over every deal of the unknown cards, or over random ones.

Nobody shares a card, so for a count each player's possible hands are ranked once, on their own. A deal is then one
hand from each list with no card in common. A hand's unknown cards are a mask, in which bit i stands for the ith card
of the deck.
"""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from pokerlib._engine import jobs, tallies
from pokerlib._engine.bits import ONE, lowest_bit
from pokerlib._engine.evaluator import BIT, EMPTY, KEY, Lookup, evaluate, summed
from pokerlib._engine.kernels import Vector, inner, kernel
from pokerlib._engine.randomness import batches, below, next_random

_MOST_PER_PIECE = 1 << 20
_PIECES_PER_SECOND = 10
_TRIALS_PER_PIECE = 1 << 19
_MOST_SUBSETS = 2**7
# Numbers the sets of cards, smaller sets first: a set of n cards gains _STEP[n, i] when card i joins it as its highest.
_STEP = np.array([[comb(card, size + 1) + comb(52, size) for card in range(52)] for size in range(7)], np.uint32)

# Nanoseconds of one core to rank and sort a hand, to start on a player's list, and to try a hand in it.
_RANKING_COST, _CALL_COST, _TRY_COST = 30.0, 20, 0.5
# And to count a subset. When five or more cards are missing, the counts no longer fit in the processor's cache.
_SUBSET_COST, _UNCACHED_SUBSET_COST = 6, 12


class _Ranked(NamedTuple):
    """Ways to finish a hand, the weakest first."""

    masks: Vector[np.uint64]
    strengths: Vector[np.uint16]


def _order(missing: Sequence[int]) -> list[int]:
    """The longest list goes first, to be made a piece at a time, and the next longest last, in the fastest loop."""
    *rest, first = sorted(range(len(missing)), key=lambda player: missing[player])
    return [first, *rest]


def seconds(missing: Sequence[int], unseen: int) -> float:
    """Roughly how long `count_winners` takes on one core, given how many cards each player is missing."""
    first, *rest = (missing[player] for player in _order(missing))
    deals = comb(unseen, first)
    nanoseconds = _RANKING_COST * deals
    if len(rest) == 1:
        [second] = rest
        my_subsets = deals * sum(comb(first, size) for size in range(second + 1))
        their_subsets = (deals // _MOST_PER_PIECE + 1) * comb(unseen, second) * 2**second
        subset_cost = _SUBSET_COST if second < 5 else _UNCACHED_SUBSET_COST
        nanoseconds += (my_subsets + their_subsets) * subset_cost
    else:
        left = unseen - first
        for need in rest:
            nanoseconds += deals * (_CALL_COST + comb(unseen, need) * _TRY_COST)
            deals *= comb(left, need)
            left -= need
    return nanoseconds / 1e9


def count_winners(
    table: Lookup, hands: Sequence[Vector[np.uint8]], size: int, deck: Vector[np.uint8]
) -> Vector[np.int64]:
    """The tally of every way to fill `hands` up to `size` cards from `deck`."""
    missing = [size - len(hand) for hand in hands]
    ways = [comb(len(deck), need) for need in missing]
    order = _order(missing)
    first, *rest = order

    def ranked(player: int, start: int, count: int) -> _Ranked:
        masks, strengths = np.empty(count, np.uint64), np.empty(count, np.uint16)
        _complete(table, hands[player], deck, _nth_mask(start, missing[player]), masks, strengths)
        weakest_first = np.argsort(strengths, kind="stable")
        return _Ranked(masks[weakest_first], strengths[weakest_first])

    others = [ranked(player, 0, ways[player]) for player in rest]
    # Each piece of a duel goes through the other's whole list again, so it has as few as memory allows.
    is_duel = len(hands) == 2
    pieces = 1 if is_duel else 1 + int(_PIECES_PER_SECOND * seconds(missing, len(deck)))
    step = min(_MOST_PER_PIECE, (ways[first] + pieces - 1) // pieces)

    def tally(start: int) -> Vector[np.int64]:
        mine = ranked(first, start, min(step, ways[first] - start))
        if is_duel:
            depth = missing[rest[0]]
            return _duel(mine, others[0], depth, each=comb(len(deck) - missing[first], depth))
        return _many_handed([mine, *others])

    counts = np.sum(jobs.run(tally, range(0, ways[first], step), "Counting deals"), axis=0)
    return tallies.by_seat(counts, order)


def _nth_mask(place: int, size: int) -> np.uint64:
    """The number at `place`, counting from 0, among those with `size` bits set."""
    mask = 0
    for bits in range(size, 0, -1):
        top = max(card for card in range(52) if comb(card, bits) <= place)
        mask |= 1 << top
        place -= comb(top, bits)
    return np.uint64(mask)


@kernel
def _complete(
    table: Lookup,
    known: Vector[np.uint8],
    deck: Vector[np.uint8],
    mask: np.uint64,
    masks: Vector[np.uint64],
    strengths: Vector[np.uint16],
) -> None:
    """Fill `masks` from `mask` on, and `strengths` with what each makes of the `known` cards."""
    known_key, known_bits = summed(known)
    for at in range(len(masks)):
        key, bits = EMPTY + known_key, known_bits
        left = mask
        while left:
            code = deck[lowest_bit(left)]
            key += KEY[code]
            bits += BIT[code]
            left &= left - ONE
        masks[at] = mask
        strengths[at] = evaluate(table, key, bits)
        if mask:  # Gosper's step to the next number with as many bits set.
            carried = mask + (ONE << lowest_bit(mask))
            mask = carried | ((mask ^ carried) >> (lowest_bit(mask) + np.uint64(2)))


def _duel(mine: _Ranked, theirs: _Ranked, depth: int, each: int) -> Vector[np.int64]:
    """The tally for two players, where the second is missing `depth` cards and has `each` hands against any of mine."""
    subsets = sum(comb(52, size) for size in range(depth + 1))
    won = _count_weaker(mine, theirs, 0, depth, np.zeros(subsets, np.int32))
    not_lost = _count_weaker(mine, theirs, 1, depth, np.zeros(subsets, np.int32))
    lost = len(mine.masks) * each - not_lost
    return np.array([0, won, lost, not_lost - won], np.int64)


@kernel
def _count_weaker(mine: _Ranked, theirs: _Ranked, margin: int, depth: int, holding: Vector[np.int32]) -> int:
    """Count the pairs of hands, with no card in common, in which theirs is below mine plus `margin`.

    One sweep up both sorted lists does it. `holding` counts their weaker hands by each subset of their cards, odd
    subsets negatively, so that by inclusion and exclusion its sum over my subsets counts those that avoid my cards.
    """
    numbers, sizes = np.zeros(_MOST_SUBSETS, np.uint32), np.zeros(_MOST_SUBSETS, np.uint8)
    pairs = passed = 0
    for at in range(len(mine.masks)):
        while passed < len(theirs.masks) and theirs.strengths[passed] < mine.strengths[at] + margin:
            for subset in range(_list_subsets(theirs.masks[passed], depth, numbers, sizes)):
                holding[numbers[subset]] += -1 if sizes[subset] % 2 else 1
            passed += 1
        for subset in range(_list_subsets(mine.masks[at], depth, numbers, sizes)):
            pairs += holding[numbers[subset]]
    return pairs


@inner
def _list_subsets(mask: np.uint64, depth: int, numbers: Vector[np.uint32], sizes: Vector[np.uint8]) -> np.uint64:
    """Write the number and size of each subset of at most `depth` cards after the empty one, and count them all."""
    count = ONE
    while mask:
        card = lowest_bit(mask)
        for smaller in range(count):
            size = sizes[smaller]
            if size < depth:
                numbers[count] = numbers[smaller] + _STEP[size, card]
                sizes[count] = size + 1
                count += ONE
        mask &= mask - ONE
    return count


def _many_handed(lists: list[_Ranked]) -> Vector[np.int64]:
    """The tally for three or more players."""
    masks = np.concatenate([ranked.masks for ranked in lists])
    strengths = np.concatenate([ranked.strengths for ranked in lists])
    starts = np.cumsum([0, *(len(ranked.masks) for ranked in lists)]).astype(np.uint64)
    counts = np.zeros(2 ** len(lists), np.int64)
    _search(masks, strengths, starts, counts, 0, np.uint64(0), 0, 0)
    return counts


@kernel
def _search(
    masks: Vector[np.uint64],
    strengths: Vector[np.uint16],
    starts: Vector[np.uint64],
    counts: Vector[np.int64],
    player: int,
    used: np.uint64,
    best: int,
    leaders: int,
) -> None:
    """Add to `counts` every way to deal to `player` and those after. A player's hands run between two `starts`."""
    me = 1 << player
    if player < len(starts) - 2:
        for at in range(starts[player], starts[player + 1]):
            if not masks[at] & used:
                strength = int(np.int64(strengths[at]))
                ahead = _leaders_after(strength, me, best, leaders)
                _search(masks, strengths, starts, counts, player + 1, used | masks[at], max(best, strength), ahead)
        return
    # The last player's loop is free of branches, so that it compiles to vector instructions.
    possible = weaker = equal = 0
    for at in range(starts[player], starts[player + 1]):
        is_free = (masks[at] & used) == 0
        possible += is_free
        weaker += is_free & (strengths[at] < best)
        equal += is_free & (strengths[at] == best)
    counts[leaders] += weaker
    counts[leaders | me] += equal
    counts[me] += possible - weaker - equal


@inner
def _leaders_after(strength: int, me: int, best: int, leaders: int) -> int:
    """Who leads once the player whose bit is `me` has shown `strength`, if `leaders` had the `best` before."""
    if strength > best:
        return me
    if strength == best:
        return leaders | me
    return leaders


def sample_winners(
    table: Lookup, hands: Sequence[Vector[np.uint8]], size: int, deck: Vector[np.uint8], trials: int, seed: int | None
) -> Vector[np.int64]:
    """The tally of `trials` random ways to fill `hands` up to `size` cards from `deck`."""
    keys = np.array([EMPTY + KEY[hand].sum() for hand in hands], np.uint64)
    bits = np.array([BIT[hand].sum() for hand in hands], np.uint64)
    missing = np.array([size - len(hand) for hand in hands], np.int64)

    def tally(batch: tuple[int, np.uint64]) -> Vector[np.int64]:
        counts = np.zeros(2 ** len(hands), np.int64)
        _deal_at_random(table, keys, bits, missing, deck.copy(), counts, *batch)
        return counts

    return np.sum(jobs.run(tally, batches(trials, _TRIALS_PER_PIECE, seed), "Dealing"), axis=0)


@kernel
def _deal_at_random(
    table: Lookup,
    keys: Vector[np.uint64],
    bits: Vector[np.uint64],
    missing: Vector[np.int64],
    deck: Vector[np.uint8],
    counts: Vector[np.int64],
    trials: int,
    state: np.uint64,
) -> None:
    for _ in range(trials):
        left = len(deck)
        best = leaders = 0
        for player in range(len(keys)):
            key, held = keys[player], bits[player]
            for _ in range(missing[player]):
                state, random = next_random(state)
                at = below(random, left)
                code = deck[at]
                # The chosen card moves past the end of what is left, so the deck never needs rebuilding.
                left -= 1
                deck[at], deck[left] = deck[left], code
                key += KEY[code]
                held += BIT[code]
            strength = int(np.int64(evaluate(table, key, held)))
            leaders = _leaders_after(strength, 1 << player, best, leaders)
            best = max(best, strength)
        counts[leaders] += 1
