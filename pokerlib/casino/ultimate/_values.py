"""The exact value of each action at one decision, given any cards seen."""

from math import comb
from typing import Any

import numpy as np

from pokerlib._engine import jobs
from pokerlib._engine.evaluator import BIT, EMPTY, KEY, Lookup
from pokerlib._jit import kernel
from pokerlib.casino.ultimate._deals import flop_index
from pokerlib.casino.ultimate._river import NO_SUIT, flop_gain, flush_suit, river_value, showdown
from pokerlib.casino.ultimate._rules import BLIND, FOLD, Pays, blind_table, position
from pokerlib.deck import Cards, CardsLike
from pokerlib.hands.lookup import lookup_table

_MEMO_BITS = 15
_RANKS_ONLY = np.uint64(2**32 - 1)
# A flop's sum of rounded shares that is this close to nothing is a tie, and a tie is checked.
TIE = 1e-9


def values(hole: CardsLike, board: CardsLike = "", seen: CardsLike = "", *, blind: Pays = BLIND) -> dict[str, float]:
    """Each open action's expected net antes for the whole hand, with the best play afterwards.

    The `board` has no cards, three or five, and the player has checked so far. `seen` holds any cards known to be
    out of play, such as other players'. Every board and dealer's hand is counted.

    >>> river = values("Jd 4c", board="Ks Kh 9c 6d 2s")
    >>> round(river["1x"], 4), river["fold"]
    (-1.7889, -2.0)
    """
    hole, board, seen = position(hole, board, seen)
    table, pays, left = lookup_table(), np.array(blind_table(blind), float), (hole + board + seen).remaining()
    own, (key, bits), unseen = sums(hole), sums(board), sums(left)[1]
    if len(board) == 5:
        margin, rest = showdown(table, pays, EMPTY + key, bits, *own, unseen)
        return {"1x": margin + rest, "fold": float(FOLD)}
    if len(board) == 3:
        bet, check = _from_flop(table, pays, EMPTY + key, bits, *own, unseen, left.codes)
        return {"2x": bet, "check": check}

    codes = left.codes
    pieces = jobs.run(lambda top: _from_start(table, pays, *own, unseen, codes, top), range(12, -1, -1), "Boards")
    margin, rest, waiting = np.sum([totals for totals, _ in pieces], axis=0) / comb(len(left), 5)
    flop_gains = np.sum([gains for _, gains in pieces], axis=0) / comb(len(left) - 3, 2)
    check = waiting + np.maximum(flop_gains, 0).sum() / comb(len(left), 3)
    return {"4x": float(4 * margin + rest), "3x": float(3 * margin + rest), "check": float(check)}


def sums(cards: Cards) -> tuple[np.uint64, np.uint64]:
    """The evaluator's key (without EMPTY) and bits."""
    codes = cards.codes
    return KEY[codes].sum(), BIT[codes].sum()


@kernel
def _from_flop(
    table: Lookup, blind: Any, key: Any, bits: Any, own_key: Any, own_bits: Any, left: Any, codes: Any
) -> Any:
    """The mean values of 2x and of checking, over every two last cards."""
    bet = check = runouts = 0.0
    for at in range(len(codes)):
        for earlier in range(at):
            more_key, more_bits = KEY[codes[at]] + KEY[codes[earlier]], BIT[codes[at]] + BIT[codes[earlier]]
            margin, rest = showdown(table, blind, key + more_key, bits + more_bits, own_key, own_bits, left - more_bits)
            bet += 2 * margin + rest
            check += river_value(margin, rest)
            runouts += 1
    return bet / runouts, check / runouts


@kernel
def _from_start(table: Lookup, blind: Any, own_key: Any, own_bits: Any, left: Any, codes: Any, top: int) -> Any:
    """Over the boards whose highest rank is `top`: the sums of margin, rest and river value, and each flop's gain.

    A board is ranked once and credited to each of its ten flops. Boards that differ only in suits that cannot make a
    flush have the same showdown, which a small memo remembers.
    """
    known, memo = np.zeros(1 << _MEMO_BITS, np.uint64), np.zeros(2 << _MEMO_BITS)
    gains = np.zeros(22_100)
    margins = rests = waiting = 0.0
    for a in range(len(codes)):
        for b in range(a if codes[a] >> 2 == top else 0):
            for c in range(b):
                for d in range(c):
                    four_key = EMPTY + KEY[codes[a]] + KEY[codes[b]] + KEY[codes[c]] + KEY[codes[d]]
                    four_bits = BIT[codes[a]] + BIT[codes[b]] + BIT[codes[c]] + BIT[codes[d]]
                    four_gain = 0.0
                    for e in range(d):
                        key, bits = four_key + KEY[codes[e]], four_bits + BIT[codes[e]]
                        name = _board_name(key, bits)
                        slot = (name * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - _MEMO_BITS)
                        at = slot + slot
                        if known[slot] != name:
                            known[slot] = name
                            found = showdown(table, blind, key, bits, own_key, own_bits, left - bits)
                            memo[at], memo[at + np.uint64(1)] = found
                        margin, rest = memo[at], memo[at + np.uint64(1)]
                        margins, rests, waiting = margins + margin, rests + rest, waiting + river_value(margin, rest)
                        gain = flop_gain(margin, rest)
                        four_gain += gain
                        for high, middle in ((a, b), (a, c), (a, d), (b, c), (b, d), (c, d)):
                            gains[flop_index(high, middle, e)] += gain
                    for high, middle, low in ((a, b, c), (a, b, d), (a, c, d), (b, c, d)):
                        gains[flop_index(high, middle, low)] += four_gain
    return (margins, rests, waiting), gains


@kernel
def _board_name(key: np.uint64, bits: np.uint64) -> np.uint64:
    """A number that two boards share only if they have the same ranks, and the same cards of the flush suit."""
    suit = flush_suit(key)
    suited = (bits >> (suit << np.uint64(4))) & np.uint64(0x1FFF) if suit != NO_SUIT else np.uint64(0)
    return (key & _RANKS_ONLY) | suited << np.uint64(32) | suit << np.uint64(48)
