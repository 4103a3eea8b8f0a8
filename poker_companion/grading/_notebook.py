"""A submitted file, read without running it: its ID and the steps to run, or why it cannot be marked."""

import ast
import itertools
import json
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass

from pokerlib.exercises._plain import is_blank, plain
from pokerlib.exercises._source import ADVICE, ANSWER, FORMAT, GIVEN, ID_NAME, Source, bound, format_of, parse
from pokerlib.exercises._variants import tidy_id

MOST_CELLS = 2_000
MOST_CODE_LETTERS = 2_000_000

_QUOTED = r"""(\"{3}.*?\"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[“‘].*?[”’])"""
_SHEET = re.compile(rf"^[^#\n]*\bSheet\(\s*(?:name\s*=\s*)?{_QUOTED}", re.MULTILINE)
_ID = re.compile(
    rf"""^[ \t]*(?:{ID_NAME}\s*=|[^#\n]*\bSheet\([^,()]*,\s*(?:student\s*=)?(?=\s*["'\d]))[ \t]*"""
    rf"(?:{_QUOTED}|(\w[\w.@-]*)[ \t]*(?:[#,)]|$))",
    re.MULTILINE,
)
_BLANK = re.compile(
    r"\w+ = (\.\.\.|'\s*\.\.\.\s*')|def \w+\(.*\):\n(    (\"\"\"|''')(?s:(?!\3).)*\3\n)?    return \.\.\."
)
_KINDS = {b"%pdf": "a PDF", b"<": "an HTML page", b"pk\x03\x04": "a zip or a Word file"}


@dataclass(frozen=True)
class Step:
    #: The cell's place in the submission, from 1. The teacher's own cells have 0.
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


def read(content: bytes, source: Source) -> Work:
    """Raises a ValueError that names the cause, if this is not a notebook for this assignment."""
    cells, markdown = _cells(content)
    if len(cells) > MOST_CELLS or sum(map(len, cells.values())) > MOST_CODE_LETTERS:
        raise ValueError(f"too large: the limits are {MOST_CELLS:,} cells and {MOST_CODE_LETTERS:,} characters of code")
    # The teacher's set-up runs first in any case. Of its copies, only those that set names can matter again.
    shown_only = {cell.source.strip() for cell in source.cells if cell.role == GIVEN and not cell.names}
    answered: set[str] = set()
    steps, previous = [], ""
    for at, (number, code) in enumerate(cells.items(), 1):
        if code.strip() not in (previous, *shown_only):
            parts = _parts(code, list(source.questions))
            answered.update(*(answers for _, answers, _ in parts))
            checked = () if _is_check(code) else _checked(itertools.islice(cells.values(), at, None))
            steps += [Step(number, part, answers, checked) for part, answers, blank in parts if not blank]
        previous = code.strip()
    text = "\n".join(cells.values())
    sheets = [*map(_unquoted, _SHEET.findall(text))]
    if source.name not in sheets and (sheets or 2 * len(answered) < len(source.questions)):
        found = f'it is for "{sheets[0][:60]}"' if sheets else f'it does not hold the questions of "{source.name}"'
        raise ValueError(f"wrong notebook: {found}")
    typed = [tidy_id(bare or _unquoted(quoted)) for quoted, bare in _ID.findall(text)]
    student_id = next((one[:200] for one in reversed(typed) if one not in ("", "none")), "")
    return Work(student_id, steps, _prose(cells, markdown, source))


def _is_check(code: str) -> bool:
    return code.lstrip().startswith("sheet.check(")


def _checked(following: Iterable[str]) -> tuple[str, ...]:
    calls = (code.partition("form=")[0] for code in itertools.takewhile(_is_check, following))
    return tuple(name for call in calls for name in re.findall(r"[\"'](\w+)[\"']", call))


