"""What a sharing strategy is worth."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib._engine import jobs, randomness
from pokerlib._engine.evaluator import EMPTY, Lookup, evaluate, summed
from pokerlib._jit import kernel, popcount
from pokerlib.casino.ultimate import _tables
from pokerlib.casino.ultimate._deals import HOLE_INDEX, deal, flop_number, for_every_flop
from pokerlib.casino.ultimate._river import CATEGORY, WHOLE_DECK, count_ends, showdown
from pokerlib.casino.ultimate._rules import BLIND, Pays, blind_table
from pokerlib.casino.ultimate._sharing import AS_ALONE, SHARING, Sharing, as_arrays, kicker_call
from pokerlib.casino.ultimate._spots import EVERY_SUIT, ranks_of
from pokerlib.casino.ultimate._strategy import BEST, counted, paired_nets, raised, total
from pokerlib.casino.ultimate._values import TIE
from pokerlib.common import display
from pokerlib.common.checks import seed_of, whole
from pokerlib.dist import Dist, Estimate
from pokerlib.hands.lookup import lookup_table
from pokerlib.ranges import CELLS, CLASSES

_GROUPS = 20


@dataclass(frozen=True, repr=False)
class Shared(display.Displayed):
    """What `simulate_sharing` finds."""

    #: One hand's net antes. The probabilities are estimates: `estimate` gives the error of any figure drawn from them.
    outcomes: Dist[float]
    _without_each_group: list[Dist[float]]
    _alone: float

    def estimate(self, figure: Callable[[Dist[float]], float]) -> Estimate:
        """`figure(outcomes)`, with its error by the jackknife."""
        if not callable(figure):
            raise ValueError(f"figure must be a function of a Dist, such as lambda hand: hand.sd, not {figure!r}")
        spread = np.std([figure(partial) for partial in self._without_each_group])
        return Estimate(float(figure(self.outcomes)), float(spread * math.sqrt(_GROUPS - 1)))

    @property
    def mean(self) -> Estimate:
        """The expected net antes of a hand."""
        return self.estimate(lambda game: game.mean)

    @property
    def gain(self) -> Estimate:
        """How much better that is than the best play alone."""
        return self.estimate(lambda game: game.mean - self._alone)

    def _markup(self) -> display.Markup:
        rows = [["Mean, in antes", f"{self.mean:+.2%}"], ["Gain over playing alone", f"{self.gain:+.2%}"]]
        return display.table([*rows, ["Standard deviation", f"{self.estimate(lambda game: game.sd):.4f}"]])


def simulate_sharing(
    strategy: Sharing = SHARING,
    *,
    trials: int = 2_000_000,
    seed: int | None = None,
    blind: Pays = BLIND,
    trips: Pays | None = None,
) -> Shared:
    """One hand's result for a sharing strategy, from `trials` deals to six players.

    The best play alone is known exactly, so only the difference is simulated. Where the two strategies bet differently,
    every hand that the dealer could hold is counted, and that much probability moves from one stake to the other.
    """
    if not isinstance(strategy, Sharing):
        raise ValueError(f"{strategy!r} is not a sharing strategy: give SHARING, LOW_VARIANCE or a Sharing(...)")
    trials, pays = whole(trials, "trials", 10_000, 10**9), blind_table(blind)
    alone = counted(BEST, pays) / counted(BEST, pays).sum()
    exact = paired_nets(alone, pays, trips).map(total)
    given = (*solo_tables(pays), *as_arrays(strategy, pays))
    batches = randomness.batches(trials, min(trials // _GROUPS, 1 << 18), seed_of(seed))
    moves = np.array(jobs.run(lambda batch: _moves(*given, *batch), batches, "Dealing six hands"))
    sizes = np.array([size for size, _ in batches])

    def shifted(used: Any) -> Dist[float]:
        moved = moves[used].sum(axis=0) / sizes[used].sum()
        # By chance a very rare end can be met more often than it occurs. No more can leave it than it has.
        leaving = moved.sum(axis=1)
        moved *= np.minimum(alone / np.maximum(leaving, 1e-300), 1)[:, None]
        return paired_nets(np.maximum(alone - leaving, 0) + moved.sum(axis=0), pays, trips).map(total)

    group = np.arange(len(batches)) % _GROUPS
    return Shared(shifted(group >= 0), [shifted(group != left_out) for left_out in range(_GROUPS)], exact.mean)


def solo_tables(blind: tuple[float, ...]) -> tuple[Any, ...]:
    """What a kernel needs in order to play as BEST does."""
    return lookup_table(), np.array(blind, float), raised(BEST, blind), for_every_flop(_tables.flop_bets("best", blind))


def raise_gains(copies: int) -> dict[str, Estimate]:
    """The value of 4x less that of a check, for each starting hand that can have so many `copies` among five hands.

    3 stands for three or more. After a check the hand is played as it is alone. The figures are from a stored
    simulation with the usual Blind.
    """
    gains, errors = (stored.load("ultimate_sharing")[name][whole(copies, "copies", 0, 3)] for name in ("gain", "error"))
    return {hand: Estimate(float(g), float(e)) for hand, g, e in zip(CLASSES, gains, errors, strict=True) if e >= 0}


def perfect_sharing_gain() -> Estimate:
    """What the exact best use of five other hands adds to the best play alone, from a stored simulation."""
    return Estimate(*stored.load("ultimate_sharing")["perfect"].tolist())


@kernel
def _moves(
    table: Lookup, blind: Any, solo_raises: Any, flop_bets: Any, raises: Any, least: Any, trials: int, state: np.uint64
) -> NDArray[np.float64]:
    """Deals by the Play bet alone, the different Play bet when sharing, category and end."""
    deck, moved = np.arange(52).astype(np.uint8), np.zeros((5, 5, 10, 5))
    for _ in range(trials):
        state = deal(deck, 17, state)
        (own_key, own_bits), (key, bits), others = summed(deck[:2]), summed(deck[2:7]), summed(deck[7:17])[1]
        key, left, hole = EMPTY + key, WHOLE_DECK - bits - own_bits, HOLE_INDEX[deck[0], deck[1]]
        raises_alone = solo_raises[CELLS[hole]]
        raises_sharing = raises[popcount(others & ranks_of(own_bits) * EVERY_SUIT), CELLS[hole]]
        if raises_alone and raises_sharing:
            continue
        alone = sharing = 2
        if not flop_bets[flop_number(deck[2], deck[3], deck[4]), hole]:
            sharing = kicker_call(table, key, bits, own_key, own_bits, others, least)
            if sharing == AS_ALONE and raises_alone == raises_sharing:
                continue
            margin, rest = showdown(table, blind, key, bits, own_key, own_bits, left)
            alone = int(margin + rest > TIE - 2)
            sharing = alone if sharing == AS_ALONE else sharing
        alone, sharing = 4 if raises_alone else alone, 4 if raises_sharing else sharing
        if alone != sharing:
            mine = evaluate(table, key + own_key, bits + own_bits)
            for end, count in enumerate(count_ends(table, key, bits, left - others, mine)):
                moved[alone, sharing, CATEGORY[mine], end] += count / 595  # The dealer has 35 cards to choose from.
    return moved
