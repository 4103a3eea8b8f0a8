"""Figures of ranges: the 13 × 13 grid, equity distributions and curves, and equity across the flops."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pokerlib.common.checks import number
from pokerlib.deck import RANKS, Cards, CardsLike, cards
from pokerlib.plots._figure import Chart, as_percent, chart, literal
from pokerlib.plots._range_picture import EMPTY, HEAT, Picture, count, matchup, picture, staircase
from pokerlib.plots.palette import BLUE, DASHES, GREEN, ORANGE
from pokerlib.ranges import Range, RangeLike

__all__ = ["curves", "flops", "grid", "grids", "shapes"]


def grid(
    hands: RangeLike = "random",
    *,
    title: str,
    actions: Mapping[str, Any] | None = None,
    colours: Mapping[str, str] | None = None,
    heat: Any = None,
    label: str = "",
    limits: tuple[float, float] | None = None,
    style: str = ".0%",
    alt: str = "",
) -> Chart:
    """A range on the grid. Each cell is filled to the height of its weight, and the rest is grey.

    `actions` splits each cell from left to right. It maps a name to the chance of that action, as 1,326 values, a
    13 × 13 grid or a range; `colours` maps names to colours such as "#56b4e9". `heat` instead colours each cell by the
    mean of its values, on a scale that runs between `limits`, is named `label` and is written in the format `style`.
    """
    from matplotlib import cm, colors, patches

    hands = Range(hands)
    drawn = picture(hands, actions, heat, colours, limits, style)
    keys = ", ".join(words for words, _ in drawn.legend)
    facts = f"{label} runs through {keys}" if drawn.limits else keys or _brief(hands)
    with chart(literal(title), alt or f"{title}. Grid of starting hands: {facts}.", size=(7.5, 5.9)) as (result, axes):
        _draw_grid(axes, drawn, 8.5)
        axes.set_title(count(hands) if hands.size < 1326 else "")
        if drawn.limits:
            scale = cm.ScalarMappable(
                colors.Normalize(*drawn.limits), colors.LinearSegmentedColormap.from_list("", HEAT)
            )
            bar = result.figure.colorbar(scale, ax=axes, label=literal(label), shrink=0.8)
            bar.ax.yaxis.set_major_formatter(lambda value, _: format(value, style).replace("-", "−"))
        elif drawn.legend:
            handles = [patches.Patch(color=colour, label=literal(words)) for words, colour in drawn.legend]
            handles += [patches.Patch(color=EMPTY, label="not in the range")] * (hands.size < 1326)
            result.figure.legend(handles=handles, loc="outside right center")
    return result


def grids(named: Mapping[str, RangeLike], *, title: str, alt: str = "") -> Chart:
    """Two or three ranges side by side."""
    ranges = _ranges(named)
    alt = alt or f"{title}. Grids of starting hands. " + " ".join(f"{n}: {_brief(r)}." for n, r in ranges.items())
    with chart(literal(title), alt, size=(8.5, 1.1 + 8.1 / max(len(ranges), 2)), ncols=len(ranges), squeeze=False) as (
        result,
        axes,
    ):
        for panel, (name, hands) in zip(axes[0], ranges.items(), strict=True):
            _draw_grid(panel, picture(hands), 14 / max(len(ranges), 2))
            panel.set_title(f"{literal(name)}: {count(hands)}")
    return result


def shapes(
    named: Mapping[str, RangeLike], *, against: RangeLike = "random", board: CardsLike = "", title: str, alt: str = ""
) -> Chart:
    """Each range as a grid, above the distribution of its combinations' equities `against` another range."""
    ranges = {name: hands.without(board) for name, hands in _ranges(named).items()}
    spreads = {name: matchup(hands, against, board)[0] for name, hands in ranges.items()}
    facts = (f"{n}: equities from {e[0]:.0%} to {e[-1]:.0%}, mean {e @ p:.0%}." for n, (e, p) in spreads.items())
    alt = alt or f"{title}. Grids of starting hands, each above a histogram of equity. {' '.join(facts)}"
    side = 8.1 / max(len(ranges), 2)
    layout: dict[str, Any] = {"nrows": 2, "ncols": len(ranges), "squeeze": False, "height_ratios": [side, 1.6]}
    with chart(literal(title), alt, size=(8.5, side + 3.2), **layout) as (result, axes):
        for (above, below), (name, hands) in zip(axes.T, ranges.items(), strict=True):
            _draw_grid(above, picture(hands), 14 / max(len(ranges), 2))
            above.set_title(f"{literal(name)}: {count(hands)}")
            equities, chances = spreads[name]
            below.hist(equities, np.linspace(0, 1, 21), weights=chances, color=BLUE, edgecolor="white")
            below.axvline(equities @ chances, color="#222", linestyle="--", linewidth=1.2)
            below.set(xlabel=f"Equity (dashed: the mean, {equities @ chances:.0%})", xlim=(0, 1))
            as_percent(below.xaxis)
            as_percent(below.yaxis)
        for below in axes[1]:
            below.set_ylim(0, max(panel.dataLim.y1 for panel in axes[1]) * 1.05)
        axes[1, 0].set_ylabel("Share of the range")
    return result


