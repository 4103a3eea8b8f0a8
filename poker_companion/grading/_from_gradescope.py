"""The one upload that Gradescope gives an autograder, and whose it is."""

import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from poker_companion.grading._download import File
from poker_companion.grading._submission import GRADESCOPE, Submission
from pokerlib.common.files import decode

_IDS = {"email": "Email address", "sid": "Student ID"}


def metadata_beside(place: Path) -> Path:
    return place.resolve().parent / "submission_metadata.json"


def submissions(files: Sequence[File], place: Path) -> list[Submission]:
    """One for each of the upload's users. Work is marked even if nothing says whose it is."""
    path = metadata_beside(place)
    nobodys = Submission("submission", "submission", GRADESCOPE, files=list(files))
    try:
        metadata = json.loads(decode(path.read_bytes()).text)
        people = [_submission(user, metadata, files) for user in metadata["users"]]
    except FileNotFoundError:
        nobodys.flags.append(f"student unknown: there is no {path.name} beside the submission's folder")
        return [nobodys]
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        nobodys.flags.append(f"student unknown: {path.name} does not list its users and dates as Gradescope does")
        return [nobodys]
    if len(people) > 1:
        for person in people:
            person.group = ", ".join(member.name for member in people)
    # A teacher's trial of the autograder has no users.
    return people or [nobodys]


def _submission(user: dict[str, Any], metadata: dict[str, Any], files: Sequence[File]) -> Submission:
    student = str(user.get("email") or user.get("name") or user["id"])
    person = Submission(student, str(user.get("name") or student), GRADESCOPE, str(user.get("id") or ""))
    person.files = list(files)
    person.ids = {kind: str(user[key]) for key, kind in _IDS.items() if user.get(key)}
    # A user who has dates of their own has an extension.
    due = (user.get("assignment") or {}).get("due_date") or (metadata.get("assignment") or {}).get("due_date")
    if due and metadata.get("created_at"):
        try:
            seconds = (datetime.fromisoformat(metadata["created_at"]) - datetime.fromisoformat(due)).total_seconds()
        except (ValueError, TypeError):
            person.flags.append("lateness unknown: Gradescope's dates cannot be read")
            return person
        if seconds > 0:
            person.late = True
            person.seconds_late = seconds
    return person
