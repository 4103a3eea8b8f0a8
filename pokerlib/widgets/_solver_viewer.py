"""Walk through a solved hand, action by action and card by card."""

import math
import os
from html import escape
from typing import NamedTuple

import numpy as np

from pokerlib.common import display
from pokerlib.deck import DECK, Cards
from pokerlib.formats import EXAMPLE_SOLUTION, load_solution
from pokerlib.plots.palette import PURPLE
from pokerlib.plots.solver import action_colours, action_totals
from pokerlib.ranges import Range
from pokerlib.solver import Node, Solution, solve
from pokerlib.solver.tree import PLAYERS, STREETS, chips
from pokerlib.widgets._panel import Panel, View, button, row
from pokerlib.widgets._range_grid import RangeGrid

# An average strategy keeps a trace of every action. A weight this small is no more than that.
_TRACE = 0.001


def solver_viewer(solution: Solution | str | os.PathLike[str] | None = None, line: str | None = None) -> Panel:
    """Explore a `Solution`, or a file of one, starting after `line`. With no arguments, it shows the post's spot.

    Where a file stops before the river, picking the next card solves the rest of the hand afresh.
    """
    if solution is None:
        solution = EXAMPLE_SOLUTION
        if line is None:
            line = "check, bet 6"
    if not isinstance(solution, Solution | str | os.PathLike):
        raise ValueError(f"the viewer needs a solution or its file, not a {type(solution).__name__}: solve it first")
    walk = _Walk(solution if isinstance(solution, Solution) else load_solution(solution), line or "")
    grid = RangeGrid(editable=False)
    detail = View(lambda: _combinations(walk.node, grid.selected), height=27)
    grid.observe(detail.redraw, "selected")

    def act(action: str) -> None:
        if action.isdigit():
            walk.back_to(int(action))
        else:
            if walk.at_the_edge:
                busy = f'<p class="pk-headline">Solving the rest of the hand after {escape(action)}…</p>'
                header.html = _trail(walk) + busy
            walk.step(action)
        _paint(grid, walk.node)
        detail.redraw()

    header = View(lambda: _trail(walk) + _choices(walk.node), act=act, height=12.5)
    _paint(grid, walk.node)
    return Panel("solver viewer", header, row(grid, detail))


class _Step(NamedTuple):
    name: str
    node: Node  #: Where it led,
    solution: Solution  #: and what holds that node.


class _Walk:
    """The steps taken so far."""

    def __init__(self, solution: Solution, line: str) -> None:
        self.trail = [_Step("start", solution.at(), solution)]
        for step in line.split(","):
            if step.strip():
                self.step(step)

    @property
    def node(self) -> Node:
        return self.trail[-1].node

    @property
    def solution(self) -> Solution:
        return self.trail[-1].solution

    @property
    def at_the_edge(self) -> bool:
        """Whether a card comes next, and its street is beyond what was saved."""
        street = len(self.node.board) - 3
        return bool(self.node.cards) and street >= STREETS.index(self.solution.through)

    def back_to(self, index: int) -> None:
        del self.trail[index + 1 :]

    def step(self, step: str) -> None:
        node = self.node.after(step)
        if self.at_the_edge and node.player is not None:
            # The traces would take as long to solve as real hands, and the grid does not show them.
            spot = node.spot()
            solution = solve(spot.replace(oop=_without_traces(spot.oop), ip=_without_traces(spot.ip)))
            self.trail.append(_Step(node.line[-1], solution.at(), solution))
        else:
            self.trail.append(_Step(node.line[-1], node, self.solution))


def _without_traces(hands: Range) -> Range:
    return Range(np.where(hands.weights > _TRACE * hands.weights.max(), hands.weights, 0))


def _trail(walk: _Walk) -> str:
    """The board, the pot, and a button for each step so far."""
    node, solution = walk.node, walk.solution
    source = "Solved" if solution is walk.trail[0].solution else f"Solved afresh from the {solution.spot.street}"
    accuracy = f'<span class="pk-quiet">{source} to {solution.exploitability:.2%} of the pot.</span>'
    crumbs = "".join(button(str(index), step.name) for index, step in enumerate(walk.trail))
    return (
        f"<div>{display.html(node.board)} Pot {chips(node.pot)}. {accuracy}</div>"
        f'<nav aria-label="Go back to">{crumbs}</nav>'
    )


def _choices(node: Node) -> str:
    if node.cards:
        return _deck(node.cards)
    if node.player is None:
        return '<p class="pk-headline">The hand is over</p>'
    markup = f'<p class="pk-headline">{PLAYERS[node.player].capitalize()} to act</p>'
    for action, total in zip(node.actions, action_totals(node), strict=True):
        markup += button(action, total, primary=True)
    if math.isnan(node.value()) or node.ranges[node.player].size < _TRACE:
        markup += '<p class="pk-quiet">The solution all but never comes this way, so these numbers mean little.</p>'
    return markup


def _deck(left: Cards) -> str:
    keys = [
        f'<button type="button" class="pk-bare" data-action="{card}" aria-label="deal the {card.name}" '
        f'aria-disabled="{str(card not in left).lower()}">{display.card(card.code)}</button>'
        for card in sorted(DECK, key=lambda card: (card.suit, -card.rank))
    ]
    return f'<div>Pick the next card.</div><div style="font-size:0.85em;max-width:68em">{"".join(keys)}</div>'


def _paint(grid: RangeGrid, node: Node) -> None:
    seat = node.player or 0
    hands = _without_traces(node.ranges[seat])
    with grid.hold_sync():
        grid.title = PLAYERS[seat].capitalize()
        if node.player is None:
            grid.show(hands, actions={"comes this way": "random"}, colours={"comes this way": PURPLE})
            return
        legend = dict(zip(node.actions, action_totals(node), strict=True))
        grid.show(hands, actions=node.strategy, colours=action_colours(node.actions), legend=legend)


def _combinations(node: Node, selected: str) -> str:
    if node.player is None:
        return ""
    if not selected:
        return '<p class="pk-quiet">Choose a cell to see<br>each of its combinations.</p>'
    rows = []
    for hand, weight in (node.ranges[node.player] & Range(selected)).items():
        shares, values = node.frequencies(hand), node.values(hand)
        cells = [_action(shares[action], values[action]) for action in node.actions]
        drawn = display.Markup(f'<span style="font-size:0.8em">{display.html(hand)}</span>', str(hand))
        rows.append([drawn, f"{weight:.0%}", *cells, _worth(node.value(hand))])
    if not rows:
        return f"<p>{escape(selected)} is not in this range.</p>"
    title = f"{selected}: how often (value in chips)"
    table = display.html(display.table(rows, ["Hand", "Weight", *node.actions, "Value"], title))
    return f'<div style="font-size:0.85em">{table}</div>'


def _action(share: float, value: float) -> display.Markup:
    return display.Markup(f'{share:.0%} <span class="pk-quiet">({_worth(value)})</span>', f"{share:.0%}")


def _worth(value: float) -> str:
    return "–" if math.isnan(value) else display.minus(f"{value:z.2f}")
