"""Numbering and dealing hole cards, flops and boards, and the savings that come from renaming the suits."""

import functools
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib._jit import below, kernel, next_random
from pokerlib.ranges import COMBOS

#: The place of any two cards in COMBOS.
HOLE_INDEX = np.zeros((52, 52), np.uint16)
HOLE_INDEX[COMBOS[:, 0], COMBOS[:, 1]] = HOLE_INDEX[COMBOS[:, 1], COMBOS[:, 0]] = np.arange(len(COMBOS))

_RENAMED = np.array([[code // 4 * 4 + suits[code % 4] for code in range(52)] for suits in permutations(range(4))])
#: What each pair of hole cards becomes under each of the 24 renamings.
RENAMED_HOLES = np.ascontiguousarray(HOLE_INDEX[_RENAMED[:, COMBOS[:, 0]], _RENAMED[:, COMBOS[:, 1]]])
TRIPLES = np.array(list(combinations(range(5), 3)), np.uint8)
_CHOOSE_3, _CHOOSE_2 = np.array(
    [[n * (n - 1) * (n - 2) // 6 for n in range(52)], [n * (n - 1) // 2 for n in range(52)]]
)


@kernel
def flop_index(high: int, middle: int, low: int) -> np.uint64:
    """A flop's number, from 0 to 22,099."""
    return np.uint64(_CHOOSE_3[np.uint64(high)] + _CHOOSE_2[np.uint64(middle)] + low)


class Flops(NamedTuple):
    """The 22,100 flops are 1,755 patterns under other names."""

    patterns: NDArray[np.uint8]  #: The cards of one flop of each pattern.
    pattern_of: NDArray[np.uint16]  #: Each flop's pattern,
    renaming: NDArray[np.uint8]  #: and a renaming that turns the flop into it.
    unchanged: NDArray[np.bool_]  #: By renaming and pattern: whether the pattern stays as it is.


@functools.cache
def flops() -> Flops:
    cards = np.array([(a, b, c) for a in range(52) for b in range(a) for c in range(b)], np.uint8)
    low, middle, high = np.moveaxis(np.sort(_RENAMED[:, cards]), -1, 0)
    renamed = _CHOOSE_3[high] + _CHOOSE_2[middle] + low
    firsts, pattern_of = np.unique(renamed.min(axis=0), return_inverse=True)
    renaming = renamed.argmin(axis=0).astype(np.uint8)
    return Flops(cards[firsts], pattern_of.astype(np.uint16), renaming, renamed[:, firsts] == firsts)


def for_every_flop(by_pattern: NDArray[Any]) -> NDArray[Any]:
    """A table by pattern and hole cards, spread to one by flop and hole cards."""
    _, pattern_of, renaming, _ = flops()
    spread = np.empty((len(pattern_of), len(COMBOS)), by_pattern.dtype)
    for at, holes in enumerate(RENAMED_HOLES):
        spread[renaming == at] = by_pattern[pattern_of[renaming == at]].take(holes, axis=1)
    return spread


@functools.cache
def boards() -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The 134,459 boards that differ by more than suit names, high card first, and how many boards each stands for."""
    by_size = [np.array([sum(1 << r for r in ranks) for ranks in combinations(range(13), n)]) for n in range(6)]
    found = []
    for shape in ((5, 0, 0, 0), (4, 1, 0, 0), (3, 2, 0, 0), (3, 1, 1, 0), (2, 2, 1, 0), (2, 1, 1, 1)):
        suits = np.stack(np.meshgrid(*(by_size[size] for size in shape), indexing="ij"), -1).reshape(-1, 4)
        found.append(suits[((np.diff(suits) <= 0) | (np.diff(shape) != 0)).all(axis=1)])
    suits = np.concatenate(found)
    # Suits that hold the same ranks can swap for nothing: k of them divide the 24 renamings by k!.
    repeats = np.tril(suits[:, :, None] == suits[:, None, :]).sum(axis=2).prod(axis=1)
    codes = np.arange(51, -1, -1, dtype=np.uint8)
    held = suits.astype(np.uint16)[:, codes % 4] >> (codes // 4) & 1
    return codes[np.nonzero(held)[1]].reshape(-1, 5), 24 // repeats


@kernel
def deal(deck: NDArray[np.uint8], count: int, state: np.uint64) -> np.uint64:
    """Bring `count` random cards to the front of `deck`, and return the next random state."""
    for at in range(count):
        state, bits = next_random(state)
        other = np.uint64(at) + below(bits, len(deck) - at)
        deck[at], deck[other] = deck[other], deck[at]
    return state


@kernel
def flop_number(a: int, b: int, c: int) -> np.uint64:
    """`flop_index` for cards in any order."""
    high, low = np.int64(max(a, b, c)), np.int64(min(a, b, c))
    return flop_index(high, np.int64(a) + np.int64(b) + np.int64(c) - high - low, low)
