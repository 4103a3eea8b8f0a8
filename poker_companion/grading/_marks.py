"""The teacher's own marks. They live in the history, which takes in each edited file and outlasts every regrade."""

import dataclasses
import difflib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from poker_companion.grading._editions import Edition, Editions, digest
from poker_companion.grading._garbled import Names
from poker_companion.grading._grade_edits import GradeEdits, read_table
from poker_companion.grading._history import BASIS, COMMENT, MIGRATED, POINTS, SET, Entry, History
from poker_companion.grading._inbox import Submission
from poker_companion.grading._mark_files import COLUMNS, CONFIRM, FORMAT_1_EDITION, MarksFile
from poker_companion.grading._merging import Merger, Row
from poker_companion.grading._points import AUTO, LATE, TOTAL, Mark, Place, check, excerpt, figure
from poker_companion.grading._spreadsheet import to_csv

__all__ = ["AUTO", "COLUMNS", "HISTORY", "LATE", "TOTAL", "Mark", "Marks", "excerpt", "figure", "marker_files"]

HISTORY = "history.jsonl"
#: A total may hold extra credit, up to this many times the assignment's points.
_MOST_TOTAL = 2
_MOST_NAMED = 5


def marker_files(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.glob("*") if path.name.lower().startswith("marks-") and path.suffix.lower() == ".csv"
    )


