"""Spellings of an ID. Each spelling gets cards of its own, so a student with a choice of them could shop for cards."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from pokerlib.exercises.own_cards import tidy_id

T = TypeVar("T", bound=Hashable)
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_AS_A_FLOAT = re.compile(r"^(\d+)\.0+$")


def essence(student_id: str) -> str:
    """What the spellings of one ID have in common.

    >>> {essence(typed) for typed in ("s42", "S-042", "s42@example.org")}, essence("0042.0")
    ({'s42'}, '42')
    """
    login = _AS_A_FLOAT.sub(r"\1", _login(tidy_id(student_id)))
    return _PADDING.sub("", re.sub(r"[\W_]", "", login)) or login


class Form(NamedTuple):
    """One kind of ID, spelt in one way. A student has at most one ID of each form."""

    kind: str
    #: With its "@", where it is not the record's own.
    domain: str | None = None
    #: The places of its digits and punctuation, where they are not the record's own.
    pattern: str | None = None

    @property
    def is_on_record(self) -> bool:
        """Whether it can be copied from the record, with or without the e-mail domain."""
        return self.pattern is None and not self.domain


def forms(typed: str, ids: Iterable[tuple[str, str]]) -> set[Form]:
    """Each way to describe `typed` as one of `ids`, which are pairs of a kind and an ID."""
    found = set()
    for kind, written in ids:
        recorded = _AS_A_FLOAT.sub(r"\1", tidy_id(written))
        if essence(typed) != essence(recorded):
            continue
        if typed == recorded:
            found.add(Form(kind))
        if _login(typed) == _login(recorded):
            found.add(Form(kind, _domain(typed)))
        pattern = re.sub(r"[^\W\d_]", "a", re.sub(r"\d", "9", _login(typed)))
        found.add(Form(kind, _domain(typed), pattern))
    return found


def usual_forms(used: Sequence[set[Form]]) -> set[Form]:
    """The form that most of the class typed, or those that tie.

    A form that is not on record must be commoner than all that are, as when a spreadsheet has dropped the zeros that
    everyone typed.
    """
    counts = Counter(form for each in used for form in each)
    on_record = {form: count for form, count in counts.items() if form.is_on_record}
    most_on_record = max(on_record.values(), default=0)
    most = max(counts.values(), default=0)
    if most > max(most_on_record, 1, len(used) / 2):
        return {form for form, count in counts.items() if count == most}
    return {form for form, count in on_record.items() if count == most_on_record}


def oddities(typed_ids: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """Where no record gives the IDs: by student, how an ID stands out from the class's, or from its file's name."""
    everyone = list(typed_ids.values())
    domain = _commonest([_domain(typed) for typed in everyone])
    punctuation = _commonest([_punctuation(typed) for typed in everyone])
    digits = _commonest([_digit_count(typed) for typed in everyone])
    padded = [typed for typed in everyone if _is_padded(typed)]
    class_pads = any(_digit_count(typed) == digits for typed in padded)

    found = {}
    for student, typed in typed_ids.items():
        name = tidy_id(names[student])
        has_odd_punctuation = punctuation not in (None, _punctuation(typed)) and bool(digits and _digit_count(typed))
        if digits is None:
            differs_from_name = essence(name) == essence(typed) and _digit_count(name) != _digit_count(typed)
            has_odd_zeros = differs_from_name or (_is_padded(typed) and len(padded) == 1 and len(everyone) > 2)
        elif _digit_count(typed) < digits:
            has_odd_zeros = _is_padded(typed) or (class_pads and _digit_count(typed) > 0)
        else:
            has_odd_zeros = _is_padded(typed) and _digit_count(typed) > digits > 0
        if domain not in (None, _domain(typed)):
            found[student] = "its e-mail domain"
        elif has_odd_punctuation or re.search(r"^[\W_]|[\W_]$|^\d+\.0+$", typed):
            found[student] = "its punctuation"
        elif has_odd_zeros:
            found[student] = "its leading zeros"
    return found


def _commonest(values: Sequence[T]) -> T | None:
    """What more than half of them are, if that is at least two."""
    for value, count in Counter(values).most_common(1):
        if count > max(1, len(values) / 2):
            return value
    return None


def _login(student_id: str) -> str:
    return student_id.partition("@")[0] or student_id


def _domain(student_id: str) -> str:
    return student_id.removeprefix(_login(student_id))


def _punctuation(student_id: str) -> tuple[int, ...]:
    return tuple(found.start() for found in re.finditer(r"[\W_]", _login(student_id)))


def _digit_count(student_id: str) -> int:
    return sum(letter.isdigit() for letter in _login(student_id))


def _is_padded(student_id: str) -> bool:
    return bool(_PADDING.search(re.sub(r"[\W_]", "", _login(student_id))))
