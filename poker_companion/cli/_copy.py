"""Copy the course into a folder, or bring it up to date there, never over your own work."""

import argparse
import hashlib
import json
import os
from pathlib import Path

from pokerlib.common import course, files

#: Holds the digest of each file as it was when it was copied.
RECORD = ".pokerlib-course.json"
FORMAT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def folder(text: str) -> Path:
        return Path(text).expanduser().resolve()

    parser.add_argument(
        "folder", metavar="DIR", nargs="?", type=folder, default="poker-course", help="default: %(default)s"
    )


def run(args: argparse.Namespace) -> int:
    outdated = copy_course(args.folder)
    print(f"The course is in {args.folder}", flush=True)
    if outdated:
        print("You changed these, so they are kept, but each has a newer version:", *outdated, sep="\n  ")
        print("To get a newer version, rename your copy and run this command again.", flush=True)
    return 0


def copy_course(folder: Path, source: Path = course.ROOT) -> list[str]:
    """Add missing files and update untouched ones. Returns the changed files of which there is a newer version."""
    if folder == source:
        return []
    if folder.exists() and not folder.is_dir():
        raise ValueError(f'"{folder}" is a file: name a folder for the course')
    copied = _read_record(folder / RECORD)
    outdated = []
    for name in course.files(source):
        path = folder / name
        shipped = (source / name).read_bytes()
        newest = _digest(shipped)
        present = _digest(path.read_bytes()) if path.is_file() else None
        is_untouched = present is not None and present == copied.get(name)
        if present == newest:
            copied[name] = newest
        elif is_untouched or not os.path.lexists(path):
            files.write(path, shipped)  # All or nothing: half a file would later pass for the reader's own work.
            copied[name] = newest
        elif copied.get(name) != newest:
            outdated.append(name)
    files.write(folder / RECORD, json.dumps({"format": FORMAT, "files": copied}, indent=1))
    return outdated


def _read_record(path: Path) -> dict[str, str]:
    try:
        record = json.loads(path.read_bytes())
        version = int(record["format"])
        digests = dict(record.get("files", {}))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}  # With no record, every file that differs counts as the reader's.
    if version > FORMAT:
        raise ValueError(f'"{path.parent}" was set up by a newer pokerlib: upgrade, or name another folder')
    return digests


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
