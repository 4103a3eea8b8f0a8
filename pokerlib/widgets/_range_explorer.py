"""Two ranges and a board, with their equity, equity curves and breakdown kept up to date."""

from collections.abc import Mapping
from html import escape

from pokerlib import _html
from pokerlib.deck import Cards, CardsLike
from pokerlib.plots._palette import PALETTE
from pokerlib.plots._range_picture import matchup, staircase
from pokerlib.ranges import BIG_BLIND_CALL, BUTTON_RAISE, Range, RangeLike
from pokerlib.widgets import _live
from pokerlib.widgets._panel import Panel, View, row
from pokerlib.widgets._picker import CardPicker
from pokerlib.widgets._range_grid import RangeGrid


def range_explorer(
    first: RangeLike = BUTTON_RAISE,
    second: RangeLike = BIG_BLIND_CALL,
    *,
    board: CardsLike = "Th 9c 5h",
    names: tuple[str, str] = ("Raiser", "Caller"),
) -> Panel:
    """Paint or paste two ranges and pick a board, to see their exact equities and what they hold."""
    if len(names) != 2 or names[0] == names[1]:
        raise ValueError(f'give two different names, such as ("Raiser", "Caller"), not {names!r}')
    grids = [RangeGrid(hands, title=name) for hands, name in zip((first, second), names, strict=True)]
    picker = CardPicker({"Board": (0, 3, 4, 5)}, {"Board": board})

    def draw() -> str:
        shared = picker.picked()["Board"]
        return _report({grid.title: grid.value.without(shared) for grid in grids}, shared)

    # The results sit beside the grids on a wide screen, and directly under them on a narrow one.
    view = View(draw, picker, *grids, height=27)
    view.layout.flex = "1 1 46em"
    return Panel("range explorer", picker, row(*grids, view))


def _report(ranges: Mapping[str, Range], board: Cards) -> str:
    for name, hands in ranges.items():
        if not hands:
            raise ValueError(f"{name} has no hand{' that this board allows' * bool(board)}: paint or type some.")
    first, second = ranges.values()
    curves = dict(zip(ranges, matchup(first, second, board), strict=True))
    equities = ", ".join(f"{name} {_html.percent(float(equity @ chance))}" for name, (equity, chance) in curves.items())
    chart = _live.lines(
        {name: staircase(curve) for name, curve in curves.items()},
        xlabel="Hands, worst to best",
        ylabel="Equity of the hand",
        alt=f"Equity curves. The mean heights are {equities}.",
        ylim=(0, 1),
        xformat=_live.percent,
        yformat=_live.percent,
        size=(370, 290),
    )
    parts = _breakdown(ranges, board) if board else '<p class="pk-quiet">Pick a flop to see made hands and draws.</p>'
    return f'<div class="pk-headline">Equity: {escape(equities)}</div><div class="pk-columns">{chart}{parts}</div>'


def _breakdown(ranges: Mapping[str, Range], board: Cards) -> str:
    splits = [hands.breakdown(board) for hands in ranges.values()]
    tables = []
    for heading, groups in ("Made hand", [s.made for s in splits]), ("Draw", [s.draws for s in splits]):
        rows = []
        for kind in groups[0]:
            shares = [group[kind].size / split.size for group, split in zip(groups, splits, strict=True)]
            if any(shares) and kind != "no draw":
                rows.append([kind, *(_share(share, colour) for share, colour in zip(shares, PALETTE, strict=False))])
        if rows:
            tables.append(_html.html(_html.table(rows, [heading, *ranges])))
    return f'<div style="font-size:0.85em;line-height:1.2">{"".join(tables)}</div>'


def _share(share: float, colour: str) -> _html.Markup:
    return _html.Markup(f"{share:.1%} {_html.html(_live.bar(share, colour, 4))}", f"{share:.1%}")
