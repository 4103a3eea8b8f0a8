"""Whose work each submission is: its row of the gradebook, and the ID that chose its cards."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from poker_companion.grading import _ids
from poker_companion.grading._gradebook import Gradebook
from poker_companion.grading._submission import GRADESCOPE
from poker_companion.grading._tally import Grade

#: Where fewer than this share of the class typed an ID that is in their row, the gradebook lacks that kind of ID.
_LEAST_SHARE_ON_RECORD = 0.25


@dataclass
class _Upload:
    """One notebook that ran, with the grade of its student or of each member of its group."""

    typed: str
    grades: list[Grade] = field(default_factory=list)
    #: The kind and the text of each ID that its owners have on record.
    ids: list[tuple[str, str]] = field(default_factory=list)

    @property
    def owner(self) -> str:
        return self.grades[0].submission.group or self.grades[0].student

    @property
    def is_from_gradescope(self) -> bool:
        return self.grades[0].submission.lms == GRADESCOPE

    @property
    def forms(self) -> set[_ids.Form]:
        return _ids.forms(self.typed, self.ids)

    def flag(self, text: str) -> None:
        for grade in self.grades:
            grade.flags.append(text)


def check(grades: Sequence[Grade], gradebook: Gradebook | None, *, varies: bool) -> list[str]:
    """Give each grade its row and its flags. Returns the notes that are about the class as a whole."""
    if gradebook:
        find_rows(grades, gradebook)
    notes = _check_ids(_uploads(grades, gradebook), gradebook) if varies else []
    if gradebook:
        _leave_closed_rows(grades, gradebook)
    return notes


def find_rows(grades: Sequence[Grade], gradebook: Gradebook) -> None:
    """Give each grade its row. A typed ID can claim only a row that no file's name does."""
    for grade in grades:
        grade.row = gradebook.row_of(grade.submission)
    named = {grade.row for grade in grades}
    for grade in grades:
        submission = grade.submission
        if grade.row is not None or submission.lms == gradebook.kind or submission.group or submission.is_unplaced:
            continue
        row = gradebook.row_with(grade.result.student_id)
        if row is not None and row not in named:
            grade.row = row
            grade.flags.append("found in the gradebook by the typed ID alone")
    claims = Counter(grade.row for grade in grades)
    for grade in grades:
        if grade.row is None:
            grade.flags.append("not found in the gradebook")
        elif claims[grade.row] > 1:
            grade.flags.append("not entered in the gradebook: another submission has the same row")
            grade.row = None


def _leave_closed_rows(grades: Sequence[Grade], gradebook: Gradebook) -> None:
    for grade in grades:
        if grade.row is not None and (why := gradebook.why_closed(grade.row)):
            grade.flags.append(f"not entered in the gradebook: {why}")
            grade.row = None


def _uploads(grades: Sequence[Grade], gradebook: Gradebook | None) -> list[_Upload]:
    uploads: dict[tuple[str, str, str], _Upload] = {}
    for grade in grades:
        if not grade.result.verdicts:
            continue
        group, typed = grade.submission.group, grade.result.student_id
        upload = uploads.setdefault((group, "" if group else grade.student, typed), _Upload(typed))
        upload.grades.append(grade)
        upload.ids += grade.submission.ids.items()
        if gradebook and grade.row is not None:
            upload.ids += gradebook.students[grade.row].ids.items()
    return list(uploads.values())


def _check_ids(uploads: Sequence[_Upload], gradebook: Gradebook | None) -> list[str]:
    for upload in uploads:
        if not upload.typed:
            upload.flag("blank ID")
    typed = [upload for upload in uploads if upload.typed]
    _flag_shared(typed)

    notes = []
    on_record = [upload for upload in typed if upload.ids]
    if gradebook and typed and _lacks_the_typed_kind(on_record):
        notes.append(
            "The gradebook does not show the kind of ID that the class typed, so nothing confirms that each ID is its "
            "student's own. Export it with that column to have them checked."
        )
        on_record = [upload for upload in on_record if upload.forms or _is_anothers(upload, gradebook)]
    notes += _compare_with_records(on_record)

    owners = {upload.owner: upload for upload in typed}
    names = {owner: upload.grades[0].submission.name for owner, upload in owners.items()}
    checked = {upload.owner for upload in on_record}
    for owner, what in _ids.oddities({owner: upload.typed for owner, upload in owners.items()}, names).items():
        if owner not in checked:
            owners[owner].flag(f'ID spelt unusually: "{owners[owner].typed}" stands out by {what}')
    return notes


def _lacks_the_typed_kind(uploads: Sequence[_Upload]) -> bool:
    if len(uploads) == 1 or any(upload.is_from_gradescope for upload in uploads):
        return False
    return not uploads or sum(bool(upload.forms) for upload in uploads) < _LEAST_SHARE_ON_RECORD * len(uploads)


def _is_anothers(upload: _Upload, gradebook: Gradebook) -> bool:
    return gradebook.row_with(upload.typed) is not None


def _flag_shared(uploads: Sequence[_Upload]) -> None:
    users = defaultdict(list)
    for upload in uploads:
        users[_ids.essence(upload.typed)].append(upload)
    for sharing in users.values():
        # Two students may really be "a.lee" and "alee".
        are_distinct = len({upload.typed for upload in sharing}) == len(sharing)
        if are_distinct and all(any(form.is_on_record for form in upload.forms) for upload in sharing):
            continue
        for upload in sharing:
            other = next((other for other in sharing if other is not upload), None)
            if other is None:
                continue
            who = other.owner if other.typed == upload.typed else f'{other.owner} (as "{other.typed}")'
            if len(sharing) > 2:
                who += f" and {len(sharing) - 2} more"
            upload.flag(f'ID used twice: "{upload.typed}" is also used by {who}')


def _compare_with_records(uploads: Sequence[_Upload]) -> list[str]:
    usual = _ids.usual_forms([upload.forms for upload in uploads if upload.forms])
    usual_kinds = {form.kind for form in usual}
    accepted = []
    for upload in uploads:
        record = "Gradescope" if upload.is_from_gradescope else "the gradebook"
        forms = upload.forms
        is_on_record = any(form.is_on_record for form in forms)
        has_usual_kind = any(kind in usual_kinds for kind, _ in upload.ids)
        if not forms:
            upload.flag(f'ID disagrees with {record}: "{upload.typed}"')
        elif forms & usual:
            accepted.append(forms)
        elif not is_on_record:
            recorded = next(text for kind, text in upload.ids if _ids.forms(upload.typed, [(kind, text)]))
            upload.flag(f'ID spelt unusually: "{upload.typed}", where {record} has "{recorded}"')
        elif usual_kinds & {form.kind for form in forms}:
            upload.flag(f'ID spelt unusually: "{upload.typed}" is not in the form that most of the class typed')
        elif has_usual_kind:
            upload.flag(f'ID of another kind: "{upload.typed}", where most of the class typed their {min(usual_kinds)}')
    if accepted and not set.intersection(*accepted):
        return ["The class is split between kinds of ID, which give different cards. Tell it which one to type."]
    return []
