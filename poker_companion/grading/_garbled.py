"""What a spreadsheet does to text outside ASCII, so that a garbled name or comment is known for what it was."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection

from poker_companion.grading._spreadsheet import squashed

#: What Excel's plain "CSV" is written in, from one country and computer to another.
_CODE_PAGES = (
    *("windows-1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp874", "cp932", "gbk", "cp949", "cp950", "mac-roman", "cp850", "cp866"),
)
_LOST = "?\N{REPLACEMENT CHARACTER}"
#: Programs differ in what they make of a byte that a code page leaves out, and in the spaces that they trim.
_UNRELIABLE = re.compile(rf"[\s\x80-\x9f{_LOST}]")
#: How a spreadsheet saves a student number of twelve digits or more.
_ROUNDED = re.compile(r"\d[.,]?(?P<decimals>\d*)E\+\d\d")
_PLAIN_FORMS = dict(zip("‘’“”–—−łŁđĐıøØ", "''\"\"---lLdDioO", strict=True))


def could_be(typed: str, good: str) -> bool:
    """Whether `typed` is `good`, as it is or as a spreadsheet may have saved it.

    >>> [could_be(typed, "Zoë") for typed in ("ZoÃ«", "Zo?", "Zoé")]
    [True, True, False]
    """
    if typed == good:
        return True
    if good.isascii():
        return False
    return _has_lost_letters(typed, good) or (not typed.isascii() and _reliable(typed) in _misreadings(good))


def _has_lost_letters(typed: str, good: str) -> bool:
    """A letter that the code page lacks is saved as "?", or without its accent."""
    # Windows counts a character beyond the first 65,536, such as an emoji, as two.
    for whole in (good, re.sub("[\U00010000-\U0010ffff]", r"\g<0>\g<0>", good)):
        if len(typed) == len(whole) and all(map(_stands_for, typed, whole)):
            return True
    return False


def _stands_for(typed: str, good: str) -> bool:
    if typed == good:
        return True
    plain = _PLAIN_FORMS.get(good, unicodedata.normalize("NFKD", good)[0])
    return not good.isascii() and (typed in _LOST or typed == plain)


def _reliable(text: str) -> str:
    return _UNRELIABLE.sub("", unicodedata.normalize("NFC", text))


@functools.lru_cache(4096)
def _misreadings(good: str) -> frozenset[str]:
    """`good`, written in one encoding and read in another."""
    western = ("cp1252", "latin-1")
    readings = [good.encode(errors="replace").decode(page, "replace") for page in (*_CODE_PAGES, "latin-1")]
    for page in _CODE_PAGES:
        readings += [good.encode(page, "replace").decode(other, "replace") for other in western]
    readings += [
        good.encode(errors="replace").decode(page, "replace").encode().decode(page, "replace") for page in western
    ]
    return frozenset(map(_reliable, readings))


class Names:
    """The class's names, found however a teacher or a spreadsheet spelt them."""

    def __init__(self, names: Collection[str]) -> None:
        self.all = set(names)
        self._accented = sorted(name for name in self.all if not name.isascii())
        self._by_spelling = defaultdict(list)
        for name in sorted(self.all):
            self._by_spelling[_spelling(name)].append(name)

    def fitting(self, typed: str) -> list[str]:
        if typed in self.all:
            return [typed]
        if found := _ROUNDED.fullmatch(typed):
            style = f".{len(found['decimals'])}E"
            numbers = sorted(name for name in self.all if name.isdecimal())
            return [name for name in numbers if format(int(name), style) == typed.replace(",", ".")]
        if garbled := [name for name in self._accented if could_be(typed, name)]:
            return garbled
        # A lost letter is no punctuation: "Zo?" is not "Zo".
        if any(letter in _LOST for letter in typed):
            return []
        return self._by_spelling.get(_spelling(typed), [])

    def meant(self, typed: str) -> str:
        """The one name that fits, or else what was typed."""
        fitting = self.fitting(typed)
        return fitting[0] if len(fitting) == 1 else typed


def _spelling(student: str) -> str:
    """A spreadsheet drops the zeros from 007, and a teacher may not copy a name's case."""
    return squashed(student).lstrip("0")
