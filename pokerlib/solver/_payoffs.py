"""What every hand wins where the betting ends, against the opponent's whole range, in time linear in the hands.

Both players' hands are sorted by strength, so one sweep keeps the total weight of the opponent's weaker hands. Those
that share a card with ours cannot be held, so the sweep also keeps a total for each card, to subtract. The sweep is
the same for every ending on one board, so eight endings ride through it together, one in each lane.
"""

from typing import Any

import numpy as np

from pokerlib._jit import kernel
from pokerlib.solver._lanes import LANES, Floats, load, spread, store, transpose

_COLUMNS = tuple(range(0, LANES * LANES, LANES))


@kernel(_nrt=False)
def settle(endings: Any, player: int, mine: Any, theirs: Any, work: Any) -> None:
    """Fill the value rows of eight endings from their reach rows.

    A hand's value is half the pot for each opposing hand that it beats and again for each that it beats or ties, plus
    a flat amount for each that it can meet. After a fold, only the flat amount is left.
    """
    at, stride = endings.rows, work.reach.shape[1]
    rows = (
        at[0] * stride, at[1] * stride, at[2] * stride, at[3] * stride,
        at[4] * stride, at[5] * stride, at[6] * stride, at[7] * stride,
    )  # fmt: skip
    weights, won, by_card = work.weights, work.won, work.by_card
    for hand in range(0, len(theirs), LANES):
        transpose(work.reach, rows, hand, weights, _COLUMNS, hand * LANES)
    # A hand that the opponent never holds has its twin here, past the end.
    store(weights, len(theirs) * LANES, spread(0))
    total = _sweep(mine, theirs, weights, won, by_card)

    half_pot, flat = load(endings.half_pot, 0), load(endings.flat, player * LANES)
    for index in range(len(mine)):
        hand = mine[index]
        # The very same two cards were subtracted twice.
        twin = load(weights, hand.twin * LANES)
        met = _without(hand, total, by_card) + twin
        store(won, index * LANES, half_pot * (load(won, index * LANES) + twin) + flat * met)
    for index in range(len(mine), len(mine) + LANES):
        store(won, index * LANES, spread(0))
    for index in range(0, len(mine), LANES):
        transpose(won, _COLUMNS, index * LANES, work.value, rows, index)


@kernel(_nrt=False)
def _without(hand: Any, total: Any, by_card: Floats) -> Any:
    return total - load(by_card, hand.low * LANES) - load(by_card, hand.high * LANES)


@kernel(_nrt=False)
def _sweep(mine: Any, theirs: Any, weights: Floats, won: Floats, by_card: Floats) -> Any:
    """Set `won` to the weight that each hand beats plus the weight that it beats or ties. Returns the whole weight."""
    total = spread(0)
    for card in range(52):
        store(by_card, card * LANES, total)
    first = added = 0
    while first < len(mine):
        leader = mine[first]
        total = _add(theirs, added, leader.weaker, weights, total, by_card)
        for index in range(first, leader.next_stronger):
            store(won, index * LANES, _without(mine[np.uint64(index)], total, by_card))
        total = _add(theirs, leader.weaker, leader.no_stronger, weights, total, by_card)
        for index in range(first, leader.next_stronger):
            store(won, index * LANES, load(won, index * LANES) + _without(mine[np.uint64(index)], total, by_card))
        first, added = leader.next_stronger, leader.no_stronger
    return _add(theirs, added, len(theirs), weights, total, by_card)


@kernel(_nrt=False)
def _add(theirs: Any, start: int, stop: int, weights: Floats, total: Any, by_card: Floats) -> Any:
    for index in range(start, stop):
        hand, weight = theirs[np.uint64(index)], load(weights, index * LANES)
        low, high = hand.low * LANES, hand.high * LANES
        total = total + weight
        store(by_card, low, load(by_card, low) + weight)
        store(by_card, high, load(by_card, high) + weight)
    return total
