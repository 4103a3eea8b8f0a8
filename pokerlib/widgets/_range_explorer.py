"""Two ranges and a board, with their equity, equity curves and breakdown kept up to date."""

from collections.abc import Mapping
from html import escape

import numpy as np

from pokerlib.common import display
from pokerlib.deck import Cards, CardsLike
from pokerlib.plots._range_picture import matchup, staircase
from pokerlib.plots.palette import PALETTE
from pokerlib.ranges import BIG_BLIND_CALL, BUTTON_RAISE, Range, RangeLike
from pokerlib.widgets import _svg
from pokerlib.widgets._panel import Panel, View, row
from pokerlib.widgets._picker import CardPicker
from pokerlib.widgets._range_grid import RangeGrid

# A point for each pixel of the chart's width.
_ACROSS = np.linspace(0, 1, 281)


def range_explorer(
    first: RangeLike = BUTTON_RAISE,
    second: RangeLike = BIG_BLIND_CALL,
    *,
    board: CardsLike = "Th 9c 5h",
    names: tuple[str, str] = ("Raiser", "Caller"),
) -> Panel:
    """Paint or paste two ranges and pick a board, to see their exact equities and what they hold."""
    if not isinstance(names, tuple | list) or len(names) != 2 or str(names[0]) == str(names[1]):
        raise ValueError(f'give two different names, such as ("Raiser", "Caller"), not {names!r}')
    grids = [RangeGrid(hands, title=name) for hands, name in zip((first, second), names, strict=True)]
    picker = CardPicker({"Board": (0, 3, 4, 5)}, {"Board": board})

    details = View(lambda: "", height=23)

    def draw() -> str:
        try:
            shared = picker.picked()["Board"]
            headline, details.html = _report({grid.title: grid.value.without(shared) for grid in grids}, shared)
        except ValueError:
            details.html = ""
            raise
        return headline

    # The equity goes above the grids, where a small screen still shows it while the reader paints.
    details.layout.flex = "1 1 46em"
    return Panel("range explorer", picker, View(draw, picker, *grids, height=3.5), row(*grids, details))


def _report(ranges: Mapping[str, Range], board: Cards) -> tuple[str, str]:
    for name, hands in ranges.items():
        if not hands:
            raise ValueError(f"{name} has no hand{' that this board allows' * bool(board)}: paint or type some.")
    first, second = ranges.values()
    curves = dict(zip(ranges, matchup(first, second, board), strict=True))
    equities = ", ".join(f"{name} {display.percent(float(e @ chance))}" for name, (e, chance) in curves.items())
    chart = _svg.lines(
        {name: (_ACROSS, np.interp(_ACROSS, *staircase(curve))) for name, curve in curves.items()},
        xlabel="Hands, worst to best",
        ylabel="Equity of the hand",
        alt=f"Equity curves. The mean heights are {equities}.",
        ylim=(0, 1),
        xformat=_svg.percent,
        yformat=_svg.percent,
        size=(370, 290),
    )
    parts = _breakdown(ranges, board) if board else '<p class="pk-quiet">Pick a flop to see made hands and draws.</p>'
    # The headline speaks for the rest, which would be too much for a screen reader after every stroke.
    details = f'<div class="pk-columns" aria-live="off">{chart}{parts}</div>'
    return f'<p class="pk-headline">Equity: {escape(equities)}</p>', details


def _breakdown(ranges: Mapping[str, Range], board: Cards) -> str:
    splits = [hands.breakdown(board) for hands in ranges.values()]
    rows = []
    for heading, groups in ("Made", [s.made for s in splits]), ("Draws", [s.draws for s in splits]):
        kinds = [kind for kind in groups[0] if kind != "no draw" and any(group[kind] for group in groups)]
        for kind in kinds:
            shares = [group[kind].size / split.size for group, split in zip(groups, splits, strict=True)]
            rows.append([heading * (kind == kinds[0]), kind, *map(_share, shares, PALETTE)])
    table = display.table(rows, ["", "Hand", *ranges])
    return f'<div style="font-size:0.85em;line-height:1.2">{display.html(table)}</div>'


def _share(share: float, colour: str) -> display.Markup:
    number = f'<span style="display:inline-block;width:3.6em;text-align:right">{share:.1%}</span>'
    return display.Markup(f"{number} {display.html(_svg.bar(share, colour, 3.5))}", f"share {share:.1%}")
