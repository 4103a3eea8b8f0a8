"""Reading marks.csv and the markers' files, however they were saved."""

import re
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from pathlib import Path

from poker_companion.grading._editions import Editions
from poker_companion.grading._garbled import Names, could_be
from poker_companion.grading._history import COMMENT, OWN_COLUMN, POINTS
from poker_companion.grading._merging import Row
from poker_companion.grading._points import LATE, Place, tidied
from poker_companion.grading._spreadsheet import CsvFile, squashed

_NEEDED_COLUMNS = ("student", "question", "points")
COLUMNS = (*_NEEDED_COLUMNS, "comment", "answer")
#: The last column of marks.csv. Its heading says which edition a copy began as, whatever is done to the rows.
CONFIRM = "confirm (edition {})"
_CONFIRM = re.compile(r"confirmedition(\d{1,9})")
_YES = ("yes", "y", "x", "ok", "true", "1")
#: The marks.csv that format 1 left, which has no such column.
FORMAT_1_EDITION = 0


class MarksFile:
    """`editions` are those of marks.csv, which a marker's file may be a copy of."""

    def __init__(self, path: Path, editions: Editions, names: Names, questions: Collection[str]) -> None:
        wanted = f"a table of marks: its header must include {', '.join(_NEEDED_COLUMNS)}"
        self.table = CsvFile(path, lambda row: set(_NEEDED_COLUMNS) <= set(row), wanted)
        self._path = path
        self._names = names
        self._questions = questions
        self._is_main = path == editions.path
        self._confirm, self.edition = self._stamp(editions)
        self.is_stale = self._is_main and self.edition is not None and editions.is_replaced(self.edition)
        self._at = {name: places[0] for name in COLUMNS if (places := self.table.columns(name))}
        self._at |= self._page_columns()
        self._others = self._other_columns()
        self._written: dict[Place, Row] = {}
        if self.edition is not None:
            self._written = self._rows_of(editions.get(self.edition).rows)
        #: Those whose names were garbled past telling apart, in rows that nobody changed.
        self._unchanged: set[Place] = set()
        self.rows = self._read()

    @property
    def missing(self) -> list[Row]:
        """The rows of its edition that it lacks."""
        present = {row.place for row in self.rows} | self._unchanged
        return [row for place, row in self._written.items() if place not in present]

    def _stamp(self, editions: Editions) -> tuple[int | None, int | None]:
        for at, heading in enumerate(self.table.header):
            if found := _CONFIRM.fullmatch(squashed(heading)):
                return at, int(found[1]) if int(found[1]) in editions.numbers else None
        added = next(iter(self.table.columns("confirm")), None)
        if self._is_main and FORMAT_1_EDITION in editions.numbers and self.table.columns("answer"):
            own_columns = map(squashed, editions.get(FORMAT_1_EDITION).rows[0])
            return None if "confirm" in own_columns else added, FORMAT_1_EDITION
        return None if self._is_main else added, None

    def _page_columns(self) -> dict[str, int]:
        """In marks.csv, columns of these names are the teacher's own, unless the marking page wrote the file."""
        found = {name: places[0] for name in ("time", "was") if (places := self.table.columns(name))}
        if self._is_main and (len(found) < 2 or self.edition is not None):
            return {}
        return found

    def _other_columns(self) -> dict[int, str]:
        used = {at for row in self.table.body for at, text in enumerate(self.table.rows[row]) if text}
        others: dict[int, str] = {}
        for at in sorted(used - {*self._at.values(), self._confirm}):
            heading = self.table.header[at] if at < len(self.table.header) else ""
            if not heading or heading in others.values() or squashed(heading) in COLUMNS:
                heading = f"{heading or 'column'} {at + 1}"
            others[at] = heading
        return others

    def _rows_of(self, table: Sequence[Sequence[str]]) -> dict[Place, Row]:
        subjects = [OWN_COLUMN + heading for heading in table[0][len(COLUMNS) :]]
        rows = {}
        for student, question, points, comment, answer, *rest in table[1:]:
            place = (self._names.meant(student), question)
            cells = {POINTS: points, COMMENT: comment, **dict(zip(subjects, rest, strict=True))}
            rows[place] = Row(self._path.name, "", place, cells, answer, edition=self.edition, written=cells)
        return rows

    def _read(self) -> list[Row]:
        rows: dict[tuple[Place, str], Row] = {}
        for at in self.table.body:
            row = self._row(at)
            if row is None:
                continue
            first = rows.setdefault((row.place, row.time), row)
            if first.cells[POINTS] and row.cells[POINTS] not in ("", first.cells[POINTS]):
                student, question = row.place
                raise ValueError(f'{row.where} gives "{student}" a second mark for {question}: delete one of the two')
            for subject, text in row.cells.items():
                if not first.cells[subject]:
                    first.cells[subject] = text
                elif subject != POINTS and text not in first.cells[subject]:
                    first.cells[subject] += f"\n{text}"
            first.confirmed |= row.confirmed
        return list(rows.values())

    def _row(self, at: int) -> Row | None:
        where = f'row {at + 1} of "{self._path}"'
        get = {name: self.table.get(at, column) for name, column in self._at.items()}
        cells = {POINTS: tidied(get["points"]), COMMENT: get.get("comment", "")}
        cells |= {OWN_COLUMN + heading: self.table.get(at, column) for column, heading in self._others.items()}
        row = Row(self._path.name, where, (get["student"], self._question(get["question"], where)), cells)
        row.answer = get.get("answer", "")
        row.time = _moment(get.get("time", ""), where)
        row.was = tidied(get["was"]) if "was" in get else None
        row.edition = self.edition
        row.is_stale = self.is_stale
        row.confirmed = self._is_confirmed(at, where)
        student = self._student(row)
        if student is None:
            return None
        row.place = (student, row.place[1])
        if written := self._written.get(row.place):
            row.written = written.cells
            # In format 1, +1 was 1.
            if self.edition == FORMAT_1_EDITION and cells[POINTS] == f"+{written.cells[POINTS]}":
                cells[POINTS] = written.cells[POINTS]
            # Marking it again is about the answer as it is now, and that is not what this cell holds.
            row.answer = "" if written.cells[POINTS] else written.answer
        return row

    def _is_confirmed(self, at: int, where: str) -> bool:
        typed = "" if self._confirm is None else self.table.get(at, self._confirm)
        if typed and typed.casefold() not in _YES:
            raise ValueError(
                f'{where} has "{typed}" under confirm: write yes or nothing, and put notes in a new column'
            )
        return bool(typed)

    def _question(self, typed: str, where: str) -> str:
        if typed in self._questions:
            return typed
        spellings = {"late": LATE} | {squashed(name): name for name in self._questions}
        if squashed(typed) in spellings:
            return spellings[squashed(typed)]
        garbled = [name for name in self._questions if could_be(typed, name)]
        if len(garbled) != 1:
            raise ValueError(f'{where} names the question "{typed}": write one of {", ".join(self._questions)}')
        return garbled[0]

    def _student(self, row: Row) -> str | None:
        """None for a row that could be any of several students', and that says nothing new."""
        typed, question = row.place
        fitting = self._names.fitting(typed)
        if len(fitting) < 2:
            return self._names.meant(typed)
        written = [self._written[name, question] for name in fitting if (name, question) in self._written]
        by_answer = [one for one in written if row.answer and could_be(row.answer, one.answer)]
        if len(by_answer) == 1:
            return by_answer[0].place[0]
        for one in written:
            is_same = all(could_be(text, one.cells.get(subject, "")) for subject, text in row.cells.items())
            if is_same and one.place not in self._unchanged and not row.confirmed:
                self._unchanged.add(one.place)
                return None
        if not any(row.cells.values()):
            self._unchanged.update(one.place for one in written)
            return None
        raise in_doubt(typed, fitting, row.where)


def in_doubt(typed: str, fitting: Sequence[str], where: str) -> ValueError:
    names = " or ".join(f'"{name}"' for name in fitting)
    return ValueError(f'{where} names "{typed}", which could be {names}: type the name, and save as "CSV UTF-8"')


def _moment(typed: str, where: str) -> str:
    """In a form that sorts by time."""
    if not typed:
        return ""
    try:
        moment = datetime.fromisoformat(typed)
    except ValueError:
        raise ValueError(f'{where} has the time "{typed}": write it as 2030-01-31T14:05:00Z, or leave it out') from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="milliseconds")
