"""What the cases that a function gets wrong have in common, in words that do not list them."""

from collections.abc import Callable, Collection, Iterator, Sequence, Sized
from itertools import combinations
from numbers import Real
from typing import Any

from pokerlib.deck import Cards
from pokerlib.exercises.answers import as_data

_ACE = 14
_MOST_KINDS = 2
#: A kind of case, and the places of the cases that are of that kind.
_Kind = tuple[str, set[int]]
_Tests = dict[str, Callable[[Any], bool]]

_OF_NUMBERS: _Tests = {
    "is 0": lambda number: number == 0,
    "is negative": lambda number: number < 0,
    "is 1": lambda number: number == 1,
}
_OF_TRUTHS: _Tests = {"is True": bool, "is False": lambda truth: not truth}
_OF_COLLECTIONS: _Tests = {
    "is empty": lambda items: len(items) == 0,
    "has one item": lambda items: len(items) == 1,
}
_OF_CARDS: _Tests = {
    "holds two cards of one rank": lambda cards: len({card.rank for card in cards}) < len(cards),
    "is all of one suit": lambda cards: len({card.suit for card in cards}) == 1,
    "holds an ace": lambda cards: any(card.rank == _ACE for card in cards),
}
_OF_LISTS: _Tests = {"has a repeated item": lambda items: len({repr(item) for item in items}) < len(items)}


def kinds_missed(parameters: Sequence[str], cases: Sequence[tuple[Any, ...]], missed: Collection[int]) -> str:
    """Words such as "when outs is 0". A kind is named only if every case of that kind was missed.

    >>> kinds_missed(["outs"], [(0,), (4,), (9,), (15,)], [0, 3])
    'when outs is 0, and when outs is the largest tried'
    """
    if len(missed) == len(cases):
        return ""
    kinds = [(words, places) for words, places in _kinds(parameters, cases) if places and places <= set(missed)]
    unexplained = set(missed)
    named: list[str] = []
    while kinds and len(named) < _MOST_KINDS:
        words, places = max(kinds, key=lambda kind: len(kind[1] & unexplained))
        if not places & unexplained:
            break
        named.append(f"when {words}")
        unexplained -= places
    if not named:
        return "on input that is not at an extreme"
    if unexplained:
        named.append("on other input")
    return ", and ".join(named)


def _kinds(parameters: Sequence[str], cases: Sequence[tuple[Any, ...]]) -> Iterator[_Kind]:
    """The most telling come first."""
    width = min(map(len, cases))
    names = [*parameters, *(f"argument {at + 1}" for at in range(len(parameters), width))]
    columns = {names[at]: [case[at] for case in cases] for at in range(width)}
    for name, column in columns.items():
        for words, test in _tests_for(column).items():
            yield f"{name} {words}", {at for at, argument in enumerate(column) if test(argument)}
        yield f"{name} is None", {at for at, argument in enumerate(column) if argument is None}
    for first, second in combinations(columns, 2):
        pairs = enumerate(zip(columns[first], columns[second], strict=True))
        yield f"{first} equals {second}", {at for at, (one, other) in pairs if _is_equal(one, other)}
    for name, column in columns.items():
        if all(isinstance(argument, Real) for argument in column):
            yield from _extremes(name, column, ("small", "smallest"), ("large", "largest"))
        elif all(isinstance(argument, Sized) for argument in column):
            yield from _extremes(name, list(map(len, column)), ("short", "shortest"), ("long", "longest"))


def _is_equal(one: object, other: object) -> bool:
    # Every object that cannot be an answer has the same data as the others of its type.
    return isinstance(one, Real | Sized) and as_data(one) == as_data(other)


def _tests_for(column: Sequence[Any]) -> _Tests:
    tests_by_type: list[tuple[Any, _Tests]] = [
        (bool, _OF_TRUTHS),
        (Real, _OF_NUMBERS),
        (Cards, _OF_COLLECTIONS | _OF_CARDS),
        (list | tuple, _OF_COLLECTIONS | _OF_LISTS),
        (Sized, _OF_COLLECTIONS),
    ]
    for kind, tests in tests_by_type:
        if all(isinstance(argument, kind) for argument in column):
            return tests
    return {}


def _extremes(name: str, sizes: Sequence[Any], low: tuple[str, str], high: tuple[str, str]) -> Iterator[_Kind]:
    """The cases at each end, and then ever more of those near it."""
    for (near, furthest), descending in ((high, True), (low, False)):
        order = sorted(set(sizes), reverse=descending)
        for count in range(1, len(order)):
            words = f"the {furthest} tried" if count == 1 else near
            yield f"{name} is {words}", {at for at, size in enumerate(sizes) if size in order[:count]}
