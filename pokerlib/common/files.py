"""Reading users' text files, and replacing a file without ever leaving half of one."""

import contextlib
import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple


class Decoded(NamedTuple):
    text: str  #: Without any byte-order mark.
    encoding: str


def decode(content: bytes, legacy: str = "windows-1252") -> Decoded:
    """Bytes as text: as their byte-order mark says, or as UTF-8, or in the `legacy` code page that Excel still uses.

    >>> decode("Zoë".encode("utf-16")).text, decode("Zoë".encode("cp1252")).text
    ('Zoë', 'Zoë')
    """
    from bs4 import UnicodeDammit

    if not content:  # The library would log that nothing could be decoded.
        return Decoded("", "utf-8")
    found = UnicodeDammit(content, user_encodings=["utf-8", legacy, "latin-1"])
    return Decoded(found.unicode_markup or "", found.original_encoding or "utf-8")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` in one step once it is whole. An error names `path`."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            yield file
        os.replace(draft, path)
    except PermissionError as error:
        mend = "close it in any other program, or check that you may write in its folder"
        raise PermissionError(error.errno, f"{error.strerror}: {mend}", str(path)) from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write(path: Path, content: str | bytes) -> None:
    """Replace a file, making its folder if need be. Text is written as UTF-8, with its line endings as they are."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)
