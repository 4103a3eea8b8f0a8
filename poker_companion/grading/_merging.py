"""What each row of a teacher's file does to the history.

A mark is replaced only by someone who had seen it, or by whoever gave it. Any other difference is a conflict: the
first mark stands until a person settles it. A row that has been read before does nothing, and nor does a blank cell.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from poker_companion.grading._garbled import could_be
from poker_companion.grading._history import (
    ADDED,
    AGREED,
    COMMENT,
    DELETED,
    DISPUTED,
    OWN_COLUMN,
    PASSED_OVER,
    POINTS,
    ROW,
    SET,
    SETTLED,
    Entry,
    History,
    marker,
)
from poker_companion.grading._points import AUTO, Mark, Place, check, figure

#: As a comment, this erases the comment.
ERASE = "-"


@dataclass
class Row:
    """What one row of a file says of one mark."""

    file: str
    where: str
    place: Place
    #: By subject. Points are tidied.
    cells: dict[str, str]
    answer: str = ""
    #: When it was typed, in UTC.
    time: str = ""
    #: The teacher's points that its writer saw, if that is known.
    was: str | None = None
    edition: int | None = None
    #: Its cells in that edition.
    written: dict[str, str] = field(default_factory=dict)
    #: Whether it is a copy of marks.csv or grades.csv that a later one had replaced.
    is_stale: bool = False
    confirmed: bool = False

    def entry(self, subject: str, value: str, outcome: str) -> Entry:
        answer = self.answer if subject == POINTS else ""
        return Entry(*self.place, subject, value, outcome, self.file, self.edition, self.time, answer, self.confirmed)


class Merger:
    """`most` gives the points that each question allows."""

    def __init__(self, history: History, most: Mapping[str, float]) -> None:
        self._history = history
        self._most = most
        #: What the teacher is to be told.
        self.notes: list[str] = []
        #: By file, the number of marks that it gave.
        self.taken: dict[str, int] = {}

    def merge(self, row: Row) -> None:
        outcome = ""
        had_seen_mark = bool(row.was) and _shows(row.was, self._mark(row.place))
        if self._is_news(row, POINTS):
            outcome = self._merge_points(row)
        for subject in row.cells:
            if subject != POINTS and self._is_news(row, subject):
                self._merge_text(row, subject, outcome, had_seen_mark=had_seen_mark)

    def delete(self, row: Row) -> None:
        """Undo the mark of a row that is gone from the latest marks.csv. `row.written` is what it last held."""
        mark = self._mark(row.place)
        is_done = any(entry.edition == row.edition for entry in self._history.about(row.place, ROW))
        if is_done or not (mark.text or mark.comment or mark.rest or mark.rivals):
            return
        student, question = row.place
        seen = {subject: self._seen(row, subject) for subject in (POINTS, COMMENT)}
        if seen[POINTS] == mark.text and seen[COMMENT] == mark.comment:
            self.notes.append(
                f"The row for {student}, {question} is gone from {row.file}, "
                f"so its mark ({mark.text or 'a comment'}) is undone."
            )
            self._history.add(row.entry(ROW, mark.text, DELETED))
        else:
            self.notes.append(f"The row for {student}, {question} is gone from {row.file}, but a newer mark stands.")
            self._history.add(row.entry(ROW, mark.text, PASSED_OVER))

    def _mark(self, place: Place) -> Mark:
        return self._history.marks.get(place, Mark())

    def _last(self, row: Row, subject: str) -> Entry | None:
        """What the same file said when it last said anything new."""
        entries = self._history.about(row.place, subject)
        own = [entry for entry in entries if (entry.file, entry.edition) == (row.file, row.edition)]
        return own[-1] if own else None

    def _seen(self, row: Row, subject: str) -> str:
        """What the cell held before this edit."""
        last = self._last(row, subject)
        if last and not row.is_stale:
            return "" if last.value == AUTO else last.value
        return row.written.get(subject, "")

    def _is_news(self, row: Row, subject: str) -> bool:
        value = row.cells.get(subject, "")
        if not value:
            return False
        if subject == COMMENT and value == ERASE != row.written.get(subject):
            value = ""
        entries = self._history.about(row.place, subject)
        if row.time:
            return not any(entry.typed == row.time and could_be(value, entry.value) for entry in entries)
        confirms = row.confirmed and subject == POINTS
        own = [entry for entry in entries if (entry.file, entry.edition) == (row.file, row.edition)]
        said = own if row.is_stale else own[-1:]
        if any(could_be(value, entry.value) and (entry.confirmed or not confirms) for entry in said):
            return False
        is_as_written = subject in row.written and could_be(value, row.written[subject])
        return confirms or not is_as_written or (bool(own) and not row.is_stale)

    def _merge_points(self, row: Row) -> str:
        student, question = row.place
        points = row.cells[POINTS]
        mark = self._mark(row.place)
        if points != mark.text:
            check(points, question, self._most.get(question, 0), row.where)
        before, conflict = mark.text, mark.conflict
        outcome = self._outcome(row, mark)
        self._history.add(row.entry(POINTS, points, outcome))
        if conflict and not mark.conflict:
            self.notes.append(f"{row.file} settles {student}, {question} at {mark.text or AUTO}: it was {conflict}.")
        elif outcome in (SET, SETTLED) and before and points != before:
            change = "undoes the mark" if points == AUTO else f"gives {points} in place"
            self.notes.append(f"{row.file} {change} of {before} for {student}, {question}.")
        elif outcome == PASSED_OVER:
            self.notes.append(f"{row.file} has an older mark of {points} for {student}, {question}: the newer stands.")
        if outcome in (SET, SETTLED):
            self.taken[row.file] = self.taken.get(row.file, 0) + 1
        return outcome

    def _outcome(self, row: Row, mark: Mark) -> str:
        points = row.cells[POINTS]
        standing = mark.text or AUTO
        entries = self._history.about(row.place, POINTS)
        own = [entry for entry in entries if marker(entry.file) == marker(row.file)]
        if row.time and any(entry.typed > row.time for entry in own):
            return PASSED_OVER
        was = row.was
        if was is None and row.edition is not None:
            was = self._seen(row, POINTS)
        if row.confirmed and not row.is_stale:
            return SETTLED
        # A spreadsheet that takes +1 for a number saves it as 1.
        if mark.relative and not row.time and f"+{points}" == standing:
            return DISPUTED
        if was is not None and _shows(was, mark) and (mark.text or not mark.rivals or not row.is_stale):
            return SETTLED
        # Nothing says whether such a row is a change of mind, or an old copy of the file.
        goes_back = was is None and not row.time and any(entry.value == points for entry in entries)
        is_own = marker(mark.file) == marker(row.file) and not row.is_stale
        if points == standing:
            return SET if is_own and row.time else AGREED
        if not goes_back and (is_own or not mark.text):
            return SET
        return DISPUTED

    def _merge_text(self, row: Row, subject: str, of_points: str, *, had_seen_mark: bool) -> None:
        text = row.cells[subject]
        mark = self._mark(row.place)
        standing = mark.comment if subject == COMMENT else mark.rest.get(subject.removeprefix(OWN_COLUMN), "")
        if could_be(text, standing):
            return
        if subject == COMMENT and text == ERASE:
            text = ""
        entries = self._history.about(row.place, subject)
        had_seen = row.edition is not None and self._seen(row, subject) == standing
        copied = [entry for entry in entries if could_be(text, entry.value)]
        is_garbled = bool(copied) and all(entry.value != text for entry in copied)
        is_old = bool(copied) and not had_seen and not row.time
        is_overtaken = bool(row.time) and any(
            marker(entry.file) == marker(row.file) and entry.typed > row.time for entry in entries
        )
        authors = [marker(entry.file) for entry in entries if entry.outcome != PASSED_OVER]
        is_own = authors[-1:] == [marker(row.file)] and entries[-1].outcome != ADDED and not row.is_stale
        if is_garbled or is_old or is_overtaken or of_points == PASSED_OVER:
            outcome = PASSED_OVER
        elif subject != COMMENT or not standing or had_seen or had_seen_mark or is_own or standing in text:
            outcome = SET
        elif text in standing:
            outcome = PASSED_OVER
        else:
            outcome = ADDED
            self.notes.append(f"{row.file} has a second comment for {', '.join(row.place)}: both are kept.")
        self._history.add(row.entry(subject, text, outcome))


def _shows(was: str | None, mark: Mark) -> bool:
    return was in (mark.text, figure(mark.points))
