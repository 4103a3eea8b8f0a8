"""Everything in the output folder that goes back to the students."""

from collections.abc import Sequence

from poker_companion.grading import _common_answers, _uploads
from poker_companion.grading._feedback import Feedback
from poker_companion.grading._pages import Assignment
from poker_companion.grading._settings import Settings
from poker_companion.grading._tally import Grade
from pokerlib.common import files


def hand_back(settings: Settings, assignment: Assignment, grades: Sequence[Grade]) -> list[str]:
    """Write the feedback in each of its forms. Returns what to tell the teacher of them."""
    feedback = Feedback(assignment, settings.show_answers)
    for grade in grades:
        files.write(settings.out / "feedback" / f"{grade.stem}.html", feedback.page(grade))
        files.write(settings.out / "gradescope" / grade.stem / "results.json", feedback.gradescope(grade))
    # On Gradescope the folder holds one upload, which may be a group's, and a PDF may lie beside the notebook.
    candidates = [grade for grade in grades if grade.result.verdicts] or grades
    if len({grade.result.file for grade in candidates}) == 1:
        files.write(settings.out / "results.json", feedback.gradescope(candidates[0]))
    notes = [f"Wrote {settings.out / 'feedback'}.", *_uploads.write_zips(settings.out, feedback, grades)]
    answers = _common_answers.by_question(assignment.keys.values(), grades)
    if doubted := [question.name for question in answers if question.warning]:
        notes.append(
            f"Before you hand back, see report.html: the class disagrees with the key to {', '.join(doubted)}."
        )
    return notes


def gradebook_comment(assignment: Assignment, grade: Grade) -> str:
    """The plain text for a gradebook's column of comments."""
    return Feedback(assignment, show_answers=False).comment(grade)
