"""The pictures and documents that the marking page shows: inside it while it is small, and then beside it."""

import base64
import hashlib
import re
from pathlib import Path

from pokerlib.common import files

MOST_BYTES_INSIDE = 10 * 2**20
FOLDER = "marking-files"

# A file is known by its first bytes, whatever the notebook calls it. None of the pictures can hold a script.
_PICTURES = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8", "webp": rb"(?s)RIFF....WEBP"}
_OUR_NAME = re.compile(r"[0-9a-f]{24}\.\w+")


class Enclosures:
    """Each is held once, under a name made from its content. With no `folder`, all go inside the page."""

    def __init__(self, folder: Path | None = None) -> None:
        #: By name: a data URI, or a path from the page.
        self.addresses: dict[str, str] = {}
        self._beside = folder / FOLDER if folder else None
        self._bytes_inside = 0

    def picture(self, content: bytes) -> str | None:
        """Its name, if it is a picture."""
        for kind, start in _PICTURES.items():
            if re.match(start, content):
                return self._add(content, kind, f"image/{kind}")
        return None

    def encoded_picture(self, encoded: str) -> str | None:
        try:
            return self.picture(base64.b64decode(encoded + "=="))
        except ValueError:
            return None

    def document(self, content: bytes, suffix: str) -> str | None:
        """Its name, if it is a PDF, a Word file or a zip."""
        if content.startswith(b"%PDF"):
            return self._add(content, "pdf", "application/pdf")
        if content.startswith(b"PK\x03\x04"):
            return self._add(content, "docx" if suffix.lower() == ".docx" else "zip", "application/octet-stream")
        return None

    def _add(self, content: bytes, suffix: str, media_type: str) -> str:
        name = f"{hashlib.sha256(content).hexdigest()[:24]}.{suffix}"
        if name in self.addresses:
            return name
        if self._beside and self._bytes_inside + len(content) > MOST_BYTES_INSIDE:
            if not (self._beside / name).exists():
                files.write(self._beside / name, content)
            self.addresses[name] = f"{FOLDER}/{name}"
        else:
            self._bytes_inside += len(content)
            self.addresses[name] = f"data:{media_type};base64,{base64.b64encode(content).decode()}"
        return name

    @property
    def any_beside(self) -> bool:
        return any(address.startswith(FOLDER) for address in self.addresses.values())

    def remove_unused(self) -> None:
        if self._beside:
            for path in self._beside.glob("*"):
                if _OUR_NAME.fullmatch(path.name) and path.name not in self.addresses:
                    path.unlink()
