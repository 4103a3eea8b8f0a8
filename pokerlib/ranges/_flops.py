"""The flops that differ by more than the names of their suits."""

import functools
from collections import Counter

from pokerlib._engine import suits
from pokerlib.deck import DECK, Cards


def distinct_flops() -> dict[Cards, int]:
    """One flop of each of the 1,755 kinds, highest first, and how many of the 22,100 flops it stands for.

    A flop can stand for the others of its kind only when the ranges treat all four suits alike.

    >>> flops = distinct_flops()
    >>> len(flops), sum(flops.values())
    (1755, 22100)
    """
    return dict(_distinct_flops())


@functools.cache
def _distinct_flops() -> list[tuple[Cards, int]]:
    """The stored table of flop equities is in this order, so neither it nor the spellings may change."""
    every_flop = suits.flops()
    patterns = every_flop.pattern_of.tolist()
    copies = Counter(patterns)
    # A pattern's last flop, which has the highest suits, stands for the rest.
    last_of = {pattern: number for number, pattern in enumerate(patterns)}
    flops = []
    for number in sorted(last_of.values()):
        flop = Cards(DECK[code] for code in every_flop.cards[number].tolist())
        flops.append((flop, copies[patterns[number]]))
    return sorted(flops, key=lambda counted: [card.rank for card in counted[0]], reverse=True)
