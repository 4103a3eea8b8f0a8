"""Charts for widgets, as HTML and SVG. They follow the theme, and draw in a millisecond where matplotlib takes 100."""

import math
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pokerlib.common import display
from pokerlib.plots.palette import BLUE, PALETTE

_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 26, 10, 44
_DASHES = ("", "8 4", "2 3", "10 3 2 3")


def bar(share: float, colour: str = BLUE, width: float = 10) -> display.Markup:
    """A bar `width` em long at a `share` of 1, for a table cell."""
    length = width * min(max(float(share), 0), 1)
    inner = f'<span class="pk-bar" style="width:{length:.2f}em;background:{colour}"></span>'
    track = f"display:inline-block;text-align:left;width:{width}em"
    return display.Markup(f'<span aria-hidden="true" style="{track}">{inner}</span>', "")


def _tick_label(value: float) -> str:
    return f"{round(value, 9) + 0:,g}".replace("-", "−")


def percent(value: float) -> str:
    return _tick_label(100 * value) + "%"


def _ticks(low: float, high: float) -> list[float]:
    rough = (high - low) / 6
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
    return [step * at for at in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _span(arrays: Sequence[ArrayLike]) -> tuple[float, float]:
    values = np.concatenate([np.asarray(array, float).ravel() for array in arrays] + [np.zeros(0)])
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    return (low, high) if low < high else (low - 1, high + 1)


def lines(
    series: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    xlabel: str,
    ylabel: str,
    alt: str,
    band: tuple[ArrayLike, ArrayLike, ArrayLike] | None = None,
    ylim: tuple[float, float] | None = None,
    xticks: Mapping[Any, str] | None = None,
    xformat: Callable[[float], str] = _tick_label,
    yformat: Callable[[float], str] = _tick_label,
    size: tuple[int, int] = (520, 260),
) -> str:
    """A line for each `{name: (xs, ys)}`, over a shaded `band` of (xs, lows, highs), with a legend if there are two."""
    width, height = size
    xlabel, ylabel = (label[:1].upper() + label[1:] for label in (xlabel, ylabel))
    x0, x1 = _span([xs for xs, _ in series.values()] + list(band[:1] if band else []) + [list(xticks or [])])
    y0, y1 = ylim or _span([ys for _, ys in series.values()] + list(band[1:] if band else []))

    def across(x: Any) -> Any:
        return _LEFT + (np.asarray(x, float) - x0) / (x1 - x0) * (width - _LEFT - _RIGHT)

    def down(y: Any) -> Any:
        return height - _BOTTOM - (np.asarray(y, float) - y0) / (y1 - y0) * (height - _TOP - _BOTTOM)

    def points(xs: Any, ys: Any) -> list[str]:
        return [f"{x:.1f},{y:.1f}" for x, y in zip(across(xs).tolist(), down(ys).tolist(), strict=True)]

    def label(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
        return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="currentColor" {more}>{escape(text)}</text>'

    parts = []
    for y in _ticks(y0, y1):
        rule = f'points="{" ".join(points([x0, x1], [y, y]))}" opacity="{0.6 if y == 0 else 0.15}"'
        parts += [f'<polyline {rule} stroke="currentColor"/>', label(_LEFT - 6, down(y) + 4, yformat(y), "end")]
    for x, text in (xticks or {x: xformat(x) for x in _ticks(x0, x1)}).items():
        parts.append(label(across(x), height - _BOTTOM + 18, text))
    parts.append(label((_LEFT + width - _RIGHT) / 2, height - 6, xlabel))
    parts.append(label((_BOTTOM - _TOP - height) / 2, 13, ylabel, more='transform="rotate(-90)"'))
    if band:
        outline = points(band[0], band[1]) + points(band[0], band[2])[::-1]
        parts.append(f'<polygon points="{" ".join(outline)}" fill="currentColor" opacity="0.13"/>')
    legend = []
    for at, (name, (xs, ys)) in enumerate(series.items()):
        colour, spots = PALETTE[at % len(PALETTE)], points(xs, ys)
        pen = f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{_DASHES[at % len(_DASHES)]}"'
        parts.append(f'<polyline points="{" ".join(spots)}" {pen}/>')
        if len(spots) <= 8:
            parts += [f'<circle transform="translate({spot})" r="4" fill="{colour}"/>' for spot in spots]
        key = f'<svg width="26" height="8" aria-hidden="true"><polyline points="0,4 26,4" {pen}/></svg>'
        legend.append(f'<span style="white-space:nowrap;margin-right:1em">{key} {escape(name)}</span>')
    frame = f'role="img" aria-label="{escape(alt)}" width="{width}" viewBox="0 0 {width} {height}" font-size="13"'
    keys = f'<div style="font-size:0.9em;max-width:{width}px">{" ".join(legend)}</div>' if len(legend) > 1 else ""
    return f"<div><svg {frame}>{''.join(parts)}</svg>{keys}</div>"
