"""Everything that was ever said of each mark: one line of JSON for each thing, in a file that only grows."""

import dataclasses
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from poker_companion.grading._garbled import Names
from poker_companion.grading._points import AUTO, Mark, Place, Rival
from pokerlib.common import files

#: What an entry is about. Any other subject is the heading of one of the teacher's own columns, after OWN_COLUMN.
POINTS, COMMENT, BASIS, ROW = "points", "comment", "made on", "row"
OWN_COLUMN = "column: "

#: What came of it. SETTLED also ends every conflict, and AGREED ends that marker's own.
SET, SETTLED, AGREED, DISPUTED, PASSED_OVER = "set", "settled", "agreed", "disputed", "passed over"
ADDED, DELETED, MIGRATED = "added", "deleted", "from format 1"


@dataclass(frozen=True)
class Entry:
    student: str
    question: str
    subject: str
    value: str
    outcome: str
    file: str = ""
    #: Of marks.csv or grades.csv, the one that the file was made from.
    edition: int | None = None
    #: When it was typed, if the file says.
    typed: str = ""
    answer: str = ""
    confirmed: bool = False
    recorded: str = ""


def marker(file: str) -> str:
    """Whose file it is. A browser numbers a second download of the same name.

    >>> marker("marks-Ann (2).csv")
    'marks-ann'
    """
    return re.sub(r" ?\(\d+\)$", "", Path(file).stem).casefold()


class History:
    def __init__(self, path: Path, names: Names) -> None:
        self.path = path
        #: What the entries come to.
        self.marks: dict[Place, Mark] = {}
        self._about: defaultdict[tuple[Place, str], list[Entry]] = defaultdict(list)
        content = path.read_bytes() if path.exists() else b""
        self._saved = files.decode(content).text if content else ""
        self._unsaved: list[Entry] = []
        for number, line in enumerate(self._saved.split("\n"), 1):
            if not line.strip():
                continue
            try:
                entry = Entry(**json.loads(line))
                # A mark may have been typed, in any spelling, before its student handed anything in.
                self._apply(dataclasses.replace(entry, student=names.meant(entry.student)))
            except (ValueError, TypeError, AttributeError):
                mend = "put back a copy of the file, or delete that line and give its mark again"
                raise ValueError(f'line {number} of "{path}" is damaged: {mend}') from None

    def about(self, place: Place, subject: str) -> list[Entry]:
        """Oldest first."""
        return self._about.get((place, subject), [])

    def add(self, entry: Entry) -> None:
        entry = dataclasses.replace(entry, recorded=datetime.now(UTC).isoformat(timespec="seconds"))
        self._apply(entry)
        self._unsaved.append(entry)

    def save(self) -> None:
        """The file is replaced by a longer one in one step, so that it has all of a run's entries or none."""
        if self.path.exists() and not self._unsaved:
            return
        lines = [self._saved.rstrip()] if self._saved.strip() else []
        lines += map(_line, self._unsaved)
        text = "".join(f"{line}\n" for line in lines)
        files.write(self.path, text)
        self._saved = text
        self._unsaved = []

    def _apply(self, entry: Entry) -> None:
        place = (entry.student, entry.question)
        self._about[place, entry.subject].append(entry)
        if entry.outcome == PASSED_OVER:
            return
        if entry.outcome == DELETED:
            self.marks[place] = Mark(file=entry.file)
            return
        mark = self.marks.setdefault(place, Mark())
        if entry.subject == POINTS:
            _apply_points(entry, mark)
        elif entry.subject == BASIS:
            mark.basis = entry.value
            mark.answer = entry.answer
        elif entry.subject == COMMENT and entry.outcome == ADDED:
            mark.comment += f"\n{entry.value}"
        elif entry.subject == COMMENT:
            mark.comment = entry.value
        else:
            mark.rest[entry.subject.removeprefix(OWN_COLUMN)] = entry.value


def _apply_points(entry: Entry, mark: Mark) -> None:
    who = marker(entry.file)
    mark.rivals.pop(who, None)
    if entry.outcome == DISPUTED:
        mark.rivals[who] = Rival(entry.file, entry.value)
    elif entry.outcome != AGREED:
        mark.points = None if entry.value == AUTO else float(entry.value)
        mark.relative = entry.value.startswith(("+", "-"))
        mark.file = entry.file
        mark.answer = entry.answer
        mark.basis = None
        mark.is_from_format_1 = entry.outcome == MIGRATED
        mark.rivals = {name: rival for name, rival in mark.rivals.items() if rival.points != entry.value}
        if entry.outcome == SETTLED:
            mark.rivals.clear()


def _line(entry: Entry) -> str:
    parts = dataclasses.asdict(entry)
    defaults = {field.name: field.default for field in dataclasses.fields(entry)}
    return json.dumps({name: part for name, part in parts.items() if part != defaults[name]}, ensure_ascii=False)
