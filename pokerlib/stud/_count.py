"""Counting every deal of the unknown cards, by who wins it.

Nobody shares a card, so each player's possible hands are ranked once, on their own. A deal is then one hand from each
list with no card in common. A hand's unknown cards are a mask, in which bit i stands for the i-th unseen card.
"""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import jobs
from pokerlib._engine.evaluator import BIT, EMPTY, KEY, Lookup, evaluate, summed
from pokerlib._jit import kernel, lowest_bit
from pokerlib.deck import Cards
from pokerlib.hands.lookup import lookup_table

Masks = NDArray[np.uint64]
Strengths = NDArray[np.uint16]
_ONE = np.uint64(1)
_MOST_PER_PIECE = 1 << 20
# Numbers the sets of cards, smaller sets first: a set of n cards gains _STEP[n, i] when card i joins it as its highest.
_STEP = np.array([[comb(card, size + 1) + comb(52, size) for card in range(52)] for size in range(7)], np.uint32)


def _order(missing: Sequence[int]) -> list[int]:
    """The longest list goes first, to be made a piece at a time, and the next longest last, in the fastest loop."""
    *rest, first = sorted(range(len(missing)), key=missing.__getitem__)
    return [first, *rest]


def seconds(missing: Sequence[int], unseen: int) -> float:
    """Roughly how long `count_winners` takes on one core, given how many cards each player is missing."""
    first, *rest = (missing[player] for player in _order(missing))
    deals = comb(unseen, first)
    nanoseconds = 30.0 * deals
    if len(rest) == 1:
        [second] = rest
        subsets = sum(comb(first, size) for size in range(second + 1))
        steps = deals * subsets + (deals // _MOST_PER_PIECE + 1) * comb(unseen, second) * 2**second
        return (nanoseconds + steps * (6 if second < 5 else 12)) / 1e9
    left = unseen - first
    for need in rest:
        nanoseconds += deals * (20 + comb(unseen, need) / 2)
        deals, left = deals * comb(left, need), left - need
    return nanoseconds / 1e9


def count_winners(hands: Sequence[Cards], size: int, unseen: Cards) -> NDArray[np.int64]:
    """How many deals each group of players wins. Bit i of the index stands for player i."""
    table, deck, missing = lookup_table(), unseen.codes, [size - len(hand) for hand in hands]
    first, *rest = order = _order(missing)

    def ranked(player: int, start: int = 0, most: int = 1 << 62) -> tuple[Masks, Strengths]:
        count = min(most, comb(len(deck), missing[player]) - start)
        masks, strengths = np.empty(count, np.uint64), np.empty(count, np.uint16)
        _complete(table, hands[player].codes, deck, _nth_mask(start, missing[player]), masks, strengths)
        weakest_first = np.argsort(strengths, kind="stable")
        return masks[weakest_first], strengths[weakest_first]

    others = [ranked(player) for player in rest]
    total = comb(len(deck), missing[first])
    pieces = 1 if len(hands) == 2 else 1 + int(10 * seconds(missing, len(deck)))
    step = min(_MOST_PER_PIECE, -(-total // pieces))

    def tally(start: int) -> NDArray[np.int64]:
        mine = ranked(first, start, step)
        if len(hands) == 2:
            return _duel(mine, others[0], missing[rest[0]], comb(len(deck) - missing[first], missing[rest[0]]))
        masks, strengths = zip(mine, *others, strict=True)
        starts = np.cumsum([0, *map(len, masks)]).astype(np.uint64)
        counts = np.zeros(1 << len(hands), np.int64)
        _search(np.concatenate(masks), np.concatenate(strengths), starts, counts, 0, np.uint64(0), 0, 0)
        return counts

    counts = np.sum(jobs.run(tally, range(0, total, step), "Counting deals"), axis=0)
    return counts[sum((np.arange(len(counts)) >> player & 1) << bit for bit, player in enumerate(order))]


def _nth_mask(place: int, size: int) -> np.uint64:
    """The number at `place`, counting from 0, among those with `size` bits set."""
    mask = 0
    for bits in range(size, 0, -1):
        top = max(card for card in range(52) if comb(card, bits) <= place)
        mask, place = mask | 1 << top, place - comb(top, bits)
    return np.uint64(mask)


@kernel
def _complete(table: Lookup, known: Any, deck: Any, mask: np.uint64, masks: Masks, strengths: Strengths) -> None:
    """Fill `masks` from `mask` on, and `strengths` with what each makes of the `known` cards."""
    known_key, known_bits = summed(known)
    for at in range(len(masks)):
        key, bits, left = EMPTY + known_key, known_bits, mask
        while left:
            code = deck[lowest_bit(left)]
            key, bits, left = key + KEY[code], bits + BIT[code], left & (left - _ONE)
        masks[at], strengths[at] = mask, evaluate(table, key, bits)
        if mask:  # Gosper's step to the next number with as many bits set.
            carried = mask + (_ONE << lowest_bit(mask))
            mask = carried | (mask ^ carried) >> (lowest_bit(mask) + np.uint64(2))


def _duel(mine: tuple[Masks, Strengths], theirs: tuple[Masks, Strengths], depth: int, each: int) -> NDArray[np.int64]:
    """The tally for two players, where the second is missing `depth` cards and has `each` hands against any of mine."""
    subsets = sum(comb(52, size) for size in range(depth + 1))
    wins, not_lost = (_count_weaker(*mine, *theirs, margin, depth, np.zeros(subsets, np.int32)) for margin in (0, 1))
    return np.array([0, wins, len(mine[0]) * each - not_lost, not_lost - wins], np.int64)


@kernel
def _count_weaker(
    masks: Masks, strengths: Strengths, their_masks: Masks, theirs: Strengths, margin: int, depth: int, holding: Any
) -> int:
    """Count the pairs of hands, with no card in common, in which theirs is below mine plus `margin`.

    One sweep up both sorted lists does it. `holding` counts their weaker hands by each subset of their cards, odd
    subsets negatively, so that by inclusion and exclusion its sum over my subsets counts those that avoid my cards.
    """
    numbers, sizes = np.zeros(128, np.uint32), np.zeros(128, np.uint8)
    pairs, passed = 0, 0
    for at in range(len(masks)):
        while passed < len(theirs) and theirs[passed] < strengths[at] + margin:
            for subset in range(_list_subsets(their_masks[passed], depth, numbers, sizes)):
                holding[numbers[subset]] += -1 if sizes[subset] & 1 else 1
            passed += 1
        for subset in range(_list_subsets(masks[at], depth, numbers, sizes)):
            pairs += holding[numbers[subset]]
    return pairs


@kernel
def _list_subsets(mask: np.uint64, depth: int, numbers: Any, sizes: Any) -> np.uint64:
    """Write the number and size of each subset of at most `depth` cards after the empty one, and count them all."""
    count = _ONE
    while mask:
        card = lowest_bit(mask)
        for smaller in range(count):
            if sizes[smaller] < depth:
                numbers[count], sizes[count] = numbers[smaller] + _STEP[sizes[smaller], card], sizes[smaller] + 1
                count += _ONE
        mask &= mask - _ONE
    return count


@kernel
def _search(
    masks: Masks, strengths: Strengths, starts: Any, counts: Any, player: int, used: np.uint64, best: int, leaders: int
) -> None:
    """Add to `counts`, by the bits of its winners, every way to deal to `player` and those after."""
    me = 1 << player
    if player < len(starts) - 2:
        for at in range(starts[player], starts[player + 1]):
            if not masks[at] & used:
                strength = np.int64(strengths[at])
                ahead = me if strength > best else leaders | me if strength == best else leaders
                _search(masks, strengths, starts, counts, player + 1, used | masks[at], max(best, strength), ahead)
        return
    # Free of branches, so that it compiles to vector instructions.
    possible, weaker, equal = 0, 0, 0
    for at in range(starts[player], starts[player + 1]):
        free = masks[at] & used == 0
        possible += free
        weaker += free & (strengths[at] < best)
        equal += free & (strengths[at] == best)
    counts[leaders] += weaker
    counts[leaders | me] += equal
    counts[me] += possible - weaker - equal
