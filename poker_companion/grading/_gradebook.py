"""A teacher's export from Canvas or Moodle: who is in the class, and the column to fill."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from poker_companion.grading._inbox import CANVAS, MOODLE, Submission
from poker_companion.grading._spreadsheet import CsvFile, squashed
from pokerlib.common.typed import read_number
from pokerlib.exercises.own_cards import tidy_id

#: Unlike the worksheet of one Moodle assignment, this has no participant numbers and no maximum.
_MOODLE_GRADEBOOK = "Moodle gradebook"
_ASSIGNMENT_HEADING = {
    CANVAS: r".*\(\d+\)",
    MOODLE: "grade",
    _MOODLE_GRADEBOOK: r"(?!course total|.* total \().*\(real\)",
}
_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "ID number", "Username", "Email address")
_NAMES = ("Student", "Full name", "LastName", "FirstName", "Surname")
_EXCUSED = ("EX", "N/A")
_WANTED = "a Canvas gradebook, or a Moodle grading worksheet or gradebook, exported as CSV with English headings"


class Gradebook:
    """`column` names the column to fill. Without it, one that is named like one of `titles` is taken."""

    def __init__(self, path: Path, column: str | None, titles: Collection[str]) -> None:
        self._table = CsvFile(path, lambda row: bool(_kind(row)), _WANTED)
        self.kind = _kind([squashed(heading) for heading in self._table.header])
        self._column = self._choose_column(column, titles)
        self.heading = self._table.header[self._column]
        self._by_number: defaultdict[str, set[int]] = defaultdict(set)
        self._by_id: defaultdict[str, set[int]] = defaultdict(set)
        self._by_name: defaultdict[str, set[int]] = defaultdict(set)
        self._stated_most = ""
        self._read_rows()
        try:
            #: The column's maximum, or 0 if the export gives none.
            self.most = float(read_number(self._stated_most or "0"))
        except ValueError:
            raise ValueError(
                f'"{path}" gives "{self._stated_most}" as the most points for "{self.heading}": export it again'
            ) from None

    def _choose_column(self, wanted: str | None, titles: Collection[str]) -> int:
        path = self._table.path
        header = [unicodedata.normalize("NFKC", heading) for heading in self._table.header]
        shape = re.compile(_ASSIGNMENT_HEADING[self.kind], re.IGNORECASE | re.DOTALL)
        offered = [at for at, heading in enumerate(header) if shape.fullmatch(heading)]

        def titled(*titles: str) -> list[int]:
            return [at for at in offered if _title(header[at]) in map(squashed, titles)]

        if wanted is None:
            found = offered if len(offered) == 1 else titled(*titles)
        else:
            containing = [at for at in offered if squashed(wanted) in squashed(header[at])]
            found = self._table.columns(wanted) or titled(wanted) or containing
        if len(found) == 1:
            return found[0]
        if not offered:
            raise ValueError(f'"{path}" has no assignment\'s column: create the assignment and export again')
        options = ", ".join(f'"{header[at]}"' for at in found or offered)
        problem = f'"{wanted}" does not pick out one column' if wanted else "several columns could take the grades"
        raise ValueError(f'{problem} in "{path}": give --column one of {options}')

    def _read_rows(self) -> None:
        table = self._table
        id_columns = table.columns(*_IDS)
        name_columns = table.columns(*_NAMES)
        number_column = "ID" if self.kind == CANVAS else "Identifier"
        for row in table.body:
            name = " ".join(table.get(row, at) for at in name_columns)
            if squashed(name) == "pointspossible":
                self._stated_most = table.get(row, self._column)
            else:
                self._index(row, name, [table.get(row, at) for at in id_columns], table.get(row, number_column))
        if self.kind == MOODLE:
            if table.columns("Scale"):
                raise ValueError(f'"{table.path}" is for an assignment graded on a scale: set its grade type to Point')
            stated = (table.get(row, "Maximum grade") for row in table.body if table.get(row, "Identifier"))
            self._stated_most = next((most for most in stated if most), "")

    def _index(self, row: int, name: str, ids: Collection[str], number: str) -> None:
        for student_id in map(_bare_id, ids):
            login = student_id.partition("@")[0]
            for spelling in {student_id, login} - {""}:
                self._by_id[spelling].add(row)
        for spelling in {_sorted_words(name), squashed(name)} - {""}:
            self._by_name[spelling].add(row)
        # "Participant 1234", or what a spreadsheet makes of 1234: "1,234.00".
        if digits := re.search(r"\d[\d, ]*(?=(\.0+)?$)", number):
            self._by_number[re.sub(r"\D", "", digits[0]).lstrip("0")].add(row)

    def row_of(self, submission: Submission) -> int | None:
        """By the number in the file's name if this system gave it, or else by a name or ID that only one row has."""
        if submission.lms == self.kind:
            return _only(self._by_number[submission.lms_id])
        name = submission.name
        return _only(self._by_id[_bare_id(name)] or self._by_name[_sorted_words(name)] or self._by_name[squashed(name)])

    def row_with(self, student_id: str) -> int | None:
        return _only(self._by_id[_bare_id(student_id)])

    def agrees(self, row: int, student_id: str) -> bool:
        return row in self._by_id[_bare_id(student_id)]

    def filled(self, scores: Mapping[int, float], possible: float, comments: Mapping[int, str] | None = None) -> bytes:
        """The export with `scores` in their rows, scaled to the column's own maximum."""
        figures = [self._stated_most, *(self._table.get(row, self._column) for row in self._table.body)]
        has_decimal_comma = any(re.fullmatch(r"\d+,\d\d?", text) for text in figures)
        for row, score in scores.items():
            if self._table.get(row, self._column).upper() in _EXCUSED:
                continue
            text = f"{score * (self.most or possible) / possible:.2f}"
            self._table.set(row, self._column, text.replace(".", ",") if has_decimal_comma else text)
        return self._table.to_bytes()


def _kind(headings: Collection[str]) -> str:
    """Which export has these squashed headings, or nothing if none has."""
    if "id" in headings and ("student" in headings or "lastname" in headings):
        return CANVAS
    if "identifier" in headings and "grade" in headings:
        return MOODLE
    if "firstname" in headings and ("idnumber" in headings or "emailaddress" in headings):
        return _MOODLE_GRADEBOOK
    return ""


def _title(heading: str) -> str:
    """The name in "Draws (91)" or "Assignment: Draws (Real)", squashed."""
    return squashed(re.sub(r"^Assignment: |\(\w+\)$", "", heading))


def _bare_id(text: str) -> str:
    """An ID as it is once a spreadsheet has treated it as a number."""
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", tidy_id(text))


def _sorted_words(name: str) -> str:
    """The same for "Lee, Ann" and "ann_lee"."""
    words = [squashed(word) for word in re.split(r"[\s,._]+", name)]
    return " ".join(sorted(word for word in words if word))


def _only(rows: set[int]) -> int | None:
    return next(iter(rows)) if len(rows) == 1 else None
