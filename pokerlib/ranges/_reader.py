"""Range text, as other programs write it and as people paste it. It is read in four steps:

1. `_tidy` undoes what a word processor or a web page did to it.
2. `_pieces` cuts it into terms, and marks that open or close a weight: "0.5(", "AKs", "AQs", ")".
3. `_weighted_terms` gives each term its weight: ("AKs", 0.5), ("AQs", 0.5).
4. `read` gives that weight to each combination that the term names.
"""

import contextlib
import inspect
import re
import unicodedata
import warnings
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.common.typed import read_number
from pokerlib.deck import SYMBOLS_TO_LETTERS
from pokerlib.ranges._terms import named_by, refuse
from pokerlib.ranges.grid import CELLS, CLASSES, MEMBERS, NAMES

MOST_CHARACTERS = 100_000

#: A weight from 1 up to this is read as 1. An export that adds four frequencies, each rounded to 0.01, can reach it.
LARGEST_WEIGHT = 1.02

# The parts of the patterns below. Case is ignored in all of them.
_CARD = r"(?:10|[2-9tjqka])[cdhs]"
_NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?"
_AMOUNT = rf"{_NUMBER}[ ]?%?"
_IN_WORD = r'[^\s,;|"{}()\[\]:]'  # Any character that neither parts two terms nor marks a weight.
_WORD_ENDS = rf"(?!{_IN_WORD})"


def read(text: str) -> NDArray[np.float64]:
    """The weight that `text` gives to each combination."""
    if len(text) > MOST_CHARACTERS:
        raise refuse(text, f"has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}: paste one range")
    given: dict[int, float] = {}
    terms_read: set[tuple[str, float]] = set()
    over_one: list[tuple[str, float]] = []
    for term, written in _weighted_terms(_tidy(text)):
        if written > 1:
            over_one.append((term, written))
        weight = min(written, 1.0)
        if (term, weight) in terms_read:
            continue
        terms_read.add((term, weight))
        for combo in named_by(term):
            if given.get(combo, weight) != weight:
                raise _second_weight(term, weight, given)
            given[combo] = weight

    if over_one:
        warn_of_rounding(*over_one[0])
    weights = np.zeros(1326)
    weights[list(given)] = list(given.values())
    return weights


def is_card(text: str) -> bool:
    return bool(re.fullmatch(_CARD, _tidy(text), re.IGNORECASE))


def _second_weight(term: str, weight: float, given: dict[int, float]) -> ValueError:
    clashes = [combo for combo in named_by(term) if given.get(combo, weight) != weight]
    first = clashes[0]
    is_whole_class = set(MEMBERS[CELLS[first]]) <= set(clashes)
    name = CLASSES[CELLS[first]] if is_whole_class else NAMES[first]
    choices = f'"{name}:{given[first]:.15g}" or "{name}:{weight:.15g}"'
    return refuse(term, f"gives {name} a second weight, and programs disagree on which counts: keep {choices}")


# Step 1: tidying.

# Word processors curl quotes and stretch dashes, and web pages hide soft hyphens.
_TYPED = SYMBOLS_TO_LETTERS | str.maketrans("‐‑‒–—−‘’“”„`'、", '------""""""",', "\xad")
_SPACES = re.compile(r"[^\S\r\n]+")
_ENDS_A_SENTENCE = re.compile(
    r"""(?: [^\W\d] | [-+%)\]}]     # A point after a letter or a sign belongs to no number.
          | (?<![\w.:])[2-9]{2}     # Nor does one after a hand such as "22", as against the weight in "AA:22."
        )\.\Z""",
    re.VERBOSE,
)
_IN_BRACKETS = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
# "22,5%" is 22.5%, or the hand 22 and the top 5%. Before a bracket, it belongs to a group or a tag.
_COMMA_IN_PERCENTAGE = re.compile(r"(?<![\w.])[0-9]+,[0-9]+ ?%(?! ?[(\]])")


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(_TYPED)
    plain = _SPACES.sub(" ", plain).strip()
    # A range may come with the full stop of its sentence, or in the brackets of a list.
    if plain.endswith(".") and _ENDS_A_SENTENCE.search(plain):
        plain = plain[:-1]
    if _IN_BRACKETS.fullmatch(plain):
        plain = plain[1:-1]
    if "%" in plain:
        unsure = _COMMA_IN_PERCENTAGE.search(plain)
        if unsure:
            raise refuse(unsure[0], "may have a decimal comma: use a point, or put a space after the comma")
    return plain


# Step 2: cutting into pieces.

