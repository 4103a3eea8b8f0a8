"""Run the teacher's set-up and then a student's cells, so that a mishap costs only the answers that it touches."""

import base64
import contextlib
from collections.abc import Callable, Mapping

from poker_companion.grading._notebook import Step, Work
from poker_companion.grading._process import Crash, Limits, Process
from pokerlib.exercises.answers import Answer
from pokerlib.exercises.keys import Key
from pokerlib.exercises.source import Source

#: The teacher's cells may load numba, or compile, on a busy machine. A short time-out is not meant for them.
SET_UP_SECONDS = 120
SET_UP_FAILED = "the teacher's set-up failed"
_MOST_MISHAP_LETTERS = 400

Keys = Mapping[str, Key]


class SubmissionRun:
    """After `go`, `answers` holds each question's plain data, and `mishaps` says what went wrong in which step."""

    def __init__(self, source: Source, keys: Keys | Callable[[str], Keys], work: Work, limits: Limits) -> None:
        self._source = source
        self.keys = keys(work.student_id) if callable(keys) else keys
        self._work = work
        self._limits = limits
        self._given = {cell.source: cell for cell in source.given if cell.is_code}
        #: For code that ended a process, why. It is not run again.
        self._crashed: dict[str, str] = {}
        #: For each of the teacher's names, the code that set it last.
        self._set_by: dict[str, str] = {}
        #: The ID that the student's sheet was given.
        self.student_id = work.student_id
        self.answers: dict[str, Answer] = {}
        #: For each question, its answer at each of the student's own checks of it.
        self.answers_when_checked: dict[str, list[Answer]] = {}
        #: For a question, why a person should look even if nothing went wrong.
        self.doubts: dict[str, str] = {}
        #: For a question, the names in its key's `without` that its code used.
        self.ruled_out_calls: dict[str, list[str]] = {}
        self.mishaps: dict[Step, str] = {}

    def go(self) -> None:
        """Raises a ValueError if the teacher's own cells fail."""
        while len(self.answers) < len(self.keys):
            # Each crash rules out one step or settles one answer, so the replays come to an end.
            self._process = Process(self._limits)
            with contextlib.closing(self._process), contextlib.suppress(Crash):
                self._set_up({"student": self._work.student_id})
                for code in self._given:
                    self._set_up({"code": code})
                self._play()
                self._collect()

    def reason(self, name: str) -> str:
        """What went wrong in the last step that sets this answer, or else in the cell that stands in its place."""
        steps = [step for step in self._work.steps if name in step.checked and not step.answers]
        steps += [step for step in self._work.steps if name in step.answers]
        if steps and steps[-1] in self.mishaps:
            return f"{self.mishaps[steps[-1]]} (cell {steps[-1].cell})"
        return ""

    def _set_up(self, request: dict[str, str]) -> None:
        try:
            error = self._process.ask(request, SET_UP_SECONDS).get("error")
        except Crash as crash:
            error = str(crash)
        if error:
            raise ValueError(f"{SET_UP_FAILED}: {error.removeprefix('Your code ')}")
        self._note(request.get("code", ""))

    def _note(self, code: str) -> None:
        if code in self._given:
            self._set_by.update(dict.fromkeys(self._given[code].names, code))

    def _restore(self, name: str) -> None:
        """Where several deals share names, bring back the cards of this question."""
        for shared, cell in self._source.shared_names(name).items():
            if self._set_by[shared] != cell.source:
                self._process.ask({"code": cell.source}, SET_UP_SECONDS)
                self._note(cell.source)

    def _play(self) -> None:
        self.mishaps = {}
        for step in self._work.steps:
            self._step(step)
        self._retry_moved_cells()

    def _retry_moved_cells(self) -> None:
        """A cell that was moved above what it needs gets another go, unless a later one has set its answers."""
        last_to_set = {name: step for step in self._work.steps for name in step.answers}
        tried: list[Step] = []
        while True:
            stuck = [step for step, why in self.mishaps.items() if " NameError: " in why]
            if stuck == tried:
                return
            tried = stuck
            for step in stuck:
                if all(last_to_set[name] is step for name in step.answers):
                    self._step(step)

    def _step(self, step: Step) -> None:
        error = self._crashed.get(step.code)
        if error is None:
            at_least = SET_UP_SECONDS if step.code in self._given else 0
            try:
                for name in step.answers:
                    self._restore(name)
                error = self._process.ask({"code": step.code}, at_least).get("error")
            except Crash as crash:
                self._crashed[step.code] = str(crash)
                raise
            self._note(step.code)
        if error:
            self.mishaps[step] = str(error)[:_MOST_MISHAP_LETTERS].replace("(<cell>, line", "(line")
        else:
            self.mishaps.pop(step, None)

    def _collect(self) -> None:
        for name, key in self.keys.items():
            if name not in self.answers:
                try:
                    self._restore(name)
                    calls = base64.b64encode(key.calls or b"").decode()
                    self.answers[name] = self._process.ask({"name": name, "calls": calls})
                except Crash as crash:
                    self.answers[name] = {"error": str(crash)}
                    raise
