"""Suit symmetry. Renaming the suits changes no hand's strength, so one deal can stand for as many as 24."""

import functools
from itertools import combinations, permutations
from math import comb
from typing import NamedTuple

import numpy as np

from pokerlib._engine.combos import COMBO_OF, HIGH_CARD, LOW_CARD
from pokerlib._engine.kernels import Matrix, Vector

#: What each of the 24 renamings makes of each card, and of each combination. The first changes nothing.
CARD_AS = np.array([[card - card % 4 + suits[card % 4] for card in range(52)] for suits in permutations(range(4))])
COMBO_AS = np.ascontiguousarray(COMBO_OF[CARD_AS[:, LOW_CARD], CARD_AS[:, HIGH_CARD]])

#: Numbers the sets of cards of one size: a set's number is the sum of CHOOSE[n, card] for its nth lowest card.
CHOOSE = np.array([[comb(card, place) for card in range(52)] for place in range(6)], np.int64)

# How five cards can be shared among the suits.
_SUIT_LENGTHS = ((5, 0, 0, 0), (4, 1, 0, 0), (3, 2, 0, 0), (3, 1, 1, 0), (2, 2, 1, 0), (2, 1, 1, 1))


class Flops(NamedTuple):
    """The 22,100 flops, in the order of their numbers, are 1,755 patterns under other names."""

    cards: Matrix[np.uint8]  #: Each flop, high card first.
    pattern_of: Vector[np.uint16]  #: Each flop's pattern,
    renaming: Vector[np.uint8]  #: and a renaming that turns the flop into it.
    patterns: Matrix[np.uint8]  #: The cards of each pattern's first flop.
    unchanged: Matrix[np.bool_]  #: By renaming and pattern: whether the pattern stays as it is.


@functools.cache
def flops() -> Flops:
    cards = np.array([(a, b, c) for a in range(52) for b in range(a) for c in range(b)], np.uint8)
    low, middle, high = np.moveaxis(np.sort(CARD_AS[:, cards]), -1, 0)
    renamed = CHOOSE[1, low] + CHOOSE[2, middle] + CHOOSE[3, high]
    firsts, pattern_of = np.unique(renamed.min(axis=0), return_inverse=True)
    renaming = renamed.argmin(axis=0).astype(np.uint8)
    return Flops(cards, pattern_of.astype(np.uint16), renaming, cards[firsts], renamed[:, firsts] == firsts)


@functools.cache
def distinct_fives() -> tuple[Matrix[np.uint8], Vector[np.int64]]:
    """The 134,459 sets of five cards that differ by more than suit names, high card first; and what each stands for."""
    # A holding is the ranks of one suit, as bits.
    by_length = [np.array([sum(1 << rank for rank in ranks) for ranks in combinations(range(13), n)]) for n in range(6)]
    found = []
    for lengths in _SUIT_LENGTHS:
        choices = np.meshgrid(*(by_length[length] for length in lengths), indexing="ij")
        holdings = np.stack(choices, axis=-1).reshape(-1, 4)
        # Suits of one length could swap, so only the sets that have those in falling order are kept.
        in_order = (np.diff(lengths) != 0) | (np.diff(holdings) <= 0)
        found.append(holdings[in_order.all(axis=1)])
    holdings = np.concatenate(found).astype(np.uint16)

    # Swapping k suits with equal holdings changes nothing, which divides the 24 renamings by k!.
    equal_so_far = np.tril(holdings[:, :, None] == holdings[:, None, :]).sum(axis=2, dtype=np.int64)
    copies = 24 // equal_so_far.prod(axis=1)

    deck = np.arange(51, -1, -1, dtype=np.uint8)
    is_held = (holdings[:, deck % 4] >> (deck // 4)) & 1
    _, places = np.nonzero(is_held)
    return deck[places].reshape(-1, 5), copies
