"""Two kinds of decision, as functions of what the other players hold: a kicker on the river, and bottom pair.

Only the spots are sampled. The dealer's hands are always counted exactly, and every cell uses the same spots.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pokerlib._engine import jobs, randomness
from pokerlib._engine.evaluator import BIT, EMPTY, FLUSH_FLAGS, SUIT_SHIFT, Lookup, evaluate, summed
from pokerlib._jit import kernel, popcount
from pokerlib.casino.ultimate import _tables
from pokerlib.casino.ultimate._deals import HOLE_INDEX, deal, flop_number, for_every_flop
from pokerlib.casino.ultimate._river import CATEGORY, WHOLE_DECK, flop_gain, showdown
from pokerlib.casino.ultimate._rules import BLIND, Pays, blind_table
from pokerlib.casino.ultimate._strategy import BEST, raised
from pokerlib.common import display
from pokerlib.common.checks import seed_of, whole
from pokerlib.dist import Estimate
from pokerlib.hands.lookup import lookup_table
from pokerlib.ranges import CELLS

EVERY_SUIT = np.uint64(0x0001_0001_0001_0001)
_ONE_MORE_OF_EACH_SUIT = np.uint64(0x1111) << SUIT_SHIFT
_RUNS = np.array([0b1_0000_0000_1111] + [0b11111 << low for low in range(9)], np.uint64)
MOST_TRIALS = 10**8


@dataclass(frozen=True, repr=False)
class KickerTable(display.Displayed):
    """What `kicker_table` finds. Each gain is the value of calling less that of folding, in antes."""

    #: By players at the table (1 to 6), then by good cards among the other players' hole cards.
    gains: dict[int, list[Estimate]]
    #: By the good cards in the dealer's own hand: 0, 1 or 2.
    by_dealer: list[Estimate]
    #: How many of the 45 cards that the player cannot see alone are good.
    good_cards: int
    #: The share of deals that would end in the spot,
    chance: Estimate
    #: and the share in which the best play also checks twice, and so has the decision to make.
    reached: Estimate

    def _markup(self) -> display.Markup:
        cells = {n: [f"{100 * g.value:+.1f} ± {100 * g.error:.2f}" for g in row[:7]] for n, row in self.gains.items()}
        rows = [[players, *cells[players]] for players in sorted(cells, reverse=True)]
        return display.table(
            rows, ["Players", *(f"{good} good" for good in range(7))], "Call less fold, in % of an ante"
        )


def kicker_table(
    nut: int = 3, *, paired: bool = True, trials: int = 2_000_000, seed: int | None = None, blind: Pays = BLIND
) -> KickerTable:
    """Call or fold with only a kicker, by the number of players and of good cards among theirs, from `trials` deals.

    The board has one pair (or none, if not `paired`) and no four cards to a flush or straight. The player adds no pair
    to it, but their higher card plays and has the `nut`-th highest rank that is not on the board. A good card has a
    rank that is on the board, or one of the better kickers' ranks.
    """
    nut, trials = whole(nut, "nut", 1, 6), whole(trials, "trials", 10_000, MOST_TRIALS)
    if paired not in (True, False):
        raise ValueError(f"paired must be True or False, not {paired!r}")
    pays, table = blind_table(blind), lookup_table()
    given = (table, np.array(pays, float), raised(BEST, pays), for_every_flop(_tables.flop_bets("best", pays)))
    good = (11 if paired else 15) + 4 * (nut - 1)
    batches = randomness.batches(trials, 1 << 18, seed_of(seed))
    spots = np.vstack(jobs.run(lambda batch: _kicker_spots(*given, nut, bool(paired), *batch), batches, "Dealing"))
    if len(spots) < 2:
        raise ValueError(f"{trials:,} trials met this spot {len(spots)} times: give more trials")

    (neither, both, either, reached), (none, one, two) = spots.T, _dealer_chances(good, 45 - good)
    by_dealer = np.array([neither, (either - none * neither - two * both) / one, both])
    # Every card of a kind is as likely as another to be seen, so what is seen only reweighs the dealer's three cases.
    gains = {
        1 + cards // 2: [
            Estimate.from_samples(_dealer_chances(good - seen, 45 - good - (cards - seen)) @ by_dealer)
            for seen in range(cards + 1)
        ]
        for cards in range(0, 11, 2)
    }
    shares = (Estimate.from_count(hits, trials) for hits in (len(spots), int(reached.sum())))
    return KickerTable(gains, [Estimate.from_samples(row) for row in by_dealer], good, *shares)


def _dealer_chances(good: int, blank: int) -> Any:
    return np.array([math.comb(blank, 2), good * blank, math.comb(good, 2)]) / math.comb(good + blank, 2)


@kernel
def ranks_of(bits: np.uint64) -> np.uint64:
    """Thirteen bits: the ranks among some cards."""
    return (bits | bits >> np.uint64(16) | bits >> np.uint64(32) | bits >> np.uint64(48)) & np.uint64(0x1FFF)


@kernel
def kicker_spot(table: Lookup, key: Any, bits: Any, own_key: Any, own_bits: Any) -> tuple[Any, Any, Any]:
    """Which nut the kicker is (0 if this is no kicker spot), whether the board is paired, and the good cards."""
    ranks, own = ranks_of(bits), ranks_of(own_bits)
    board, mine = evaluate(table, key, bits), evaluate(table, key + own_key, bits + own_bits)
    is_spot = (
        CATEGORY[mine] == CATEGORY[board] <= 1 and mine > board and not (key + _ONE_MORE_OF_EACH_SUIT) & FLUSH_FLAGS
    )
    for run in _RUNS:
        is_spot &= popcount(ranks & run) < 4
    for shift in (1, 2, 4, 8):
        own |= own >> np.uint64(shift)
    better = ~(own | ranks) & np.uint64(0x1FFF)
    return (np.int64(popcount(better)) + 1) * is_spot, CATEGORY[board] == 1, (ranks | better) * EVERY_SUIT


@kernel
def _kicker_spots(
    table: Lookup, blind: Any, raises: Any, flop_bets: Any, nut: int, paired: bool, trials: int, state: np.uint64
) -> Any:
    """For each spot dealt: the call's gain against no good card, two, and any hand; and whether it is reached."""
    deck, spots, found = np.arange(52).astype(np.uint8), np.empty((trials, 4)), 0
    for _ in range(trials):
        state = deal(deck, 7, state)
        (own_key, own_bits), (key, bits) = summed(deck[:2]), summed(deck[2:7])
        which, is_paired, good = kicker_spot(table, EMPTY + key, bits, own_key, own_bits)
        if which == nut and is_paired == paired:
            left, hole = WHOLE_DECK - bits - own_bits, HOLE_INDEX[deck[0], deck[1]]
            for column, theirs in enumerate((left & ~good, left & good, left)):
                margin, rest = showdown(table, blind, EMPTY + key, bits, own_key, own_bits, theirs)
                spots[found, column] = margin + rest + 2
            spots[found, 3] = not (raises[CELLS[hole]] or flop_bets[flop_number(deck[2], deck[3], deck[4]), hole])
            found += 1
    return spots[:found].copy()


