"""What is known, besides a download's names, of who is in the class and which words name nobody."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from poker_companion.grading._gradebook import Gradebook
from poker_companion.grading._spreadsheet import CsvFile, squashed

_HANDED_IN = re.compile(
    r"(?P<stem>.+?)(-checkpoint)?(\.ipynb)?\.(ipynb|pdf|html?|py|docx?|zip|(?<=ipynb\.)\w+)", re.IGNORECASE | re.DOTALL
)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
_WORD_FOR_WORK = re.compile(
    r"(hw|homework|ps|pset|problems?|set|assignment|lab|week|exercises?|sheet|quiz|project|notebooks?|untitled|my|"
    r"copy|of|final|draft|old|new|backup|v|version|answers?|solutions?|solved|submission|work|scratch|test|src|code|"
    r"first|second|last|attempt|try|fixed|corrected|revised|done)"
    r"\d{0,2}"
)
_WORD_FOR_MANY = re.compile(
    r"(late|extra|all|class|course|students|submissions|submitted|resubmissions|uploads|downloads?|inbox)\d*"
    r"|(section|tutorial)\w{0,3}|sec(\d+|[a-z])"
)


def stem_of(path: PurePosixPath) -> str:
    """Its name without the ending, or nothing if it is not a kind of file that students hand in."""
    found = _HANDED_IN.fullmatch(path.name)
    return found["stem"] if found else ""


def names_many(folder: str) -> bool:
    """Whether a folder is named for a lot of students, as "late" and "Section 2" are."""
    return bool(_WORD_FOR_MANY.fullmatch(squashed(folder)))


def students_graded(out: Path) -> frozenset[str]:
    """Those in the output folder from an earlier run."""
    try:
        table = CsvFile(out / "grades.csv", lambda row: "student" in row, "a table of grades")
    except (OSError, ValueError):
        # The output folder is checked, with better words, when it is opened.
        return frozenset()
    return frozenset(table.get(row, "student") for row in table.body)


@dataclass(frozen=True)
class Clues:
    #: The folder, zip or notebook that was given.
    place: Path
    #: The handout's names.
    titles: Collection[str]
    gradebook: Gradebook | None
    graded: frozenset[str]

    @property
    def folder(self) -> Path | None:
        """The folder that the download's names start from, unless they are in a zip."""
        if self.place.is_dir():
            return self.place.resolve()
        if self.place.suffix.lower() == ".ipynb":
            return self.place.resolve().parent
        return None

    def is_title(self, stem: str) -> bool:
        return _COPY_NUMBER.sub("", stem) in self.titles

    def is_on_roster(self, name: str) -> bool:
        return self.gradebook is not None and self.gradebook.row_called(name) is not None

    def personal_part(self, name: str, owner: str = "") -> str:
        """What could name a person other than `owner`: "ann" of "draws_ann_v2", and nothing of "my draws (1)"."""
        text = name.casefold()
        for title in self.titles:
            text = re.sub(rf"(?<![^\W_]){re.escape(title.casefold())}(?![^\W\d_])", " work ", text)
        words = re.findall(r"[^\W_]+", text)
        kept = [word for word in words if not _WORD_FOR_WORK.fullmatch(word) and not _is_part_of(word, owner)]
        if len(kept) < len(words):
            kept = [word for word in kept if not re.fullmatch(r"\d\d?", word)]
        return " ".join(kept)


def _is_part_of(word: str, name: str) -> bool:
    return word == squashed(name) or (len(word) > 2 and word in squashed(name))
