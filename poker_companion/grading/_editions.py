"""Each marks.csv and grades.csv that was ever written, so that a teacher's edit can be told from an old copy."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pokerlib.common import files


@dataclass
class Edition:
    #: With the header first.
    rows: list[list[str]]
    #: Of the file's bytes.
    digest: str
    #: For grades.csv, by student and question: the teacher's marks that lay behind its figures.
    marks: dict[str, dict[str, str]] = field(default_factory=dict)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Editions:
    """Those of the file at `path`, by number."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._folder = path.parent / ".state" / "editions" / path.stem
        self.numbers = sorted(int(kept.stem) for kept in self._folder.glob("[0-9]*.json"))
        self._as_read = self._content()

    @property
    def next_number(self) -> int:
        return max(self.numbers, default=0) + 1

    def is_replaced(self, number: int) -> bool:
        """An edition that was kept and, for an interruption, never written has replaced nothing."""
        return any(int(sign.stem) > number for sign in self._folder.glob("*.written"))

    @property
    def latest(self) -> Edition | None:
        return self.get(self.numbers[-1]) if self.numbers else None

    @property
    def is_untouched(self) -> bool:
        """Whether the file is the latest edition, byte for byte."""
        latest = self.latest
        return latest is not None and self._as_read is not None and latest.digest == digest(self._as_read)

    def get(self, number: int) -> Edition:
        return Edition(**json.loads((self._folder / f"{number}.json").read_bytes()))

    def keep(self, number: int, edition: Edition) -> None:
        files.write(self._folder / f"{number}.json", json.dumps(asdict(edition)))
        self.numbers = sorted({*self.numbers, number})

    def publish(self, content: bytes, edition: Edition) -> None:
        """Replace the file. A PermissionError says that it is in use, and leaves it as it was."""
        if self._content() != self._as_read:
            raise PermissionError(f'"{self.path}" was saved during the run')
        if self._as_read and not self.is_untouched:
            # Whatever the teacher put in it that is no mark, such as a column of notes in grades.csv.
            files.write(self._folder / f"as-saved-{digest(self._as_read)[:12]}.csv", self._as_read)
        # Kept first, so that no interruption leaves a file whose figures could be taken for the teacher's edits.
        number = self.next_number
        self.keep(number, edition)
        try:
            files.write(self.path, content)
        except OSError:
            (self._folder / f"{number}.json").unlink()
            self.numbers.remove(number)
            raise
        self._as_read = content
        files.write(self._folder / f"{number}.written", "")

    def _content(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None
