"""Figures of Ultimate Texas Hold'em: which hands raise, and a run of hands in its band."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pokerlib.casino.ultimate import Sharing
from pokerlib.dist import Dist
from pokerlib.plots._charts import _plain
from pokerlib.plots._figure import Chart, chart
from pokerlib.plots._palette import BLUE, GREY, ORANGE, SKY
from pokerlib.plots.ranges import grid
from pokerlib.ranges import Range

__all__ = ["by_copies", "run", "starting_hands"]

_CHECK = "#e4e4e4"
_BY_COPIES = ("#f0e442", ORANGE, SKY, BLUE, "#009e73", "#cc79a7", "#8c6d31")


def starting_hands(values: Mapping[str, Mapping[str, float]], *, title: str) -> Chart:
    """The best first action on the range grid, from the values that `ultimate.chart` gives."""
    raises = Range([hand for hand, worth in values.items() if worth["4x"] > worth["check"]])
    alt = f"{title}. Grid of starting hands. Bet 4x with {raises}, and check the rest."
    return grid(title=title, actions={"4x": raises, "check": ~raises}, colours={"4x": BLUE, "check": _CHECK}, alt=alt)


def by_copies(strategy: Sharing, *, title: str) -> Chart:
    """For each starting hand, the most copies with which a sharing strategy still raises it."""
    if not isinstance(strategy, Sharing) or strategy.raises is None:
        raise ValueError(f"{strategy!r:.60} lists no hands to raise: give SHARING, or a Sharing with its own raises")
    bands, later, last = {}, Range(), len(strategy.raises) - 1
    for most in range(last, -1, -1):
        name = (
            "always raise"
            if most == last
            else f"up to {most} {'copy' if most == 1 else 'copies'}"
            if most
            else "no copies"
        )
        bands[name], later = strategy.raises[most] - later, later | strategy.raises[most]
    colours = {**dict(zip(reversed(bands), _BY_COPIES, strict=False)), "always check": _CHECK}
    alt = f"{title}. Grid of starting hands. " + " ".join(f"{name}: {hands}." for name, hands in bands.items())
    return grid(title=title, actions={**bands, "always check": ~later}, colours=colours, alt=alt)


def run(nets: Sequence[float], hand: Dist[Any], *, title: str) -> Chart:
    """The running total of `nets`, over the mean and two standard deviations that one `hand` leads you to expect."""
    totals = np.cumsum([0, *nets])
    hands = np.arange(len(totals))
    centre, spread = float(hand.mean) * hands, 2 * hand.sd * np.sqrt(hands)
    facts = (
        f"After {hands[-1]:,} hands the total is {totals[-1]:+,g}; {centre[-1]:+,.0f} ± {spread[-1]:,.0f} is expected."
    )
    with chart(_plain(title), f"{title}. Line chart of net antes against hands played. {facts}") as (result, axes):
        axes.fill_between(
            hands, centre - spread, centre + spread, color=GREY, alpha=0.2, lw=0, label="two standard deviations"
        )
        axes.plot(hands, centre, color=ORANGE, linestyle="--", label="expected")
        axes.plot(hands, totals, color=BLUE, linewidth=1.2, label="this run")
        axes.axhline(0, color="#444", linewidth=1)
        axes.set(xlabel="hands played", ylabel="net antes")
        result.figure.legend(loc="outside lower center", ncols=3)
    return result
