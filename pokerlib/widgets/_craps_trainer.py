"""Practise the card craps count on rolls from the simulated shuffler."""

import random
from collections.abc import Iterator
from html import escape

import ipywidgets

from pokerlib.casino import craps
from pokerlib.common import display
from pokerlib.common.checks import seed_of, whole
from pokerlib.widgets._panel import Panel, View, button, row

_ODDS, _LONGEST_WINDOW = 5, 8
_HEARTS, _SPADES = 2, 3


def craps_trainer(*, window: int = 3, seed: int | None = None) -> Panel:
    """Asks "lay or not?" before each roll with a point, then explains the count and deals the roll."""
    length = ipywidgets.IntSlider(whole(window, "window", 1, _LONGEST_WINDOW), min=1, max=_LONGEST_WINDOW)
    length.description = "Window"
    crib = ipywidgets.Checkbox(True, description="Show the card values")
    trainer = _Trainer(length, crib, seed_of(seed))
    return Panel("counting trainer", row(length, crib), View(trainer.draw, length, crib, act=trainer.act, height=21))


class _Trainer:
    def __init__(self, length: ipywidgets.Widget, crib: ipywidgets.Widget, seed: int | None) -> None:
        self._length, self._crib, self._questions = length, crib, _questions(seed)
        self._turn = next(self._questions)
        self._answered: tuple[bool, craps.Run] | None = None
        self._right = self._asked = 0

    def act(self, action: str) -> None:
        if action == "next" and self._answered:
            self._turn, self._answered = next(self._questions), None
        elif action in ("lay", "wait") and not self._answered:
            run = craps.stored_run(window=self._length.value)
            self._answered = action == "lay", run
            self._right += (action == "lay") == run.count.lays(self._point, self._turn.before)
            self._asked += 1

    @property
    def _point(self) -> int:
        return self._turn.point or 0

    def draw(self) -> str:
        count = self._answered[1].count if self._answered else craps.Count(self._length.value)
        rolls, asking = self._turn.before[-count.window :], not self._answered
        rows: list[list[object]] = [
            ["Last rolls, oldest first", *map(_cards, rolls)],
            ["Value", *("?" if asking else f"{count.value(self._point, roll):+d}" for roll in rolls)],
        ]
        buttons = button("lay", "Lay", enabled=asking) + button("wait", "Do not lay", enabled=asking)
        return (
            f'<p><span class="pk-headline">The point is {self._point}. Lay or not?</span></p>'
            f'<p class="pk-quiet">{_crib(count, self._point) if self._crib.value else "&nbsp;"}</p>'
            f"{display.html(display.table(rows))}"
            f"<p>{buttons}{button('next', 'Next', enabled=not asking, primary=True)} "
            f"{self._right} of {self._asked} right</p>{self._explain(*self._answered) if self._answered else ''}"
        )

    def _explain(self, laid: bool, run: craps.Run) -> str:
        turn, point = self._turn, self._point
        total, lays = run.count.total(point, turn.before), run.count.lays(point, turn.before)
        reason = (
            f"The count is {total:+d}, and the rule lays at {run.count.lay_from[point]} or more, "
            f"so {'lay' if lays else 'do not lay'}."
        )
        if (edge := run.lay_edges(point).get(total)) is not None:
            reason += f" At this count the odds bet's simulated edge is {edge:+.3%} of the amount at risk."
        net = float(turn.net(_ODDS * laid))
        result = f"The game ends, and your net result is {net:+g}." if turn.ends_game else "The point stays."
        return (
            f"<p><b>{'Right.' if laid == lays else 'Not this time.'}</b> {escape(reason)}</p>"
            f"<p>The next roll is {display.html(_cards(turn.roll))}, a total of {sum(turn.roll)}. {result}</p>"
        )


def _questions(seed: int | None) -> Iterator[craps.Turn]:
    seeds = random.Random(seed)
    while True:
        dealt = craps.turns(rolls=2000, seed=seeds.getrandbits(64))
        yield from (turn for turn in dealt if turn.point and len(turn.before) >= _LONGEST_WINDOW)


def _crib(count: craps.Count, point: int) -> str:
    faces: dict[float, list[str]] = {}
    for face, name in enumerate("A23456", 1):
        faces.setdefault(count.value(point, (face, face)) / 2, []).append(name)
    values = " and ".join(f"{value:+g} for each {'/'.join(names)}" for value, names in faces.items())
    return f"Add {values}. Lay at {count.lay_from[point]} or more."


def _cards(roll: tuple[int, int]) -> display.Markup:
    """Suits do not matter in card craps: these two only help to tell the cards apart."""
    codes = [4 * ((face - 2) % 13) + suit for face, suit in zip(roll, (_SPADES, _HEARTS), strict=True)]
    return display.Markup("".join(map(display.card, codes)), f"{roll[0]}-{roll[1]}")
