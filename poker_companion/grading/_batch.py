"""Mark a class on every core. Each result is saved as it comes, so that a later run carries on from there."""

import contextlib
import dataclasses
import functools
import hashlib
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from tqdm import tqdm

from poker_companion.grading import _notebook
from poker_companion.grading._files import write
from poker_companion.grading._inbox import File, Submission
from poker_companion.grading._process import Limits, kill
from poker_companion.grading._run import Run
from pokerlib.exercises._keys import BLANK, RIGHT, TO_MARK, UNFINISHED, WRONG, Key, ValueKey, Verdict
from pokerlib.exercises._plain import MOST_LETTERS, Answer, plain, shown
from pokerlib.exercises._solution import Solution, beside
from pokerlib.exercises._source import WORKED, Source


@dataclass
class Result:
    """What running one submission showed. The teacher's own marks are kept apart from it."""

    file: str
    #: Why there are no verdicts, if there are none.
    refusal: str = ""
    note: str = ""
    student_id: str = ""
    #: By question: the verdict's state, message and slip, then the "answer" and what was "expected", as text.
    verdicts: dict[str, dict[str, str]] = field(default_factory=dict)
    mishaps: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Job:
    solution: Path
    limits: Limits
    saved: Path
    #: A saved result stands only while this and the submission are unchanged.
    stamp: str


def stamp(source: Source, limits: Limits) -> str:
    code = [(cell.role, cell.source) for cell in source.cells if cell.is_code and cell.role != WORKED]
    digest = hashlib.sha256(json.dumps([code, limits.seconds, limits.memory, bool(limits.jail)]).encode())
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def mark_all(submissions: Sequence[Submission], job: Job, workers: int) -> list[Result]:
    spawn, me = multiprocessing.get_context("spawn"), psutil.Process()
    pool = ProcessPoolExecutor(min(workers, len(submissions), 61), spawn, _start_worker)
    others = set(me.children())
    try:
        futures = [pool.submit(_mark, submission, job) for submission in submissions]
        for future in tqdm(as_completed(futures), "Grading", len(futures), unit="submission"):
            future.result()
        return [future.result() for future in futures]
    except BaseException as error:
        ours = [child for child in me.children() if child not in others]
        students = [process for child in ours for process in _descendants(child)]
        kill([*ours, *students])  # Workers first, or they would save the end of a student's process as a crash.
        if isinstance(error, BrokenProcessPool):
            raise ValueError("a grading process was killed: run the same command to carry on") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _descendants(process: psutil.Process) -> Iterator[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        yield from process.children(recursive=True)


def _start_worker() -> None:
    def leave_with_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    if "numba" not in sys.modules:
        os.environ["NUMBA_NUM_THREADS"] = "1"


def _mark(submission: Submission, job: Job) -> Result:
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
            return Result(str(file.name), str(error), student_id=work.student_id)
        notebooks = sum(other.name.suffix.lower() == ".ipynb" for other in submission.files)
        note = f'marked "{file.name.name}" of {notebooks} notebooks' * (notebooks > 1)
        note += "".join(f', as "{other.name.name}" is unusable ({why})' for other, why in refused[: bool(note)])
        return dataclasses.replace(result, file=str(file.name), note=note)
    return Result(str(refused[0][0].name), refused[0][1])


def _saved_or_run(student: str, work: _notebook.Work, job: Job) -> Result:
    path = job.saved / f"{hashlib.sha256(student.encode()).hexdigest()[:32]}.json"
    digest = hashlib.sha256(ascii([job.stamp, work]).encode()).hexdigest()
    with contextlib.suppress(OSError, ValueError, KeyError):
        return Result(**json.loads(path.read_bytes())[digest])
    source = _source(job.solution)
    keys = _keys(job.solution, work.student_id if source.varies else "")
    run = Run(source, keys, work, job.limits).go()
    result = Result("", student_id=work.student_id)
    result.mishaps = [f"Cell {step.cell}: {why}" for step, why in run.mishaps.items()][:50]
    for name, key in keys.items():
        verdict, answer = _judge(key, run.answers[name])
        if verdict.state == BLANK and name in work.prose:
            verdict, answer = Verdict(TO_MARK), work.prose[name]
        if verdict.state not in (RIGHT, TO_MARK) and run.reason(name):
            verdict = Verdict(WRONG, run.reason(name), UNFINISHED)
        elif verdict == Verdict(WRONG) and _fits_default(_keys(job.solution, "")[name], run.answers[name]):
            slip = "answered for the default cards and not your own"
            verdict = Verdict(WRONG, f"It looks as if you {slip}.", slip)
        if verdict == Verdict(WRONG) and key.hints:
            verdict = Verdict(WRONG, f"A hint: {key.hints[0]}")
        expected = shown(plain(key.expected)) if isinstance(key, ValueKey) else ""
        result.verdicts[name] = verdict._asdict() | {"answer": answer, "expected": expected}
    write(path, json.dumps({digest: dataclasses.asdict(result)}))
    return result


def _fits_default(key: Key, answer: Answer) -> bool:
    is_guessable = key.choices or key.form == "yes or no"
    return isinstance(key, ValueKey) and not is_guessable and _judge(key, answer)[0].state == RIGHT


def _judge(key: Key, answer: Answer) -> tuple[Verdict, str]:
    """The verdict, and the answer as text. The student's process may have sent any JSON at all."""
    try:
        if len(answer.get("results", key.cases)) == len(key.cases) and isinstance(answer.get("error", ""), str):
            return key.judge(answer), shown(answer.get("value", ""), MOST_LETTERS if key.form == "written" else 200)
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        pass
    return Verdict(WRONG, "The answer could not be read.", UNFINISHED), ""


_source = functools.cache(Source.read)


@functools.lru_cache(8)
def _keys(solution: Path, student: str) -> dict[str, Key]:
    with beside(solution):
        return Solution(_source(solution), student).keys()
