"""Figures of Ultimate Texas Hold'em: which hands raise, when a kicker calls, and a run of hands in its band."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from pokerlib.casino.ultimate import KickerTable, Sharing
from pokerlib.common.checks import number
from pokerlib.dist import Dist
from pokerlib.plots._figure import Chart, as_percent, chart, literal
from pokerlib.plots.palette import BLUE, GREY, ORANGE, SKY
from pokerlib.plots.ranges import grid
from pokerlib.ranges import CLASSES, Range

__all__ = ["by_copies", "kickers", "run", "starting_hands"]

_CHECK = "#e4e4e4"
_BY_COPIES = ("#f0e442", ORANGE, SKY, BLUE, "#009e73", "#cc79a7", "#8c6d31")


def starting_hands(values: Mapping[str, Mapping[str, float]], *, title: str) -> Chart:
    """The best first action on the range grid, from the values that `ultimate.chart` gives."""
    if not isinstance(values, Mapping) or set(values) != set(CLASSES):
        raise ValueError(f"{values!r:.60} does not value the 169 starting hands: give the result of ultimate.chart()")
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


def kickers(table: KickerTable, *, title: str) -> Chart:
    """The gain from calling against the good cards seen, with a line for each number of players."""
    if not isinstance(table, KickerTable):
        raise ValueError(f"{table!r:.60} is not a kicker table: give the result of ultimate.kicker_table()")
    rows = {players: [gain.value for gain in table.gains[players][:7]] for players in range(6, 0, -1)}
    folds = "; ".join(f"{players} players, {sum(gain < 0 for gain in row)}" for players, row in rows.items())
    alt = f"{title}. Lines of call less fold against good cards seen. Good cards needed to call: {folds}."
    with chart(literal(title), alt) as (result, axes):
        for players, row in rows.items():
            axes.plot(row, marker="o")
            name = f"{players} players" if players > 1 else "alone"
            offset, side = ((7, -4), "left") if len(row) == 7 else ((0, 8), "center")
            axes.annotate(name, (len(row) - 1, row[-1]), offset, textcoords="offset points", ha=side)
        axes.axhline(0, color="#444", linewidth=1)
        axes.set(xlabel="good cards among the other players'", ylabel="call less fold, per ante")
        axes.set(xlim=(-0.4, 7), xticks=range(7))
        as_percent(axes.yaxis)
        axes.grid()
    return result


def run(nets: Iterable[float], hand: Dist[Any], *, title: str) -> Chart:
    """The running total of `nets`, over the mean and two standard deviations that one `hand` leads you to expect."""
    if not isinstance(nets, Iterable):
        raise ValueError(f"nets must list each hand's result, as ultimate.autoplay() does, not {nets!r:.60}")
    totals, hand = np.cumsum([0, *(number(net, "a hand's net") for net in nets)]), Dist(hand)
    hands = np.arange(len(totals))
    centre, spread = float(hand.mean) * hands, 2 * hand.sd * np.sqrt(hands)
    facts = (
        f"After {hands[-1]:,} hands the total is {totals[-1]:+,g}; {centre[-1]:+,.0f} ± {spread[-1]:,.0f} is expected."
    )
    with chart(literal(title), f"{title}. Line chart of net antes against hands played. {facts}") as (result, axes):
        axes.fill_between(
            hands, centre - spread, centre + spread, color=GREY, alpha=0.2, lw=0, label="two standard deviations"
        )
        axes.plot(hands, centre, color=ORANGE, linestyle="--", label="expected")
        axes.plot(hands, totals, color=BLUE, linewidth=1.2, label="this run")
        axes.axhline(0, color="#444", linewidth=1)
        axes.set(xlabel="hands played", ylabel="net antes")
        result.figure.legend(loc="outside lower center", ncols=3)
    return result
