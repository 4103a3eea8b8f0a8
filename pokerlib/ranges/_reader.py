"""Range text as other programs write it and as people paste it, split into terms and their weights."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from pokerlib.deck import SYMBOLS_TO_LETTERS
from pokerlib.ranges._terms import hands, refuse
from pokerlib.ranges.grid import CELLS, CLASSES, MEMBERS, NAMES

MOST_CHARACTERS = 100_000

# Word processors curl quotes and stretch dashes, and web pages hide soft hyphens.
_TYPED = SYMBOLS_TO_LETTERS | str.maketrans("‐‑‒–—−‘’“”„`'、", '------""""""",', "\xad")
_NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?"
_CARD = r"(?:10|[2-9tjqka])[cdhs]"
_WORD = r'[^\s,;|"{}()\[\]:]'
_PIECE = re.compile(
    rf"""(?P<gap>[\s,;|"{{}}]+)
    | (?P<label>\#\w+\#)
    | \[\ ?(?P<slash>/?)\ ?(?P<tag>[0-9][0-9.,]*)\ ?%?\ ?\]
    | (?P<group>{_NUMBER}\ ?%?)\ ?\(
    | (?P<end>\))
    | (?P<lead>[0-9]+(?:\.[0-9]+)?)\ ?:\ ?(?!{_NUMBER}\ ?%?(?!{_WORD}))(?=\w)
    | (?P<lead_to_pair>[0-9]+(?:\.[0-9]+)?)\ ?:\ ?(?=(?P<rank>[2-9])(?P=rank)(?!{_WORD}))
    | (?P<term>(?:{_CARD}\ {_CARD}(?![2-9tjqka]|10)|top\ (?=[0-9.])|any\ (?:two|2)\b|{_WORD}){_WORD}*
        (?:\ [-+%](?!{_WORD})(?:(?<=-)\ {_WORD}+)?)?)
      (?:"?\ ?:\ ?(?P<weight>0,[0-9]+(?!{_WORD}|\ ?[:(])|{_WORD}*(?:\ %)?))?""",
    re.VERBOSE | re.IGNORECASE,
)


def read(text: str) -> NDArray[np.float64]:
    """The weight that `text` gives to each combination."""
    if len(text) > MOST_CHARACTERS:
        raise refuse(text, f"has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}: paste one range")
    weights = np.full(1326, np.nan)
    for term, weight in _weighted_terms(_tidy(text)):
        named = hands(term)
        clash = named & ~np.isnan(weights) & (weights != weight)
        if clash.any():
            at = int(clash.argmax())
            name = CLASSES[CELLS[at]] if clash[MEMBERS[CELLS[at]]].all() else NAMES[at]
            choices = f'"{name}:{weights[at]:.15g}" or "{name}:{weight:.15g}"'
            raise refuse(term, f"gives {name} a second weight, and programs disagree on which counts: keep {choices}")
        weights[named] = weight
    return np.nan_to_num(weights)


def is_card(text: str) -> bool:
    return bool(re.fullmatch(_CARD, _tidy(text), re.IGNORECASE))


def _tidy(text: str) -> str:
    plain = re.sub(r"[^\S\r\n]+", " ", unicodedata.normalize("NFKC", text).translate(_TYPED)).strip()
    # A range may come in the brackets of a list, or with the full stop of its sentence.
    plain = re.sub(r"(?<=[^\W\d]|[-+%)\]}])\.$|(?<=\b[2-9]{2})(?<![.:]..)\.$", "", plain)
    if wrapped := re.fullmatch(r"\[([^\[\]]*)\]|\(([^()]*)\)", plain):
        plain = wrapped[1] or wrapped[2] or ""
    if unsure := re.search(r"(?<![\w.])[0-9]+,[0-9]+ ?%(?! ?[(\]])", plain):
        raise refuse(unsure[0], "may have a decimal comma: use a point, or put a space after the comma")
    return plain


def _pieces(text: str) -> Iterator[re.Match[str]]:
    at = 0
    while at < len(text):
        piece = _PIECE.match(text, at)
        if piece is None:
            stray = re.split(r"[,;\r\n]", text[max(text.rfind(",", 0, at) + 1, at - 12) :].lstrip())[0]
            raise refuse(stray, f'has a stray "{text[at]}": weights go "AKs:0.5", "0.5(AKs)" or "[50]AKs[/50]"')
        at = piece.end()
        if piece["label"]:
            warnings.warn(f'"{piece[0]}" is a label, and adds no hands to the range', stacklevel=6)
        elif not piece["gap"]:
            yield piece


def _weighted_terms(text: str) -> Iterator[tuple[str, float]]:
    opening, shared = "", 1.0
    previous: re.Match[str] | None = None
    for piece in _pieces(text):
        if piece["term"]:
            if opening and piece["weight"] is not None:
                raise refuse(piece[0], f'has a weight of its own after "{opening}": keep one of the two')
            if previous and previous["term"]:
                _check_apart(previous, piece, text[previous.end() : piece.start()])
            yield piece["term"], shared if piece["weight"] is None else _weight(piece["weight"], piece[0])
        elif piece["end"] or piece["slash"]:
            closes = opening.endswith("(") if piece["end"] else opening[:1] == "[" and _tag(piece) == shared
            if not closes:
                raise refuse(piece[0], 'closes a weight that is not open: write "0.5(AKs)" or "[50]AKs[/50]"')
            opening, shared = "", 1.0
        elif opening and not (":" in opening and ":" in piece[0]):
            raise refuse(piece[0], f'opens a weight inside "{opening}": use one weight at a time')
        elif ":" in piece[0]:
            opening, shared = piece[0], _leading_weight(piece, is_first=not opening)
        else:
            opening, shared = piece[0], _tag(piece) if piece["tag"] else _weight(piece["group"], piece[0])
        previous = piece
    if opening and ":" not in opening:
        closing = ")" if opening.endswith("(") else "[/" + opening[1:]
        raise refuse(opening, f'is never closed: add "{closing}" after its hands')


def _leading_weight(piece: re.Match[str], is_first: bool) -> float:
    """Equilab puts a percentage before its hands, and it lasts until the next: "100:AA,KK,50:QQ"."""
    percent = piece["lead"] or piece["lead_to_pair"]
    shown = piece[0] + re.split(r"[\s,;]", piece.string[piece.end() : piece.end() + 20])[0]
    could_be_hand = piece["lead_to_pair"] and re.fullmatch("[2-9]{2}", percent)
    if is_first and (could_be_hand or 0 < float(percent) <= 1):
        raise refuse(shown, 'has a weight that can be read in two ways: write it as in "AKs:0.5" or "AKs:50%"')
    return _weight(percent + "%", shown)


def _check_apart(first: re.Match[str], second: re.Match[str], gap: str) -> None:
    """Refuse two terms with no comma between them, if they could as well be one."""
    if set(gap) & set(",;"):
        return
    both = first[0] + gap + second[0]
    if first["term"].endswith("%") or second["term"].endswith("%"):
        hands(first["term"]), hands(second["term"])  # A plain mistake in either is the more useful news.
        raise refuse(both, 'may be a weight or the top hands: write "AKs:50%" for one, and "AKs, 50%" for the other')
    if first[0].endswith("-"):
        try:
            hands(first[0] + second["term"])
        except ValueError:
            return
        raise refuse(both, f'may be one run or two: write "{first[0]}{second[0]}" or "{first[0]}, {second[0]}"')


def _tag(piece: re.Match[str]) -> float:
    return _weight(piece["tag"].replace(",", ".") + "%", piece[0])


def _weight(written: str, context: str) -> float:
    if re.fullmatch(r"0,[2-9]{2}", written):
        hand = written[2:]
        raise refuse(context, f'may have a decimal comma: write "0.{hand}", or "0, {hand}" if {hand} is the next hand')
    found = re.fullmatch(rf"({_NUMBER}) ?(%?)", written.replace(",", "."), re.IGNORECASE)
    # Moving the point in the text keeps 33.3% equal to 0.333, which dividing a float does not.
    weight = float(f"{Decimal(found[1]):f}e{-2 if found[2] else 0}") if found else np.nan
    if not 0 <= weight <= 1:
        raise refuse(context, 'needs a weight from 0 to 1, as in "AKs:0.5", or from 0% to 100%, as in "AKs:50%"')
    return weight
