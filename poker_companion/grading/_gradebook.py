"""A teacher's export from Canvas or Moodle: who is in the class, and the column to fill."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from poker_companion.grading._ids import essence
from poker_companion.grading._spreadsheet import CsvFile, squashed
from poker_companion.grading._submission import CANVAS, MOODLE, Submission
from pokerlib.common.files import decode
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
_FEWEST_DIGITS_IN_AN_ID = 5  # A shorter number among the words of a file's name may be a year or a week.
_WANTED = "a Canvas gradebook, or a Moodle grading worksheet or gradebook, exported as CSV with English headings"


@dataclass(frozen=True)
class Student:
    """One row of the export."""

    name: str
    #: Canvas's user number or Moodle's participant number.
    number: str
    #: By heading.
    ids: dict[str, str]
    group: str
    #: Moodle's words on the submission, such as "Submitted for grading - 2 hours late".
    status: str

    def may_be_called(self, name: str) -> bool:
        """Whether a download's `name` could be this student's. Systems reorder names, and drop letters from them."""
        ours, theirs = squashed(self.name), squashed(name)
        if not ours or not theirs or sorted(theirs) == sorted(ours) or (len(theirs) > 2 and theirs in ours):
            return True
        ascii_letters = ours.encode("ascii", "ignore").decode()
        words = re.findall(r"[^\W\d_]{2,}", self.name)
        return theirs == ascii_letters or any(squashed(word) in theirs for word in words)


class Gradebook:
    """`column` names the column to fill. Without it, one that is named like one of `titles` is taken."""

    def __init__(self, path: Path, column: str | None, titles: Collection[str]) -> None:
        self._table = CsvFile(path, lambda row: bool(_kind(row)), _WANTED)
        self.kind = _kind([squashed(heading) for heading in self._table.header])
        self._column = self._choose_column(column, titles)
        self.heading = self._table.header[self._column]
        #: By row.
        self.students: dict[int, Student] = {}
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
                ids = {table.header[at]: table.get(row, at) for at in id_columns if table.get(row, at)}
                number = _digits(table.get(row, number_column))
                self._index(row, Student(name.strip(), number, ids, table.get(row, "Group"), table.get(row, "Status")))
        if self.kind == MOODLE:
            if table.columns("Scale"):
                raise ValueError(f'"{table.path}" is for an assignment graded on a scale: set its grade type to Point')
            stated = (table.get(row, "Maximum grade") for row in table.body if table.get(row, "Identifier"))
            self._stated_most = next((most for most in stated if most), "")

    def _index(self, row: int, student: Student) -> None:
        self.students[row] = student
        for student_id in map(_bare_id, student.ids.values()):
            login = student_id.partition("@")[0]
            for spelling in {student_id, login} - {""}:
                self._by_id[spelling].add(row)
        for spelling in {_sorted_words(student.name), squashed(student.name)} - {""}:
            self._by_name[spelling].add(row)
        if student.number:
            self._by_number[student.number].add(row)

    def numbered(self, lms: str, number: str) -> Student | None:
        """Who has this number in `lms`, if the export is that system's."""
        row = _only(self._by_number[number]) if lms == self.kind else None
        return None if row is None else self.students[row]

    def groups(self) -> dict[str, list[Student]]:
        members = defaultdict(list)
        for student in self.students.values():
            if student.group:
                members[student.group].append(student)
        return dict(members)

    def row_of(self, submission: Submission) -> int | None:
        """By the number in the file's name if this system gave it, or else by a name or ID that only one row has."""
        if submission.is_unplaced:
            return None
        if submission.lms == self.kind:
            return _only(self._by_number[submission.lms_id])
        for student_id in submission.ids.values():
            if (row := self.row_with(student_id)) is not None:
                return row
        return self.row_called(submission.name)

    def row_called(self, name: str) -> int | None:
        """The one row whose ID or name this is, or whose ID is one of its words, as in "hw_1_2_alee"."""
        by_name = self._by_name[_sorted_words(name)] or self._by_name[squashed(name)]
        if rows := self._by_id[_bare_id(name)] or by_name:
            return _only(rows)
        words = [
            word for word in re.split(r"[\s_]+", name) if not word.isdigit() or len(word) >= _FEWEST_DIGITS_IN_AN_ID
        ]
        row = _only({row for word in words for row in self._by_id[_bare_id(word)]})
        # The login "lee" in "Bo Lee" is somebody's surname, unless the name is that of a file with a number in it.
        return row if re.search(r"\d", name) else None

    def row_with(self, student_id: str) -> int | None:
        return _only(self._by_id[_bare_id(student_id)])

    def agrees(self, row: int, student_id: str) -> bool:
        """Whether this is one of the row's IDs, in any spelling."""
        return essence(student_id) in map(essence, self.students[row].ids.values())

    def why_closed(self, row: int) -> str:
        """Why the row takes no score, or nothing if it takes one."""
        present = self._table.get(row, self._column).upper()
        if present in _EXCUSED:
            return f"it has {present} there"
        if squashed(self._table.get(row, "Grade can be changed")) == "no":
            return "Moodle has locked the grade"
        return ""

    def filled(self, scores: Mapping[int, float], possible: float, comments: Mapping[int, str] | None = None) -> bytes:
        """The export with `scores` in their rows, scaled to the column's own maximum, and Moodle's `comments`."""
        figures = [self._stated_most, *(self._table.get(row, self._column) for row in self._table.body)]
        has_decimal_comma = any(re.fullmatch(r"\d+,\d\d?", text) for text in figures)
        for row, score in scores.items():
            if not self.why_closed(row):
                text = f"{score * (self.most or possible) / possible:.2f}"
                self._table.set(row, self._column, text.replace(".", ",") if has_decimal_comma else text)
        self._fill_comments(comments or {})
        return self._table.to_bytes()

    def _fill_comments(self, comments: Mapping[int, str]) -> None:
        columns = self._table.columns("Feedback comments")
        if self.kind != MOODLE or not columns:
            return
        is_unicode = decode(self._table.to_bytes()).encoding.startswith("utf")
        for row, comment in comments.items():
            # Moodle would take an empty cell as an order to delete the comment that it has.
            if comment.strip() and not self.why_closed(row):
                self._table.set(row, columns[0], _as_html(comment, "utf-8" if is_unicode else "ascii"))


def _as_html(comment: str, encoding: str) -> str:
    """Moodle shows a comment as HTML. A sign that could start a formula is written by number, which Moodle undoes.

    >>> _as_html("-1: x < 2\\nZoë", "ascii")
    '&#45;1: x &lt; 2<br>Zo&#235;'
    """

    def by_number(signs: re.Match[str]) -> str:
        return "".join(f"&#{ord(sign)};" for sign in signs[0])

    text = "<br>".join(html.escape(comment.strip(), quote=False).splitlines())
    text = text.encode(encoding, "xmlcharrefreplace").decode(encoding)
    return re.sub(r"(?:^|(?<=[;\t]))[=+\-@]+", by_number, text)


def _digits(number: str) -> str:
    """The number in "Participant 1234", or in what a spreadsheet makes of 1234: "1,234.00"."""
    found = re.search(r"\d[\d, ]*(?=(\.0+)?$)", number)
    return re.sub(r"\D", "", found[0]).lstrip("0") if found else ""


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
