"""What the teacher asked for on the command line."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    submissions: Path
    solution: Path
    out: Path
    #: For each cell.
    seconds: float = 30
    #: In bytes, for each submission.
    memory: int = 2 * 2**30
    workers: int = 1
    #: The gradebook to fill in, and its column.
    export: Path | None = None
    column: str | None = None
    show_answers: bool = False
    #: How the download's names are to be read, where that cannot be told from the names themselves.
    layout: str | None = None
    #: The penalty for lateness, as typed. Without one, the folder's last is used.
    late: str | None = None
    #: The students whose earlier submissions the folder is to drop.
    forget: tuple[str, ...] = ()
