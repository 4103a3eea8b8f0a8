"""Files that a teacher opens in a spreadsheet: read however they were saved, and changed only where needed."""

import codecs
import csv
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

MOST_TABLE_BYTES = 50 * 2**20
_FORMULA = r"(?=\s*[=+\-@]|[\t\r])"
_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
    try:
        os.replace(draft, path)
    except PermissionError:
        raise ValueError(f'"{path}" cannot be replaced: close it in any other program, and run this again') from None


def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula.

    >>> print(inert("=SUM(A1)"), inert("Ann"))
    '=SUM(A1) Ann
    """
    return re.sub(f"^{_FORMULA}", "'", text)


def to_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    # A spreadsheet set to split on semicolons would start a new cell after one.
    csv.writer(text).writerows([re.sub(r"(?<=[;\t])(?=[=+\-@])", "'", inert(cell)) for cell in row] for row in rows)
    return text.getvalue()


def simple(text: str) -> str:
    """A heading or a name, without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


class Table:
    """A CSV file as rows of text, from its header on. Saving it keeps every byte of the fields that were not set."""

    def __init__(self, path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> None:
        self.path = path
        if path.stat().st_size > MOST_TABLE_BYTES:
            raise ValueError(f'"{path}" is over {MOST_TABLE_BYTES >> 20} MB, too large to be {wanted}')
        content = path.read_bytes()
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise ValueError(f'"{path}" is a workbook: export or save it as CSV')
        marked = [encoding for mark, encoding in _BOMS.items() if content.startswith(mark)]
        self._encoding = next(e for e in [*marked, "utf-8", "cp1252", "latin-1"] if _decodes(content, e))
        text = content.decode(self._encoding)
        self._mark = "\ufeff" * (len(text) - len(text := text.lstrip("\ufeff")))
        for self.delimiter in ",;\t|:":
            self._fields = _split(text, self.delimiter)
            self.rows = [[_unquoted(field) for field in row[:-1]] for row in self._fields]
            headers = (at for at, row in enumerate(self.rows[:30]) if is_header([simple(cell) for cell in row]))
            if (at := next(headers, None)) is not None:
                self.header, self._header_at = self.rows[at], at
                self.body = [
                    n for n in range(at + 1, len(self.rows)) if any(self.rows[n]) and self.rows[n] != self.header
                ]
                return
        raise ValueError(f'"{path}" does not look like {wanted}')

    def columns(self, *headings: str) -> list[int]:
        return [at for at, heading in enumerate(self.header) if simple(heading) in map(simple, headings)]

    def get(self, row: int, column: int | str) -> str:
        """A field's text, which is empty if the row or the header lacks it."""
        places = self.columns(column) if isinstance(column, str) else [column]
        return self.rows[row][places[0]] if places and places[0] < len(self.rows[row]) else ""

    def set(self, row: int, column: int, text: str) -> None:
        missing = [""] * (column + 1 - len(self.rows[row]))
        self.rows[row] += missing
        self._fields[row][-1:-1] = missing
        quoted = self._fields[row][column].startswith('"') or re.search(f'["\r\n{self.delimiter}]', text)
        self.rows[row][column], self._fields[row][column] = (
            text,
            '"' + text.replace('"', '""') + '"' if quoted else text,
        )

    def to_bytes(self) -> bytes:
        return (self._mark + "".join(self.delimiter.join(row[:-1]) + row[-1] for row in self._fields)).encode(
            self._encoding
        )


def _decodes(content: bytes, encoding: str) -> bool:
    try:
        content.decode(encoding)
    except UnicodeError:
        return False
    return True


def _split(text: str, delimiter: str) -> list[list[str]]:
    """Each row's fields as they were written, and then its line ending. The csv module would lose the quoting."""
    rows: list[list[str]] = [[]]
    between = re.escape(delimiter)
    for field, end in re.findall(rf'((?: *"(?:[^"]|"")*+")?[^{between}\r\n]*)({between}|\r*\n|\r|\Z)', text):
        rows[-1].append(field)
        if end != delimiter:
            rows[-1].append(end)
            rows.append([])
    return rows[:-1]


def _unquoted(field: str) -> str:
    text = field.strip()
    if found := re.fullmatch(r'=?"(.*)"', text, re.DOTALL):
        text = found[1].replace('""', '"').strip()
    return unicodedata.normalize("NFC", re.sub(f"^'{_FORMULA}", "", text))