class Marks(dict[Place, Mark]):
    """Marks by student and question: the history, with the edits in marks.csv at `path` and the files beside it.

    `worth` gives each question's points, and `students` includes the groups. Nothing is written until `save`.
    """

    def __init__(
        self, path: Path, worth: Mapping[str, float], students: Collection[str], *, is_format_1: bool = False
    ) -> None:
        self._path = path
        self._names = Names(students)
        possible = sum(worth.values())
        self._worth = worth
        self._most = {**worth, TOTAL: _MOST_TOTAL * possible, LATE: possible}
        self._history = History(path.with_name(HISTORY), self._names)
        self._merger = Merger(self._history, self._most)
        self._own_editions = Editions(path)
        self._grade_editions = Editions(path.with_name("grades.csv"))
        self._edits: GradeEdits | None = None
        #: What the teacher is to be told of the files that were read.
        self.notes = self._merger.notes
        self.warnings: list[str] = []
        if is_format_1:
            self._migrate()
        self._merge_own_file()
        self._merge_grades()
        rows = [row for other in marker_files(path.parent) for row in self._read(other).rows]
        for row in sorted(rows, key=lambda row: row.time):
            self._merger.merge(row)
        self.notes += [f"Marks taken from {file}: {count}." for file, count in self._merger.taken.items()]
        self._take_from_history()

    def _take_from_history(self) -> None:
        self.clear()
        for place, mark in self._history.marks.items():
            if mark.text or mark.comment or mark.rest or mark.rivals:
                self[place] = mark

    def _read(self, path: Path) -> MarksFile:
        marks = self._history.marks
        questions = list(dict.fromkeys([*self._most, *(question for _, question in marks)]))
        known = {mark.comment for mark in marks.values()}
        file = MarksFile(path, self._own_editions, self._names, questions)
        comments = [row.cells[COMMENT] for row in file.rows if not row.cells[COMMENT].isascii()]
        new = [comment for comment in comments if comment not in known]
        if file.table.is_guessed and new:
            self.warnings.append(
                f'{path.name} does not say which alphabet it is in. If "{new[0][:60]}" is garbled, '
                'type the comments again and save as "CSV UTF-8".'
            )
        return file

    def _migrate(self) -> None:
        """Begin the history from a folder of format 1. After an interruption, this carries on."""
        if self._path.exists() and not self._history.path.exists():
            for row in self._read(self._path).rows:
                self._migrate_row(row)
        self._take_from_history()
        self._history.save()
        if self._path.exists() and not self._own_editions.numbers:
            self._own_editions.keep(FORMAT_1_EDITION, Edition(self.rows(), digest(self._path.read_bytes())))
        as_written = self._path.with_name(".state") / "grades.csv"
        if as_written.exists() and not self._grade_editions.numbers:
            table = read_table(Editions(as_written))
            rows = [table.header, *(table.rows[at] for at in table.body)]
            self._grade_editions.keep(FORMAT_1_EDITION, Edition(rows, digest(table.content), self._texts()))

    def _migrate_row(self, row: Row) -> None:
        # In format 1, +1 was 1.
        row.cells[POINTS] = row.cells[POINTS].removeprefix("+")
        if row.cells[POINTS]:
            check(row.cells[POINTS], row.place[1], self._most[row.place[1]], row.where)
        for subject, value in row.cells.items():
            if value:
                self._history.add(dataclasses.replace(row.entry(subject, value, MIGRATED), file=self._path.name))

    def _merge_own_file(self) -> None:
        if not self._path.exists():
            return
        # Read again by the rules of this format, its +1 would be a change.
        if self._own_editions.is_untouched and self._own_editions.numbers == [FORMAT_1_EDITION]:
            return
        file = self._read(self._path)
        for row in file.rows:
            self._merger.merge(row)
        # A row under a name that fits nobody may be a missing one, garbled past knowing.
        in_doubt = {row.place[1] for row in file.rows if row.place[0] not in self._names.all and not row.written}
        is_current = file.edition is not None and not file.is_stale
        for row in file.missing if is_current else []:
            if row.place[1] not in in_doubt:
                self._merger.delete(row)
            elif row.written[POINTS]:
                self.notes.append(f"The mark for {', '.join(row.place)} stands, as its row may be under another name.")
        present = {row.place for row in file.rows}
        kept = [place for place, mark in self._history.marks.items() if mark.text and place not in present]
        if file.is_stale:
            self.notes.append(f"{self._path.name} was an older copy: only what was typed into it is taken.")
        if kept and not is_current:
            named = "; ".join(", ".join(place) for place in kept[:_MOST_NAMED])
            self.notes.append(
                f"Marks that {self._path.name} lacked, and that still stand: {len(kept)} ({named}). "
                "To undo one, delete its row from the new file."
            )

    def _merge_grades(self) -> None:
        editions = self._grade_editions
        if editions.path.exists() and editions.numbers and not editions.is_untouched:
            self._edits = GradeEdits(editions, self._worth)
            for row in self._edits.rows:
                self._merger.merge(row)
            if self._edits.note:
                self.notes.append(self._edits.note)

    def counting(self, submission: Submission, question: str) -> Mark:
        """A student's mark, which is their group's unless they have their own. It is blank if there is none."""
        own = self.get((submission.student, question), Mark())
        shared = self.get((submission.group, question), Mark()) if submission.group else Mark()
        mark = self.get(self._place(submission, question), own)
        return dataclasses.replace(mark, comment=own.comment or shared.comment, rivals=mark.rivals or own.rivals)

    def _place(self, submission: Submission, question: str) -> Place:
        own, shared = (submission.student, question), (submission.group, question)
        if submission.group and not self.get(own, Mark()).text and self.get(shared, Mark()).text:
            return shared
        return own

    def await_mark(self, submission: Submission, question: str, answer: str) -> None:
        """See that a written answer has a row in marks.csv."""
        for name in filter(None, [submission.group, submission.student]):
            mark = self.setdefault((name, question), Mark())
            if mark.points is None:
                mark.answer = excerpt(answer)

    def note_basis(self, submission: Submission, question: str, basis: str, answer: str) -> Mark:
        """Record the automatic points and the answer that a mark was made on."""
        self._history.add(Entry(*self._place(submission, question), BASIS, basis, SET, answer=answer))
        return self.counting(submission, question)

    def unclaimed(self) -> Iterator[str]:
        """A warning for each marked name or question that is not in the class or the assignment."""
        marked = [place for place, mark in self.items() if mark.text or mark.comment]
        for student in sorted({student for student, _ in marked} - self._names.all):
            warning = f'{self._path.name} has marks for "{student}", who has no submission here.'
            if near := difflib.get_close_matches(student, self._names.all, 1):
                warning += f' Is it "{near[0]}"?'
            yield warning
        for question in sorted({question for _, question in marked} - self._most.keys()):
            yield f'{self._path.name} has marks for "{question}", which is no longer a question: they do not count.'

    def conflicts(self) -> list[str]:
        return [f"{', '.join(place)}: {mark.conflict}" for place, mark in self.items() if mark.conflict]

    def rows(self) -> list[list[str]]:
        others = list(dict.fromkeys(heading for mark in self.values() for heading in mark.rest))
        body = [
            [*place, mark.text, mark.comment, mark.written_answer, *(mark.rest.get(heading, "") for heading in others)]
            for place, mark in self.items()
        ]
        return [[*COLUMNS, *others], *body]

    def _texts(self) -> dict[str, dict[str, str]]:
        texts: dict[str, dict[str, str]] = {}
        for (student, question), mark in self.items():
            if mark.text:
                texts.setdefault(student, {})[question] = mark.text
        return texts

    def save(self) -> None:
        """Put what was read into the history. After this, no file that it came from is needed."""
        self._history.save()
        if self._edits and self._edits.rows:
            # The spreadsheet may still be open, and save the same figures again.
            rows, behind = self._edits.as_read({place: mark.text for place, mark in self.items()})
            edition = Edition(rows, digest(self._edits.table.content), behind)
            self._grade_editions.keep(self._grade_editions.next_number, edition)
            self._edits = None

    def write_marks(self) -> None:
        """Make marks.csv from the history."""
        editions = self._own_editions
        rows = self.rows()
        latest = editions.latest
        if editions.is_untouched and latest and sorted(latest.rows) == sorted(rows):
            return
        header, *body = self._in_order(rows, latest)
        table = [[*header, CONFIRM.format(editions.next_number)], *([*row, ""] for row in body)]
        # Excel reads UTF-8 only after a byte-order mark.
        content = ("\N{BYTE ORDER MARK}" + to_csv(table)).encode(errors="replace")
        editions.publish(content, Edition([header, *body], digest(content)))

    @staticmethod
    def _in_order(rows: list[list[str]], latest: Edition | None) -> list[list[str]]:
        """Rows keep their places from one edition to the next, and new ones go last."""
        places = {(row[0], row[1]): at for at, row in enumerate(latest.rows if latest else [])}
        return [rows[0], *sorted(rows[1:], key=lambda row: places.get((row[0], row[1]), len(places)))]

    def write_grades(self, rows: list[list[str]]) -> None:
        content = to_csv(rows).encode(errors="replace")
        edition = Edition(rows, digest(content), self._texts())
        if not self._grade_editions.is_untouched or edition != self._grade_editions.latest:
            self._grade_editions.publish(content, edition)
