"""Line and bar charts for any lesson. A value may be an `Estimate`, drawn with two standard errors each way."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.dist import Estimate
from pokerlib.plots._figure import Chart, as_log, as_percent, chart, literal
from pokerlib.plots._tables import as_percentage
from pokerlib.plots.palette import DASHES

_FEW_POINTS = 15


def _values_and_bands(values: Iterable[Any]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    pairs = [(v.value, 2 * v.error) if isinstance(v, Estimate) else (float(v), 0.0) for v in values]
    if not pairs:
        raise ValueError("there is nothing to draw: give at least one value")
    centres, bands = np.array(pairs).T
    return centres, bands


def lines(
    series: Mapping[Any, Mapping[Any, Any]],
    *,
    title: str,
    xlabel: str,
    ylabel: str,
    alt: str = "",
    percent: str = "",
    log: str = "",
    level: float | None = None,
) -> Chart:
    """A line for each `{name: {x: y}}`, and a thin one across at `level`.

    `percent` and `log` each name the axes that they apply to: "x", "y" or "xy".
    """
    alt = alt or f"{title}. Line chart of {ylabel} against {xlabel}, for {', '.join(map(str, series))}."
    with chart(literal(title), alt) as (result, axes):
        for at, (name, points) in enumerate(series.items()):
            xs, (ys, bands) = (
                [x if isinstance(x, str) else float(x) for x in points],
                _values_and_bands(points.values()),
            )
            marker = "o" if len(xs) <= _FEW_POINTS else ""
            [line] = axes.plot(xs, ys, linestyle=DASHES[at % len(DASHES)], marker=marker, label=literal(name))
            if bands.any():
                axes.fill_between(xs, ys - bands, ys + bands, color=line.get_color(), alpha=0.2, linewidth=0)
        if level is not None:
            axes.axhline(float(level), color="#444", linewidth=1)
        for which in log:
            as_log(axes, which)
        for which in percent:
            as_percent(getattr(axes, f"{which}axis"))
        axes.set(xlabel=literal(xlabel), ylabel=literal(ylabel))
        axes.grid()
        if len(series) > 1:
            axes.legend()
    return result


def bars(
    values: Mapping[Any, Any], *, title: str, label: str, alt: str = "", percent: bool = False, log: bool = False
) -> Chart:
    """A horizontal bar for each `{name: value}`, or bars side by side for `{group: {name: value}}`."""
    grouped = any(isinstance(value, Mapping) for value in values.values())
    groups: Mapping[Any, Mapping[Any, Any]] = values if grouped else {"": values}
    names = list(dict.fromkeys(name for group in groups.values() for name in group))

    def shown(value: Any) -> str:
        if isinstance(value, Estimate):
            return as_percentage(value) if percent else f"{value}"
        return display.percent(value) if percent else display.text(value if isinstance(value, int) else float(value))

    facts = "; ".join(f"{f'{g} ' * grouped}{n}: {shown(v)}" for g, group in groups.items() for n, v in group.items())
    height = 1.3 + len(names) * (0.12 + 0.21 * len(groups)) + 0.3 * grouped
    with chart(literal(title), alt or f"{title}. Bar chart of {label}. {facts}.", size=(7.5, height)) as (result, axes):
        thickness = 0.8 / len(groups)
        for at, (group_name, group) in enumerate(groups.items()):
            widths, bands = _values_and_bands(group.values())
            places = [names.index(name) - 0.4 + (at + 0.5) * thickness for name in group]
            drawn = axes.barh(places, widths, thickness, xerr=bands if bands.any() else None, label=literal(group_name))
            axes.bar_label(drawn, [shown(value).replace("-", "−") for value in group.values()], padding=3, fontsize=9.5)
        axes.set_yticks(range(len(names)), [literal(name) for name in names])
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.margins(x=0.22)
        axes.set_xlabel(literal(label))
        if log:
            as_log(axes, "x")
        if percent:
            as_percent(axes.xaxis)
        if grouped:
            result.figure.legend(loc="outside lower center", ncols=min(len(groups), 3))
    return result