def _prose(code: dict[int, str], markdown: dict[int, str], source: Source) -> dict[str, str]:
    known = [(cell.number, cell.source.strip()) for cell in source.cells if cell.source.strip()]
    added, under = [], 0
    for at, text in sorted((code | markdown).items())[: 2 * MOST_CELLS]:
        text, start = text.strip(), ""
        # The longest of the teacher's cells that this one starts with, and of equals the next in order.
        if fits := [(-len(own), number <= under, number, own) for number, own in known if text.startswith(own)]:
            *_, under, start = min(fits)
        if at in markdown and not text.startswith(ADVICE):
            added.append((under, text.removeprefix(start).strip()))
    prose = {}
    for name in (name for name, question in source.questions.items() if question.method == "key_written"):
        end = next(cell.number for cell in source.cells if cell.role == ANSWER and name in cell.names)
        asked = max((c.number for c in source.cells[:end] if c.role == GIVEN and not c.is_code), default=0)
        prose[name] = "\n".join(text for under, text in added if asked <= under <= end).strip()
    return {name: plain(text) for name, text in prose.items() if not is_blank(text)}


def _unquoted(literal: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(literal))
    except (SyntaxError, ValueError):
        return literal[1:-1]


def _cells(content: bytes) -> tuple[dict[int, str], dict[int, str]]:
    """The code cells and the other cells, by their places."""
    start = content[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if not start.startswith(b"{"):
        kind = next((kind for opening, kind in _KINDS.items() if start.startswith(opening)), "some other kind of file")
        raise ValueError(f"not a notebook: {kind if start else 'an empty file'}")
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError:
        text = content.decode("cp1252", "replace")
    try:
        notebook = json.loads(text.lstrip("\ufeff"), strict=False)
    except (ValueError, RecursionError):
        raise ValueError("truncated or damaged: the file is not a whole notebook") from None
    try:
        if format_of(notebook) > FORMAT:
            raise ValueError("made by a newer pokerlib: upgrade this one to mark it")
        code: dict[int, str] = {}
        others: dict[int, str] = {}
        for at, cell in enumerate(notebook["cells"], 1):
            if (text := "".join(cell.get("source", "")).replace("\r\n", "\n")).strip():
                (code if cell["cell_type"] == "code" else others)[at] = text
        return code, others
    except (KeyError, TypeError, AttributeError):
        raise ValueError("not a notebook: JSON without the cells of notebook format 4") from None


def _parts(code: str, questions: list[str]) -> list[tuple[str, tuple[str, ...], bool]]:
    """A cell cut between its answers, so that a mishap in one spares the rest: code, answers set, and whether blank."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = parse(code).body
        sets = [tuple(name for name in dict.fromkeys(bound(node)) if name in questions) for node in statements]
        last = {name: at for at, names in enumerate(sets) for name in names}
        ends = [*sorted({at + 1 for at in last.values()})[:-1], len(statements)]
        parts = []
        for start, end in zip([0, *ends], ends, strict=False):
            text = "\n".join(map(ast.unparse, statements[start:end]))
            names = tuple(dict.fromkeys(sum(sets[start:end], ())))
            parts.append((text if len(ends) > 1 else code, names, bool(names and _BLANK.fullmatch(text))))
        if code.lstrip().startswith("%%"):  # A cell magic holds its code in a string.
            return [(code, _mentioned(code, questions), False)]
        return parts
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pieces = [piece for piece in re.split(f"(?m)^(?={_setting(questions)})", code) if piece.strip()]
        if len(_mentioned(code, questions)) < 2 or len(pieces) < 2:
            return [(code, _mentioned(code, questions), False)]
        return [part for piece in pieces for part in _parts(piece, questions)]


def _setting(names: list[str]) -> str:
    return rf"(?:def +(?:{'|'.join(names)})\b|(?:{'|'.join(names)}) *=(?!=))"


def _mentioned(code: str, questions: list[str]) -> tuple[str, ...]:
    return tuple(name for name in questions if re.search(rf"(?m)^[ \t]*{_setting([name])}", code))
