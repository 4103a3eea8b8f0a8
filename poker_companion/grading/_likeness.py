"""Pairs of submissions that share much which the rest of the class does not. A prompt to look, and never a verdict.

A student's own text is cut into overlapping phrases of a few words or tokens, and only their hashes are kept. A phrase
that many students hold is no evidence, and skipping those also keeps the work in proportion to the class's size.
"""

import builtins
import json
import keyword
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_companion.assignments.handout import graded_copy
from poker_companion.grading._tally import Grade
from pokerlib.common import files
from pokerlib.exercises.source import Source

_PHRASE_LENGTH = 8
#: Anyone might write a shorter cell in just the same way.
_FEWEST_TOKENS, _FEWEST_WORDS = 40, 14
#: A phrase that more students hold is the class's common property.
_MOST_HOLDERS = 8
#: A pair shares this many rare phrases, and they are this much of the shorter submission, or else many are prose.
_FEWEST_SHARED, _LEAST_SHARE, _MUCH_PROSE = 12, 0.6, 20
_MOST_PHRASES = 2_000
_MOST_LETTERS = 100_000
_MOST_PASSAGES, _MOST_PASSAGE_LETTERS = 6, 1_200

_PROSE_IN_CODE = re.compile(r"""#[^\n]*|"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z)|"[^"\n]*"|'[^'\n]*'""", re.DOTALL)
_TOKEN = re.compile(r"\.?\w+|\S")
# Chinese and Japanese put no space between words, so there each character counts as one.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_PICTURE = re.compile(r"data:[\w/+-]+;base64,[\w+/=]+")
_CODE, _PROSE = 0, 1


class Pair(NamedTuple):
    first: Grade
    second: Grade
    #: Of the shorter one's own phrases.
    share: float


class _Passage(NamedTuple):
    """What a student wrote in one cell."""

    text: str
    #: Hashes, whose last bit is _CODE or _PROSE.
    phrases: set[int]


class Likeness:
    def __init__(self, source: Source) -> None:
        handout = graded_copy(source, dict.fromkeys(source.questions, "number"))
        text = "\n".join(cell.source for cell in handout.cells)
        code = "\n".join(cell.source for cell in handout.cells if cell.cell_type == "code")
        self._given_lines = {line.strip() for line in text.splitlines()}
        self._fixed_names = {*keyword.kwlist, *dir(builtins), *_TOKEN.findall(_PROSE_IN_CODE.sub(" ", code))}
        # A line of the handout may have been added to, or wrapped afresh.
        self._given_phrases: set[int] = set()
        for cell in handout.cells:
            self._given_phrases |= self._phrases(cell.source, is_code=cell.cell_type == "code")

    def pairs(self, grades: Sequence[Grade]) -> list[Pair]:
        """The closest first."""
        works = _one_for_each_upload(grades)
        sketches = [self._sketch(grade) for grade in works]
        found = []
        for first, second, shared, prose in _overlaps(sketches):
            group = works[first].submission.group
            if group and group == works[second].submission.group:
                continue
            share = shared / min(len(sketches[first]), len(sketches[second]))
            if share >= _LEAST_SHARE or prose >= _MUCH_PROSE:
                found.append(Pair(works[first], works[second], share))
        return sorted(found, key=lambda pair: pair.share, reverse=True)

    def shared_passages(self, pair: Pair) -> list[tuple[Grade, list[str]]]:
        """For each of the two, the cells that have most in common with the other's."""
        first, second = self._passages(pair.first), self._passages(pair.second)
        return [(pair.first, _echoes(first, second)), (pair.second, _echoes(second, first))]

    def _sketch(self, grade: Grade) -> NDArray[np.int64]:
        """Of a very long submission, the smallest hashes are a sample that its copy would also give."""
        phrases = {phrase for passage in self._passages(grade) for phrase in passage.phrases}
        return np.array(sorted(phrases)[:_MOST_PHRASES], np.int64)

    def _passages(self, grade: Grade) -> list[_Passage]:
        passages = []
        room = _MOST_LETTERS
        for written, is_code in _cells(grade):
            lines = [line for line in _PICTURE.sub("", written).splitlines() if not self._is_given(line)]
            text = "\n".join(lines)[:room]
            room -= len(text)
            if phrases := self._phrases(text, is_code=is_code) - self._given_phrases:
                passages.append(_Passage(text, phrases))
        return passages

    def _is_given(self, line: str) -> bool:
        text = line.strip()
        if text in ('"""', "'''"):  # Without it, the code that follows would be read as a string.
            return False
        return text in self._given_lines or text.startswith("sheet.check(")

    def _phrases(self, text: str, *, is_code: bool) -> set[int]:
        prose = " ".join(_PROSE_IN_CODE.findall(text)) if is_code else text
        words = _WORD.findall(prose.casefold())
        phrases = _hashes(words, _PROSE) if len(words) >= _FEWEST_WORDS else set()
        if is_code:
            tokens = [self._without_own_name(token) for token in _TOKEN.findall(_PROSE_IN_CODE.sub(" ", text))]
            if len(tokens) >= _FEWEST_TOKENS:
                phrases |= _hashes(tokens, _CODE)
        return phrases

    def _without_own_name(self, token: str) -> str:
        """So that renaming a variable changes nothing."""
        return "name" if token.isidentifier() and token not in self._fixed_names else token


