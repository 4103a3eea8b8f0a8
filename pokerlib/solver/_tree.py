"""The betting tree. It is the same whichever cards come, so it is built once, without them."""

import re
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

STREETS = ("flop", "turn", "river")
#: Whose turn it is at a node: player 0, player 1, or one of these.
DEAL, FOLDED, SHOWDOWN = 2, 3, 4
MOST_NODES = 200_000
Sizes = tuple[float, ...]

_STEP = re.compile(r"(fold|check|call|bet|raise|all ?in)s?(?: to)? ?(\d*\.?\d+(?:e[-+]?\d+)?)?")


class Rules(NamedTuple):
    """The betting of a spot. Sizes are indexed by player and then by street, and `max_raises` by street."""

    street: int
    pot: float
    stack: float
    bets: tuple[tuple[Sizes, ...], ...]
    raises: tuple[tuple[Sizes, ...], ...]
    max_raises: tuple[float, ...]


@dataclass(slots=True, eq=False)
class Point:
    """A point in the betting. `put_in` counts from the start of the spot, and `level` is where this street began."""

    street: int
    turn: int
    put_in: tuple[float, float]
    level: float
    bets: int = 0
    action: str = ""
    children: list["Point"] = field(default_factory=list)
    #: How many actions the same player has at earlier points of this street.
    slot: int = 0

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(child.action for child in self.children) if self.turn < DEAL else ()


class Tree:
    """`streets[s]` lists that street's betting trees, each as its points with parents first and siblings together."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.streets: list[list[list[Point]]] = [[], [], []]
        #: How many actions each player has in all, by street.
        self.slots = [[0, 0] for _ in STREETS]
        self.size = 0
        self.root = self._opening(rules.street, 0.0)
        waiting = deque([self.root])
        while waiting and self.complete:
            points = self._grow(waiting.popleft())
            self.streets[points[0].street].append(points)
            waiting += [point.children[0] for point in points if point.turn == DEAL and point.children]

    @property
    def complete(self) -> bool:
        """False if building stopped at MOST_NODES."""
        return self.size <= MOST_NODES

    def _opening(self, street: int, level: float) -> Point:
        return Point(street, 0 if level < self.rules.stack else _closing(street), (level, level), level)

    def _grow(self, root: Point) -> list[Point]:
        points = [root]
        for point in points:
            self.size += 1
            if not self.complete:
                break
            if point.turn == DEAL:
                point.children = [self._opening(point.street + 1, point.put_in[0])]
            elif point.turn < DEAL:
                point.children, point.slot = self._options(point), self.slots[point.street][point.turn]
                self.slots[point.street][point.turn] += len(point.children)
                points += point.children
        return points

    def _options(self, point: Point) -> list[Point]:
        rules, street, me = self.rules, point.street, point.turn
        mine, theirs = point.put_in[me], point.put_in[1 - me]

        def child(action: str, turn: int, total: float, bets: int = 0) -> Point:
            return Point(street, turn, (theirs, total) if me else (total, theirs), point.level, bets, action)

        if point.bets:
            options = [child("fold", FOLDED, mine), child("call", _closing(street), theirs)]
            may_raise = theirs < rules.stack and point.bets <= rules.max_raises[street]
            verb, sizes = "raise to", rules.raises[me][street] if may_raise else ()
        else:
            options = [child("check", _closing(street) if me else 1, mine)]
            verb, sizes = "bet", rules.bets[me][street]
        # The amount to call is also the last bet or raise, and so the least that a raise may add.
        wanted = (theirs + max(size * (rules.pot + 2 * theirs), theirs - mine) for size in sizes)
        totals = sorted({total if total < rules.stack * (1 - 1e-12) else rules.stack for total in wanted})
        for total, amount in zip(totals, _distinct([total - point.level for total in totals]), strict=True):
            name = "all-in" if total == rules.stack else f"{verb} {amount}"
            options.append(child(name, 1 - me, total, point.bets + 1))
        return options


def _closing(street: int) -> int:
    return SHOWDOWN if STREETS[street] == "river" else DEAL


def chips(amount: float, digits: int = 4) -> str:
    """An amount to `digits` significant figures, or to the whole chip if that is finer."""
    return f"{amount:.0f}" if abs(amount) >= 10 ** (digits - 1) else f"{amount:.{digits}g}"


def _distinct(amounts: list[float]) -> list[str]:
    names = ([chips(amount, digits) for amount in amounts] for digits in range(4, 18))
    return next((texts for texts in names if len(set(texts)) == len(texts)), [repr(amount) for amount in amounts])


def choose(point: Point, step: str) -> int:
    """Which of a point's actions `step` means. The amount may be left out where only one would fit."""
    plain = " ".join(step.lower().split())
    if plain in point.actions:
        return point.actions.index(plain)
    found = []
    if match := _STEP.fullmatch(re.sub("(?<=all)[-‐‑–]", " ", plain)):
        verb = "all-in" if match[1].startswith("all") else match[1]
        for index, child in enumerate(point.children):
            verbs = [child.action.split()[0], ("raise" if point.bets else "bet") if child.bets else ""]
            amount = max(child.put_in) - point.level
            if verb in verbs and (not match[2] or abs(float(match[2]) - amount) <= 0.005 * amount):
                found.append(index)
    if len(found) != 1:
        raise ValueError(f'"{step}" is not one action here: choose from {", ".join(point.actions)}')
    return found[0]
