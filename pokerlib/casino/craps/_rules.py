"""The rules of Don't Pass, and its exact results when one roll says nothing about the next."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product
from numbers import Real
from types import MappingProxyType
from typing import Any

from pokerlib.common.checks import number, whole
from pokerlib.dist import Dist
from pokerlib.sessions._lattice import exactly

FACES = range(1, 7)
#: The totals that become the point when a game opens with them.
POINTS = (4, 5, 6, 8, 9, 10)
#: What the odds bet risks to win one unit, by point: the ways to roll a seven over the ways to roll the point.
TRUE_ODDS = MappingProxyType({point: Fraction(6, 6 - abs(point - 7)) for point in POINTS})
#: What the line bet wins on a first roll that ends the game.
COME_OUT = {2: 1, 3: 1, 7: -1, 11: -1, 12: 0}
MOST_ODDS = 1000


def checked_point(point: Any) -> int:
    if not isinstance(point, Real) or point not in POINTS:
        raise ValueError(f"{point!r} is not a point: give 4, 5, 6, 8, 9 or 10")
    return POINTS[POINTS.index(point)]


def checked_odds(odds: Any) -> Fraction:
    number(odds, "odds", 0, MOST_ODDS)
    return exactly(odds)


def per_face(cards: Any, most: int | None = None) -> int:
    """How many of each face a shoe of `cards` cards holds."""
    each, spare = divmod(whole(cards, "cards", 6, most), 6)
    if spare:
        raise ValueError(f"{cards!r} cards cannot hold the six faces equally: give a multiple of 6, such as 312")
    return each


def after(point: int | None, total: int) -> int | None:
    """The point once `total` is rolled. None means that the next roll opens a game."""
    if point is None:
        return total if total in POINTS else None
    return None if total in (7, point) else point


def net(point: int | None, total: int, odds: Fraction) -> Fraction:
    """What rolling `total` wins for the line bet and the odds behind it."""
    if point is None:
        return Fraction(COME_OUT.get(total, 0))
    return 1 + odds if total == 7 else -1 - odds * TRUE_ODDS[point] if total == point else Fraction(0)


def game_of(weights: Iterable[tuple[Fraction, Any]]) -> Dist[Any]:
    """Payoffs with their weights as a `Dist`, with whole payoffs as ints."""
    merged: dict[Any, Any] = Counter()
    for payoff, weight in weights:
        merged[int(payoff) if payoff.denominator == 1 else payoff] += weight
    return Dist(merged)


def roll(*, cards: int | None = None, removed: Iterable[int] = ()) -> Dist[int]:
    """The total of two dice, or of two cards from a well-mixed shoe of `cards` that lacks the faces in `removed`.

    >>> roll()[7], roll(cards=312)[7]
    (Fraction(1, 6), Fraction(52, 311))
    """
    if not isinstance(removed, Iterable) or isinstance(removed, Mapping):
        raise ValueError(f"removed must list a face for each card, such as [1, 1, 6], not {removed!r}")
    gone = Counter(whole(face, "a removed face", 1, 6) for face in removed)
    if cards is None and gone:
        raise ValueError("a die's face cannot be removed: give the size of a shoe too, such as cards=312")
    left = {face: 1 if cards is None else per_face(cards) - gone[face] for face in FACES}
    if min(left.values()) < 0 or sum(left.values()) < 2:
        raise ValueError(f"a shoe of {cards} cards cannot lose {sorted(gone.elements())} and deal a roll: remove fewer")
    ways: Counter[int] = Counter()
    for first, second in product(FACES, repeat=2):
        ways[first + second] += left[first] * (left[second] - (cards is not None and first == second))
    return Dist(ways)


def dont_pass(odds: Any = 0, *, cards: int | None = None) -> Dist[Any]:
    """One game's net result, always laying enough to win `odds`: with dice, or a shoe mixed again after each roll.

    >>> dont_pass(odds=5).mean
    Fraction(-3, 220)
    """
    chances, laid = roll(cards=cards), checked_odds(odds)
    at_once = [(net(None, total, laid), chances[total]) for total in COME_OUT]
    later = [
        (net(point, last, laid), chances[point] * chances[last] / (chances[7] + chances[point]))
        for point in POINTS
        for last in (7, point)
    ]
    return game_of(at_once + later)


def lay_edge(point: int, *, cards: int | None = None, removed: Iterable[int] = ()) -> Fraction:
    """The expected gain of an odds bet against `point`, per unit at risk, if every roll is like `roll`'s.

    >>> lay_edge(4), lay_edge(4, cards=312)
    (Fraction(0, 1), Fraction(1, 467))
    """
    point, chances = checked_point(point), roll(cards=cards, removed=removed)
    if not chances[7] + chances[point]:
        raise ValueError(f"the cards left make neither 7 nor {point}, so the bet is never settled: remove fewer")
    return (chances[7] / TRUE_ODDS[point] - chances[point]) / (chances[7] + chances[point])


def units_per_roll(odds: Any = 0, *, cards: int | None = None) -> Fraction:
    """The mean amount on the table at a roll of `dont_pass`, line bet included.

    >>> round(float(units_per_roll(odds=5)), 3)
    6.368
    """
    chances, laid = roll(cards=cards), checked_odds(odds)
    rolls = {point: chances[point] / (chances[7] + chances[point]) for point in POINTS}
    return 1 + laid * sum(TRUE_ODDS[point] * rolls[point] for point in POINTS) / (1 + sum(rolls.values()))
