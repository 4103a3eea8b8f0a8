"""What a picture of a range shows, for the static figures and the widgets alike."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib.deck import CardsLike, cards
from pokerlib.plots import palette
from pokerlib.ranges import CELLS, CLASSES, COMBOS, Range, RangeLike
from pokerlib.ranges.grid import SIZES, cell_sums
from pokerlib.showdown import combo_equities

PAINT, EMPTY = palette.SKY, "#e4e4e4"
# Low to high, from blue to orange: both ends are light enough for dark text, and differ for colour-blind readers.
HEAT = ("#4a9bd6", "#f7f4ea", "#ee8a2b")
_ACTIONS = (
    palette.SKY,
    palette.GREEN,
    palette.ORANGE,
    palette.RED,
    palette.PURPLE,
    palette.YELLOW,
    palette.BROWN,
)
Curve = tuple[NDArray[np.float64], NDArray[np.float64]]


class Cell(NamedTuple):
    """A class, filled to the height of its `weight` with `parts` side by side, each a share and a colour."""

    name: str
    weight: float
    parts: list[tuple[float, str]]
    label: str

    @property
    def ink(self) -> str:
        """Black or white, whichever is easier to read in the middle of the cell."""
        light = sum(share * (_rgb(colour) / 255) ** 2.2 @ [0.21, 0.72, 0.07] for share, colour in self.parts)
        return "#ffffff" if self.weight > 0.7 and self.parts and light < 0.17 else "#000000"


class Picture(NamedTuple):
    cells: list[Cell]
    legend: list[tuple[str, str]]
    limits: tuple[float, float] | None = None


def count(hands: Range) -> str:
    return f"{round(hands.size, 1):,g} combination{'s' * (hands.size != 1)}, {hands.share:.1%}"


def picture(
    hands: Range,
    actions: Mapping[str, Any] | None = None,
    heat: Any = None,
    colours: Mapping[str, str] | None = None,
    limits: tuple[float, float] | None = None,
    style: str = ".0%",
) -> Picture:
    """The 169 cells of a plain range, of a mix of `actions`, or of a `heat` map."""
    if actions is not None and heat is not None:
        raise ValueError("a grid shows actions or heat, not both: leave one out")
    if not isinstance(actions, Mapping | None):
        raise ValueError(f'give each action a name, as in {{"raise": "QQ+"}}, not {actions!r:.60}')
    rows = zip(CLASSES, hands.grid.ravel().tolist(), SIZES.tolist(), strict=True)
    cells = [Cell(name, w, [(1, PAINT)] * (w > 0), f"{name}: {w * n:.3g} of {n} combinations") for name, w, n in rows]
    if actions is not None:
        return _with_actions(cells, hands, actions, colours or {})
    return Picture(cells, []) if heat is None else _with_heat(cells, hands, heat, limits, style)


def _with_actions(cells: list[Cell], hands: Range, actions: Mapping[str, Any], chosen: Mapping[str, str]) -> Picture:
    colours = {name: chosen.get(name, _ACTIONS[at % len(_ACTIONS)]) for at, name in enumerate(actions)}
    chances = {name: np.nan_to_num(_per_combination(given)) for name, given in actions.items()}
    shares = {name: _means(hands, chance) for name, chance in chances.items()}
    for at, cell in enumerate(cells):
        taken = {name: float(share[at]) for name, share in shares.items() if abs(share[at]) > 0}
        if sum(taken.values()) > 1.01 or min(taken.values(), default=0) < -0.01:
            raise ValueError(f"the actions of {cell.name} are {taken}: give chances that add up to 1 at most")
        words = [f"{name} {share:.0%}" for name, share in taken.items() if share >= 0.005]
        parts = [(share, colours[name]) for name, share in taken.items()]
        cells[at] = cell._replace(parts=parts, label="; ".join([cell.label, *words]))
    overall = {name: chance @ hands.weights / (hands.size or 1) for name, chance in chances.items()}
    return Picture(cells, [(f"{name} {overall[name]:.1%}", colours[name]) for name in actions])


def _with_heat(cells: list[Cell], hands: Range, heat: Any, limits: tuple[float, float] | None, style: str) -> Picture:
    means = _means(hands, _per_combination(heat))
    known = means[~np.isnan(means)].tolist() or [0.0]
    low, high = limits or (min(known), max(known))
    for at in np.flatnonzero(~np.isnan(means)):
        colour = _heat_colour((means[at] - low) / (high - low) if high != low else 0.5)
        cells[at] = cells[at]._replace(parts=[(1, colour)], label=f"{cells[at].label}; {means[at]:{style}}")
    cells = [cell._replace(parts=[]) if np.isnan(mean) else cell for cell, mean in zip(cells, means, strict=True)]
    legend = [(format(low + step / 4 * (high - low), style), _heat_colour(step / 4)) for step in range(5)]
    return Picture(cells, legend, (low, high))


def _per_combination(given: Any) -> NDArray[np.float64]:
    if isinstance(given, str | Range):
        return Range(given).weights
    try:
        values = np.asarray(given, float)
    except (TypeError, ValueError):
        raise ValueError(f"give 1,326 finite values or a 13 × 13 grid of them, not {given!r:.60}") from None
    if values.shape not in ((1326,), (169,), (13, 13)) or np.isinf(values).any():
        raise ValueError(f"give 1,326 finite values or a 13 × 13 grid of them, not an array of shape {values.shape}")
    return values if values.size == 1326 else values.ravel()[CELLS]


def _means(hands: Range, values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each cell's mean over the combinations that are in the range and have a value; NaN if there are none."""
    weights = np.where(np.isnan(values), 0, hands.weights)
    totals = cell_sums(weights)
    return cell_sums(weights * np.nan_to_num(values)) / np.where(totals > 0, totals, np.nan)


def _rgb(colour: str) -> NDArray[np.float64]:
    if len(colour) != 7 or colour[0] != "#":
        raise ValueError(f'"{colour}" is not a colour: write one as in "#56b4e9"')
    return np.array(list(bytes.fromhex(colour[1:])), float)


def _heat_colour(place: float) -> str:
    channels = np.transpose([_rgb(colour) for colour in HEAT])
    return "#" + bytes(round(np.interp(place, [0, 0.5, 1], channel)) for channel in channels).hex()


def matchup(first: RangeLike, second: RangeLike, board: CardsLike = "", dead: CardsLike = "") -> list[Curve]:
    """For each player, the equities of their combinations from worst to best, and the chance of holding each.

    A combination is dealt less often if it blocks the other range. Allowing for that makes the mean exactly the equity.
    """
    seen = cards(board) + dead
    ranges = [Range(hands).without(seen) for hands in (first, second)]
    curves = []
    for equities, own, other in zip(
        combo_equities(ranges[0], ranges[1], board, dead), ranges, ranges[::-1], strict=True
    ):
        with_card = np.bincount(COMBOS.ravel(), np.repeat(other.weights, 2))
        chances = own.weights * np.maximum(other.size - with_card[COMBOS].sum(axis=1) + other.weights, 0)
        order = np.argsort(equities)[: np.count_nonzero(~np.isnan(equities))]
        curves.append((equities[order], chances[order] / chances[order].sum()))
    return curves


def staircase(curve: Curve) -> Curve:
    """The corners of an equity curve: the share of the range across, and the equity up."""
    equities, chances = curve
    return np.repeat(np.concatenate([[0], np.cumsum(chances)]), 2)[1:-1], np.repeat(equities, 2)
