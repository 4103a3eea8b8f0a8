"""A submitted file, read without running it: its ID and the steps to run, or why it cannot be marked."""

import ast
import itertools
import json
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pokerlib.common import files
from pokerlib.exercises.answers import cut, is_blank
from pokerlib.exercises.own_cards import tidy_id
from pokerlib.exercises.source import ADVICE, FORMAT, ID_NAME, Source, bound, format_of, parse

MOST_CELLS = 2_000
MOST_CODE_LETTERS = 2_000_000
_MOST_ID_LETTERS = 200

# The code may not parse, so these read it as text. A word processor's curly quotes count as quotes.
_QUOTED = r"""(\"{3}.*?\"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[“‘].*?[”’])"""
_UNQUOTED = r"(\w[\w.@-]*)[ \t]*(?:[#,)]|$)"
_SHEET_CALL = r"[^#\n]*\bSheet\("
_SHEET_NAME = re.compile(rf"^{_SHEET_CALL}\s*(?:name\s*=\s*)?{_QUOTED}", re.MULTILINE)
_UP_TO_SHEETS_ID = rf"""{_SHEET_CALL}[^,()]*,\s*(?:student\s*=)?(?=\s*["'\d])"""
_ID = re.compile(rf"^[ \t]*(?:{ID_NAME}\s*=|{_UP_TO_SHEETS_ID})[ \t]*(?:{_QUOTED}|{_UNQUOTED})", re.MULTILINE)

# An answer as it was handed out, once ast.unparse has written it.
_BLANK_VALUE = r"\w+ = (\.\.\.|'\s*\.\.\.\s*')"
_DOCSTRING = r"    (?P<quotes>\"{3}|'{3})(?s:(?!(?P=quotes)).)*(?P=quotes)\n"
_BLANK_FUNCTION = rf"def \w+\(.*\):\n({_DOCSTRING})?    return \.\.\."
_BLANK = re.compile(f"{_BLANK_VALUE}|{_BLANK_FUNCTION}")

_KIND_BY_START = {"%pdf": "a PDF", "<": "an HTML page", "pk\x03\x04": "a zip or a Word file"}


@dataclass(frozen=True)
class Step:
    """A cell, or the part of one that leads up to an answer."""

    #: The cell's place in the submission, from 1.
    cell: int
    code: str
    answers: tuple[str, ...] = ()
    #: The questions whose checks come next. A cell that fails may never get as far as naming its answer.
    checked: tuple[str, ...] = ()


@dataclass
class Work:
    student_id: str
    steps: list[Step]
    #: For a written question, what the student wrote under it in Markdown and not in its variable.
    prose: dict[str, str]


class _Part(NamedTuple):
    code: str
    answers: tuple[str, ...]
    is_blank: bool = False


def read(content: bytes, source: Source) -> Work:
    """Raises a ValueError that names the cause, if this is not a notebook for this assignment."""
    code, markdown = _cells(content)
    if len(code) > MOST_CELLS or sum(map(len, code.values())) > MOST_CODE_LETTERS:
        raise ValueError(f"too large: the limits are {MOST_CELLS:,} cells and {MOST_CODE_LETTERS:,} characters of code")
    steps, questions_held = _steps(code, source)
    all_code = "\n".join(code.values())
    sheets = [_unquoted(name) for name in _SHEET_NAME.findall(all_code)]
    if sheets and source.name not in sheets:
        raise ValueError(f'wrong notebook: it is for "{sheets[0][:60]}"')
    if not sheets and len(questions_held) < len(source.questions) / 2:
        raise ValueError(f'wrong notebook: it does not hold the questions of "{source.name}"')
    return Work(_typed_id(all_code), steps, _prose(code, markdown, source))


def _cells(content: bytes) -> tuple[dict[int, str], dict[int, str]]:
    """The code cells and the other cells, by their places."""
    if not content:
        raise ValueError("not a notebook: an empty file")
    text = files.decode(content).text.lstrip()
    if not text.startswith("{"):
        raise ValueError(f"not a notebook: {_kind_of_file(text)}")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise ValueError("truncated or damaged: the file is not a whole notebook") from None
    code: dict[int, str] = {}
    others: dict[int, str] = {}
    try:
        if format_of(notebook) > FORMAT:
            raise ValueError("made by a newer pokerlib: upgrade this one to mark it")
        for at, cell in enumerate(notebook["cells"], 1):
            written = "".join(cell.get("source", "")).replace("\r\n", "\n")
            if not written.strip():
                continue
            if cell["cell_type"] == "code":
                code[at] = written
            else:
                others[at] = written
    except (KeyError, TypeError, AttributeError):
        raise ValueError("not a notebook: JSON without the cells of notebook format 4") from None
    return code, others


def _kind_of_file(text: str) -> str:
    for start, kind in _KIND_BY_START.items():
        if text[: len(start)].lower() == start:
            return kind
    return "some other kind of file" if text else "an empty file"


def _typed_id(code: str) -> str:
    """The last ID that was filled in."""
    for quoted, unquoted in reversed(_ID.findall(code)):
        student_id = tidy_id(unquoted or _unquoted(quoted))
        if student_id not in ("", "none"):
            return student_id[:_MOST_ID_LETTERS]
    return ""


