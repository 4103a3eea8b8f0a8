"""Figures for the lessons on the variants and on betting."""

from typing import Any

from pokerlib import betting
from pokerlib.common import display
from pokerlib.plots._figure import Chart, chart, label_centres
from pokerlib.plots.palette import BLUE, GREEN, ORANGE, PURPLE, SKY, YELLOW
from pokerlib.variants.streets import VARIANTS, Street

__all__ = ["pots", "streets"]

_CARD_LOOKS: dict[str, dict[str, Any]] = {
    "face down": {"facecolor": BLUE},
    "face up": {"facecolor": "white"},
    "shared, face up": {"facecolor": ORANGE, "hatch": "..."},
    "may be swapped": {"facecolor": SKY, "hatch": "////"},
}
_POT_COLOURS = (SKY, ORANGE, GREEN, PURPLE, YELLOW)


def _kinds(street: Street) -> list[str]:
    counts = (street.down, street.up, street.shared, street.exchange)
    return [kind for kind, count in zip(_CARD_LOOKS, counts, strict=True) for _ in range(count)]


def streets() -> Chart:
    """The cards that one player can use in each variant, in the order dealt, with the betting rounds between them."""
    from matplotlib.patches import Patch, Rectangle

    title = "The variants differ in who sees each card, and in when the players bet"
    orders = []
    for rules in VARIANTS:
        groups = [", ".join(_kinds(street)) for street in rules.streets]
        orders.append(f"{rules.name}: {'; '.join(groups)}")
    alt = f"{title}. A betting round follows each group of cards. {'. '.join(orders)}."
    with chart(title, alt, size=(7.5, 3.9)) as (result, axes):
        for row, rules in enumerate(VARIANTS):
            across = 0.0
            for number, street in enumerate(rules.streets, 1):
                for kind in _kinds(street):
                    axes.add_patch(Rectangle((across, row - 0.35), 0.8, 0.7, edgecolor="#333", **_CARD_LOOKS[kind]))
                    across += 1
                badge = {"boxstyle": "round", "facecolor": "#333", "linewidth": 0}
                axes.text(across + 0.6, row, f"bet {number}", ha="center", va="center", color="w", size=9, bbox=badge)
                across += 1.4
        axes.set_yticks(range(len(VARIANTS)), [rules.name for rules in VARIANTS])
        axes.set(xlim=(-0.2, 14), ylim=(len(VARIANTS) - 0.5, -0.5), xticks=[], xlabel="order of the deal →")
        axes.tick_params(length=0)
        axes.spines["left"].set_visible(False)
        keys = [Patch(label=kind, edgecolor="#333", **look) for kind, look in _CARD_LOOKS.items()]
        result.figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return result


def pots(found: betting.Pots, *, title: str = "Each pot is a layer across the players' chips") -> Chart:
    """Each seat's chips as a column, cut into the layers that `pk.betting.pots` or `pk.betting.award` found."""
    if not isinstance(found, betting.Pots) or not found:
        raise ValueError(f"give the result of pk.betting.pots, with some chips in it, not {found!r}")
    seats = range(len(found[0].paid_in))
    alt = f"{title}. " + " ".join(
        f"{pot.name}: the seats pay in {list(pot.paid_in)}, {pot.amount} in all." for pot in found
    )
    with chart(title, alt) as (result, axes):
        tops = [0] * len(seats)
        tallest = max(sum(pot.paid_in[seat] for pot in found) for seat in seats)
        for number, pot in enumerate(found):
            who = f"{display.plural(len(pot.seats), 'seat')} {', '.join(map(str, pot.seats))}"
            if pot.name == "uncalled":
                colour, fate = "#e4e4e4", f"back to {who}"
            else:
                colour, fate = _POT_COLOURS[number % len(_POT_COLOURS)], f"for {who}"
            label = f"{pot.name}: {pot.amount:,}\n{fate}"
            drawn = axes.bar(seats, pot.paid_in, 0.7, tops, color=colour, edgecolor="white", label=label)
            # A layer too thin for its number still has its total in the legend.
            numbers = [f"{paid:,}" if paid > tallest / 18 else "" for paid in pot.paid_in]
            label_centres(axes, drawn, numbers)
            tops = [top + paid for top, paid in zip(tops, pot.paid_in, strict=True)]
        axes.set_xticks(seats, [f"seat {seat}" for seat in seats])
        axes.set(ylabel="chips put in", ylim=(0, tallest * 1.03))
        axes.legend(loc="lower left", bbox_to_anchor=(1, 0), reverse=True, labelspacing=1)
    return result
