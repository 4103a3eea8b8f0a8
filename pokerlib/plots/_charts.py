"""Line and bar charts for any lesson. A value may be an `Estimate`, drawn with two standard errors each way."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.dist import Estimate
from pokerlib.plots._figure import Chart, as_log, as_percent, chart, literal
from pokerlib.plots._percent import Choice, as_percentage, chosen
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
    percent: Choice = "",
    log: Choice = "",
    level: float | None = None,
) -> Chart:
    """A line for each `{name: {x: y}}`, and a thin one across at `level`.

    `percent` and `log` each name the axes that they apply to: "x", "y" or "xy"; True for y; or by their labels.

    >>> lines({"One card": {4: 4 / 46, 9: 9 / 46}}, title="Outs add up", xlabel="outs", ylabel="hits", percent=True)
    <Chart: Outs add up>
    """
    logarithmic = chosen(log, "log", [xlabel, ylabel], values=[1])
    percentages = chosen(percent, "percent", [xlabel, ylabel], values=[1])
    alt = alt or f"{title}. Line chart of {ylabel} against {xlabel}, for {', '.join(map(str, series))}."
    with chart(literal(title), alt) as (result, axes):
        for at, (name, points) in enumerate(series.items()):
            xs = [x if isinstance(x, str) else float(x) for x in points]
            ys, bands = _values_and_bands(points.values())
            marker = "o" if len(xs) <= _FEW_POINTS else ""
            [line] = axes.plot(xs, ys, linestyle=DASHES[at % len(DASHES)], marker=marker, label=literal(name))
            if bands.any():
                axes.fill_between(xs, ys - bands, ys + bands, color=line.get_color(), alpha=0.2, linewidth=0)
        if level is not None:
            axes.axhline(float(level), color="#444", linewidth=1)
        for place in logarithmic:
            as_log(axes, "xy"[place])
        for place in percentages:
            as_percent([axes.xaxis, axes.yaxis][place])
        axes.set(xlabel=literal(xlabel), ylabel=literal(ylabel))
        axes.grid()
        if len(series) > 1:
            axes.legend()
    return result


def bars(
    values: Mapping[Any, Any], *, title: str, label: str, alt: str = "", percent: Choice = False, log: Choice = False
) -> Chart:
    """A horizontal bar for each `{name: value}`, or bars side by side for `{group: {name: value}}`.

    `percent` and `log` take the same forms as in `lines`. There is only one axis of numbers, and each form means that.

    >>> bars({"pair": 0.42, "two pair": 0.05}, title="Pairs are common", label="chance", percent=True)
    <Chart: Pairs are common>
    """
    is_log = bool(chosen(log, "log", [label], values=[0]))
    is_percent = bool(chosen(percent, "percent", [label], values=[0]))
    grouped = any(isinstance(value, Mapping) for value in values.values())
    groups: Mapping[Any, Mapping[Any, Any]] = values if grouped else {"": values}
    names = list(dict.fromkeys(name for group in groups.values() for name in group))

    facts = []
    for group_name, group in groups.items():
        prefix = f"{group_name} " if grouped else ""
        facts += [f"{prefix}{name}: {_bar_label(value, is_percent)}" for name, value in group.items()]
    alt = alt or f"{title}. Bar chart of {label}. {'; '.join(facts)}."
    height = 1.3 + len(names) * (0.12 + 0.21 * len(groups))
    if grouped:
        height += 0.3  # For the legend.

    with chart(literal(title), alt, size=(7.5, height)) as (result, axes):
        thickness = 0.8 / len(groups)
        for at, (group_name, group) in enumerate(groups.items()):
            widths, bands = _values_and_bands(group.values())
            places = [names.index(name) - 0.4 + (at + 0.5) * thickness for name in group]
            drawn = axes.barh(places, widths, thickness, xerr=bands if bands.any() else None, label=literal(group_name))
            labels = [display.minus(_bar_label(value, is_percent)) for value in group.values()]
            axes.bar_label(drawn, labels, padding=3, fontsize=9.5)
        axes.set_yticks(range(len(names)), [literal(name) for name in names])
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.margins(x=0.22)
        axes.set_xlabel(literal(label))
        if is_log:
            as_log(axes, "x")
        if is_percent:
            as_percent(axes.xaxis)
        if grouped:
            result.figure.legend(loc="outside lower center", ncols=min(len(groups), 3))
    return result


def _bar_label(value: Any, is_percent: bool) -> str:
    if not isinstance(value, Estimate | int):
        value = float(value)
    return str(as_percentage(value)) if is_percent else display.text(value)
