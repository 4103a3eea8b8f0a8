"""The files in a folder or a zip of submissions."""

import functools
import os
import re
import sys
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pokerlib.common.files import decode

MOST_FILE_BYTES = 100 * 2**20
MOST_ZIP_BYTES = 2 * 2**30
MOST_FILES = 50_000

_LITTER = re.compile(r"__MACOSX|\.ipynb_checkpoints|\.git|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|__pycache__")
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

    @property
    def is_notebook(self) -> bool:
        return self.name.suffix.lower() == ".ipynb" and not self.name.stem.endswith("-checkpoint")


def listing(place: Path, leave_out: Collection[Path]) -> list[File]:
    """The files in a folder, a zip or one notebook, without what editors and systems leave lying about."""
    return [file for file in _all_files(place, leave_out) if not any(map(_LITTER.fullmatch, file.name.parts))]


def _all_files(place: Path, leave_out: Collection[Path]) -> Iterable[File]:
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