_TERM = rf"""
    (?P<hands>
        (?: {_CARD}[ ]{_CARD}(?![2-9tjqka]|10)  # A space ends a term, except in "Ah Kh" (but not "Ah KhQh"),
          | top[ ](?=[0-9.])                    # in "top 10%",
          | any[ ](?:two|2)\b                   # in "any two",
          | {_IN_WORD}
        ){_IN_WORD}*
        (?: [ ]-[ ]{_IN_WORD}+                  # in "AA - QQ",
          | [ ][-+%]{_WORD_ENDS}                # and before a sign that stands alone, as in "QQ +".
        )?
    )
    (?: "?[ ]?:[ ]?                             # A weight may follow. In JSON, a quote comes before the colon.
        (?P<weight>
            (?:0,[0-9]+ | 1,0[0-9]*(?![ ]%))    # It has a decimal comma, as in "0,5" and "1,00",
            {_WORD_ENDS}(?![ ]?[:(])            # unless the digits start something else, as in "AA:0,55:1".
          | {_IN_WORD}*(?:[ ]%)?
        )
    )?
"""
_PREFIX = rf"""
    (?P<percent>[0-9]+(?:\.[0-9]+)?)[ ]?:[ ]?
    (?: (?=\w)(?!{_AMOUNT}{_WORD_ENDS})         # What follows is no number, for "99:0.5" is a hand and its weight;
      | (?=(?P<low_pair>22|33|44|55|66|77|88|99){_WORD_ENDS})   # or it is a pair, which only looks like one.
    )
"""
#: Each kind of piece. Where two would fit, the earlier wins.
_KINDS = {
    "gap": r'[\s,;|"{}]+',
    "label": r"\#\w+\#",  # "#UTG#", from eval7
    "tag": r"\[[ ]?(?P<slash>/?)[ ]?(?P<tagged>[0-9][0-9.,]*)[ ]?%?[ ]?\]",  # "[50]" and "[/50]", from GTO+
    "group": rf"(?P<amount>{_AMOUNT})[ ]?\(",  # "0.5(", from eval7
    "group_end": r"\)",
    "prefix": _PREFIX,  # "50:", from Equilab
    "term": _TERM,  # "AKs" or "AKs:0.5"
}
_PIECE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.VERBOSE | re.IGNORECASE)

#: `piece[0]` is its text. `piece["term"]` is None unless it is a term, and so on for each kind and each named part.
_Piece: TypeAlias = re.Match[str]


def _pieces(text: str) -> Iterator[_Piece]:
    """The pieces in order, without the gaps and labels."""
    at = 0
    while at < len(text):
        piece = _PIECE.match(text, at)
        if piece is None:
            raise _stray_character(text, at)
        at = piece.end()
        if piece["gap"]:
            continue
        if piece["label"]:
            _warn(f'"{piece[0]}" is a label, and adds no hands to the range')
        else:
            yield piece


def _stray_character(text: str, at: int) -> ValueError:
    """Quotes from the comma before the character, if that is near, to the end of its term or line."""
    near = 12
    start = max(text.rfind(",", 0, at) + 1, at - near)
    around = re.split(r"[,;\r\n]", text[start:].lstrip())[0]
    return refuse(around, f'has a stray "{text[at]}": weights go "AKs:0.5", "0.5(AKs)" or "[50]AKs[/50]"')


# Step 3: weights.


class _Shared(NamedTuple):
    """A weight for all the terms that follow it, and the tag, group or prefix that opened it."""

    opening: _Piece
    weight: float


def _weighted_terms(text: str) -> Iterator[tuple[str, float]]:
    shared: _Shared | None = None
    previous: _Piece | None = None
    for piece in _pieces(text):
        if piece["term"]:
            if shared and piece["weight"] is not None:
                raise refuse(piece[0], f'has a weight of its own after "{shared.opening[0]}": keep one of the two')
            if previous and previous["term"]:
                _check_apart(previous, piece)
            yield piece["hands"], shared.weight if shared else _own_weight(piece)
        elif piece["group_end"] or piece["slash"]:
            if not (shared and _closes(piece, shared)):
                raise refuse(piece[0], 'closes a weight that is not open: write "0.5(AKs)" or "[50]AKs[/50]"')
            shared = None
        else:
            shared = _open(piece, shared)
        previous = piece
    # A prefix needs no closing: it lasts until the next, as in "100:AA,KK,50:QQ".
    if shared and not shared.opening["prefix"]:
        opening = shared.opening[0]
        closing = ")" if shared.opening["group"] else opening.replace("[", "[/")
        raise refuse(opening, f'is never closed: add "{closing}" after its hands')


