"""Checks on the lists that hold one thing for each seat."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from pokerlib.common.checks import whole
from pokerlib.deck import Cards, cards


def listed(given: object, name: str, example: str) -> list[Any]:
    """`given` as a list. Text, cards and mappings can be looped over too, but not seat by seat."""
    single = isinstance(given, str | bytes | Cards | Mapping | Set) or getattr(given, "ndim", 1) == 0
    if isinstance(given, Iterable) and not single:
        return list(given)
    raise ValueError(f"{name} must be a list in seat order, such as {example}, not {given!r}")


def chips(given: object, name: str, least: int = 0) -> list[int]:
    """A whole number of chips for each of two or more seats."""
    amounts = listed(given, name, "[50, 200, 200]")
    if len(amounts) < 2:
        raise ValueError(f"{name} must list two or more seats, not {amounts}")
    return [
        whole(amount, f"{name}[{seat}], counted in the smallest chip,", least) for seat, amount in enumerate(amounts)
    ]


def still_in(given: object, name: str, board: Cards) -> tuple[int, dict[int, Cards]]:
    """The number of seats, and the cards of each one that has not folded, all of them different."""
    hands = listed(given, name, '["Ah Kd", None, "Qs Qc"]')
    live = {seat: cards(hand) for seat, hand in enumerate(hands) if hand is not None}
    if not live:
        raise ValueError(f"{name} is {hands}, so nobody is left: give at least one seat its cards")
    Cards([board, *live.values()])  # One deck: no card may appear twice.
    if len({len(hand) for hand in live.values()}) > 1:
        sizes = ", ".join(f'seat {seat} has {len(hand)} ("{hand}")' for seat, hand in live.items())
        raise ValueError(f"{sizes}: give every seat the same number of cards, or None if it has folded")
    return len(hands), live
