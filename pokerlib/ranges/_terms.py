"""What one term of a range means: "AKs", "22+", "A5s-A2s", "AhKh", "15%"."""

import functools
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib.deck import RANKS, SUITS
from pokerlib.ranges.grid import ACE, CELLS, HIGH, HIGH_SUIT, LOW, LOW_SUIT, SIZES, SUITED

Mask = NDArray[np.bool_]
_EVERYTHING = ("random", "any", "all", "anytwo", "any2", "xx", "xxxx", "*", "**")
_CLASS = re.compile(r"([2-9tjqka])([2-9tjqkax])([so]?)")
_WITH_SUITS = re.compile(r"([2-9tjqka])([cdhsxy])([2-9tjqka])([cdhsxy])")
_EXAMPLES = 'write hands such as "QQ+", "AKs", "KQo", "A5s-A2s" or "AhKh", with commas between them'


class _Shape(NamedTuple):
    """Two ranks, and their suits: "" for any, "s", "o", or the two suit letters."""

    high: int
    low: int
    suits: str

    def __str__(self) -> str:
        first, second = tuple(self.suits) if len(self.suits) == 2 else ("", self.suits)
        return RANKS[self.high] + first + RANKS[self.low] + second

    def mask(self) -> Mask:
        ranks = (self.high == HIGH) & (self.low == LOW)
        if len(self.suits) < 2:
            return ranks & (SUITED if self.suits == "s" else ~SUITED) if self.suits else ranks
        return ranks & (SUITS.index(self.suits[0]) == HIGH_SUIT) & (SUITS.index(self.suits[1]) == LOW_SUIT)


def refuse(term: str, reason: str) -> ValueError:
    return ValueError(f'"{term if len(term) <= 40 else term[:40] + "…"}" {reason}')


def top(percent: float) -> Mask:
    """The best classes by equity against a random hand, as many as come nearest to `percent` of all combinations."""
    order = np.argsort(-stored.load("preflop_equity")["equity"].ravel(), kind="stable")
    totals = np.concatenate([[0], np.cumsum(SIZES[order])])
    return np.isin(CELLS, order[: np.abs(totals - 13.26 * percent).argmin()])


@functools.lru_cache(maxsize=4096)
def hands(term: str) -> Mask:
    """The combinations that a term names. The result is shared, so leave it unchanged."""
    plain = re.sub(r"\s", "", term.lower())
    if plain in _EVERYTHING:
        return np.ones(1326, bool)
    if share := re.fullmatch(r"(?:top)?([0-9]+(?:\.[0-9]*)?|\.[0-9]+)%", plain):
        if float(share[1]) > 100:
            raise refuse(term, "is more than every hand: give a share from 0% to 100%")
        return top(float(share[1]))
    return np.any([shape.mask() for shape in _shapes(plain.replace("10", "t"), term)], axis=0)


def _shapes(plain: str, term: str) -> list[_Shape]:
    if (kicker := _CLASS.fullmatch(plain)) and kicker[2] == "x":
        high = RANKS.index(kicker[1].upper())
        if not high:
            raise refuse(term, 'names no hand, as x stands for a lower card: put the higher card first, as in "A2s"')
        return [_Shape(high, low, kicker[3]) for low in range(high)]
    if plain.endswith(("+", "-")):
        return _open_span(_shape(plain[:-1], term), plain[-1] == "+", term)
    first, dash, last = plain.partition("-")
    return _span(_shape(first, term), _shape(last, term), term) if dash else [_shape(plain, term)]


def _shape(plain: str, term: str) -> _Shape:
    if (found := _CLASS.fullmatch(plain)) and found[2] != "x":
        low, high = sorted(RANKS.index(rank.upper()) for rank in found.group(1, 2))
        suits = found[3]
    elif found := _WITH_SUITS.fullmatch(plain):
        (low, second), (high, first) = sorted((RANKS.index(found[at].upper()), found[at + 1]) for at in (1, 3))
        suits = first + second
        if set(suits) <= set("xy"):
            suits = "s" if first == second else "o" if high != low else ""
        elif not set(suits) <= set(SUITS):
            raise refuse(term, 'gives one suit of two: write "AhKh", "AKs" for any one suit or "AKo" for two suits')
        elif (high, first) == (low, second):
            raise refuse(term, "holds the same card twice: change one of them")
    elif re.fullmatch(r"[2-9tjqka][cdhs]", plain):
        raise refuse(term, 'is one card, and a hand has two: write "AhKh", or "AKs" for all four suits')
    elif re.fullmatch(r"[01]?\.[0-9]+|[01]", plain):
        raise refuse(term, 'is not a hand: a weight follows its hand and a colon, as in "AKs:0.5"')
    else:
        raise refuse(term, f"is not a hand or a run of hands: {_EXAMPLES}")
    if high == low and suits in ("s", "o"):
        raise refuse(
            term, f'marks a pair as suited or offsuit, but a pair always has two suits: write "{RANKS[high] * 2}"'
        )
    return _Shape(high, low, suits)


def _open_span(start: _Shape, upwards: bool, term: str) -> list[_Shape]:
    high, low, suits = start
    both_move = _Shape(ACE, ACE - high + low, suits) if upwards else _Shape(high - low, 0, suits)
    kicker_moves = _Shape(high, high - 1 if upwards else 0, suits)
    if high == low + 1 and both_move != kicker_moves:
        kept, moved = (
            (start, f"{both_move}-{start}") if upwards else (f"{start}-{kicker_moves}", f"{start}-{both_move}")
        )
        raise refuse(term, f'means different hands in different programs: write "{kept}", or "{moved}" for connectors')
    return _span(start, both_move if high == low else kicker_moves, term)


def _span(first: _Shape, last: _Shape, term: str) -> list[_Shape]:
    bottom, peak = sorted([first, last])
    if (first.high == first.low) != (last.high == last.low):
        raise refuse(term, 'runs from a pair to an unpaired hand: write two runs, such as "QQ-99, AKs-AJs"')
    if first.suits != last.suits:
        raise refuse(
            term,
            f'changes suits on the way: give both ends the same, as in "{first}-{last._replace(suits=first.suits)}"',
        )
    steps = range(peak.low - bottom.low + 1)
    if bottom.high == peak.high:
        return [bottom._replace(low=bottom.low + step) for step in steps]
    if bottom.high - bottom.low == peak.high - peak.low:
        return [_Shape(bottom.high + step, bottom.low + step, bottom.suits) for step in steps]
    raise refuse(term, 'is not a run: keep the higher card, as in "A5s-A2s", or the gap, as in "KQs-JTs"')
