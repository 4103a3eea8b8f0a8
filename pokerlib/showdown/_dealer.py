"""Dealing from several ranges at once, so that each deal is as likely as the product of its weights.

Dealing seat by seat from whatever is left would favour the early seats. `_redeal` is fair, but narrow ranges can clash
millions of times for each deal that fits. Then the cards that clash most are declared contested, and for those the
dealer looks ahead: it knows the total weight of the ways in which the later players can avoid any set of them, and
draws in proportion. Only a clash on another card starts a deal again.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib._jit import kernel, lowest_bit, next_random
from pokerlib.showdown import _redeal
from pokerlib.showdown._combos import HIGH, LOW
from pokerlib.showdown._question import NO_DEAL, Question

Fill = Callable[[NDArray[np.uint8], np.uint64], int]

_PILOT_TRIES, _ENDLESS = 20 * _redeal.BLOCK, 2**62
_PLAIN_ENOUGH = 0.005
# Roughly how many plain tries cost as much as one that looks ahead.
_SLOWER = 8
# How many cards are contested, and the share of tries that must fit for the dealer to stop there.
_STAGES = {0: 0.05, 4: 0.1, 8: 0.1, 12: 0.1, 16: 0.1, 20: 0.0}
_FRACTION = 2.0**-53


class Dealer(NamedTuple):
    """Every ranged player's hands in one list, in groups that hold the same contested cards.

    A player's groups run between two `firsts`, and a group's hands between two `starts`. `ahead[p, s]` is the weight
    of the ways for players p onwards to avoid the contested cards `s`, and each other's.
    """

    firsts: NDArray[np.uint64]
    starts: NDArray[np.uint64]
    contested: NDArray[np.uint64]
    weights: NDArray[np.float64]
    ahead: NDArray[np.float64]
    codes: NDArray[np.uint8]
    running: NDArray[np.float64]
    guide: NDArray[np.uint64]


def prepare(question: Question, trials: int, place_of: NDArray[np.uint8]) -> tuple[Fill, float]:
    """What fills an array with the ranged players' hands, as each card's `place_of`; and its pace in deals a try."""
    plain = _redeal.listed(question.scaled_weights[list(question.ranged)], place_of)
    pilot = np.empty((2 * len(question.ranged), _PILOT_TRIES), np.uint8)
    fitting = _redeal.deal(plain, pilot, _PILOT_TRIES, np.uint64(0)) / _PILOT_TRIES
    if fitting > _PLAIN_ENOUGH:
        return lambda hands, state: _redeal.deal(plain, hands, _ENDLESS, state), fitting
    dealer, fitting = _looking_ahead(question, trials)
    dealer = dealer._replace(codes=place_of[dealer.codes])
    return lambda hands, state: deal(dealer, hands, _ENDLESS, state, np.zeros(52, np.int64)), fitting / _SLOWER


def _looking_ahead(question: Question, trials: int) -> tuple[Dealer, float]:
    for (dealer, fitting), (count, enough) in zip(_pilots(question), _STAGES.items(), strict=True):
        if not dealer.ahead[0, 0]:
            raise ValueError(NO_DEAL)
        # A short run is over sooner than the next dealer could be made.
        if fitting > enough or trials < fitting * 64 * 2**count:
            return dealer, fitting
    raise ValueError("no deal that fits these ranges could be found, because they need the same cards: widen a range")


def is_impossible(question: Question) -> bool:
    """Whether it can be shown quickly that no deal fits."""
    if len(question.ranged) > 1:
        for dealer, fitting in _pilots(question):
            if fitting or not dealer.ahead[0, 0]:
                return not fitting
    return False


def _pilots(question: Question) -> Iterator[tuple[Dealer, float]]:
    """Try dealers with more and more contested cards. The seed is fixed, so a question always gets the same one."""
    weights = question.scaled_weights[list(question.ranged)]
    contested: list[int] = []
    clashes = np.zeros(52, np.int64)
    for count in _STAGES:
        contested += [code for code in np.argsort(-clashes, kind="stable").tolist() if code not in contested]
        del contested[count:]
        dealer, clashes = _dealer(weights, contested), np.zeros(52, np.int64)
        hands = np.empty((2 * len(weights), _PILOT_TRIES), np.uint8)
        dealt = deal(dealer, hands, _PILOT_TRIES, np.uint64(0), clashes) if dealer.ahead[0, 0] else 0
        yield dealer, dealt / _PILOT_TRIES


def _dealer(weights: NDArray[np.float64], contested: list[int]) -> Dealer:
    flags = np.zeros(52, np.int64)
    flags[contested] = 1 << np.arange(len(contested))
    held = flags[LOW] | flags[HIGH]
    order = np.argsort(held, kind="stable")
    seats, places = np.nonzero(weights[:, order])
    combos = order[places]
    starts = np.flatnonzero(np.diff(seats << 32 | held[combos], prepend=-1))
    totals, running, guide = [], [], []
    for start, group in zip(starts, np.split(weights[seats, combos], starts[1:]), strict=True):
        sums = group.cumsum()
        totals.append(sums[-1])
        running.append(sums / sums[-1])
        guide.append(start + np.searchsorted(running[-1], np.arange(len(group)) / len(group), "right"))

    ahead = np.zeros((len(weights) + 1, 2 ** len(contested)))
    ahead[-1] = 1
    cube = ahead.reshape(-1, *[2] * len(contested))  # An axis for each card, the last for the lowest bit.
    for seat, needs, total in reversed(list(zip(seats[starts], held[combos[starts]], totals, strict=True))):
        axes = [needs >> bit & 1 for bit in reversed(range(len(contested)))]
        free, taken = ([side if needed else slice(None) for needed in axes] for side in (0, 1))
        cube[seat, *free] += total * cube[seat + 1, *taken]
    return Dealer(
        np.searchsorted(seats[starts], np.arange(len(weights) + 1)).astype(np.uint64),
        np.append(starts, len(combos)).astype(np.uint64),
        held[combos[starts]].astype(np.uint64),
        np.array(totals),
        ahead,
        np.column_stack([LOW[combos], HIGH[combos]]).astype(np.uint8),
        np.concatenate(running),
        np.concatenate(guide).astype(np.uint64),
    )


@kernel
def deal(dealer: Dealer, hands: Any, tries: int, state: np.uint64, clashes: Any) -> int:
    """Fill the columns of `hands`, two rows a player, until it is full or `tries` run out. Return how many are full."""
    firsts, starts, contested, weights, ahead, codes, running, guide = dealer
    one, dealt = np.uint64(1), 0
    for _ in range(tries):
        used = taken = clash = np.uint64(0)
        for seat in range(np.uint64(len(firsts) - 1)):
            group = firsts[seat]
            if group + one < firsts[seat + one]:
                state, random = next_random(state)
                spare = np.int64(random >> np.uint64(11)) * _FRACTION * ahead[seat, taken]
                for option in range(firsts[seat], firsts[seat + one]):
                    if not contested[option] & taken:
                        weight = weights[option] * ahead[seat + one, taken | contested[option]]
                        # If rounding leaves something spare at the end, the last possible group stands.
                        group = option if weight else group
                        spare -= weight
                        if spare < 0:
                            break
            taken |= contested[group]

            state, random = next_random(state)
            point = np.int64(random >> np.uint64(11)) * _FRACTION
            hand = guide[starts[group] + np.uint64(np.int64(point * np.int64(starts[group + one] - starts[group])))]
            while running[hand] <= point:
                hand += one
            low, high = codes[hand, 0], codes[hand, 1]
            bits = (one << low) | (one << high)
            clash = used & bits
            if clash:
                clashes[lowest_bit(clash)] += 1
                break
            used |= bits
            hands[seat + seat, dealt], hands[seat + seat + one, dealt] = low, high
        if not clash:
            dealt += 1
            if dealt == hands.shape[1]:
                break
    return dealt
