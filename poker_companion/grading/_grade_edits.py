"""Marks typed straight into grades.csv.

The file does not say which edition it began as, so it is compared with the one that it is most like.
"""

from collections.abc import Collection, Mapping, Sequence

from poker_companion.grading._editions import Edition, Editions
from poker_companion.grading._garbled import Names
from poker_companion.grading._history import POINTS
from poker_companion.grading._mark_files import in_doubt
from poker_companion.grading._merging import Row
from poker_companion.grading._points import TOTAL, figure, tidied
from poker_companion.grading._spreadsheet import CsvFile, squashed

#: By student and column.
Cells = dict[str, dict[str, str]]
#: A teacher who types over a question's points seldom touches these, so they say most about a copy's age.
_TELLING = (TOTAL, "status")
_MOST_NAMED = 5


def read_table(editions: Editions) -> CsvFile:
    wanted = "the grades that were written there: move it away"
    return CsvFile(editions.path, lambda row: "student" in row and TOTAL in row, wanted)


def cells_of(edition: Edition) -> Cells:
    header, *body = edition.rows
    return {row[0]: dict(zip(header[1:], row[1:], strict=False)) for row in body}


class GradeEdits:
    def __init__(self, editions: Editions, questions: Collection[str]) -> None:
        self._path = editions.path
        self._columns = [*questions, TOTAL]
        self._editions = {number: editions.get(number) for number in editions.numbers}
        self._cells = {number: cells_of(edition) for number, edition in self._editions.items()}
        names = Names({student for cells in self._cells.values() for student in cells})
        self.table = read_table(editions)
        self._now: Cells = {}
        self._where: dict[str, str] = {}
        #: Those whose rows could be one another's, and were not changed.
        self._alike: set[str] = set()
        self._read(names)
        distances = {number: _distance(self._now, cells) for number, cells in self._cells.items()}
        least = min(distances.values())
        self._nearest = [number for number, distance in distances.items() if distance == least]
        self._number = self._nearest[-1]
        self._latest = editions.numbers[-1]
        self.rows = [row for student in self._now if student not in self._alike for row in self._edits(student)]

    def as_read(self, marks: Mapping[tuple[str, str], str]) -> tuple[list[list[str]], Cells]:
        """Its rows, and the marks behind them once `marks` holds its edits."""
        header = self._editions[self._number].rows[0]
        cells = self._cells[self._number] | self._now
        rows = [[student, *(row.get(name, "") for name in header[1:])] for student, row in cells.items()]
        behind = {student: dict(own) for student, own in self._editions[self._number].marks.items()}
        for row in self.rows:
            student, question = row.place
            if marks.get(row.place, "") == row.cells[POINTS]:
                behind.setdefault(student, {})[question] = row.cells[POINTS]
        return [header, *rows], behind

    @property
    def note(self) -> str:
        """Names the figures that differ from the latest only because the copy is old."""
        latest = self._cells[self._latest]
        edited = {row.place for row in self.rows}
        old = [
            f"{student}, {name}: {row[name]}"
            for student, row in self._now.items()
            for name in self._columns
            if row.get(name) and row[name] != latest.get(student, row).get(name) and (student, name) not in edited
        ]
        if not old or self._nearest == [self._latest]:
            return ""
        named = "; ".join(old[:_MOST_NAMED]) + (" and more" if len(old) > _MOST_NAMED else "")
        mend = "To give them, use marks.csv."
        return f"{self._path.name} was an older copy, so its old figures ({named}) are not taken as marks. {mend}"

    def _read(self, names: Names) -> None:
        columns = {name: self._column(name) for name in [*self._columns, "status"]}
        for at in self.table.body:
            where = f'row {at + 1} of "{self._path}"'
            row = {name: tidied(self.table.get(at, column)) for name, column in columns.items() if column is not None}
            typed = self.table.get(at, "student")
            fitting = names.fitting(typed)
            if len(fitting) > 1:
                unchanged = [name for name in fitting if name not in self._now and self._was_written(name, row)]
                if not unchanged:
                    raise in_doubt(typed, fitting, where)
                fitting = unchanged
                self._alike.add(fitting[0])
            student = fitting[0] if fitting else typed
            if self._now.get(student, row) != row:
                raise ValueError(f'{where} is a second row for "{student}": delete one of the two')
            # A row with no name is the teacher's own, such as one of averages.
            if student:
                self._now[student] = row
                self._where[student] = where

    def _column(self, name: str) -> int | None:
        if name in self.table.header:
            return self.table.header.index(name)
        return next(iter(self.table.columns(name)), None)

    def _was_written(self, student: str, row: Mapping[str, str]) -> bool:
        versions = [cells[student] for cells in self._cells.values() if student in cells]
        return any(all(row.get(name) == old.get(name) for name in self._columns) for old in versions)

    def _edits(self, student: str) -> Sequence[Row]:
        now = self._now[student]
        # A row pasted in from another edition is compared with every one that has it.
        bases = [self._cells[number][student] for number in self._nearest if student in self._cells[number]]
        bases = bases or [cells[student] for cells in self._cells.values() if student in cells]
        if not bases:
            return []
        edits = {
            name: now[name]
            for name in self._columns
            if now.get(name) and all(name in base and now[name] != base[name] for base in bases)
        }
        # A total that was only brought into line with an edited question must go on following the questions.
        if len(edits) > 1 and edits.get(TOTAL) in self._sums(now, bases[-1]):
            del edits[TOTAL]
        behind = self._editions[self._number].marks.get(student, {})
        return [
            Row(
                self._path.name,
                self._where[student],
                (student, name),
                {POINTS: points},
                was=behind.get(name, ""),
                edition=self._number,
                is_stale=self._number != self._latest,
            )
            for name, points in edits.items()
        ]

    def _sums(self, now: Mapping[str, str], base: Mapping[str, str]) -> list[str]:
        """The sum of its points, without and with what had been taken off or added."""
        try:
            new, old = (sum(float(row.get(name) or 0) for name in self._columns[:-1]) for row in (now, base))
            return [figure(new), figure(float(base[TOTAL] or 0) + new - old)]
        except ValueError:
            return []


def _distance(now: Cells, edition: Cells) -> int:
    distance = len(now.keys() ^ edition.keys())
    for student in now.keys() & edition.keys():
        for name, text in now[student].items():
            written = edition[student].get(name, "")
            if name == "status":
                text, written = _plain(text), _plain(written)
            if text != written:
                distance += 2 if name in _TELLING else 1
    return distance


def _plain(status: str) -> str:
    """What no code page changes."""
    return squashed(status.encode("ascii", "ignore").decode())
