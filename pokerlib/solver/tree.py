"""The betting tree. It is the same whichever cards come, so it is built once, without them."""

import re
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from pokerlib._engine.kernels import Vector
from pokerlib._engine.solver_layout import POINT
from pokerlib._engine.solver_passes import DEAL, FOLDED, SHOWDOWN

STREETS = ("flop", "turn", "river")
PLAYERS = ("out of position", "in position")
MOST_POINTS = 200_000

#: Fractions of the pot, smallest first. All-in is infinite.
Sizes: TypeAlias = tuple[float, ...]

_STEP = re.compile(r"(?P<verb>fold|check|call|bet|raise|all[-‐‑– ]?in)s?(?: to)? ?(?P<amount>\d*\.?\d+(?:e[-+]?\d+)?)?")
# An amount that is typed may be this far from the true one, as a fraction of it.
_NEAR = 0.005
# A bet that falls short of the stack only by rounding is all-in.
_NEARLY_ALL = 1 - 1e-12
_FLOAT_DIGITS = 17


class Rules(NamedTuple):
    """The betting of a spot. Sizes are indexed by player and then by street, and `max_raises` by street."""

    street: int
    pot: float
    stack: float
    bets: list[list[Sizes]]
    raises: list[list[Sizes]]
    max_raises: list[float]


@dataclass(slots=True, eq=False)
class Point:
    """A point in the betting: a decision, a card to come, or an ending."""

    street: int
    turn: int  #: The player to act, or DEAL, FOLDED or SHOWDOWN.
    put_in: tuple[float, float]  #: By each player, since the start of the spot.
    level: float  #: What each had put in when this street began.
    bets: int = 0  #: How many bets and raises this street has had, while one is still to be called.
    action: str = ""  #: What led here. The first point of a street has none.
    children: list["Point"] = field(default_factory=list)
    number: int = 0  #: Its place in `Tree.points`.

    @property
    def is_decision(self) -> bool:
        return self.turn in (0, 1)

    @property
    def is_deal(self) -> bool:
        return self.turn == DEAL

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(child.action for child in self.children) if self.is_decision else ()

    def choose(self, step: str) -> int:
        """Which of the actions `step` means. The amount may be left out where only one would fit."""
        tidy = " ".join(step.lower().split())
        if tidy in self.actions:
            return self.actions.index(tidy)
        fitting = [index for index, child in enumerate(self.children) if self._could_mean(tidy, child)]
        if len(fitting) != 1:
            raise ValueError(f'"{step}" is not one action here: choose from {", ".join(self.actions)}')
        return fitting[0]

    def _could_mean(self, step: str, child: "Point") -> bool:
        typed = _STEP.fullmatch(step)
        if not typed:
            return False
        verbs = {child.action.split()[0]}
        if child.action == "all-in":
            verbs.add("raise" if self.bets else "bet")
        verb = "all-in" if typed["verb"].startswith("all") else typed["verb"]
        if verb not in verbs:
            return False
        amount = max(child.put_in) - self.level
        return typed["amount"] is None or abs(float(typed["amount"]) - amount) <= _NEAR * amount


class Tree:
    """Every way that the betting can go, or the first MOST_POINTS points of it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.root = self._opening(rules.street, 0.0)
        #: Street by street, and each round of betting whole, with parents first and siblings together.
        self.points: list[Point] = []
        openings = deque([self.root])
        while openings:
            waiting = deque([openings.popleft()])
            while waiting and self.complete:
                point = waiting.popleft()
                point.number = len(self.points)
                self.points.append(point)
                if point.is_decision:
                    point.children = self._options(point)
                    waiting += point.children
                elif point.is_deal:
                    point.children = [self._opening(point.street + 1, point.put_in[0])]
                    openings += point.children

    @property
    def complete(self) -> bool:
        """False if building stopped at MOST_POINTS."""
        return len(self.points) <= MOST_POINTS

    def _opening(self, street: int, level: float) -> Point:
        is_all_in = level >= self.rules.stack
        return Point(street, _closing(street) if is_all_in else 0, (level, level), level)

    def _options(self, point: Point) -> list[Point]:
        rules, street = self.rules, point.street
        me, other = point.turn, 1 - point.turn
        mine, theirs = point.put_in[me], point.put_in[other]

        def child(action: str, turn: int, total: float, bets: int = 0) -> Point:
            put_in = (total, theirs) if me == 0 else (theirs, total)
            return Point(street, turn, put_in, point.level, bets, action)

        if point.bets:
            options = [child("fold", FOLDED, mine), child("call", _closing(street), theirs)]
            raises_so_far = point.bets - 1
            may_raise = theirs < rules.stack and raises_so_far < rules.max_raises[street]
            verb = "raise to"
            sizes = rules.raises[me][street] if may_raise else ()
        else:
            options = [child("check", other if me == 0 else _closing(street), mine)]
            verb = "bet"
            sizes = rules.bets[me][street]

        totals = sorted({self._total(size, mine, theirs) for size in sizes})
        amounts = _told_apart([total - point.level for total in totals])
        for total, amount in zip(totals, amounts, strict=True):
            action = "all-in" if total == rules.stack else f"{verb} {amount}"
            options.append(child(action, other, total, point.bets + 1))
        return options

    def _total(self, size: float, mine: float, theirs: float) -> float:
        """What a player has put in after betting or raising `size` of the pot."""
        pot_after_calling = self.rules.pot + 2 * theirs
        # The amount to call is also the last bet or raise, and so the least that a raise may add.
        total = theirs + max(size * pot_after_calling, theirs - mine)
        return total if total < self.rules.stack * _NEARLY_ALL else self.rules.stack

    def records(self) -> Vector[np.void]:
        """The points as the engine takes them."""
        records = []
        for point in self.points:
            opens = not point.action
            first_child = point.children[0].number if point.children else 0
            records.append((point.street, point.turn, opens, len(point.children), first_child, *self._stakes(point)))
        return np.array(records, POINT)

    def _stakes(self, point: Point) -> tuple[float, tuple[float, float]]:
        """Half the pot to be shown down for, and what each player gets whatever their cards, in starting pots."""
        matched = min(point.put_in) / self.rules.pot
        if point.turn == SHOWDOWN:
            return 0.5 + matched, (-matched, -matched)
        if point.turn != FOLDED:
            return 0, (0, 0)
        loss, win = -matched, 1 + matched
        first_folded = point.put_in[0] < point.put_in[1]
        return 0, ((loss, win) if first_folded else (win, loss))


def _closing(street: int) -> int:
    """What follows the betting of a street."""
    return SHOWDOWN if STREETS[street] == "river" else DEAL


def chips(amount: float, digits: int = 4) -> str:
    """An amount to `digits` significant figures, or to the whole chip if that is finer."""
    return f"{amount:.0f}" if abs(amount) >= 10 ** (digits - 1) else f"{amount:.{digits}g}"


def _told_apart(amounts: list[float]) -> list[str]:
    """The amounts as text, with as many digits as it takes for no two to look alike."""
    for digits in range(4, _FLOAT_DIGITS + 1):
        texts = [chips(amount, digits) for amount in amounts]
        if len(set(texts)) == len(texts):
            return texts
    return [repr(amount) for amount in amounts]
