"""Who handed in which files, from a folder or a zip as a teacher gets it."""

import contextlib
import functools
import os
import re
import sys
import time
import unicodedata
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

MOST_FILE_BYTES = 100 * 2**20
MOST_ZIP_BYTES = 2 * 2**30
MOST_FILES = 50_000

_CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>(?:^|_)(?:LATE|late))?(?:_|^(?=anon_))(?P<user>[1-9]\d*|anon_[A-Za-z0-9]+)"
    r"_(?:(?P<upload>[1-9]\d*)_.+|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
_LITTER = re.compile(r"__MACOSX|\.ipynb_checkpoints|\.git|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|__pycache__")
_HANDED_IN = re.compile(r"(.+?)(-checkpoint)?(\.ipynb)?\.(ipynb|pdf|html?|py|docx?|zip|(?<=ipynb\.)\w+)", re.I | re.S)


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
            raise ValueError(f"too large: {self.size / 2**20:,.0f} MB, and the limit is {MOST_FILE_BYTES >> 20} MB")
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
    #: The likeliest to be the final work comes first.
    files: list[File] = field(default_factory=list)


def gather(place: Path, titles: Collection[str], leave_out: Collection[Path]) -> tuple[list[Submission], list[str]]:
    """The submissions in `place`, and the names of the files that are nobody's. `titles` name the handout."""
    files = [file for file in _listing(place, leave_out) if not any(map(_LITTER.fullmatch, file.name.parts))]
    # Canvas gives each file its own number. Where one repeats, the names only look like Canvas's: hw_2025_1_ann.ipynb.
    names = {file.name.name for file in files}
    uploads = Counter(found.group("user", "upload") for found in map(_CANVAS.fullmatch, names) if found)
    folders = defaultdict(set)
    for file in files:
        if found := _HANDED_IN.fullmatch(file.name.name):
            folders[found[1]].add(file.name.parent)
    several_folders = len({file.name.parent for file in files}) > 1

    def owner(name: PurePosixPath) -> tuple[Submission | None, int]:
        if found := next(filter(None, map(_MOODLE.fullmatch, name.parts)), None):
            return Submission(f"{found[1]}_{found[2]}", found[1], "Moodle", found[2]), 0
        if (found := _CANVAS.fullmatch(name.name)) and uploads[found.group("user", "upload")] == 1:
            person, user, late, upload = found.group("name", "user", "late", "upload")
            return Submission(f"{person}_{user}".lstrip("_"), person, "Canvas", user, bool(late)), int(upload or 0)
        if not (found := _HANDED_IN.fullmatch(name.name)):
            return None, 0
        if several_folders and name.parent.name and re.sub(r" ?\(\d+\)$", "", found[1]) in titles:
            return Submission(name.parent.name, name.parent.name), 0
        return Submission(str(name.parent / found[1]) if len(folders[found[1]]) > 1 else found[1], found[1]), 0

    def lateness(file: File) -> tuple[object, ...]:
        is_notebook = file.name.suffix.lower() == ".ipynb" and not file.name.stem.endswith("-checkpoint")
        return is_notebook, owner(file.name)[1], file.modified, [*map(int, re.findall(r"\d+", file.name.stem))]

    people: dict[object, Submission] = {}
    strays = []
    for file in sorted(files, key=lateness, reverse=True):
        if person := owner(file.name)[0]:
            people.setdefault((person.lms, person.lms_id or person.student), person).files.append(file)
        else:
            strays.append(str(file.name))
    if not people:
        raise ValueError(f'"{place}" holds no submissions: give the folder or zip with the students\' .ipynb files')
    taken: Counter[str] = Counter()
    for person in sorted(people.values(), key=lambda person: not person.lms):
        taken[person.student] += 1
        person.student += f" ({taken[person.student]})" * (taken[person.student] > 1)
    return sorted(people.values(), key=lambda person: (person.student.casefold(), person.student)), sorted(strays)


def _listing(place: Path, leave_out: Collection[Path]) -> Iterator[File]:
    if not place.exists():
        raise ValueError(f'"{place}" does not exist: give the folder or zip of submissions')
    if place.is_file() and place.suffix.lower() != ".ipynb":
        yield from _zipped(place)
        return
    root = place.resolve() if place.is_dir() else place.absolute().parent
    others = [other.resolve() for other in leave_out]
    for count, path in enumerate(root.rglob("*") if place.is_dir() else [root / place.name]):
        if count == MOST_FILES:
            raise ValueError(f'"{place}" holds over {MOST_FILES:,} files: give the folder of submissions alone')
        if path.is_file() and not (place.is_dir() and any(map(path.is_relative_to, others))):
            yield File(_name(path.relative_to(root).as_posix()), path.stat().st_size, path.stat().st_mtime, path)


def _zipped(place: Path) -> Iterator[File]:
    """Nothing is unpacked on to the disk: each file is read when its turn comes."""
    try:
        with zipfile.ZipFile(place) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, UnicodeError):
        raise ValueError(f'"{place}" is not a folder or a whole zip: download it again') from None
    size = sum(member.file_size for member in members)
    if size > MOST_ZIP_BYTES or len(members) > MOST_FILES:
        limits = f"the limits are {MOST_ZIP_BYTES >> 30} GB and {MOST_FILES:,} files"
        raise ValueError(
            f'"{place}" unpacks to {size / 2**30:.1f} GB in {len(members):,} files, and {limits}: split it'
        )
    for at, member in enumerate(members):
        text, guessed = _decoded(member)
        name = _name(text := text.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts or re.match("[A-Za-z]:/", text):
            raise ValueError(f'"{place}" holds the path {text!r}, which leads outside it: remove that from the zip')
        if not text.endswith("/"):
            yield File(name, member.file_size, time.mktime((*member.date_time, 0, 0, -1)), place.resolve(), at, guessed)


def _decoded(member: zipfile.ZipInfo) -> tuple[str, bool]:
    """Its name, and whether that is a guess. macOS uses UTF-8 and Windows a regional code page, without saying."""
    if member.flag_bits & 0x800 or member.filename != member.orig_filename.replace(os.sep, "/"):
        return member.filename, False
    written = member.orig_filename.encode("cp437")
    with contextlib.suppress(UnicodeError):
        return written.decode(), False
    return written.decode("oem" if sys.platform == "win32" else "cp437", "replace"), True


def _name(text: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", text.encode(errors="backslashreplace").decode()))


@functools.lru_cache(1)
def _archive(path: Path, modified: int) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)
