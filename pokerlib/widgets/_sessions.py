"""Choose a game, a bankroll, a goal and a length, and see how the session ends."""

import functools
import math
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

import ipywidgets
import numpy as np

from pokerlib import casino
from pokerlib.casino.craps._run import nudged_games
from pokerlib.common import display
from pokerlib.common.checks import number, whole
from pokerlib.dist import Dist
from pokerlib.sessions import Session, payoff_table
from pokerlib.sessions._session import limited_session
from pokerlib.widgets import _svg
from pokerlib.widgets._panel import Panel, View, row

_TYPED = "The table that I type"
#: About a second's work, so that a slider never hangs.
_MOST_WORK = 2_000_000_000
_DUST = 1e-9
#: The games that come from a simulation, each with its count's window and whether it always lays.
_SIMULATED = {
    "Card craps: always 5x": (3, True),
    "Card craps: 5x, 3-roll count": (3, False),
    "Card craps: 5x, 6-roll count": (6, False),
}
_GAMES: dict[str, Callable[[], Mapping[Any, Any]]] = {
    "Craps: dice, 5x odds": lambda: casino.craps.dont_pass(5),
    "Craps: dice, no odds": lambda: casino.craps.dont_pass(0),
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
    choice = ipywidgets.Dropdown(options=[*known, *_SIMULATED, _TYPED], description="Game")
    typed = ipywidgets.Textarea("35: 1/38\n-1: 37/38", description="Or type payoff: chance", rows=4)
    typed.style.description_width = "initial"
    typed.observe(lambda _: setattr(choice, "value", _TYPED), "value")
    sliders = [
        _slider("Bankroll", number(bankroll, "bankroll", 0, above=True), 500),
        _slider("Goal", number(goal, "goal", 0, above=True), 500),
        _slider("Games", whole(games, "games", 1), 1000),
    ]
    listed = functools.cache(
        lambda name: _card_craps(*_SIMULATED[name]) if name in _SIMULATED else [Dist(known[name]())]
    )

    def draw() -> str:
        ones = [payoff_table(typed.value)] if choice.value == _TYPED else listed(choice.value)
        stake, target, length = (slider.value for slider in sliders)
        nights = [limited_session(one, stake, target, length, _MOST_WORK) for one in ones]
        table = _table([_figures(one, night) for one, night in zip(ones, nights, strict=True)])
        return f'<div class="pk-columns">{_curve(nights[0], stake, target)}{table}</div>'

    controls = row(ipywidgets.VBox([choice, *sliders]), typed)
    return Panel("session explorer", controls, View(draw, choice, typed, *sliders, height=19))


def _slider(name: str, value: float, most: int) -> ipywidgets.Widget:
    kind = ipywidgets.IntSlider if value == int(value) else ipywidgets.FloatSlider
    return kind(value, min=min(1, value), max=max(most, value), step=1, description=name)


def _card_craps(window: int, always: bool) -> list[Dist[Any]]:
    """The estimated game, then the nudged games that give each figure its error."""
    run = casino.craps.stored_run(window=window)
    return [run.game(5, always=always), *nudged_games(run, 5, always)]


def _curve(night: Session, bankroll: float, goal: float) -> str:
    totals, chances = night._ends()
    below = np.cumsum(chances)
    # A jackpot far past the goal would squash the rest of the curve.
    xs = np.linspace(-1.15 * bankroll, 1.15 * goal, 430)
    ys = np.concatenate([[0], below])[np.searchsorted(totals, xs, "right")]
    alt = f"Cumulative chance of each net result: {night.bust:.1%} bust and {night.goal:.1%} at the goal."
    return _svg.lines(
        {"session": (xs, ys)},
        xlabel="net result (bets)",
        ylabel="chance of this or less",
        alt=alt,
        ylim=(0, 1),
        yformat=_svg.percent,
    )


def _figures(game: Dist[Any], night: Session) -> dict[str, tuple[float, str]]:
    """Each figure with its format, where "%" stands for a chance."""
    totals, chances = night._ends()
    return {
        "Loses the bankroll": (night.bust, "%"),
        "Reaches the goal": (night.goal, "%"),
        "Runs out of games": (night.neither, "%"),
        "Ends behind": (chances[totals < 0].sum(), "%"),
        "Mean net result": (float(totals @ chances), "+z,.2f"),
        "Mean games played": (night.length.mean, ",.1f"),
        "One game: mean": (float(game.mean), "+z.4f"),
        "One game: standard deviation": (game.sd, ".2f"),
    }


def _table(figures: list[dict[str, tuple[float, str]]]) -> str:
    rows = []
    for name, (value, style) in figures[0].items():
        text, scale, unit = (display.percent(value), 100, "%") if style == "%" else (format(value, style), 1, "")
        error = math.hypot(*(nudged[name][0] - value for nudged in figures[1:]))
        # Decimal keeps 0.00004 from being written as 4e-05.
        give_or_take = f" ± {Decimal(f'{scale * error:.1g}'):g}{unit}"
        rows.append([name, text + give_or_take if error > _DUST * abs(value) else text])
    return display.html(display.table(rows))
