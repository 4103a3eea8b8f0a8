"""Figures of how sessions end."""

from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import numpy as np

from pokerlib.common.checks import number
from pokerlib.dist import Dist
from pokerlib.plots._figure import Chart, as_percent, chart, literal
from pokerlib.plots.palette import BLUE, DASHES, RED
from pokerlib.sessions.endings import NetResults, Session

__all__ = ["beside_normal", "cumulative"]

_TAIL = 0.001
_MOST_BARS = 100_000


def cumulative(
    sessions: Mapping[str, Session | Dist[Any]],
    *,
    title: str,
    unit: str = "bets",
    xlim: tuple[float, float] | None = None,
    alt: str = "",
) -> Chart:
    """For each `{name: session}`, the chance of ending with at most each net result.

    Unless `xlim` is given, the view leaves out the last 0.1% at each end, where a rare jackpot would squash the rest.
    """
    if not isinstance(sessions, Mapping) or not sessions:
        raise ValueError(f'give each session a name, such as {{"Dice": night}}, not {type(sessions).__name__}')
    curves = {name: NetResults.of(session) for name, session in sessions.items()}
    if xlim is not None and not (isinstance(xlim, tuple | list) and len(xlim) == 2):
        raise ValueError(f"xlim must be the lowest and highest result to show, such as (-100, 100), not {xlim!r}")
    low, high = xlim or _view(list(curves.values()))
    number(high, "the end of xlim", number(low, "the start of xlim"), above=True)
    behind = "; ".join(f"{name}: {results.behind:.0%}" for name, results in curves.items())
    alt = alt or f"{title}. Cumulative probability against net result in {unit}. Chance of ending behind: {behind}."
    with chart(literal(title), alt, size=(7.5, 4.4)) as (result, axes):
        for at, (name, results) in enumerate(curves.items()):
            in_view = results.totals[(results.totals > low) & (results.totals < high)]
            xs = np.concatenate([[low], in_view, [high]])
            axes.step(xs, results.at_most(xs), where="post", linestyle=DASHES[at % len(DASHES)], label=literal(name))
        axes.axvline(0, color="#444", linewidth=1)
        axes.set(xlim=(low, high), ylim=(-0.01, 1.01), xlabel=literal(f"net result ({unit})"))
        axes.set_ylabel("chance of ending with this or less")
        as_percent(axes.yaxis)
        axes.grid()
        axes.legend(loc="upper left", frameon=True, edgecolor="white")
    return result


def beside_normal(
    session: Session | Dist[Any], normal: NormalDist, *, title: str, width: float = 1, unit: str = "bets", alt: str = ""
) -> Chart:
    """A session's results in bars `width` wide, under the bell curve of a `statistics.NormalDist`."""
    width = number(width, "width", 0, above=True)
    if not isinstance(normal, NormalDist) or not normal.stdev:
        raise ValueError(f"normal must be a statistics.NormalDist with some spread, not {normal!r:.60}")
    results = NetResults.of(session)
    low, high = _view([results])
    low, high = min(low, normal.inv_cdf(_TAIL)), max(high, normal.inv_cdf(1 - _TAIL))
    if (high - low) / width > _MOST_BARS:
        raise ValueError(f"a width of {width:g} makes over {_MOST_BARS:,} bars: give a larger one")
    # Each bar is centred on a multiple of the width.
    edges = width * (np.arange(np.floor(low / width), np.ceil(high / width) + 2) - 0.5)
    heights, _ = np.histogram(results.totals, edges, weights=results.chances)
    alt = alt or f"{title}. Bars of the exact chance of each net result in {unit}, with a bell curve drawn over them."
    with chart(literal(title), alt) as (result, axes):
        axes.stairs(heights, edges, fill=True, color=BLUE, alpha=0.75, label="exact")
        xs = np.linspace(edges[0], edges[-1], 300)
        axes.plot(xs, [width * normal.pdf(x) for x in xs], color=RED, label="normal approximation")
        axes.set(xlabel=literal(f"net result ({unit})"), ylabel=literal(f"probability (bars {width:g} wide)"))
        as_percent(axes.yaxis)
        result.figure.legend(loc="outside lower center", ncols=2)
    return result


def _view(curves: list[NetResults]) -> tuple[float, float]:
    low = min(results.quantile(_TAIL) for results in curves)
    high = max(results.quantile(1 - _TAIL) for results in curves)
    margin = 0.04 * (high - low) if high > low else 1
    return low - margin, high + margin
