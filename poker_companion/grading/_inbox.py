"""Who handed in which files, from a folder or a zip as a teacher gets it."""

import functools
import os
import re
import sys
import time
import unicodedata
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from poker_companion.grading._settings import Settings
from pokerlib.common.files import decode

if TYPE_CHECKING:
    from poker_companion.grading._gradebook import Gradebook

CANVAS, MOODLE = "Canvas", "Moodle"
MOST_FILE_BYTES = 100 * 2**20
MOST_ZIP_BYTES = 2 * 2**30
MOST_FILES = 50_000

# leeann_LATE_12_1001_draws.ipynb: the name, whether late, the user's number and the upload's.
_CANVAS_NAME = re.compile(
    r"(?P<name>.*?)(?P<late>(?:^|_)(?:LATE|late))?(?:_|^(?=anon_))(?P<user>[1-9]\d*|anon_[A-Za-z0-9]+)"
    r"_(?:(?P<upload>[1-9]\d*)_.+|(?:text|link)\.html)"
)
_MOODLE_NAME = re.compile(r"(?P<name>.+?)_(?P<user>\d+)_assignsubmission_.*")
_LITTER = re.compile(r"__MACOSX|\.ipynb_checkpoints|\.git|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|__pycache__")
_HANDED_IN = re.compile(
    r"(?P<stem>.+?)(-checkpoint)?(\.ipynb)?\.(ipynb|pdf|html?|py|docx?|zip|(?<=ipynb\.)\w+)", re.IGNORECASE | re.DOTALL
)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
_NAME_IS_UTF8 = 0x800  # A flag of a zip's member.


@dataclass(frozen=True)
class File:
    name: PurePosixPath
    size: int
    modified: float
    path: Path
    #: Its place in the zip at `path`, if it is in one.
    member: int | None = None
    name_is_guessed: bool = False

    def read(self) -> bytes:
        if self.size > MOST_FILE_BYTES:
            raise ValueError(f"too large: {self.size / 2**20:,.0f} MB, and the limit is {MOST_FILE_BYTES // 2**20} MB")
        try:
            if self.member is None:
                return self.path.read_bytes()
            archive = _archive(self.path, self.path.stat().st_mtime_ns)
            with archive.open(archive.infolist()[self.member]) as stream:
                return stream.read(self.size)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise ValueError(f"the file cannot be read: {error}") from None


@dataclass
class Submission:
    #: Unique in the class, and the same in a later download.
    student: str
    name: str
    lms: str = ""
    lms_id: str = ""
    late: bool = False
    #: By how much, where the system says.
    seconds_late: float | None = None
    #: The group whose upload this is. Each of its members has a submission with the same files.
    group: str = ""
    #: Its own folder or prefix in the download, as the system wrote it, which an upload of feedback must repeat.
    lms_folder: str = ""
    #: What a person should check about whose work it is.
    flags: list[str] = field(default_factory=list)
    #: The likeliest to be the final work comes first.
    files: list[File] = field(default_factory=list)


class Inbox(NamedTuple):
    submissions: list[Submission]
    #: The names of the files that are nobody's.
    strays: list[str]
    #: What to tell the teacher of the download as a whole.
    notes: list[str]


def gather(
    settings: Settings, titles: Collection[str], leave_out: Collection[Path], gradebook: "Gradebook | None" = None
) -> Inbox:
    """Who handed in what. `titles` name the handout."""
    place = settings.submissions
    files = [file for file in _listing(place, leave_out) if not any(map(_LITTER.fullmatch, file.name.parts))]
    layout = _Layout(files, titles)
    people: dict[tuple[str, str], Submission] = {}
    strays = []
    for file in sorted(files, key=layout.finality, reverse=True):
        if person := layout.owner(file.name):
            people.setdefault((person.lms, person.lms_id or person.student), person).files.append(file)
        else:
            strays.append(str(file.name))
    if not people:
        raise ValueError(f'"{place}" holds no submissions: give the folder or zip with the students\' .ipynb files')
    _number_namesakes(people.values())
    in_order = sorted(people.values(), key=lambda person: (person.student.casefold(), person.student))
    return Inbox(in_order, sorted(strays), [])


class _Finality(NamedTuple):
    """Of one student's files, the greatest is the likeliest to be the final work."""

    is_notebook: bool
    canvas_upload: int
    modified: float
    numbers_in_name: list[int]


