"""A teacher's export from Canvas or Moodle: who is in the class, and the column to fill."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from poker_companion.grading._files import Table, simple
from poker_companion.grading._inbox import Submission
from pokerlib.exercises._compare import number
from pokerlib.exercises._variants import tidy_id

_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "ID number", "Username", "Email address")
_NAMES = ("Student", "Full name", "LastName", "FirstName", "Surname")
_NOT_FOR_US = ("EX", "N/A")
_WANTED = "a Canvas gradebook, or a Moodle grading worksheet or gradebook, exported as CSV with English headings"


def _kind(headings: Collection[str]) -> str:
    if "id" in headings and ("student" in headings or "lastname" in headings):
        return "Canvas"
    if "identifier" in headings and "grade" in headings:
        return "Moodle"
    return "Moodle gradebook" if "firstname" in headings and {"idnumber", "emailaddress"} & set(headings) else ""


class Gradebook:
    def __init__(self, path: Path, column: str | None, titles: Collection[str]) -> None:
        table = self._table = Table(path, lambda row: bool(_kind(row)), _WANTED)
        self.kind = _kind([simple(heading) for heading in table.header])
        self._column = self._choose(column, titles)
        self.heading = table.header[self._column]
        self._ids: dict[int, set[str]] = {}
        self._by_number, self._by_id, self._by_name = (defaultdict[str, set[int]](set) for _ in range(3))
        self._most = ""
        id_columns, name_columns = table.columns(*_IDS), table.columns(*_NAMES)
        for row in table.body:
            name = " ".join(table.get(row, at) for at in name_columns)
            if simple(name) == "pointspossible":
                self._most = table.get(row, self._column)
                continue
            ids = {_bare(table.get(row, at)) for at in id_columns}
            self._ids[row] = (ids | {one.partition("@")[0] for one in ids}) - {""}
            for one in self._ids[row]:
                self._by_id[one].add(row)
            for spelling in {_words(name), simple(name)} - {""}:
                self._by_name[spelling].add(row)
            digits = re.search(
                r"\d[\d, ]*(?=(\.0+)?$)", table.get(row, "ID" if self.kind == "Canvas" else "Identifier")
            )
            if digits:
                self._by_number[re.sub(r"\D", "", digits[0]).lstrip("0")].add(row)
        if self.kind == "Moodle":
            stated = (table.get(row, "Maximum grade") for row in table.body if table.get(row, "Identifier"))
            self._most = next(filter(None, stated), "")
            if table.columns("Scale"):
                raise ValueError(f'"{path}" is for an assignment graded on a scale: set its grade type to Point')
        try:
            self.most = float(number(self._most or 0))
        except ValueError:
            raise ValueError(
                f'"{path}" gives "{self._most}" as the most points for "{self.heading}": export it again'
            ) from None

    def _choose(self, wanted: str | None, titles: Collection[str]) -> int:
        header = [unicodedata.normalize("NFKC", heading) for heading in self._table.header]
        shape = {
            "Canvas": r".*\(\d+\)",
            "Moodle": "grade",
            "Moodle gradebook": r"(?!course total|.* total \().*\(real\)",
        }
        offered = [at for at, heading in enumerate(header) if re.fullmatch(shape[self.kind], heading, re.I | re.S)]
        bare = {at: simple(re.sub(r"^Assignment: |\(\w+\)$", "", header[at])) for at in offered}
        if wanted is None:
            found = offered if len(offered) == 1 else [at for at in offered if bare[at] in map(simple, titles)]
        else:
            found = self._table.columns(wanted) or [at for at in offered if bare[at] == simple(wanted)]
            found = found or [at for at in offered if simple(wanted) in simple(header[at])]
        if len(found) == 1:
            return found[0]
        if not offered:
            raise ValueError(
                f'"{self._table.path}" has no assignment\'s column: create the assignment and export again'
            )
        options = ", ".join(f'"{header[at]}"' for at in found or offered)
        start = f'"{wanted}" does not pick out one column' if wanted else "several columns could take the grades"
        raise ValueError(f'{start} in "{self._table.path}": give --column one of {options}')

    def row_of(self, submission: Submission) -> int | None:
        """By the number in the file's name if this system gave it, or else by a name or ID that only one row has."""
        if submission.lms == self.kind:
            return _only(self._by_number.get(submission.lms_id))
        name = submission.name
        return _only(self._by_id.get(_bare(name)) or self._by_name.get(_words(name)) or self._by_name.get(simple(name)))

    def row_with(self, student_id: str) -> int | None:
        return _only(self._by_id.get(_bare(student_id)))

    def agrees(self, row: int, student_id: str) -> bool:
        return _bare(student_id) in self._ids.get(row, ())

    def filled(self, scores: Mapping[int, float], possible: float) -> bytes:
        """The export with `scores` in their rows, scaled to the column's own maximum."""
        seen = [self._most, *(self._table.get(row, self._column) for row in self._table.body)]
        comma = any(re.fullmatch(r"\d+,\d\d?", text) for text in seen)
        for row, score in scores.items():
            if self._table.get(row, self._column).upper() not in _NOT_FOR_US:
                text = f"{score * (self.most or possible) / possible:.2f}"
                self._table.set(row, self._column, text.replace(".", ",") if comma else text)
        return self._table.to_bytes()


def _bare(text: str) -> str:
    """An ID as it is once a spreadsheet has treated it as a number."""
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", tidy_id(text))


def _words(name: str) -> str:
    return " ".join(sorted(filter(None, map(simple, re.split(r"[\s,._]+", name)))))


def _only(rows: set[int] | None) -> int | None:
    return next(iter(rows)) if rows and len(rows) == 1 else None
