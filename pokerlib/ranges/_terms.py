"""What one term of a range means: "AKs", "22+", "A5s-A2s", "AhKh", "15%"."""

import functools
import re
from typing import NamedTuple

import numpy as np

from pokerlib import stored
from pokerlib._engine.combos import COMBO_OF
from pokerlib.deck import ACE, RANKS, SUITS
from pokerlib.ranges.grid import MEMBERS, SIZES

_EVERY_HAND = ("random", "any", "all", "anytwo", "any2", "xx", "xxxx", "*", "**")
_EXAMPLES = 'write hands such as "QQ+", "AKs", "KQo", "A5s-A2s" or "AhKh", with commas between them'

# These match a term that is in lower case, with no spaces, and with "t" for a ten.
_RANK = "[2-9tjqka]"
_CLASS = re.compile(f"({_RANK})({_RANK})([so]?)")  # "aks"
_ANY_KICKER = re.compile(f"({_RANK})x([so]?)")  # "kxs"
_TWO_CARDS = re.compile(f"({_RANK})([cdhsxy])({_RANK})([cdhsxy])")  # "ahkh", or "axky" for any two suits
_ONE_CARD = re.compile(f"{_RANK}[cdhs]")
_WEIGHT = re.compile(r"[01]?\.[0-9]+|[01]")

_TOP_SHARE = re.compile(r"(?:top)?([0-9]+(?:\.[0-9]*)?|\.[0-9]+)%")


class _Shape(NamedTuple):
    """Two ranks, and their suits: "" for any, "s" for suited, "o" for offsuit, or a suit's letter for each."""

    high: int
    low: int
    suits: str

    def __str__(self) -> str:
        if len(self.suits) == 2:
            return RANKS[self.high] + self.suits[0] + RANKS[self.low] + self.suits[1]
        return RANKS[self.high] + RANKS[self.low] + self.suits

    @property
    def is_pair(self) -> bool:
        return self.high == self.low

    @property
    def gap(self) -> int:
        return self.high - self.low

    def combinations(self) -> set[int]:
        found = set()
        for high_suit, low_suit in self._suit_choices():
            high_card = 4 * self.high + SUITS.index(high_suit)
            low_card = 4 * self.low + SUITS.index(low_suit)
            if high_card != low_card:
                found.add(int(COMBO_OF[high_card, low_card]))
        return found

    def _suit_choices(self) -> list[tuple[str, str]]:
        if len(self.suits) == 2:
            return [(self.suits[0], self.suits[1])]
        suited = [(suit, suit) for suit in SUITS]
        offsuit = [(first, second) for first in SUITS for second in SUITS if first != second]
        return {"s": suited, "o": offsuit, "": suited + offsuit}[self.suits]


def refuse(text: str, reason: str) -> ValueError:
    """An error that quotes the start of the text at fault."""
    shown = text if len(text) <= 40 else text[:40] + "…"
    return ValueError(f'"{shown}" {reason}')


def top(percent: float) -> list[int]:
    """The combinations of the best classes by equity against a random hand, as near as may be to `percent` of all."""
    equities = stored.load("preflop_equity")["equity"].ravel()
    best_first = np.argsort(-equities, kind="stable")
    totals = np.concatenate([[0], np.cumsum(SIZES[best_first])])
    classes = np.abs(totals - 1326 / 100 * percent).argmin()
    return [combo for cell in best_first[:classes] for combo in MEMBERS[cell]]


@functools.lru_cache(maxsize=4096)
def named_by(term: str) -> tuple[int, ...]:
    """The combinations that a term names, as their places in `COMBOS`, in order."""
    plain = re.sub(r"\s", "", term.lower())
    if plain in _EVERY_HAND:
        return tuple(range(1326))
    share = _TOP_SHARE.fullmatch(plain)
    if share:
        percent = float(share[1])
        if percent > 100:
            raise refuse(term, "is more than every hand: give a share from 0% to 100%")
        return tuple(sorted(top(percent)))
    shapes = _shapes(plain.replace("10", "t"), term)
    return tuple(sorted(combo for shape in shapes for combo in shape.combinations()))


def _shapes(plain: str, term: str) -> list[_Shape]:
    """What `plain` names. Here and below, `term` is the same text as it was typed, for an error to quote."""
    any_kicker = _ANY_KICKER.fullmatch(plain)
    if any_kicker:
        high = _rank(any_kicker[1])
        if high == 0:
            raise refuse(term, 'names no hand, as x stands for a lower card: put the higher card first, as in "A2s"')
        return [_Shape(high, low, any_kicker[2]) for low in range(high)]
    if plain.endswith("+"):
        return _run_upwards(_shape(plain[:-1], term), term)
    if plain.endswith("-"):
        return _run_downwards(_shape(plain[:-1], term), term)
    if "-" in plain:
        first, last = plain.split("-", 1)
        return _run(_shape(first, term), _shape(last, term), term)
    return [_shape(plain, term)]