def _one_for_each_upload(grades: Sequence[Grade]) -> list[Grade]:
    """A group's members all have its one file."""
    by_file: dict[object, Grade] = {}
    for grade in grades:
        if grade.result.verdicts and grade.result.file_index < len(grade.submission.files):
            by_file.setdefault(grade.submission.files[grade.result.file_index], grade)
    return list(by_file.values())


def _cells(grade: Grade) -> list[tuple[str, bool]]:
    """Each cell's text, and whether it is code. There are none if the file has gone since it was marked."""
    try:
        text = files.decode(grade.submission.files[grade.result.file_index].read()).text
        cells = json.loads(text, strict=False)["cells"]
        return [("".join(cell.get("source", "")), cell.get("cell_type") == "code") for cell in cells]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []


def _hashes(tokens: Sequence[str], kind: int) -> set[int]:
    # Python's hash of text differs from run to run, and its hash of numbers does not.
    numbers = tuple(zlib.crc32(token.encode(errors="replace")) for token in tokens)
    starts = range(len(numbers) - _PHRASE_LENGTH + 1)
    return {hash(numbers[start : start + _PHRASE_LENGTH]) // 2 * 2 + kind for start in starts}


def _overlaps(sketches: Sequence[NDArray[np.int64]]) -> Iterator[tuple[int, int, int, int]]:
    """Two places in `sketches`, how many rare phrases they share, and how many of those are prose."""
    if len(sketches) < 2:
        return
    most_holders = min(_MOST_HOLDERS, max(2, len(sketches) // 2))
    phrases = np.concatenate(sketches)
    holders = np.repeat(np.arange(len(sketches), dtype=np.int32), [len(sketch) for sketch in sketches])
    holders = holders[np.argsort(phrases)]
    phrases.sort()
    for first, sketch in enumerate(sketches):
        starts = np.searchsorted(phrases, sketch, side="left")
        counts = np.searchsorted(phrases, sketch, side="right") - starts
        is_rare = counts <= most_holders
        places = np.concatenate([starts[is_rare & (counts > nth)] + nth for nth in range(most_holders)])
        others = holders[places]
        is_prose = phrases[places] % 2 == _PROSE
        for second, shared in zip(*np.unique(others, return_counts=True), strict=True):
            if second > first and shared >= _FEWEST_SHARED:
                yield first, int(second), int(shared), int(is_prose[others == second].sum())


def _echoes(mine: Sequence[_Passage], theirs: Sequence[_Passage]) -> list[str]:
    their_phrases = {phrase for passage in theirs for phrase in passage.phrases}
    echoes = [passage for passage in mine if passage.phrases & their_phrases]
    echoes.sort(key=lambda passage: len(passage.phrases & their_phrases), reverse=True)
    return [passage.text[:_MOST_PASSAGE_LETTERS] for passage in echoes[:_MOST_PASSAGES]]
