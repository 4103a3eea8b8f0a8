"""Figures of card craps."""

from pokerlib.casino.craps import POINTS, Run
from pokerlib.plots._figure import Chart, as_percent, chart, literal
from pokerlib.plots.palette import BLUE, RED

__all__ = ["edge_by_count"]

_LAY = {"label": "lay", "fmt": "o", "color": BLUE}
_WAIT = {"label": "wait", "fmt": "s", "color": RED, "markerfacecolor": "white"}


def edge_by_count(run: Run, *, title: str) -> Chart:
    """A panel for each point: the odds bet's edge at each count, marked by whether the count lays or waits."""
    if not isinstance(run, Run):
        raise ValueError(f"{run!r:.60} is not a Run: give the result of craps.simulate() or craps.stored_run()")
    edges = {point: run.lay_edges(point) for point in POINTS}
    spans = "; ".join(
        f"point {point}: {row[min(row)].value:+.1%} at {min(row)} to {row[max(row)].value:+.1%} at {max(row)}"
        for point, row in edges.items()
        if row
    )
    alt = f"{title}. Six panels of the odds bet's edge against the count. {spans}."
    with chart(literal(title), alt, size=(7.5, 5), nrows=2, ncols=3, sharey=True) as (result, panels):
        # Mirror-image points share a column.
        for axes, point in zip(panels.flat, (4, 5, 6, 10, 9, 8), strict=True):
            for lays, look in (True, _LAY), (False, _WAIT):
                row = {c: edge for c, edge in edges[point].items() if (c >= run.count.lay_from[point]) == lays}
                values, bands = [edge.value for edge in row.values()], [2 * edge.error for edge in row.values()]
                axes.errorbar(list(row), values, bands, elinewidth=1, **look)
            axes.axhline(0, color="#444", linewidth=1)
            axes.set(title=f"Against the {point}", xticks=list(edges[point])[:: 1 + len(edges[point]) // 8])
            axes.tick_params(labelsize=9)
            axes.grid()
            as_percent(axes.yaxis)
        panels[0, 0].legend(loc="upper left")
        result.figure.supxlabel(f"count over the last {run.count.window} rolls", fontsize=11)
        result.figure.supylabel("edge per unit at risk", fontsize=11)
    return result