def bottom_pair(*, trials: int = 200_000, seed: int | None = None, blind: Pays = BLIND) -> list[Estimate]:
    """The value of 2x less that of a check, in antes, with 0 to 6 hits among five other hands, from `trials` spots.

    The player checked under the best play, and exactly one hole card pairs an unpaired flop, at its lowest rank. A hit
    is another player's card of the top or middle rank. After a check the river is played best, knowing those ten cards.
    """
    pays, table = blind_table(blind), lookup_table()
    given = (table, np.array(pays, float), raised(BEST, pays))
    batches = randomness.batches(whole(trials, "trials", 100, MOST_TRIALS), 1 << 14, seed_of(seed))
    means, squares = np.sum(jobs.run(lambda batch: _bottom_pairs(*given, *batch), batches, "Dealing"), 0) / trials
    return [Estimate(float(m), math.sqrt((s - m * m) / (trials - 1))) for m, s in zip(means, squares, strict=True)]


@kernel
def _bottom_pairs(table: Lookup, blind: Any, raises: Any, trials: int, state: np.uint64) -> Any:
    """By hits: the sum of the gains, and of their squares."""
    deck, totals = np.arange(52).astype(np.uint8), np.zeros((2, 7))
    while trials:
        state = deal(deck, 5, state)
        (own_key, own_bits), flop = summed(deck[:2]), ranks_of(summed(deck[2:5])[1])
        upper, own = flop & (flop - np.uint64(1)), ranks_of(own_bits)
        if popcount(flop) < 3 or popcount(own) < 2 or own & flop != flop - upper:
            continue
        if raises[CELLS[HOLE_INDEX[deck[0], deck[1]]]]:
            continue
        trials -= 1
        for hits in range(7):
            # In a shuffled order, the first cards of each kind are the other players'. The last two come from the rest.
            others, wanted_hits, wanted_blanks = np.uint64(0), hits, 10 - hits
            state = deal(deck[5:], 46, state)
            for code in deck[5:]:
                if BIT[code] & upper * EVERY_SUIT:
                    wanted_hits -= 1
                    others += BIT[code] * np.uint64(wanted_hits >= 0)
                else:
                    wanted_blanks -= 1
                    others += BIT[code] * np.uint64(wanted_blanks >= 0)
            state = deal(deck[5:], 2, state)
            while (BIT[deck[5]] | BIT[deck[6]]) & others:
                state = deal(deck[5:], 2, state)
            key, bits = summed(deck[2:7])
            left = WHOLE_DECK - bits - own_bits - others
            margin, rest = showdown(table, blind, EMPTY + key, bits, own_key, own_bits, left)
            totals[0, hits] += flop_gain(margin, rest)
            totals[1, hits] += flop_gain(margin, rest) ** 2
    return totals
