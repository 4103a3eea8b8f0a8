"""CSV files that a teacher opens in a spreadsheet: read however they were saved, and changed only where needed."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pokerlib.common import files

MOST_CSV_BYTES = 50 * 2**20
_DELIMITERS = ",;\t|:"
_MOST_ROWS_TO_HEADER = 30
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx or .ods, and .xls
_BEFORE_FORMULA = r"(?=\s*[=+\-@]|[\t\r])"


def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula, even one that starts a new cell at each semicolon.

    >>> print(inert("=SUM(A1)"), inert("Ann"), inert("a;=b"))
    '=SUM(A1) Ann a;'=b
    """
    text = re.sub(f"^{_BEFORE_FORMULA}", "'", text)
    return re.sub(r"(?<=[;\t])(?=[=+\-@])", "'", text)


def to_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def squashed(text: str) -> str:
    """A heading or a name, without its case, spaces and punctuation.

    >>> squashed("SIS User-ID ")
    'sisuserid'
    """
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


class _Line(NamedTuple):
    """A row as it was written, quotes and all."""

    fields: list[str]
    ending: str


class CsvFile:
    """A CSV file as rows of text. Saving it keeps every byte of the fields that were not set.

    `is_header` is tried on the squashed cells of each row, and `wanted` names the kind of file in an error.
    """

    def __init__(self, path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> None:
        self.path = path
        if path.stat().st_size > MOST_CSV_BYTES:
            raise ValueError(f'"{path}" is over {MOST_CSV_BYTES // 2**20} MB, too large to be {wanted}')
        content = path.read_bytes()
        if not content:
            raise ValueError(f'"{path}" is empty, and does not look like {wanted}')
        if content.startswith(_WORKBOOK_STARTS):
            raise ValueError(f'"{path}" is a workbook: export or save it as CSV')
        text, self._encoding = files.decode(content)
        #: Whether nothing but habit says that its letters outside ASCII were read rightly.
        self.is_guessed = not text.isascii() and not self._encoding.startswith("utf")
        self.content = content
        self._byte_order_mark = content.removesuffix(text.encode(self._encoding))
        for delimiter in _DELIMITERS:
            lines = _split(text, delimiter)
            rows = [[_unquoted(field) for field in line.fields] for line in lines]
            header_at = _find_header(rows, is_header)
            if header_at is not None:
                break
        else:
            raise ValueError(f'"{path}" does not look like {wanted}')
        self._delimiter = delimiter
        self._lines = lines
        self.rows = rows
        self.header = rows[header_at]
        #: The places in `rows` of those under the header, but for empty ones and repeats of the header.
        self.body = [at for at in range(header_at + 1, len(rows)) if any(rows[at]) and rows[at] != self.header]

    def columns(self, *headings: str) -> list[int]:
        wanted = {squashed(heading) for heading in headings}
        return [at for at, heading in enumerate(self.header) if squashed(heading) in wanted]

    def get(self, row: int, column: int | str) -> str:
        """A field's text, which is empty if the row or the header lacks it."""
        places = self.columns(column) if isinstance(column, str) else [column]
        if places and places[0] < len(self.rows[row]):
            return self.rows[row][places[0]]
        return ""

    def set(self, row: int, column: int, text: str) -> None:
        fields = self._lines[row].fields
        while len(fields) <= column:
            fields.append("")
            self.rows[row].append("")
        self.rows[row][column] = text
        if fields[column].startswith('"') or re.search(f'["\r\n{self._delimiter}]', text):
            text = '"' + text.replace('"', '""') + '"'
        fields[column] = text

    def to_bytes(self) -> bytes:
        text = "".join(self._delimiter.join(line.fields) + line.ending for line in self._lines)
        return self._byte_order_mark + text.encode(self._encoding)


def _split(text: str, delimiter: str) -> list[_Line]:
    """The csv module would lose the quoting and the line endings."""
    between = re.escape(delimiter)
    quoted = r' *"(?:[^"]|"")*+"'
    field_and_end = rf"((?:{quoted})?[^{between}\r\n]*)({between}|\r*\n|\r|\Z)"
    lines = []
    fields = []
    for field, end in re.findall(field_and_end, text):
        fields.append(field)
        if end != delimiter:
            lines.append(_Line(fields, end))
            fields = []
    return lines


def _unquoted(field: str) -> str:
    text = field.strip()
    # ="007" is how an export keeps a spreadsheet from dropping the zeros.
    if found := re.fullmatch(r'=?"(.*)"', text, re.DOTALL):
        text = found[1].replace('""', '"').strip()
    return unicodedata.normalize("NFC", re.sub(f"^'{_BEFORE_FORMULA}", "", text))


def _find_header(rows: list[list[str]], is_header: Callable[[list[str]], bool]) -> int | None:
    for at, row in enumerate(rows[:_MOST_ROWS_TO_HEADER]):
        if is_header([squashed(cell) for cell in row]):
            return at
    return None