def curves(named: Mapping[str, RangeLike], *, boards: list[CardsLike], title: str, alt: str = "") -> Chart:
    """Two ranges' equity curves against each other, in a panel for each board: every hand's equity, worst to best."""
    ranges = _ranges(named)
    if len(ranges) != 2 or not isinstance(boards, list | tuple) or not boards:
        raise ValueError(
            f'give two ranges and a list of boards such as ["Th 9c 5h"], not {list(ranges)} and {boards!r}'
        )
    first, second = ranges.values()
    panels = {str(cards(board)) or "Before the flop": matchup(first, second, board) for board in boards}
    facts = (f"{board}: {list(ranges)[0]} has {pair[0][0] @ pair[0][1]:.0%}." for board, pair in panels.items())
    alt = alt or f"{title}. Equity curves of {' and '.join(ranges)}. {' '.join(facts)}"
    with chart(literal(title), alt, size=(8.5, 3.9), ncols=len(panels), squeeze=False, sharey=True) as (result, axes):
        for panel, (board, pair) in zip(axes[0], panels.items(), strict=True):
            for name, curve, dashes in zip(ranges, pair, DASHES, strict=False):
                panel.plot(*staircase(curve), linestyle=dashes, label=f"{literal(name)} {curve[0] @ curve[1]:.1%}")
            panel.set(title=board, xlabel="Hands, worst to best", xlim=(0, 1), ylim=(0, 1.02), xticks=[0, 0.5, 1])
            panel.legend(loc="upper left", fontsize=10)
            panel.grid()
            as_percent(panel.xaxis)
            as_percent(panel.yaxis)
        axes[0, 0].set_ylabel("Equity of the hand")
    return result


def flops(values: Mapping[Cards, float], *, title: str, label: str, alt: str = "") -> Chart:
    """A dot for each flop's value, a share from 0 to 1, set out by the flop's highest card."""
    if not isinstance(values, Mapping) or not values or any(len(cards(flop)) != 3 for flop in values):
        raise ValueError(f'give a value for each flop, as in {{"Th 9c 5h": 0.54}}, not {values!r:.60}')
    kinds = {3: ("Unpaired", BLUE, "o"), 2: ("Paired", ORANGE, "s"), 1: ("Three of a rank", GREEN, "^")}
    ranks = [sorted({card.rank for card in cards(flop)}) for flop in values]
    highest, different = np.array([(own[-1], len(own)) for own in ranks]).T
    heights = np.array([number(value, f"the value of {flop}", 0, 1) for flop, value in values.items()])
    # Steps of the golden ratio spread the dots evenly across each column, the same way every time.
    places = highest + 0.7 * (np.arange(len(heights)) * 0.618034 % 1 - 0.5)
    alt = alt or f"{title}. {label} on {len(heights):,} flops, from {heights.min():.0%} to {heights.max():.0%}."
    with chart(literal(title), alt, size=(7.5, 4.4)) as (result, axes):
        for count_of_ranks, (name, colour, marker) in kinds.items():
            these = different == count_of_ranks
            axes.scatter(
                places[these],
                heights[these],
                24 if count_of_ranks == 1 else 8,
                colour,
                marker=marker,
                label=name,
                alpha=0.7,
                linewidths=0,
            )
        axes.axhline(0.5, color="#444", linewidth=1)
        axes.set_xticks(range(2, 15), list(RANKS))
        axes.set(xlabel="Highest card of the flop", ylabel=literal(label))
        as_percent(axes.yaxis)
        result.figure.legend(loc="outside lower center", ncols=3, markerscale=2)
    return result


def _ranges(named: Mapping[str, RangeLike]) -> dict[str, Range]:
    if not isinstance(named, Mapping) or not named:
        raise ValueError(f'give each range a name, as in {{"Tight": "TT+, AK"}}, not {named!r}')
    return {name: Range(hands) for name, hands in named.items()}


def _brief(hands: Range) -> str:
    text = str(hands)
    return count(hands) + f" ({text})" * (0 < len(text) < 300)


def _draw_grid(axes: Any, drawn: Picture, font: float) -> None:
    from matplotlib.collections import PolyCollection

    boxes, colours = [], []
    for at, cell in enumerate(drawn.cells):
        y, x = divmod(at, 13)
        edges = np.cumsum([0, *(share for share, _ in cell.parts)])
        parts = [(edges[n], edges[n + 1], cell.weight, colour) for n, (_, colour) in enumerate(cell.parts)]
        for left, right, height, colour in [(0, 1, 1, EMPTY), *parts]:
            corners = np.array([(left, 1), (right, 1), (right, 1 - height), (left, 1 - height)])
            boxes.append(0.025 + 0.95 * corners + (x, y))
            colours.append(colour)
        ink = cell.ink if cell.weight else "#6b6b6b"
        axes.text(x + 0.5, y + 0.53, cell.name, ha="center", va="center", size=font, color=ink, in_layout=False)
    axes.add_collection(PolyCollection(boxes, facecolors=colours, linewidths=0))
    axes.set(xlim=(0, 13), ylim=(13, 0), aspect="equal", xticks=[], yticks=[])
    axes.set_xlabel("Suited above the diagonal, offsuit below", size=9.5)
    axes.spines[:].set_visible(False)