class _Layout:
    """How the names in one download are to be read."""

    def __init__(self, files: Sequence[File], titles: Collection[str]) -> None:
        self._titles = titles
        self._has_folders = len({file.name.parent for file in files}) > 1
        matches = [_CANVAS_NAME.fullmatch(name) for name in {file.name.name for file in files}]
        self._uploads = Counter(found.group("user", "upload") for found in matches if found)
        self._folders_by_stem = defaultdict(set)
        for file in files:
            if found := _HANDED_IN.fullmatch(file.name.name):
                self._folders_by_stem[found["stem"]].add(file.name.parent)

    def owner(self, path: PurePosixPath) -> Submission | None:
        if found := _from_moodle(path):
            return Submission(f"{found['name']}_{found['user']}", found["name"], MOODLE, found["user"])
        if found := self._from_canvas(path):
            student = f"{found['name']}_{found['user']}".lstrip("_")
            return Submission(student, found["name"], CANVAS, found["user"], late=bool(found["late"]))
        found = _HANDED_IN.fullmatch(path.name)
        if not found:
            return None
        stem = found["stem"]
        folder = path.parent.name
        if self._has_folders and folder and _COPY_NUMBER.sub("", stem) in self._titles:
            return Submission(folder, folder)
        if len(self._folders_by_stem[stem]) > 1:
            return Submission(str(path.parent / stem), stem)
        return Submission(stem, stem)

    def finality(self, file: File) -> _Finality:
        path = file.name
        found = self._from_canvas(path)
        return _Finality(
            is_notebook=path.suffix.lower() == ".ipynb" and not path.stem.endswith("-checkpoint"),
            canvas_upload=int(found["upload"] or 0) if found else 0,
            modified=file.modified,
            numbers_in_name=[int(digits) for digits in re.findall(r"\d+", path.stem)],
        )

    def _from_canvas(self, path: PurePosixPath) -> re.Match[str] | None:
        found = _CANVAS_NAME.fullmatch(path.name)
        # Canvas gives each file its own number. Where one repeats, names only look like Canvas's: hw_2025_1_ann.ipynb.
        if found and self._uploads[found.group("user", "upload")] == 1 and not _from_moodle(path):
            return found
        return None


def _from_moodle(path: PurePosixPath) -> re.Match[str] | None:
    for part in path.parts:
        if found := _MOODLE_NAME.fullmatch(part):
            return found
    return None


def _number_namesakes(people: Iterable[Submission]) -> None:
    """Make each `student` unique. A name that Canvas or Moodle gave stays as it is."""
    taken: Counter[str] = Counter()
    for person in sorted(people, key=lambda person: not person.lms):
        taken[person.student] += 1
        if taken[person.student] > 1:
            person.student += f" ({taken[person.student]})"


def _listing(place: Path, leave_out: Collection[Path]) -> Iterable[File]:
    if not place.exists():
        raise ValueError(f'"{place}" does not exist: give the folder or zip of submissions')
    if place.is_dir():
        return _in_folder(place, leave_out)
    if not place.is_file():
        return []
    if place.suffix.lower() == ".ipynb":
        return [_on_disk(place.absolute(), place.name)]
    return _zipped(place)


def _in_folder(place: Path, leave_out: Collection[Path]) -> Iterator[File]:
    root = place.resolve()
    # An output folder that holds the submissions does not hide them.
    hidden = [path.resolve() for path in leave_out if path.resolve() not in root.parents]
    for count, path in enumerate(root.rglob("*")):
        if count == MOST_FILES:
            raise ValueError(f'"{place}" holds over {MOST_FILES:,} files: give the folder of submissions alone')
        if path.is_file() and not any(map(path.is_relative_to, hidden)):
            yield _on_disk(path, path.relative_to(root).as_posix())


def _on_disk(path: Path, name: str) -> File:
    return File(_name(name), path.stat().st_size, path.stat().st_mtime, path)


def _zipped(place: Path) -> Iterator[File]:
    """Nothing is unpacked on to the disk: each file is read when its turn comes."""
    try:
        with zipfile.ZipFile(place) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, UnicodeError):
        raise ValueError(f'"{place}" is not a folder or a whole zip: download it again') from None
    size = sum(member.file_size for member in members)
    if size > MOST_ZIP_BYTES or len(members) > MOST_FILES:
        limits = f"the limits are {MOST_ZIP_BYTES // 2**30} GB and {MOST_FILES:,} files"
        raise ValueError(
            f'"{place}" unpacks to {size / 2**30:.1f} GB in {len(members):,} files, and {limits}: split it'
        )
    for at, member in enumerate(members):
        text, is_guessed = _member_name(member)
        text = text.replace("\\", "/")
        name = _name(text)
        if name.is_absolute() or ".." in name.parts or re.match("[A-Za-z]:/", text):
            raise ValueError(f'"{place}" holds the path {text!r}, which leads outside it: remove that from the zip')
        if not text.endswith("/"):
            modified = time.mktime((*member.date_time, 0, 0, -1))
            yield File(name, member.file_size, modified, place.resolve(), at, is_guessed)


def _member_name(member: zipfile.ZipInfo) -> tuple[str, bool]:
    """Its name, and whether that is a guess. macOS uses UTF-8 and Windows a regional code page, without saying."""
    has_unicode_field = member.filename != member.orig_filename.replace(os.sep, "/")
    if member.flag_bits & _NAME_IS_UTF8 or has_unicode_field:
        return member.filename, False
    written = member.orig_filename.encode("cp437")  # Undoes zipfile's own guess.
    name, encoding = decode(written, legacy="oem" if sys.platform == "win32" else "cp437")
    return name, encoding != "utf-8"


def _name(text: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", text.encode(errors="backslashreplace").decode()))


@functools.lru_cache(1)
def _archive(path: Path, modified: int) -> zipfile.ZipFile:
    """Kept open between files. `modified` is here so that a new download is opened afresh."""
    return zipfile.ZipFile(path)
