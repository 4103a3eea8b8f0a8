"""Choose a game, a bankroll, a goal and a length, and see how the session ends."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets
import numpy as np

from pokerlib import _html, casino
from pokerlib._checks import number, whole
from pokerlib.dist import Dist
from pokerlib.sessions import Session, payoff_table
from pokerlib.sessions._session import limited_session
from pokerlib.widgets import _live
from pokerlib.widgets._panel import Panel, View, row

_TYPED = "The table that I type"
#: About a second's work, so that a slider never hangs.
_MOST_WORK = 2_000_000_000
_GAMES: dict[str, Callable[[], Mapping[Any, Any]]] = {
    "Craps: dice, 5x odds": lambda: casino.craps.dont_pass(5),
    "Craps: dice, no odds": lambda: casino.craps.dont_pass(0),
    "Card craps: always 5x": lambda: casino.craps.stored_run().game(5, always=True),
    "Card craps: 5x, 3-roll count": lambda: casino.craps.stored_run().game(5),
    "Card craps: 5x, 6-roll count": lambda: casino.craps.stored_run(window=6).game(5),
    "Fair coin": lambda: {1: 1, -1: 1},
    "Casino War": lambda: casino.promotion.casino_war(),
    "Ultimate Texas Hold'em": lambda: casino.ultimate.outcomes(),
    "Mississippi Stud": lambda: casino.mississippi.outcomes(),
}


def sessions(
    game: Mapping[Any, Any] | None = None, *, bankroll: float = 100, goal: float = 100, games: int = 200
) -> Panel:
    """How a session ends, for a game from the list, a typed payoff table, or the `Dist` given as `game`."""
    known = _GAMES if game is None else {"The game given": functools.partial(Dist, Dist(game))} | _GAMES
    choice = ipywidgets.Dropdown(options=[*known, _TYPED], description="Game")
    typed = ipywidgets.Textarea("35: 1/38\n-1: 37/38", description="Or type payoff: chance", rows=4)
    typed.style.description_width = "initial"
    typed.observe(lambda _: setattr(choice, "value", _TYPED), "value")
    sliders = [
        _slider("Bankroll", number(bankroll, "bankroll", 0, above=True), 500),
        _slider("Goal", number(goal, "goal", 0, above=True), 500),
        _slider("Games", whole(games, "games", 1), 1000),
    ]
    listed = functools.cache(lambda name: Dist(known[name]()))

    def draw() -> str:
        one = payoff_table(typed.value) if choice.value == _TYPED else listed(choice.value)
        stake, target, length = (slider.value for slider in sliders)
        return _describe(one, limited_session(one, stake, target, length, _MOST_WORK), stake, target)

    controls = row(ipywidgets.VBox([choice, *sliders]), typed)
    return Panel("session explorer", controls, View(draw, choice, typed, *sliders, height=19))


def _slider(name: str, value: float, most: int) -> ipywidgets.Widget:
    kind = ipywidgets.IntSlider if value == int(value) else ipywidgets.FloatSlider
    return kind(value, min=min(1, value), max=max(most, value), step=1, description=name)


def _describe(game: Dist[Any], night: Session, bankroll: float, goal: float) -> str:
    totals, chances = night._ends()
    below = np.cumsum(chances)
    # A jackpot far past the goal would squash the rest of the curve.
    xs = np.linspace(-1.15 * bankroll, 1.15 * goal, 430)
    ys = np.concatenate([[0], below])[np.searchsorted(totals, xs, "right")]
    alt = f"Cumulative chance of each net result: {night.bust:.1%} bust and {night.goal:.1%} at the goal."
    curve = _live.lines(
        {"session": (xs, ys)},
        xlabel="net result (bets)",
        ylabel="chance of this or less",
        alt=alt,
        ylim=(0, 1),
        yformat=_live.percent,
    )
    rows = [
        ["Loses the bankroll", _html.percent(night.bust)],
        ["Reaches the goal", _html.percent(night.goal)],
        ["Runs out of games", _html.percent(night.neither)],
        ["Ends behind", _html.percent(chances[totals < 0].sum())],
        ["Mean net result", f"{round(float(totals @ chances), 2) + 0.0:+,.2f}"],
        ["Mean games played", f"{night.length.mean:,.1f}"],
        ["One game: mean", f"{float(game.mean):+.4f}"],
        ["One game: standard deviation", f"{game.sd:.2f}"],
    ]
    return f'<div class="pk-columns">{curve}{_html.html(_html.table(rows))}</div>'
