"""Exact results for any number of players, on any street: listing the families of deals, and what they will cost."""

import dataclasses
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import jobs
from pokerlib.hands.lookup import lookup_table
from pokerlib.showdown._boards import runouts
from pokerlib.showdown._combos import COMBO_BITS, HIGH, LOW, bits_of, key_of
from pokerlib.showdown._families import Hands, count, scratch_for
from pokerlib.showdown._question import Question

_RANKS_OF = 13 * (HIGH // 4) + LOW // 4
_BY_RANKS = np.argsort(_RANKS_OF, kind="stable")
# For each suit: 1 if the low card has it, plus 2 if the high card has. A pair's two cards are alike, so both count 1.
_PATTERN = (
    np.eye(4, dtype=np.int64)[LOW % 4] + np.eye(4, dtype=np.int64)[HIGH % 4] * (1 + (LOW // 4 < HIGH // 4))[:, None]
)
# Seconds of one core to try a hand, find a deal and list a family; then, by the number of cards to come, to count the
# boards of a family and of a pattern. On random questions the total is mostly within a factor of two.
_STEP_COST, _DEAL_COST, _LISTING_COST = 1.3e-9, 11e-9, 0.2e-6
_FAMILY_COST = {5: 40e-6, 2: 1e-6, 1: 0.2e-6, 0: 0.1e-6}
_PATTERN_COST = {5: 20e-6, 2: 0.1e-6, 1: 0.03e-6, 0: 0.015e-6}
_PIECE_SECONDS = 0.05


def tally(question: Question) -> list[Any]:
    """The weight of the deals that each set of players wins."""
    players = len(question.weights)
    # With the widest range last, most steps of the search finish a deal.
    order = np.argsort(np.count_nonzero(question.weights, axis=1), kind="stable")
    hands = _grouped(dataclasses.replace(question, weights=question.weights[order]))
    pieces = math.ceil(seconds(question) / _PIECE_SECONDS)
    begun = np.zeros((1, 0), np.uint16)
    while len(begun) < 4 * pieces and begun.shape[1] < players:
        begun = _families(question, hands, begun, begun.shape[1] + 1)

    def work(piece: int) -> NDArray[np.float64]:
        return _count(question, hands, _families(question, hands, begun[piece::pieces], players))

    counts = np.array(jobs.run(work, range(max(min(pieces, len(begun)), 1)), "Counting deals"))
    counts = counts[:, (np.arange(2**players)[:, None] >> order & 1) @ 2 ** np.arange(players)]
    if question.is_whole:
        return list(counts.astype(np.int64).astype(object).sum(axis=0))
    totals = counts.sum(axis=0)
    # Where a flush takes every board away from a player, rounding leaves a speck instead of 0.
    return list(np.where(totals > 1e-14 * totals.sum(), totals, 0.0))


def matchups(question: Question) -> NDArray[np.float64]:
    """For two players: at [i, j], on how many boards combination i beats combination j, if the two can meet."""
    hands = _grouped(question)
    families = _families(question, hands, np.zeros((1, 0), np.uint16), 2)
    terms = np.zeros((len(families), 4 * 4**2 + 1, 2**2), np.int64)
    pieces = [slice(start, start + 128) for start in range(0, len(families), 128)]
    jobs.run(lambda rows: _count(question, hands, families[rows], terms[rows]), pieces, "Counting deals")
    family_of = np.zeros((len(hands.ranks),) * 2, np.int64)
    family_of[families[:, 0], families[:, 1]] = np.arange(len(families))
    group_of = np.repeat(np.arange(len(hands.ranks)), np.diff(hands.starts))
    wins = np.zeros((len(COMBO_BITS),) * 2)
    firsts = np.count_nonzero(question.weights[0])
    for first in range(firsts):
        others = firsts + np.flatnonzero(hands.bits[firsts:] & hands.bits[first] == 0)
        family = family_of[group_of[first], group_of[others]]
        corrections = terms[family[:, None], hands.patterns[first] + hands.patterns[others]]
        counts = terms[family, -1] + corrections.sum(axis=1)
        wins[hands.combos[first], hands.combos[others]] = counts[:, 0b01]
        wins[hands.combos[others], hands.combos[first]] = counts[:, 0b10]
    return wins


def seconds(question: Question) -> float:
    """Roughly how long `tally` takes on one core."""
    present = sorted(question.weights > 0, key=np.count_nonzero)
    deals = math.prod(float(np.count_nonzero(row)) for row in present)
    families = math.prod(float(len(set(_RANKS_OF[row].tolist()))) for row in present)
    # A pattern is a choice of ranks and shape for each player. Suits that offer the same choices share them.
    suits = {
        (alike, tuple(frozenset((4 * _RANKS_OF[row] + _PATTERN[row, suit]).tolist()) for row in present))
        for suit, alike in enumerate(_alike_suits(question))
    }
    patterns = float(sum(math.prod(map(len, choices)) for _, choices in suits))
    steps, fitting = _probe(present) if deals > 1e5 else (deals, deals)
    # Clashes thin out the deals more than the families and patterns, each of which stands for many deals.
    share, to_come = fitting / deals, 5 - len(question.board)
    families, patterns = families * max(share, 1e-9) ** 0.3, min(patterns * share**0.6, 4 * fitting)
    boards = min(families, fitting) * _FAMILY_COST[to_come] + patterns * _PATTERN_COST[to_come]
    search = steps * _STEP_COST + fitting * _DEAL_COST + families * _LISTING_COST
    return float(search + boards * (2 + len(present)) / 4) + 1e-4


def _probe(present: list[Any], probes: int = 48) -> tuple[float, float]:
    """How many hands the search tries and how many deals fit. Knuth's estimate: multiply choices along random paths."""
    random, used, paths, steps = np.random.default_rng(0), np.zeros(probes, np.uint64), np.ones(probes), 0.0
    for row in present:
        bits = COMBO_BITS[row]
        steps += paths.mean() * len(bits)
        free = (used[:, None] & bits == 0).cumsum(axis=1)
        paths *= free[:, -1]
        used |= bits[(free > random.random(probes)[:, None] * free[:, -1:]).argmax(axis=1)]
    return steps, paths.mean()


def _suit_ranks(bits: np.uint64) -> list[int]:
    return [int(bits) >> 16 * suit & 0x1FFF for suit in range(4)]


def _alike_suits(question: Question) -> list[int]:
    """For each suit, the first that has the same ranks on the board and dead. Such suits share their patterns."""
    marks = list(zip(_suit_ranks(bits_of(question.board)), _suit_ranks(bits_of(question.dead)), strict=True))
    return [marks.index(mark) for mark in marks]


def _grouped(question: Question) -> Hands:
    seats, places = np.nonzero(question.weights[:, _BY_RANKS])
    combos = _BY_RANKS[places]
    starts = np.flatnonzero(np.diff(169 * seats + _RANKS_OF[combos], prepend=-1))
    ranks = np.stack([LOW[combos[starts]] // 4, HIGH[combos[starts]] // 4], axis=1)
    patterns = _PATTERN[combos] << 2 * seats[:, None]
    patterns[seats == 0] += np.array(_alike_suits(question)) << 2 * len(question.weights)
    weights, ends = question.scaled_weights[seats, combos], np.append(starts, len(seats))
    return Hands(combos, COMBO_BITS[combos], weights, patterns.astype(np.uint32), ends, ranks, seats[starts])


def _families(question: Question, hands: Hands, begun: NDArray[np.uint16], players: int) -> NDArray[np.uint16]:
    """Every way to extend the rows of `begun` to `players` groups without needing five cards of a rank."""
    # Four bits count each rank, from 3, so that the top bit turns on at a fifth card.
    out = (question.board + question.dead).codes.astype(np.int64) // 4
    needs = (1 << 4 * hands.ranks).sum(axis=1)
    counts = 0x3333333333333 + (1 << 4 * out).sum() + needs[begun].sum(axis=1)
    for seat in range(begun.shape[1], players):
        groups = np.flatnonzero(hands.seats == seat).astype(np.uint16)
        counts = counts[:, None] + needs[groups]
        earlier, added = np.nonzero(counts & 0x8888888888888 == 0)
        begun, counts = np.column_stack([begun[earlier], groups[added]]), counts[earlier, added]
    return np.ascontiguousarray(begun)


def _count(question: Question, hands: Hands, families: Any, terms: Any = None) -> NDArray[np.float64]:
    players, out, to_come = len(question.weights), question.board + question.dead, 5 - len(question.board)
    suits = np.array([_suit_ranks(bits_of(question.board)), _suit_ranks(bits_of(out))], np.uint64)
    left = (4 - np.bincount(out.codes // 4, minlength=13)).astype(np.uint8)
    board, coming, found = (key_of(question.board), suits, left, to_come), runouts(to_come), np.zeros(2**players)
    terms = np.zeros((0, 0, 0), np.int64) if terms is None else terms
    count(lookup_table(), coming, board, hands, families, *scratch_for(players, coming), found, terms)
    return found
