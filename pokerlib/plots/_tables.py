"""Tables for any lesson."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from pokerlib.common import display
from pokerlib.deck import CardsLike, cards
from pokerlib.dist import Estimate
from pokerlib.hands import best_hand


def table(
    rows: Iterable[Sequence[Any]] | Mapping[Any, Any],
    header: Sequence[str] = (),
    *,
    title: str = "",
    percent: Sequence[str] = (),
) -> display.Markup:
    """Rows as a table, with cards drawn as cards. A mapping gives a row for each key.

    The columns named in `percent` are shown as percentages.

    >>> table({"heads": 0.5}, ["Side", "Chance"], percent=["Chance"])
    Side   Chance
    heads  50.00%
    """
    if isinstance(rows, Mapping):
        rows = [[key, *(value if isinstance(value, list | tuple) else [value])] for key, value in rows.items()]
    for name in percent:
        if name not in header:
            raise ValueError(f'percent names "{name}", which is not in the header {list(header)}')
    columns = {list(header).index(name) for name in percent}
    shown = [[as_percentage(cell) if at in columns else cell for at, cell in enumerate(row)] for row in rows]
    return display.table(shown, header, title)


def as_percentage(cell: Any) -> Any:
    if isinstance(cell, Estimate):
        return f"{Estimate(100 * cell.value, 100 * cell.error)}".replace(" ±", "% ±") + "%"
    return display.percent(cell) if isinstance(cell, int | float | Fraction) or hasattr(cell, "dtype") else cell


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
    rows: list[list[Any]] = [
        [name, *[cards(named[name])] * (not all_play), hand.cards, hand.name, top if name in winners else "loses"]
        for name, hand in best.items()
    ]
    header = ["", *(["Cards"] if all_play else ["Holds", "Five that play"]), "Hand", "Result"]
    return display.table(rows + [["Board", shared]] * bool(shared), header, title)
