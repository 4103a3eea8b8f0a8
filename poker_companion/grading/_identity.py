"""Whose work each submission is: its row of the gradebook, and the ID that chose its cards."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from poker_companion.grading._gradebook import Gradebook
from poker_companion.grading._tally import Grade


def check(grades: Sequence[Grade], gradebook: Gradebook | None, *, varies: bool) -> list[str]:
    """Give each grade its row and its flags. Returns the notes that are about the class as a whole."""
    if varies:
        flag_ids(grades)
    if gradebook:
        find_rows(grades, gradebook, check_ids=varies)
    return []


def flag_ids(grades: Sequence[Grade]) -> None:
    users = defaultdict(list)
    for grade in grades:
        if grade.result.verdicts:
            users[grade.result.student_id].append(grade)
    for student_id, sharing in users.items():
        for grade in sharing:
            if not student_id:
                grade.flags.append("blank ID")
            elif len(sharing) > 1:
                others = next(other.student for other in sharing if other is not grade)
                if len(sharing) > 2:
                    others += f" and {len(sharing) - 2} more"
                grade.flags.append(f'ID used twice: "{student_id}" is also used by {others}')


def find_rows(grades: Sequence[Grade], gradebook: Gradebook, *, check_ids: bool) -> None:
    """Give each grade its row. A typed ID can claim only a row that no file's name does."""
    for grade in grades:
        grade.row = gradebook.row_of(grade.submission)
    named = {grade.row for grade in grades}
    for grade in grades:
        row = gradebook.row_with(grade.result.student_id)
        if grade.row is None and grade.submission.lms != gradebook.kind and row is not None and row not in named:
            grade.row = row
            grade.flags.append("found in the gradebook by the typed ID alone")
    claims = Counter(grade.row for grade in grades)
    for grade in grades:
        typed = grade.result.student_id
        if grade.row is None:
            grade.flags.append("not found in the gradebook")
        elif claims[grade.row] > 1:
            grade.flags.append("not entered in the gradebook: another submission has the same row")
            grade.row = None
        elif check_ids and typed and not gradebook.agrees(grade.row, typed):
            grade.flags.append(f'ID disagrees with the gradebook: "{typed}"')
