"""The one check of a pay table, and the form in which amounts won are given."""

from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Integral
from typing import Any, SupportsFloat, TypeAlias

from pokerlib.common.checks import number
from pokerlib.common.display import in_words
from pokerlib.hands import Category

#: A list of amounts from the best hand down, or a mapping from each hand, as a `Category` or in words, to its amount.
Pays: TypeAlias = Iterable[float] | Mapping[Any, float]

_MOST_PAY = 1_000_000


def read_pays(pays: Pays, name: str, hands: Sequence[str], *, last_pushes: bool = False) -> list[float]:
    """What each of `hands` pays, the best first. If the `last_pushes`, it may be left out, and then pays 0.

    >>> read_pays({"Flush": 6, "straight": 4.0}, "the pay table", ["flush", "straight", "pair"], last_pushes=True)
    [6, 4, 0]
    """
    amounts: list[Any] = []
    if isinstance(pays, Mapping):
        amounts = _in_order(pays, name, hands, last_pushes)
    elif isinstance(pays, Iterable) and not isinstance(pays, str | bytes | Set):
        amounts = list(pays)
    fewest = len(hands) - 1 if last_pushes else len(hands)
    if not fewest <= len(amounts) <= len(hands):
        raise ValueError(f"{name} needs {len(hands)} amounts, from {hands[0]} down to {hands[-1]}, not {pays!r:.80}")

    checked = [
        tidy_amount(number(pay, f"in {name}, the pay for {hand}", 0, _MOST_PAY))
        for hand, pay in zip(hands, amounts, strict=False)
    ]
    if checked[0] < checked[-1]:
        raise ValueError(f"{name} {checked} is upside down: list it from {hands[0]} down to {hands[-1]}")
    if len(checked) < len(hands):
        checked.append(0)
    return checked


def tidy_amount(amount: SupportsFloat) -> float:
    """An int if whole, and otherwise a float without the dust that 3 × 1.1 leaves.

    >>> tidy_amount(4.0), tidy_amount(3 * 1.1), tidy_amount(7 * 1234.1)
    (4, 3.3, 8638.7)
    """
    rounded = round(float(amount), 12)
    if rounded.is_integer():
        return int(rounded)
    return float(f"{rounded:.15g}")  # In the thousands, the dust comes before the twelfth decimal.


def _line(hand: object) -> str:
    """A key of a pay table in words. A category may be given by its number."""
    if isinstance(hand, Integral) and hand in list(Category):
        return str(Category(int(hand)))
    return str(hand).lower()


def _in_order(pays: Mapping[Any, float], name: str, hands: Sequence[str], last_pushes: bool) -> list[float]:
    named = {_line(hand): amount for hand, amount in pays.items()}
    if last_pushes:
        named.setdefault(hands[-1], 0)
    for hand in named:
        if hand not in hands:
            raise ValueError(f'"{hand}" is not a line of {name}: choose from {in_words(hands, "or")}')
    for hand in hands:
        if hand not in named:
            raise ValueError(f'{name} lacks "{hand}": give an amount for each of {in_words(hands)}')
    return [named[hand] for hand in hands]
