"""Lines of play, such as "check, bet 6, call, 2d", and the locks that are placed on them."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.common.checks import number
from pokerlib.deck import Card, Cards, cards
from pokerlib.ranges import COMBOS, Range
from pokerlib.solver._tree import DEAL, Point, choose

LineLike: TypeAlias = str | Card | Iterable[str | Card]
ANY_CARD = -1


class Place(NamedTuple):
    """Where a line leads. `dealt` are the codes of the cards that came on the way."""

    point: Point
    dealt: tuple[int, ...] = ()
    line: tuple[str, ...] = ()

    def after(self, step: str, board: Cards, *, any_card: bool = False) -> "Place":
        point, where = self.point, f'after "{", ".join(self.line)}"' if self.line else "at the start"
        try:
            if point.turn > DEAL:
                raise ValueError(f'the hand is over, so "{step}" cannot follow')
            if point.turn < DEAL:
                child = point.children[choose(point, step)]
                return Place(child, self.dealt, (*self.line, child.action))
            if any_card and step.lower() == "any":
                return Place(point.children[0], (*self.dealt, ANY_CARD), (*self.line, "any"))
            card = _next_card(step, board + [Card(code) for code in self.dealt if code != ANY_CARD])
            return Place(point.children[0], (*self.dealt, card.code), (*self.line, str(card)))
        except ValueError as error:
            raise ValueError(f"{where}, {error}") from None


def _next_card(step: str, board: Cards) -> Card:
    try:
        [card] = cards(step)
    except ValueError:
        raise ValueError(f'one card comes next, such as "{board.remaining()[0]}", not "{step}"') from None
    if card in board:
        raise ValueError(f'"{card}" is already on the board: choose another card')
    return card


def steps(line: Any) -> list[str]:
    """A line as its separate steps."""
    if isinstance(line, str | Card):
        return [step.strip() for step in re.split("[,;，]", str(line)) if step.strip()]
    if isinstance(line, Iterable) and not isinstance(line, bytes):
        return [step for part in line for step in steps(part)]
    raise ValueError(f'{line!r} is not a line of play: give text such as "check, bet 6, call, 2d"')


class Lock(NamedTuple):
    """`shares` has a row for each action and a column for each hand. A free hand's column is all zeros."""

    place: Place
    shares: NDArray[np.float64]


def read_lock(root: Point, board: Cards, line: Any, given: Any) -> Lock:
    place = Place(root)
    try:
        for step in steps(line):
            place = place.after(step, board, any_card=True)
        if place.point.turn >= DEAL:
            raise ValueError("no one is to act there: end the line just before the decision")
        return Lock(place, _shares(place.point, given))
    except ValueError as error:
        raise ValueError(f"the lock on {line!r}: {error}") from None


def _shares(point: Point, given: Any) -> NDArray[np.float64]:
    if not isinstance(given, Mapping) or not given:
        raise ValueError(f'give a share or a range for each action, such as {{"{point.actions[0]}": 1}}, not {given!r}')
    shares, named = np.zeros((len(point.actions), len(COMBOS))), set()
    locked = np.zeros(len(COMBOS), bool)
    for action, share in given.items():
        index = choose(point, str(action))
        if index in named:
            raise ValueError(f'"{point.actions[index]}" is named twice: give it once')
        named.add(index)
        every_hand = isinstance(share, Real)
        shares[index] = number(share, f'the share of "{action}"', 0, 1) if every_hand else Range(share).weights
        locked |= every_hand | (shares[index] > 0)
    rest = np.where(locked, 1 - shares.sum(axis=0), 0)
    others = [index for index in range(len(shares)) if index not in named]
    if len(others) == 1:
        shares[others[0]] = np.maximum(rest, 0)
        rest = np.minimum(rest, 0)
    for combo in np.flatnonzero(abs(rest) > 1e-6):
        hand = Cards(Card(code) for code in COMBOS[combo, ::-1].tolist())
        raise ValueError(
            f"the shares of {hand} add up to {1 - rest[combo]:g}: make them add up to 1 over {', '.join(point.actions)}"
        )
    return shares