def _open(piece: _Piece, shared: _Shared | None) -> _Shared:
    """The weight that a tag, a group or a prefix opens, where `shared` is the one that is open already."""
    if shared and not (shared.opening["prefix"] and piece["prefix"]):
        raise refuse(piece[0], f'opens a weight inside "{shared.opening[0]}": use one weight at a time')
    if piece["tag"]:
        return _Shared(piece, _tag_weight(piece))
    if piece["group"]:
        return _Shared(piece, _weight(piece["amount"], piece[0]))
    return _Shared(piece, _prefix_weight(piece, is_first=shared is None))


def _closes(piece: _Piece, shared: _Shared) -> bool:
    if piece["group_end"]:
        return bool(shared.opening["group"])
    return bool(shared.opening["tag"]) and _tag_weight(piece) == shared.weight


def _check_apart(first: _Piece, second: _Piece) -> None:
    """Refuse two terms with no comma between them, if they could as well be one."""
    gap = first.string[first.end() : second.start()]
    if "," in gap or ";" in gap:
        return
    both = first[0] + gap + second[0]
    if first["hands"].endswith("%") or second["hands"].endswith("%"):
        # A plain mistake in either term is the more useful news.
        named_by(first["hands"])
        named_by(second["hands"])
        raise refuse(both, 'may be a weight or the top hands: write "AKs:50%" for one, and "AKs, 50%" for the other')
    if first[0].endswith("-") and _is_term(first[0] + second["hands"]):
        raise refuse(both, f'may be one run or two: write "{first[0]}{second[0]}" or "{first[0]}, {second[0]}"')


def _is_term(text: str) -> bool:
    try:
        named_by(text)
    except ValueError:
        return False
    return True


_LIKE_A_HAND = re.compile("[2-9]{2}")
_WEIGHT = re.compile(_AMOUNT, re.IGNORECASE)


def _own_weight(term: _Piece) -> float:
    written = term["weight"]
    if written is None:
        return 1.0
    if written.startswith("0,") and _LIKE_A_HAND.fullmatch(written[2:]):
        hand = written[2:]
        raise refuse(term[0], f'may have a decimal comma: write "0.{hand}", or "0, {hand}" if {hand} is the next hand')
    return _weight(written, term[0])


def _tag_weight(tag: _Piece) -> float:
    return _weight(tag["tagged"] + "%", tag[0])


def _prefix_weight(prefix: _Piece, *, is_first: bool) -> float:
    """A prefix is a percentage. Once there has been one, the dialect is known, and the rest are not in doubt."""
    percent = prefix["percent"]
    following = prefix.string[prefix.end() : prefix.end() + 20]
    shown = prefix[0] + re.split(r"[\s,;]", following)[0]
    could_be_a_hand = prefix["low_pair"] and _LIKE_A_HAND.fullmatch(percent)  # "99:55"
    could_be_out_of_one = 0 < float(percent) <= 1  # "0.5:AKs"
    if is_first and (could_be_a_hand or could_be_out_of_one):
        raise refuse(shown, 'has a weight that can be read in two ways: write it as in "AKs:0.5" or "AKs:50%"')
    return _weight(percent + "%", shown)


def _weight(written: str, context: str) -> float:
    """A decimal or a percentage, up to `LARGEST_WEIGHT`. An error quotes `context`."""
    # No weight is in the thousands, so a comma that has come this far is a decimal comma.
    plain = written.replace(",", ".")
    if _WEIGHT.fullmatch(plain):
        with contextlib.suppress(ValueError):
            # Read exactly and rounded once, 33.3% is the same float as 0.333.
            weight = float(read_number(plain, commas=False))
            if weight <= LARGEST_WEIGHT:
                return weight
    raise refuse(context, 'needs a weight from 0 to 1, as in "AKs:0.5", or from 0% to 100%, as in "AKs:50%"')


# Warnings.

# Setting a widget's value comes here by way of traitlets, and a cached property by way of functools.
_NOT_THE_CALLER = ("pokerlib", "traitlets", "functools")


def warn_of_rounding(hands: str, weight: float) -> None:
    """The one warning for a range with weights just over 1, of which this is an example."""
    _warn(f"the weight of {hands} is {weight!r}, probably from rounding: every weight just over 1 is read as 1")


def _warn(message: str) -> None:
    """Warn at the line that called the library, however deep inside it the range is read."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _NOT_THE_CALLER:
        frame = frame.f_back
        level += 1
    warnings.warn(message, stacklevel=level)
