"""Lines of play, such as "check, bet 6, call, 2d", and the locks that are placed on them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.common.checks import number
from pokerlib.deck import Card, Cards, cards
from pokerlib.ranges import COMBOS, Range, RangeLike
from pokerlib.solver.tree import Point

LineLike: TypeAlias = str | Card | Iterable[str | Card]
#: For each action, how often every hand takes it, or a range whose weights say how often each does.
Shares: TypeAlias = "Mapping[str, float | RangeLike]"
ANY_CARD = -1
# Shares may miss a total of 1 by this much.
_ROUNDING = 1e-6


class Place(NamedTuple):
    """Where a line leads. `dealt` are the codes of the cards that came on the way."""

    point: Point
    dealt: tuple[int, ...] = ()
    line: tuple[str, ...] = ()

    def after(self, step: str, board: Cards, *, any_card: bool = False) -> "Place":
        try:
            if self.point.is_decision:
                child = self.point.children[self.point.choose(step)]
                return Place(child, self.dealt, (*self.line, child.action))
            if not self.point.is_deal:
                raise ValueError(f'the hand is over, so "{step}" cannot follow')
            [opening] = self.point.children
            if any_card and step.lower() == "any":
                return Place(opening, (*self.dealt, ANY_CARD), (*self.line, "any"))
            card = _next_card(step, board + [Card(code) for code in self.dealt if code != ANY_CARD])
            return Place(opening, (*self.dealt, card.code), (*self.line, str(card)))
        except ValueError as error:
            where = f'after "{", ".join(self.line)}"' if self.line else "at the start"
            raise ValueError(f"{where}, {error}") from None


def _next_card(step: str, board: Cards) -> Card:
    try:
        [card] = cards(step)
    except ValueError:
        raise ValueError(f'one card comes next, such as "{board.remaining()[0]}", not "{step}"') from None
    if card in board:
        raise ValueError(f'"{card}" is already on the board: choose another card')
    return card


def steps(line: object) -> list[str]:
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

    def holds_after(self, dealt: Sequence[int]) -> bool:
        """Whether these are the cards that its line names."""
        if len(dealt) != len(self.place.dealt):
            return False
        return all(wanted in (card, ANY_CARD) for card, wanted in zip(dealt, self.place.dealt, strict=True))


def read_lock(root: Point, board: Cards, line: LineLike, given: Shares) -> Lock:
    place = Place(root)
    try:
        for step in steps(line):
            place = place.after(step, board, any_card=True)
        if not place.point.is_decision:
            raise ValueError("no one is to act there: end the line just before the decision")
        return Lock(place, _shares(place.point, given))
    except ValueError as error:
        raise ValueError(f"the lock on {line!r}: {error}") from None


def _shares(point: Point, given: Shares) -> NDArray[np.float64]:
    if not isinstance(given, Mapping) or not given:
        raise ValueError(f'give a share or a range for each action, such as {{"{point.actions[0]}": 1}}, not {given!r}')
    shares = np.zeros((len(point.actions), len(COMBOS)))
    locked = np.zeros(len(COMBOS), bool)
    unnamed = set(range(len(point.actions)))
    for action, share in given.items():
        index = point.choose(str(action))
        if index not in unnamed:
            raise ValueError(f'"{point.actions[index]}" is named twice: give it once')
        unnamed.remove(index)
        if isinstance(share, Real | float):
            shares[index] = number(share, f'the share of "{action}"', 0, 1)
            locked[:] = True
        else:
            shares[index] = Range(share).weights
            locked |= shares[index] > 0

    if len(unnamed) == 1:
        rest = np.maximum(1 - shares.sum(axis=0), 0)
        shares[unnamed.pop(), locked] = rest[locked]
    totals = shares.sum(axis=0)
    is_wrong = locked & (abs(totals - 1) > _ROUNDING)
    if is_wrong.any():
        combo = is_wrong.argmax()
        hand = Cards(Card(code) for code in COMBOS[combo, ::-1].tolist())
        raise ValueError(
            f"the shares of {hand} add up to {totals[combo]:g}: make them add up to 1 over {', '.join(point.actions)}"
        )
    return shares
