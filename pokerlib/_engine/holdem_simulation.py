"""Hold'em showdowns, from independent random deals.

Deals are made a block at a time, with a row for each card and a column for each deal, so that most loops run along a
row without branching and the compiler can do many deals in one instruction. A card is written as its place in a deck
that has the unseen cards first.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokerlib._engine import jobs, range_dealers
from pokerlib._engine.evaluator import BIT, EMPTY, KEY, Lookup, evaluate
from pokerlib._engine.holdem import Situation
from pokerlib._engine.kernels import Matrix, Vector, kernel
from pokerlib._engine.randomness import batches, next_random, streams

_BLOCK = np.uint64(512)
_TRIES_PER_PIECE, _FEWEST_PER_PIECE, _MOST_PIECES = 1 << 19, 16, 20_000
# A 58-bit fraction times the cards left gives a card above the point and a new fraction below it. Five cards use
# under 29 of the bits, which leaves a bias below 2**-29.
_POINT, _CARDS_PER_FRACTION = np.uint64(58), 5
_BELOW_POINT = np.uint64(2**58 - 1)
# In place of the code of a card that is not known. Sorting puts the rows in this order, and known cards last.
_FROM_A_RANGE, _FROM_THE_DECK = -2, -1


class _Layout(NamedTuple):
    keys: Vector[np.uint64]  #: The evaluator's two sums for each place in the deck,
    bits: Vector[np.uint64]
    unseen: int  #: of which so many can be dealt.
    rows: Vector[np.int64]  #: The row of each board card, and then of each hole card.
    unknown: int  #: The rows from here on hold the same card in every deal.


class _Block(NamedTuple):
    """Working arrays, with a column for each deal."""

    places: Matrix[np.uint8]
    fractions: Vector[np.uint64]
    board_keys: Vector[np.uint64]
    board_bits: Vector[np.uint64]
    strengths: Vector[np.uint16]
    best: Vector[np.uint16]
    winners: Vector[np.uint16]


def tally(
    table: Lookup,
    situation: Situation,
    known: Sequence[Vector[np.uint8]],
    ranged: Sequence[int],
    trials: int,
    seed: int | None,
) -> Vector[np.int64]:
    """How many of `trials` deals each set of players won.

    The seats in `ranged` draw from their weights. The others have their `known` cards, and any others from the deck.
    """
    seen = np.concatenate([*known, situation.out])
    deck = np.concatenate([np.delete(np.arange(52, dtype=np.uint8), seen), seen])
    place_of = np.argsort(deck).astype(np.uint8)
    codes = _codes(situation.board, known, ranged)
    fixed = sorted(code for code in codes if code >= 0)
    rows = np.argsort(np.argsort(codes, kind="stable")).astype(np.int64)
    layout = _Layout(KEY[deck], BIT[deck], unseen=52 - len(seen), rows=rows, unknown=len(codes) - len(fixed))
    dealer = range_dealers.quickest(situation.weights[list(ranged)], place_of, trials) if ranged else None

    def play(batch: tuple[int, np.uint64]) -> Vector[np.int64]:
        count, state = batch
        for_ranges, for_the_rest = streams(int(state), 2)
        holes = np.zeros((2 * len(ranged), count), np.uint8)
        if dealer:
            dealer.fill(holes, for_ranges)
        block = _empty_block(len(codes))
        block.places[layout.unknown :] = place_of[fixed, None]
        counts = np.zeros(2**situation.players, np.int64)
        _play(table, layout, holes, for_the_rest, block, counts)
        return counts

    pace = dealer.pace if dealer else 1
    size = max(int(_TRIES_PER_PIECE * pace), _FEWEST_PER_PIECE, trials // _MOST_PIECES)
    return np.sum(jobs.run(play, batches(trials, size, seed), "Dealing"), axis=0)


def _codes(board: Vector[np.uint8], known: Sequence[Vector[np.uint8]], ranged: Sequence[int]) -> list[int]:
    """Each board card and then each hole card: its code, or where it is to come from."""
    codes: list[int] = board.tolist() + [_FROM_THE_DECK] * (5 - len(board))
    for seat, held in enumerate(known):
        source = _FROM_A_RANGE if seat in ranged else _FROM_THE_DECK
        codes += held.tolist() + [source] * (2 - len(held))
    return codes


def _empty_block(cards: int) -> _Block:
    fractions, board_keys, board_bits = np.zeros((3, _BLOCK), np.uint64)
    strengths, best, winners = np.zeros((3, _BLOCK), np.uint16)
    return _Block(np.zeros((cards, _BLOCK), np.uint8), fractions, board_keys, board_bits, strengths, best, winners)


@kernel
def _deal_the_rest(
    places: Matrix[np.uint8], given: int, unknown: int, unseen: int, fractions: Vector[np.uint64], state: np.uint64
) -> np.uint64:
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
        left = np.uint64(unseen - row) & np.uint64(63)  # The mask tells the compiler that a narrow multiply will do.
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
    table: Lookup, layout: _Layout, holes: Matrix[np.uint8], state: np.uint64, block: _Block, tally: Vector[np.int64]
) -> None:
    """Finish each deal that is begun in a column of `holes`, and tally its winners."""
    keys, bits, unseen, rows, unknown = layout
    places, fractions, board_keys, board_bits, strengths, best, winners = block
    for start in range(0, holes.shape[1], np.int64(_BLOCK)):
        deals = min(np.uint64(holes.shape[1] - start), _BLOCK)
        for row in range(len(holes)):
            for deal in range(deals):
                places[row, deal] = holes[row, np.uint64(start) + deal]
        state = _deal_the_rest(places, len(holes), unknown, unseen, fractions, state)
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
