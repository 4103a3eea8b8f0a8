"""Tables for any lesson."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from pokerlib.common import display
from pokerlib.deck import CardsLike, cards
from pokerlib.dist import Estimate
from pokerlib.hands import best_hand
from pokerlib.plots._percent import Choice, as_percentage, chosen

_CHANCES = (float, np.floating, Fraction, Estimate)


def table(
    rows: Iterable[Sequence[Any]] | Mapping[Any, Any],
    header: Sequence[str] = (),
    *,
    title: str = "",
    percent: Choice = (),
) -> display.Markup:
    """Rows as a table, with cards drawn as cards. A mapping gives a row for each key.

    `percent` names the columns to show as percentages: one heading, or a list. As in a chart, "x" is the first column,
    and True or "y" are the values, which here are the later columns that are not whole numbers or text.

    >>> table({"heads": 0.5}, ["Side", "Chance"], percent=["Chance"])
    Side   Chance
    heads  50.00%
    """
    if isinstance(rows, Mapping):
        rows = [[key, *_cells(value)] for key, value in rows.items()]
    body = [list(row) for row in rows]
    for column in chosen(percent, "percent", header, values=_columns_of_chances(body)):
        for row in body:
            if column < len(row):
                row[column] = as_percentage(row[column])
    return display.table(body, header, title)


def _cells(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else [value]


def _columns_of_chances(rows: list[list[Any]]) -> set[int]:
    """Those that hold a float, a fraction or an estimate. A first column names the rows, unless it is alone."""
    columns = set()
    for row in rows:
        first = 1 if len(row) > 1 else 0
        columns |= {at for at in range(first, len(row)) if isinstance(row[at], _CHANCES)}
    return columns


def hands(named: Mapping[str, CardsLike], *, board: CardsLike = "", title: str = "") -> display.Markup:
    """Each player's cards, the five that play with the `board`, and who wins.

    >>> hands({"You": "Ah Kd", "Rival": "Qs Qd"}, board="Kc 7d 5s 3h 2c")
           Holds           Five that play  Hand              Result
    You    Ah Kd           Kd Kc Ah 7d 5s  a pair of kings   wins
    Rival  Qs Qd           Qs Qd Kc 7d 5s  a pair of queens  loses
    Board  Kc 7d 5s 3h 2c
    """
    shared = cards(board)
    cards([*map(cards, named.values()), shared])  # One deck: no card may appear twice.
    best = {name: best_hand(cards(held) + shared) for name, held in named.items()}
    winners = [name for name, hand in best.items() if hand == max(best.values())]
    top = "wins" if len(winners) == 1 else "splits"
    all_play = not shared and all(len(cards(held)) == 5 for held in named.values())
    rows: list[list[object]] = []
    for name, hand in best.items():
        shown = [hand.cards] if all_play else [cards(named[name]), hand.cards]
        rows.append([name, *shown, hand.name, top if name in winners else "loses"])
    if shared:
        rows.append(["Board", shared])
    headings = ["Cards"] if all_play else ["Holds", "Five that play"]
    return display.table(rows, ["", *headings, "Hand", "Result"], title)
