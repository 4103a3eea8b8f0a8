"""Estimated equity, from independent deals.

Deals are made a block at a time, with a row for each card and a column for each deal, so that most loops run along a
row without branching and the compiler can do many deals in one instruction.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import jobs, randomness
from pokerlib._engine.evaluator import BIT, EMPTY, KEY, Lookup, evaluate
from pokerlib._jit import kernel, next_random
from pokerlib.common.checks import seed_of, whole
from pokerlib.deck import Cards, CardsLike
from pokerlib.hands.lookup import lookup_table
from pokerlib.showdown import _dealer
from pokerlib.showdown._question import Player, Question, read
from pokerlib.showdown._result import SimulatedShowdown

MOST_TRIALS = 10**10
_BLOCK = np.uint64(512)
_PIECE, _MOST_PIECES = 1 << 19, 20_000
# A 58-bit fraction times the cards left gives a card above the point and a new fraction below it. Five cards use
# under 29 of the bits, which leaves a bias below 2**-29.
_POINT, _CARDS_PER_FRACTION = np.uint64(58), 5
_BELOW_POINT = np.uint64(2**58 - 1)


def simulate_equity(
    *players: Player, board: CardsLike = "", dead: CardsLike = "", trials: int = 1_000_000, seed: int | None = None
) -> SimulatedShowdown:
    """Each player's equity as an `Estimate`, from `trials` independent deals. The players are as for `equity`.

    A `seed` gives the same answer on any number of threads.

    >>> first, second = simulate_equity("AhKh", "QsQd", board="2h 7h 9c", trials=200_000, seed=1)
    >>> abs(first.value - 536 / 990) < 4 * first.error < 0.005
    True
    """
    return estimate(read(players, board, dead), whole(trials, "trials", 1, MOST_TRIALS), seed)


def estimate(question: Question, trials: int, seed: int | None) -> SimulatedShowdown:
    """The simulated result of a checked question."""
    seen = Cards([*question.known, question.board, question.dead])
    deck = (seen.remaining() + seen).codes
    place_of, unseen = np.argsort(deck).astype(np.uint8), 52 - len(seen)
    rows, known = _layout(question)
    fill, pace = _dealer.prepare(question, trials, place_of) if question.ranged else (None, 1.0)
    table, players, ranged = lookup_table(), len(question.known), 2 * len(question.ranged)

    def play(batch: tuple[int, np.uint64]) -> NDArray[np.int64]:
        count, (first, second) = batch[0], randomness.streams(int(batch[1]), 2)
        holes = np.zeros((ranged, count), np.uint8)
        if fill:
            fill(holes, first)
        places = np.zeros((len(rows), _BLOCK), np.uint8)
        places[len(rows) - len(known) :] = place_of[known, None]
        tally, sums = np.zeros(2**players, np.int64), np.zeros((2, _BLOCK), np.uint64)
        scratch = (places, sums[0], sums[1], *np.zeros((3, _BLOCK), np.uint16))
        _play(table, KEY[deck], BIT[deck], unseen, rows, len(rows) - len(known), holes, second, scratch, tally)
        return tally

    size = max(int(_PIECE * pace), 16, trials // _MOST_PIECES)
    tallies = jobs.run(play, randomness.batches(trials, size, seed_of(seed)), "Dealing")
    return SimulatedShowdown.from_tally(np.sum(tallies, axis=0).tolist(), question.names)


def _layout(question: Question) -> tuple[NDArray[np.int64], list[int]]:
    """The row of each board card and then of each hole card, and the codes of those that are known.

    Cards from ranges have the first rows, other unknown cards the next, and known cards the last.
    """
    slots: list[int] = []
    for seat, (held, size) in enumerate([(question.board, 5), *((held, 2) for held in question.known)], -1):
        slots += [card.code for card in held] + [-2 if seat in question.ranged else -1] * (size - len(held))
    return np.argsort(np.argsort(slots, kind="stable")), sorted(code for code in slots if code >= 0)


@kernel
def _deal_the_rest(places: Any, given: int, unknown: int, unseen: int, fractions: Any, state: np.uint64) -> np.uint64:
    """Fill the rows from `given` to `unknown` with places in the deck, different from all above them.

    Each card is drawn as a place among the cards still left, and moved up past each earlier card that it reaches.
    """
    for row in range(given):
        for later in range(row + 1, given):
            for deal in range(_BLOCK):
                places[later, deal] -= places[later, deal] > places[row, deal]
    for row in range(given, unknown):
        if (row - given) % _CARDS_PER_FRACTION == 0:
            for deal in range(_BLOCK):
                state, fractions[deal] = next_random(state)
        left = np.uint64(unseen - row) & np.uint64(63)
        for deal in range(_BLOCK):
            fractions[deal] = (fractions[deal] & _BELOW_POINT) * left
            places[row, deal] = fractions[deal] >> _POINT
    for row in range(unknown - 2, -1, -1):
        for later in range(row + 1, unknown):
            for deal in range(_BLOCK):
                places[later, deal] += places[later, deal] >= places[row, deal]
    return state


@kernel
def _play(
    table: Lookup,
    keys: Any,
    bits: Any,
    unseen: int,
    rows: Any,
    unknown: int,
    holes: Any,
    state: np.uint64,
    scratch: Any,
    tally: Any,
) -> None:
    """Finish each deal that is begun in a column of `holes`, and tally its winners."""
    places, board_keys, board_bits, strengths, best, winners = scratch
    for start in range(0, holes.shape[1], np.int64(_BLOCK)):
        deals = np.uint64(min(holes.shape[1] - start, np.int64(_BLOCK)))
        for row in range(len(holes)):
            for deal in range(deals):
                places[row, deal] = holes[row, np.uint64(start) + deal]
        state = _deal_the_rest(places, len(holes), unknown, unseen, board_keys, state)
        a, b, c, d, e = places[rows[0]], places[rows[1]], places[rows[2]], places[rows[3]], places[rows[4]]
        for deal in range(deals):
            v, w, x, y, z = a[deal], b[deal], c[deal], d[deal], e[deal]
            board_keys[deal] = EMPTY + keys[v] + keys[w] + keys[x] + keys[y] + keys[z]
            board_bits[deal] = bits[v] + bits[w] + bits[x] + bits[y] + bits[z]
        for deal in range(deals):
            best[deal] = winners[deal] = 0
        for seat in range((len(rows) - 5) // 2):
            a, b, flag = places[rows[5 + 2 * seat]], places[rows[6 + 2 * seat]], np.uint16(1 << seat)
            for deal in range(deals):
                key = board_keys[deal] + keys[a[deal]] + keys[b[deal]]
                strengths[deal] = evaluate(table, key, board_bits[deal] + bits[a[deal]] + bits[b[deal]])
            for deal in range(deals):
                new, old = strengths[deal], best[deal]
                winners[deal] = winners[deal] * (old >= new) | flag * (new >= old)
                best[deal] = max(new, old)
        for deal in range(deals):
            tally[winners[deal]] += 1
