"""Every deal, counted for each way to play the flop and river: stored for the usual Blind, and otherwise solved.

A tally counts the deals of a player who checks before the flop: by starting hand, the Play bet then made (0, 1 or 2),
the player's category, and the end of the showdown.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib._engine import ultimate_solver as engine
from pokerlib._engine.combos import COMBOS
from pokerlib._engine.suits import flops
from pokerlib.casino.ultimate._rules import ACTIONS, BLIND, ByCategory, blind_table, nets
from pokerlib.deck import RANKS
from pokerlib.hands import Category, strengths
from pokerlib.hands.lookup import categories, lookup_table
from pokerlib.ranges import CELLS

USUAL_BLIND = blind_table(BLIND)
FLOP_RULES = ("best", "simple", "never")
#: Each combination's starting hand, as the engine takes it.
HAND_OF = np.array(CELLS, np.uint8)
_TWO, _TEN = RANKS.index("2"), RANKS.index("T")


@functools.lru_cache(8)
def flop_bets(rule: str, blind: ByCategory) -> NDArray[np.bool_]:
    """By flop pattern and combination: whether the rule bets 2x."""
    if rule == "never":
        return np.zeros((len(flops().patterns), len(COMBOS)), bool)
    if rule == "simple":
        return _simple_flop_bets()
    if blind == USUAL_BLIND:
        return np.unpackbits(stored.load("ultimate")["flop_bets"], axis=1, count=len(COMBOS)).view(bool)
    return solve_flop_bets(blind)


def _simple_flop_bets() -> NDArray[np.bool_]:
    """Two pair or better, a pair that uses a hole card (but not 2-2), or four of a suit with a ten or better held."""
    patterns = flops().patterns
    can_be_held = (patterns[:, None, :, None] != COMBOS[:, None]).all(axis=(2, 3))
    pattern, combo = np.nonzero(can_be_held)
    hole, flop = COMBOS[combo], patterns[pattern]
    five = np.hstack([hole, flop])
    category = categories()[strengths(five)]

    flop_is_paired = (np.diff(flop // 4) == 0).any(axis=1)
    holds_twos = (hole // 4 == _TWO).all(axis=1)
    own_pair = (category == Category.PAIR) & ~flop_is_paired & ~holds_twos

    # For each hole card, how many of the five cards are of its suit.
    suited = (hole[:, :, None] % 4 == five[:, None, :] % 4).sum(axis=2)
    high_draw = ((suited == 4) & (hole // 4 >= _TEN)).any(axis=1)

    bets = np.zeros_like(can_be_held)
    bets[pattern, combo] = (category >= Category.TWO_PAIR) | own_pair | high_draw
    return bets


@functools.lru_cache(32)
def tally(flop: str, river: str | int, blind: ByCategory) -> NDArray[np.int64]:
    """The tally for a `Strategy`'s flop and river rules."""
    name, kept = f"{flop} {river}", stored.load("ultimate")
    depends_on_blind = "best" in (flop, river)
    if name in kept and (blind == USUAL_BLIND or not depends_on_blind):
        return kept[name]
    return count_deals(flop_bets(flop, blind), river, blind)


def solve_flop_bets(blind: ByCategory) -> NDArray[np.bool_]:
    """The best `flop_bets`, worked out afresh."""
    return engine.best_flop_bets(lookup_table(), np.array(blind, float))


def count_deals(bets: NDArray[np.bool_], river: str | int, blind: ByCategory) -> NDArray[np.int64]:
    """The tally for these `flop_bets` and this river rule, worked out afresh."""
    outs = engine.BEST_RIVER if river == "best" else int(river)
    return engine.tally(lookup_table(), np.array(blind, float), HAND_OF, bets, outs)


def start_values(deals: NDArray[np.int64], blind: ByCategory) -> dict[str, NDArray[np.float64]]:
    """Each first action's value for the 169 starting hands, from a tally."""
    net, totals = nets(blind), deals.sum(axis=(1, 2, 3))
    # A raise stakes the same on every deal. After a check the stake is the one that the tally gives.
    paid = {"4x": net[4], "3x": net[3], "check": net[:3]}
    return {action: (deals * amounts).sum(axis=(1, 2, 3)) / totals for action, amounts in paid.items()}


def with_raises(deals: NDArray[np.int64], raised: NDArray[np.bool_], size: int) -> NDArray[np.int64]:
    """Deals by Play bet (0 to 4), category and end, from a tally, when the `raised` hands bet `size` at once."""
    merged = np.zeros((len(ACTIONS), *deals.shape[2:]), np.int64)
    merged[:3] = deals[~raised].sum(axis=0)
    merged[size] = deals[raised].sum(axis=(0, 1))
    return merged
