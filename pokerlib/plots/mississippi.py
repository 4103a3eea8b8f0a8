"""Figures of Mississippi Stud: the first bet, the best play by points, and the flow of folding points."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from pokerlib.casino.mississippi import Position
from pokerlib.casino.mississippi._tree import KINDS
from pokerlib.casino.mississippi._values import best_action
from pokerlib.common import display
from pokerlib.plots._figure import Chart, chart, literal
from pokerlib.plots.palette import BLUE, ORANGE, RED, SKY
from pokerlib.plots.ranges import grid
from pokerlib.ranges import Range

__all__ = ["by_points", "flow", "starting_hands"]

_FOLD = "#e4e4e4"
_SIZES = {2: "two", 3: "three", 4: "four"}
_STREETS = {2: "3rd", 3: "4th", 4: "5th"}
_BOX_WIDTH, _BOX_HEIGHT = 0.7, 0.72


def starting_hands(values: Mapping[str, dict[str, float]], *, title: str) -> Chart:
    """The best first action on the range grid, from the values that `mississippi.chart` gives."""
    colours = {"3x": ORANGE, "1x": BLUE, "fold": _FOLD}
    actions = {name: Range([hand for hand, worth in values.items() if best_action(worth) == name]) for name in colours}
    alt = f"{title}. Grid of starting hands. " + " ".join(f"{name}: {hands}." for name, hands in actions.items())
    return grid(title=title, actions=actions, colours=colours, alt=alt)


def by_points(positions: Iterable[Position], *, title: str = "") -> display.Markup:
    """For each kind of hand, the lowest and highest points at which `mississippi.strategy` takes each action."""
    points: dict[tuple[int, int, int], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for spot in positions:
        points[len(spot.ranks), spot.wagered, KINDS.index(spot.kind)][spot.action].append(spot.points)

    def span(found: list[float]) -> str:
        return "–".join(f"{end:,g}" for end in sorted({min(found), max(found)})) if found else ""

    rows = [
        [_SIZES[size], wagered, KINDS[kind], *(span(taken[action]) for action in ("fold", "1x", "3x"))]
        for (size, wagered, kind), taken in sorted(points.items())
    ]
    return display.table(rows, ["Cards", "Wagered", "Hand", "Fold", "1x", "3x"], title)


def flow(needed: Mapping[int, Mapping[int, int | None]], *, title: str) -> Chart:
    """What `mississippi.folding_points` gives, as a flow diagram: a column for each street, a row for each high out.

    A hand moves right when it bets, and up when the new card brings high outs.
    """
    if not isinstance(needed, Mapping) or set(needed) != set(_SIZES) or not all(needed.values()):
        raise ValueError(f"{needed!r:.60} has no folding points for each street: give what folding_points returns")
    # The top row stands for every number of high outs that is never folded.
    top = 1 + max((high for rows in needed.values() for high, mid in rows.items() if mid != 0), default=0)
    facts = " ".join(
        f"With {_SIZES[size]} cards: "
        + "; ".join(f"{h} high outs, {_words(m)}" for h, m in rows.items() if h <= top)
        + "."
        for size, rows in needed.items()
    )
    with chart(literal(title), f"{title}. Flow diagram. {facts}", size=(7.5, 2.1 + 0.52 * top)) as (result, axes):
        for size, rows in needed.items():
            for high in range(top + 1):
                if high in rows:
                    _step(axes, size, high, rows[high])
            _arrow(axes, (size, -0.5), (size, -1.05), RED)
            axes.text(size + 0.04, -0.77, "too few", va="center", fontsize=9.5)
            _box(axes, size, -1.42, "fold", _FOLD)
        axes.text(4.72, top / 2, "the last card, and the payout", rotation=90, ha="center", va="center")
        axes.set(xlim=(1.58, 4.82), ylim=(-1.9, top + 0.5), ylabel="high outs")
        axes.set_xticks(list(_SIZES), [f"{_SIZES[size]} cards:\nsee {_STREETS[size]} street?" for size in _SIZES])
        axes.set_yticks(range(top + 1), [*map(str, range(top)), f"{top}+"])
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.set_xlabel("A bet moves you right. A new high card with outs also moves you up.")
        axes.spines[:].set_visible(False)
    return result


def _words(mid: int | None) -> str:
    return "always too few" if mid is None else f"need {mid} mid out{'s' * (mid > 1)}" if mid else "bet"


def _step(axes: Any, size: int, high: int, mid: int | None) -> None:
    _box(axes, size, high, _words(mid), _FOLD if mid is None else "#f7d58a" if mid else SKY)
    if mid is not None:
        _arrow(axes, (size + _BOX_WIDTH / 2, high), (size + 1 - _BOX_WIDTH / 2, high), "#333")


def _box(axes: Any, x: float, y: float, words: str, colour: str) -> None:
    from matplotlib.patches import Rectangle

    corner = (x - _BOX_WIDTH / 2, y - _BOX_HEIGHT / 2)
    axes.add_patch(Rectangle(corner, _BOX_WIDTH, _BOX_HEIGHT, facecolor=colour, edgecolor="#555"))
    axes.text(x, y, words, ha="center", va="center")


def _arrow(axes: Any, start: tuple[float, float], end: tuple[float, float], colour: str) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": colour, "linewidth": 1.5})
