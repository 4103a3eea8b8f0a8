"""One submission's verdicts. Each result is saved as it comes, so that a later run carries on from there."""

import dataclasses
import functools
import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from poker_companion.assignments.trial_runs import beside
from poker_companion.grading import _notebook, _sandbox
from poker_companion.grading._inbox import File, Submission
from poker_companion.grading._process import Limits
from poker_companion.grading._run import SubmissionRun
from pokerlib.common import files
from pokerlib.exercises.answers import MOST_LETTERS, Answer, shown
from pokerlib.exercises.keys import BLANK, RIGHT, TO_MARK, UNFINISHED, WRONG, Key, ValueKey, Verdict, slipped
from pokerlib.exercises.source import WORKED, Source
from pokerlib.exercises.unattended import SolutionRun

_MOST_MISHAPS = 50
_UNREADABLE = Verdict(WRONG, "The answer could not be read.", UNFINISHED)


@dataclass
class Finding:
    """For one question: the parts of its `Verdict`, then the student's answer and the key's value, as text."""

    state: str = ""
    message: str = ""
    slip: str = ""
    answer: str = ""
    expected: str = ""
    #: Of the question's points, for an answer that is not wholly right.
    share: float = 0
    #: What may give the key away, such as the call on which a function failed.
    detail: str = ""
    #: Reasons for a person to look.
    flags: list[str] = field(default_factory=list)


@dataclass
class Result:
    """What running one submission showed. The teacher's own marks are kept apart from it."""

    file: str
    #: Why there are no verdicts, if there are none.
    refusal: str = ""
    note: str = ""
    student_id: str = ""
    #: By question.
    verdicts: dict[str, Finding] = field(default_factory=dict)
    mishaps: list[str] = field(default_factory=list)
    #: By question, the cards and numbers that this student was given, as text.
    cards: dict[str, str] = field(default_factory=dict)
    #: Which of the submission's files was marked.
    file_index: int = 0


@dataclass(frozen=True)
class Job:
    solution: Path
    limits: Limits
    #: The folder of saved results.
    saved: Path
    #: A saved result stands only while this and the submission are unchanged.
    stamp: str


def stamp(solution: Path, source: Source, limits: Limits) -> str:
    """A digest of the solution's code, the limits, and our own code."""
    code = [(cell.role, cell.source) for cell in source.cells if cell.is_code and cell.role != WORKED]
    digest = hashlib.sha256(json.dumps([code, limits.seconds, limits.memory, bool(limits.jail)]).encode())
    for package in _sandbox.PACKAGES:
        for path in sorted(package.rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def judge(submission: Submission, job: Job) -> Result:
    """The result for the latest file that is a notebook for this assignment."""
    refused: list[tuple[File, str]] = []
    for file in submission.files:
        try:
            work = _notebook.read(file.read(), _source(job.solution))
        except ValueError as error:
            refused.append((file, str(error)))
            continue
        try:
            result = _saved_or_run(submission.student, work, job)
        except ValueError as error:
            return Result(str(file.name), str(error), student_id=work.student_id, file_index=len(refused))
        note = _which_file(submission, file, refused)
        return dataclasses.replace(result, file=str(file.name), note=note, file_index=len(refused))
    latest, why = refused[0]
    return Result(str(latest.name), why)


def _which_file(submission: Submission, marked: File, refused: list[tuple[File, str]]) -> str:
    notebooks = sum(file.name.suffix.lower() == ".ipynb" for file in submission.files)
    if notebooks < 2:
        return ""
    note = f'marked "{marked.name.name}" of {notebooks} notebooks'
    if refused:
        latest, why = refused[0]
        note += f', as "{latest.name.name}" is unusable ({why})'
    return note


def _saved_or_run(student: str, work: _notebook.Work, job: Job) -> Result:
    path = job.saved / f"{hashlib.sha256(student.encode()).hexdigest()[:32]}.json"
    digest = hashlib.sha256(ascii([job.stamp, work]).encode()).hexdigest()
    try:
        saved = json.loads(path.read_bytes())[digest]
    except (OSError, ValueError, KeyError):
        result = _run(work, job)
        files.write(path, json.dumps({digest: dataclasses.asdict(result)}))
        return result
    saved["verdicts"] = {name: Finding(**parts) for name, parts in saved["verdicts"].items()}
    return Result(**saved)


def _run(work: _notebook.Work, job: Job) -> Result:
    source = _source(job.solution)
    keys = _keys(job.solution, work.student_id if source.varies else "")
    run = SubmissionRun(source, keys, work, job.limits)
    run.go()
    mishaps = [f"Cell {step.cell}: {why}" for step, why in run.mishaps.items()]
    result = Result("", student_id=work.student_id, mishaps=mishaps[:_MOST_MISHAPS])
    for name, key in keys.items():
        verdict, answer = _verdict_and_text(key, run.answers[name])
        if verdict.state == BLANK and name in work.prose:
            verdict = Verdict(TO_MARK)
            answer = work.prose[name]
        if verdict.state not in (RIGHT, TO_MARK) and run.reason(name):
            verdict = Verdict(WRONG, run.reason(name), UNFINISHED)
        if verdict == Verdict(WRONG):
            verdict = _explained(key, _keys(job.solution, "")[name], run.answers[name])
        expected = key.expected_text if isinstance(key, ValueKey) else ""
        result.verdicts[name] = Finding(verdict.state, verdict.message, verdict.slip, answer, expected)
    return result


def _verdict_and_text(key: Key, answer: Answer) -> tuple[Verdict, str]:
    """The student's process may have sent any JSON at all."""
    try:
        if len(answer.get("results", key.cases)) != len(key.cases) or not isinstance(answer.get("error", ""), str):
            return _UNREADABLE, ""
        value = answer.get("value", "")
        return key.judge(answer), shown(value, MOST_LETTERS) if key.form == "written" else shown(value)
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        return _UNREADABLE, ""


def _explained(key: Key, default_key: Key, answer: Answer) -> Verdict:
    """What can be said of a wrong answer that fits none of its key's slips."""
    is_guessable = default_key.choices or default_key.form == "yes or no"
    if isinstance(default_key, ValueKey) and not is_guessable:
        for_default_cards, _ = _verdict_and_text(default_key, answer)
        if for_default_cards.state == RIGHT:
            return slipped("answered for the default cards and not your own")
    if key.hints:
        return Verdict(WRONG, f"A hint: {key.hints[0]}")
    return Verdict(WRONG)


_source = functools.cache(Source.read)


@functools.lru_cache(8)
def _keys(solution: Path, student: str) -> dict[str, Key]:
    with beside(solution):
        return SolutionRun(_source(solution), student).keys()
