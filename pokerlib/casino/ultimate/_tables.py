"""The tallies behind each way to play the flop and river: stored for the usual Blind, and otherwise solved."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib.casino.ultimate import _solve
from pokerlib.casino.ultimate._deals import flops
from pokerlib.casino.ultimate._river import CATEGORY
from pokerlib.casino.ultimate._rules import BLIND, blind_table, nets
from pokerlib.hands import Category, strengths
from pokerlib.ranges import COMBOS

USUAL_BLIND = blind_table(BLIND)
FLOP_RULES = ("best", "simple", "never")
_TEN = 8


@functools.lru_cache(8)
def flop_bets(rule: str, blind: tuple[float, ...]) -> NDArray[np.bool_]:
    """By flop pattern and hole cards: whether the rule bets 2x."""
    if rule != "best":
        return _simple_flop_bets() if rule == "simple" else np.zeros((len(flops().patterns), len(COMBOS)), bool)
    if blind == USUAL_BLIND:
        return np.unpackbits(stored.load("ultimate")["flop_bets"], axis=1, count=len(COMBOS)).view(bool)
    return _solve.best_flop_bets(blind)


def _simple_flop_bets() -> NDArray[np.bool_]:
    """Two pair or better, a pair that uses a hole card (but not 2-2), or four of a suit with a ten or better held."""
    patterns = flops().patterns
    flop, hole = np.nonzero((patterns[:, None, :, None] != COMBOS[:, None]).all(axis=(2, 3)))
    five = np.hstack([COMBOS[hole], patterns[flop]])
    category, ranks, suits = CATEGORY[strengths(five)], five // 4, five % 4
    flop_is_paired = (np.diff(ranks[:, 2:]) == 0).any(axis=1)
    own_pair = (category == Category.PAIR) & ~flop_is_paired & ranks[:, :2].any(axis=1)
    draw = (((suits[:, :2, None] == suits[:, None]).sum(axis=2) == 4) & (ranks[:, :2] >= _TEN)).any(axis=1)
    bets = np.zeros((len(patterns), len(COMBOS)), bool)
    bets[flop, hole] = (category >= Category.TWO_PAIR) | own_pair | draw
    return bets


@functools.lru_cache(32)
def tally(flop: str, river: str | int, blind: tuple[float, ...]) -> NDArray[np.int64]:
    """`_solve.tally` for these rules. Only "best" depends on the Blind's pay table."""
    name, kept = f"{flop} {river}", stored.load("ultimate")
    if name in kept and (blind == USUAL_BLIND or "best" not in name):
        return kept[name]
    return _solve.tally(blind, flop_bets(flop, blind), _solve.BEST_RIVER if river == "best" else int(river))


def start_values(deals: NDArray[np.int64], blind: tuple[float, ...]) -> dict[str, NDArray[np.float64]]:
    """Each first action's value for the 169 starting hands."""
    net, totals = nets(blind), deals.sum(axis=(1, 2, 3))
    paid = {"4x": net[4], "3x": net[3], "check": net[:3]}
    return {action: (deals * amounts).sum(axis=(1, 2, 3)) / totals for action, amounts in paid.items()}


def with_raises(deals: NDArray[np.int64], raised: Any, size: int) -> NDArray[np.int64]:
    """Deals by Play bet (0 to 4), category and end, when the `raised` starting hands bet `size` at once."""
    merged = np.zeros((5, *deals.shape[2:]), np.int64)
    merged[:3], merged[size] = deals[~raised].sum(axis=0), deals[raised].sum(axis=(0, 1))
    return merged