def _rank(letter: str) -> int:
    return RANKS.index(letter.upper())


def _shape(plain: str, term: str) -> _Shape:
    as_class = _CLASS.fullmatch(plain)
    as_cards = _TWO_CARDS.fullmatch(plain)
    if as_class:
        low, high = sorted([_rank(as_class[1]), _rank(as_class[2])])
        shape = _Shape(high, low, as_class[3])
    elif as_cards:
        shape = _shape_of_cards((_rank(as_cards[1]), as_cards[2]), (_rank(as_cards[3]), as_cards[4]), term)
    elif _ONE_CARD.fullmatch(plain):
        raise refuse(term, 'is one card, and a hand has two: write "AhKh", or "AKs" for all four suits')
    elif _WEIGHT.fullmatch(plain):
        raise refuse(term, 'is not a hand: a weight follows its hand and a colon, as in "AKs:0.5"')
    else:
        raise refuse(term, f"is not a hand or a run of hands: {_EXAMPLES}")
    if shape.is_pair and shape.suits in ("s", "o"):
        pair = shape._replace(suits="")
        raise refuse(term, f'marks a pair as suited or offsuit, but a pair always has two suits: write "{pair}"')
    return shape


def _shape_of_cards(first: tuple[int, str], second: tuple[int, str], term: str) -> _Shape:
    """Each card is a rank and a suit's letter. The letters x and y stand for any two different suits."""
    (low, low_suit), (high, high_suit) = sorted([first, second])
    if high_suit in SUITS and low_suit in SUITS:
        if first == second:
            raise refuse(term, "holds the same card twice: change one of them")
        return _Shape(high, low, high_suit + low_suit)
    if high_suit in SUITS or low_suit in SUITS:
        raise refuse(term, 'gives one suit of two: write "AhKh", "AKs" for any one suit or "AKo" for two suits')
    if high_suit == low_suit:
        return _Shape(high, low, "s")
    return _Shape(high, low, "" if high == low else "o")


def _run_upwards(start: _Shape, term: str) -> list[_Shape]:
    """A pair rises to aces. In any other hand, the kicker rises until it is just below the higher card."""
    both_rise = _Shape(ACE, ACE - start.gap, start.suits)
    if start.is_pair:
        return _run(start, both_rise, term)
    kicker_rises = start._replace(low=start.high - 1)
    if start.gap == 1 and both_rise != kicker_rises:
        raise _unclear_connectors(term, kicker_moves=str(start), both_move=f"{both_rise}-{start}")
    return _run(start, kicker_rises, term)


def _run_downwards(start: _Shape, term: str) -> list[_Shape]:
    """A pair falls to twos. In any other hand, the kicker falls to a two."""
    both_fall = _Shape(start.gap, 0, start.suits)
    if start.is_pair:
        return _run(start, both_fall, term)
    kicker_falls = start._replace(low=0)
    if start.gap == 1 and both_fall != kicker_falls:
        raise _unclear_connectors(term, kicker_moves=f"{start}-{kicker_falls}", both_move=f"{start}-{both_fall}")
    return _run(start, kicker_falls, term)


def _unclear_connectors(term: str, *, kicker_moves: str, both_move: str) -> ValueError:
    choices = f'write "{kicker_moves}", or "{both_move}" for connectors'
    return refuse(term, f"means different hands in different programs: {choices}")


def _run(first: _Shape, last: _Shape, term: str) -> list[_Shape]:
    """Every shape from one end to the other, keeping either the higher card or the gap."""
    if first.is_pair != last.is_pair:
        raise refuse(term, 'runs from a pair to an unpaired hand: write two runs, such as "QQ-99, AKs-AJs"')
    if first.suits != last.suits:
        mended = f"{first}-{last._replace(suits=first.suits)}"
        raise refuse(term, f'changes suits on the way: give both ends the same, as in "{mended}"')
    lows = range(min(first.low, last.low), max(first.low, last.low) + 1)
    if first.high == last.high:
        return [_Shape(first.high, low, first.suits) for low in lows]
    if first.gap == last.gap:
        return [_Shape(low + first.gap, low, first.suits) for low in lows]
    raise refuse(term, 'is not a run: keep the higher card, as in "A5s-A2s", or the gap, as in "KQs-JTs"')
