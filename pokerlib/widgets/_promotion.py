"""Design a promotion, and see who can beat it."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets

from pokerlib.casino.promotion import Offer, offers, race
from pokerlib.common import display
from pokerlib.common.checks import number
from pokerlib.widgets import _svg
from pokerlib.widgets._panel import Panel, View, row

_PLAYERS = {
    "Ace-deuce and yo": 1,
    "Hardways": 0,
    "Three Card Poker": 6,
    "Four Card Poker": 6,
    "War, ace of spades": 3,
    "Blackjack": 40,
}
#: An offer's field, with its label and how many displayed units make one of its own.
_FIELDS = {
    "bet": ("Bet a round, $", 1),
    "edge": ("House edge, %", 100),
    "hit_rate": ("Hit rate, %", 100),
    "speed": ("Rounds an hour", 1),
}
_WIDE: dict[str, Any] = {"style": {"description_width": "8.5em"}, "layout": {"width": "24em"}}


def promotion(players: Mapping[Offer, int] | None = None, *, prize: float = 40) -> Panel:
    """Set the prizes and each game's terms. `players` is as for `casino.promotion.race`."""
    if players is None:
        players = {offers()[name]: count for name, count in _PLAYERS.items()}
        players[Offer("Your own game", 10, 0.05, 0.02, 60)] = 0
    if not race(players).won:
        raise ValueError("a promotion needs a game: give players such as {offer: 3}")
    entries, counts, prize = list(players), list(players.values()), number(prize, "prize", 0)
    value = ipywidgets.FloatSlider(prize, max=max(100, prize), step=1, description="Prize, $", **_WIDE)
    stock = ipywidgets.IntSlider(45, min=1, max=500, description="Prizes a shift", **_WIDE)
    hours = ipywidgets.IntSlider(8, min=1, max=24, description="Hours a shift", **_WIDE)
    choice = ipywidgets.Dropdown(options=[(str(o.name), at) for at, o in enumerate(entries)], **_WIDE)
    choice.description = "Game to change"
    crowd = ipywidgets.IntText(description="Players", **_WIDE)
    boxes = {field: ipywidgets.FloatText(description=label, **_WIDE) for field, (label, _) in _FIELDS.items()}

    # What the boxes hold for each game. An untouched field is absent, so that its exact value stays in use.
    edits: list[dict[str, float]] = [{} for _ in entries]

    def original(field: str) -> float:
        return float(f"{_FIELDS[field][1] * float(getattr(entries[choice.value], field)):.4g}")

    def fill(_: Any = None) -> None:
        crowd.value = counts[choice.value]
        for field, box in boxes.items():
            box.value = edits[choice.value].get(field, original(field))

    def keep(field: str, change: Any) -> None:
        edits[choice.value][field] = change.new
        if change.new == original(field):
            del edits[choice.value][field]

    def draw() -> str:
        edited = dict(zip(map(_edited, entries, edits), counts, strict=True))
        return _verdict(edited, value.value, stock.value, hours.value)

    fill()
    choice.observe(fill, "value")
    crowd.observe(lambda change: counts.__setitem__(choice.value, change.new), "value")
    for field, box in boxes.items():
        box.observe(functools.partial(keep, field), "value")
    view = View(draw, value, stock, hours, crowd, *boxes.values(), height=7 + 1.7 * len(entries))
    controls = row(ipywidgets.VBox([value, stock, hours]), ipywidgets.VBox([choice, crowd, *boxes.values()]))
    return Panel("promotion designer", controls, view)


def _edited(offer: Offer, edits: Mapping[str, float]) -> Offer:
    for field, typed in edits.items():
        label, scale = _FIELDS[field]
        low, high = (-100 if field == "edge" else 0), (100 if scale == 100 else 1e6)
        changes: dict[str, Any] = {field: number(typed, f'"{label}" for {offer.name}', low, high, above=True) / scale}
        offer = replace(offer, **changes)
    return offer


def _verdict(players: Mapping[Offer, int], prize: float, prizes: int, hours: int) -> str:
    shift = race(players, prizes=prizes, hours=hours)
    rows = [
        [
            offer.name,
            count,
            _dollars(offer.cost_per_prize),
            prize > offer.cost_per_prize,
            _dollars(offer.profit_per_hour(prize)),
            f"{shift.won[offer.name]:.1f}",
            _svg.bar(shift.won[offer.name] / prizes, width=6),
        ]
        for offer, count in players.items()
    ]
    table = display.table(rows, ["Game", "Players", "Cost per prize", "Beatable", "Profit an hour", "Prizes won", ""])
    best = max(players, key=lambda offer: offer.profit_per_hour(prize))
    headline = "Nobody can beat it."
    if prize > best.cost_per_prize:
        headline = f"{best.name} beats it best, by {_dollars(best.profit_per_hour(prize))} an hour."
    given = sum(shift.won.values())
    return (
        f'<p><span class="pk-headline">{escape(headline)}</span></p>{display.html(table)}'
        f"<p>On average {given:.1f} prizes go, in {shift.hours:.2f} hours. "
        "Profit is for one player while prizes last.</p>"
    )


def _dollars(amount: float) -> str:
    return f"{'−' * (round(amount, 2) < 0)}${abs(amount):,.2f}"