def _unquoted(literal: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(literal))
    except (SyntaxError, ValueError):
        return literal[1:-1]


def _steps(cells: dict[int, str], source: Source) -> tuple[list[Step], set[str]]:
    """The steps to run, and the questions that the notebook holds, answered or blank."""
    # The teacher's set-up runs first in any case. Of its copies, only those that set names can matter again.
    shown_only = {cell.source.strip() for cell in source.given if not cell.names}
    steps = []
    held: set[str] = set()
    previous = ""
    for at, (number, code) in enumerate(cells.items(), 1):
        is_repeat = code.strip() == previous
        previous = code.strip()
        if is_repeat or code.strip() in shown_only:
            continue
        following = itertools.islice(cells.values(), at, None)
        checked = () if _is_check(code) else _checked(following)
        for part in _parts(code, list(source.questions)):
            held.update(part.answers)
            if not part.is_blank:
                steps.append(Step(number, part.code, part.answers, checked))
    return steps, held


def _is_check(code: str) -> bool:
    return code.lstrip().startswith("sheet.check(")


def _checked(following: Iterable[str]) -> tuple[str, ...]:
    """The questions that are named by the checks at the start of these cells."""
    calls = (code.partition("form=")[0] for code in itertools.takewhile(_is_check, following))
    return tuple(name for call in calls for name in re.findall(r"[\"'](\w+)[\"']", call))


def _parts(code: str, questions: Sequence[str]) -> list[_Part]:
    """A cell cut between its answers, so that a mishap in one spares the rest."""
    try:
        parts = _cut_by_statement(code, questions)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _cut_by_line(code, questions)
    if code.lstrip().startswith("%%"):  # A cell magic holds its code in a string.
        return [_Part(code, _mentioned(code, questions))]
    return parts


def _cut_by_statement(code: str, questions: Sequence[str]) -> list[_Part]:
    with warnings.catch_warnings(action="ignore"):
        statements = parse(code).body
    answers = [[name for name in bound(statement) if name in questions] for statement in statements]
    set_last_at = {name: at for at, names in enumerate(answers) for name in names}
    # Cut after each answer but the last, which keeps whatever follows it.
    cuts = sorted({at + 1 for at in set_last_at.values()})[:-1]
    parts = []
    for start, end in itertools.pairwise([0, *cuts, len(statements)]):
        text = "\n".join(ast.unparse(statement) for statement in statements[start:end])
        names = tuple(dict.fromkeys(itertools.chain(*answers[start:end])))
        parts.append(_Part(text if cuts else code, names, is_blank=bool(names and _BLANK.fullmatch(text))))
    return parts


def _cut_by_line(code: str, questions: Sequence[str]) -> list[_Part]:
    """For a cell that does not parse: cut before each line that starts an answer."""
    pieces = [piece for piece in re.split(f"(?m)^(?={_setting(questions)})", code) if piece.strip()]
    mentioned = _mentioned(code, questions)
    if len(mentioned) < 2 or len(pieces) < 2:
        return [_Part(code, mentioned)]
    return [part for piece in pieces for part in _parts(piece, questions)]


def _setting(names: Sequence[str]) -> str:
    """A pattern for `def name` or `name =`."""
    any_name = f"(?:{'|'.join(names)})"
    return rf"(?:def +{any_name}\b|{any_name} *=(?!=))"


def _mentioned(code: str, questions: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in questions if re.search(rf"(?m)^[ \t]*{_setting([name])}", code))


def _prose(code: dict[int, str], markdown: dict[int, str], source: Source) -> dict[str, str]:
    """For each written question, the Markdown that was added between the asking of it and its answer."""
    added = _added_markdown(code, markdown, source)
    prose = {}
    for name, question in source.questions.items():
        if question.is_written:
            answered = source.answer_cell(name).number
            above = [cell.number for cell in source.given if not cell.is_code and cell.number < answered]
            asked = max(above, default=0)
            text = "\n".join(words for under, words in added if asked <= under <= answered).strip()
            if not is_blank(text):
                prose[name] = cut(text)
    return prose


def _added_markdown(code: dict[int, str], markdown: dict[int, str], source: Source) -> list[tuple[int, str]]:
    """The student's own words in each Markdown cell, with the number of the solution's cell that they are under."""
    teachers = {cell.number: cell.source.strip() for cell in source.cells if cell.source.strip()}
    added = []
    under = 0
    for at, written in sorted((code | markdown).items())[: 2 * MOST_CELLS]:
        text = written.strip()
        own_words = text
        fits = [number for number, start in teachers.items() if text.startswith(start)]
        if fits:
            # The longest of the teacher's cells that this one starts with, and of equals the next in order.
            longest = max(len(teachers[number]) for number in fits)
            equals = [number for number in fits if len(teachers[number]) == longest]
            later = [number for number in equals if number > under]
            under = min(later or equals)
            own_words = text[longest:].strip()
        if at in markdown and not text.startswith(ADVICE):
            added.append((under, own_words))
    return added
