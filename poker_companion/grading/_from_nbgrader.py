"""nbgrader's tree: submitted/STUDENT/ASSIGNMENT/NOTEBOOK.ipynb."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from poker_companion.grading._clues import Clues, stem_of
from poker_companion.grading._download import File
from poker_companion.grading._submission import Submission

_STEP = "submitted"


class Entry(NamedTuple):
    student: str
    assignment: str
    file: File


def entries(files: Sequence[File], clues: Clues, *, is_certain: bool) -> list[Entry]:
    """The files under "submitted". If the layout `is_certain`, that folder may have any name."""
    # The teacher may have given one student's folder, or one notebook, from inside the tree.
    around = clues.folder.parts[-3:] if clues.folder else ()
    found = []
    for file in files:
        folders = (*around, *file.name.parent.parts)
        below = folders[folders.index(_STEP) + 1 :] if _STEP in folders else ()
        if len(below) >= 2:
            found.append(Entry(below[0], below[1], file))
    if is_certain and not found:
        depth = min((len(file.name.parent.parts) for file in files if file.is_notebook), default=0)
        for file in files:
            below = file.name.parent.parts[max(depth - 2, 0) :]
            if len(below) >= 2:
                found.append(Entry(below[0], below[1], file))
    return found


def is_tree(found: Sequence[Entry], clues: Clues) -> bool:
    """In submitted/SECTION/STUDENT, the second folder's name is personal, and comes only once."""
    pairs = {(entry.student, entry.assignment) for entry in found if entry.file.is_notebook}
    assignments = {assignment for _, assignment in pairs}
    if not pairs or any(map(clues.is_on_roster, assignments)):
        return False
    return len(assignments) < len(pairs) or len(pairs) == 1 or not any(map(clues.personal_part, assignments))


def assignment(found: Sequence[Entry], clues: Clues, wanted: str) -> str:
    """Which of the tree's assignments is being graded."""
    everything = sorted({entry.assignment for entry in found})
    if wanted:
        likely = [name for name in everything if name == wanted]
    else:
        holding = {entry.assignment for entry in found if clues.is_title(stem_of(entry.file.name))}
        likely = [name for name in everything if clues.is_title(name)] or sorted(holding) or everything
    if len(likely) != 1:
        options = " or ".join(f"--layout nbgrader:{name}" for name in likely or everything)
        raise ValueError(f'which assignment in "{clues.place}" is to be graded? Give {options}')
    return likely[0]


def submissions(found: Sequence[Entry], clues: Clues, chosen: str) -> list[Submission]:
    by_student = defaultdict(list)
    for entry in found:
        if entry.assignment == chosen:
            by_student[entry.student].append(entry.file)
    people = []
    for student, files in by_student.items():
        # An assignment may have several notebooks, and nbgrader knows each by its name.
        titled = [file for file in files if file.is_notebook and clues.is_title(stem_of(file.name))]
        others = [file for file in files if not file.is_notebook]
        people.append(Submission(student, student, files=titled + others if titled else files))
    return people
