"""Figures of how sessions end."""

from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.common.checks import number
from pokerlib.dist import Dist
from pokerlib.plots._figure import Chart, as_percent, chart, literal
from pokerlib.plots.palette import BLUE, DASHES, RED
from pokerlib.sessions import Session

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
    curves = {name: _curve(session) for name, session in sessions.items()}
    if xlim is not None and not (isinstance(xlim, tuple | list) and len(xlim) == 2):
        raise ValueError(f"xlim must be the lowest and highest result to show, such as (-100, 100), not {xlim!r}")
    low, high = xlim or _view(list(curves.values()))
    number(high, "the end of xlim", number(low, "the start of xlim"), above=True)
    behind = "; ".join(f"{name}: {below[totals < 0].max(initial=0):.0%}" for name, (totals, below) in curves.items())
    alt = alt or f"{title}. Cumulative probability against net result in {unit}. Chance of ending behind: {behind}."
    with chart(literal(title), alt, size=(7.5, 4.4)) as (result, axes):
        for at, (name, (totals, below)) in enumerate(curves.items()):
            xs = np.concatenate([[low], totals[(totals > low) & (totals < high)], [high]])
            ys = np.concatenate([[0], below])[np.searchsorted(totals, xs, "right")]
            axes.step(xs, ys, where="post", linestyle=DASHES[at % len(DASHES)], label=literal(name))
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
    totals, below = _curve(session)
    low, high = _view([(totals, below)])
    low, high = min(low, normal.inv_cdf(_TAIL)), max(high, normal.inv_cdf(1 - _TAIL))
    if (high - low) / width > _MOST_BARS:
        raise ValueError(f"a width of {width:g} makes over {_MOST_BARS:,} bars: give a larger one")
    edges = width * (np.arange(np.floor(low / width), np.ceil(high / width) + 2) - 0.5)
    heights, _ = np.histogram(totals, edges, weights=np.diff(below, prepend=0))
    alt = alt or f"{title}. Bars of the exact chance of each net result in {unit}, with a bell curve drawn over them."
    with chart(literal(title), alt) as (result, axes):
        axes.stairs(heights, edges, fill=True, color=BLUE, alpha=0.75, label="exact")
        xs = np.linspace(edges[0], edges[-1], 300)
        axes.plot(xs, [width * normal.pdf(x) for x in xs], color=RED, label="normal approximation")
        axes.set(xlabel=literal(f"net result ({unit})"), ylabel=literal(f"probability (bars {width:g} wide)"))
        as_percent(axes.yaxis)
        result.figure.legend(loc="outside lower center", ncols=2)
    return result


def _curve(session: Session | Dist[Any]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    outcomes = session.outcomes if isinstance(session, Session) else Dist(session)
    totals = [number(total, "a net result") for total in outcomes]
    return np.array(totals), np.cumsum(np.array(list(outcomes.values()), float))


def _view(curves: list[tuple[NDArray[np.float64], NDArray[np.float64]]]) -> tuple[float, float]:
    ends = np.array([totals[np.searchsorted(below, [_TAIL, 1 - _TAIL])] for totals, below in curves])
    margin = 0.04 * (ends.max() - ends.min()) or 1
    return ends.min() - margin, ends.max() + margin
