"""Run the teacher's set-up and then a student's cells, so that a mishap costs only the answers that it touches."""

import base64
import contextlib
import re
import time
from collections.abc import Callable, Mapping
from typing import Any

from poker_companion.grading._notebook import MOST_ID_LETTERS, Step, Work
from poker_companion.grading._process import Crash, Limits, Process
from poker_companion.grading._ruled_out import Flow
from poker_companion.grading._watched_sheet import MOST_CHECKS
from pokerlib.exercises.answers import Answer
from pokerlib.exercises.keys import RIGHT, Key
from pokerlib.exercises.own_cards import tidy_id
from pokerlib.exercises.source import Source

#: The teacher's cells may load numba, or compile, on a busy machine. A short time-out is not meant for them.
SET_UP_SECONDS = 120
SET_UP_FAILED = "the teacher's set-up failed"
#: What judging an answer may raise, since the student's process may have sent any JSON at all.
UNREADABLE_ERRORS = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)
_MOST_MISHAP_LETTERS = 400
#: Failures that the student may never have met in Jupyter.
_ONLY_HERE = re.compile(r"timed out|out of memory|(Memory|Import|ModuleNotFound|FileNotFound)Error")
_CELLS_FILE = re.compile(r"\(<ipython-input[^>]*>, line")

Keys = Mapping[str, Key]


class SubmissionRun:
    """After `go`, `answers` holds each question's plain data, and `mishaps` says what went wrong in which step.

    `keys` may be a function from an ID to its keys, since only the run tells which ID the sheet is given.
    """

    def __init__(self, source: Source, keys: Keys | Callable[[str], Keys], work: Work, limits: Limits) -> None:
        self._source = source
        self._keys_for = keys if callable(keys) else lambda student: keys
        self._work = work
        self._limits = limits
        self._given = {cell.source: cell for cell in source.given if cell.is_code}
        #: For code that ended a process, why. It is not run again.
        self._crashed: dict[str, str] = {}
        #: For each of the teacher's names, the code that set it last.
        self._set_by: dict[str, str] = {}
        #: Whether the ID is settled, so that every sheet is to deal for it.
        self._imposes_id = False
        #: Each step as it ran, and whether it finished.
        self._played: list[tuple[Step, bool]] = []
        #: The ID that the student's sheet was given.
        self.student_id = work.student_id
        self.keys: Keys = {}
        self.answers: dict[str, Answer] = {}
        #: For each question, its answer at each of the student's own checks of it.
        self.answers_when_checked: dict[str, list[Answer]] = {}
        #: For a question, why a person should look even if nothing went wrong.
        self.doubts: dict[str, str] = {}
        #: For a question, the names in its key's `without` that its code used.
        self.ruled_out_calls: dict[str, list[str]] = {}
        self.mishaps: dict[Step, str] = {}
        #: For each question, how long its answer took to give: for a function, all its calls.
        self.seconds: dict[str, float] = {}

    def go(self) -> None:
        """Raises a ValueError if the teacher's own cells fail."""
        while not self._attempt():
            pass
        self._note_doubts()
        for name, key in self.keys.items():
            if key.without and (calls := self._ruled_out(name, key)):
                self.ruled_out_calls[name] = calls

    def _attempt(self) -> bool:
        """Whether all is collected. Each failure rules out one step or settles something, so the replays end."""
        self._process = Process(self._limits)
        with contextlib.closing(self._process), contextlib.suppress(Crash):
            self._set_up({"assignment": self._source.name, "student": self.student_id})
            for code in self._given:
                self._set_up({"code": code})
            self._set_up({"begin": self.student_id, "impose": self._imposes_id})
            self._play()
            if not self._imposes_id and not self._settle_id():
                return False
            self.keys = self.keys or self._keys_for(self.student_id)
            self._collect()
            self._collect_checks()
            return True
        return False

    def _settle_id(self) -> bool:
        """Take the ID that the cards were last dealt for. Gives whether this run was for that ID throughout."""
        self._imposes_id = True
        told: Mapping[str, Any] = self._process.ask({"tell": "ids"})
        opened, dealt = _ids(told.get("opened")), _ids(told.get("dealt"))
        assumed = self.student_id
        self.student_id = [assumed, *opened, *dealt][-1]
        if not self._source.varies:  # No cards depend on it, but it may still tell whose work this is.
            self.student_id = self.student_id or assumed
            return True
        if len(set(dealt)) > 1:
            names = ", ".join(f'"{student}"' for student in list(dict.fromkeys(dealt))[:3])
            self.doubts = dict.fromkeys(self._source.questions, f"the cards were dealt for several IDs: {names}")
        return {assumed, *opened[-1:], *dealt} == {self.student_id}

    def reason(self, name: str) -> str:
        """What went wrong in the last step that sets this answer, or else in the cell that stands in its place."""
        steps = [step for step in self._work.steps if name in step.checked and not step.answers]
        steps += [step for step in self._work.steps if name in step.answers]
        if steps and steps[-1] in self.mishaps:
            return f"{self.mishaps[steps[-1]]} (cell {steps[-1].cell})"
        return ""

    def earlier_mishap(self, name: str) -> str:
        """What went wrong in a cell of working above this answer, if the grader's limits may be why."""
        last = max((step.cell for step in self._work.steps if name in step.answers), default=0)
        for step, why in reversed(self.mishaps.items()):
            if step.cell < last and not step.answers and (step.code in self._crashed or _ONLY_HERE.search(why)):
                return f"may depend on cell {step.cell}, which {why.removeprefix('Your code ')}"
        return ""

    def _set_up(self, request: dict[str, Any]) -> None:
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
        self._played = []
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
            request = {"code": step.code, "count": step.count, "cell": step.whole}
            try:
                for name in step.answers:
                    self._restore(name)
                error = self._process.ask(request, at_least).get("error")
            except Crash as crash:
                self._crashed[step.code] = str(crash)
                raise
            self._note(step.code)
            self._played.append((step, not error))
        if error:
            self.mishaps[step] = _CELLS_FILE.sub("(line", str(error)[:_MOST_MISHAP_LETTERS])
        else:
            self.mishaps.pop(step, None)

    def _collect(self) -> None:
        for name, key in self.keys.items():
            if name not in self.answers:
                try:
                    self._restore(name)
                    start = time.monotonic()
                    self.answers[name] = self._process.ask({"name": name, "calls": _calls(key)})
                    self.seconds[name] = time.monotonic() - start
                except Crash as crash:
                    self.answers[name] = {"error": str(crash)}
                    raise

    def _collect_checks(self) -> None:
        waiting = [name for name in self.keys if name not in self.answers_when_checked]
        if not waiting:
            return
        # Settled before anything is asked, so that a crash here is not repeated.
        self.answers_when_checked[waiting[0]] = []
        counts: Mapping[str, Any] = self._process.ask({"tell": "checks"})
        for name in waiting:
            answers = self.answers_when_checked[name] = []
            count = counts.get(name)
            for at in range(min(count, MOST_CHECKS) if isinstance(count, int) else 0):
                self._restore(name)
                answer = self._process.ask({"name": name, "calls": _calls(self.keys[name]), "check": at})
                answers.append(self.answers[name] if "unchanged" in answer else answer)

    def _note_doubts(self) -> None:
        for name, why in self._work.doubts.items():
            if not self.answers.get(name) and name not in self._work.prose and not self.reason(name):
                self.doubts[name] = why

    def _ruled_out(self, name: str, key: Key) -> list[str]:
        flow = Flow(self._source, name)
        # An answer that is not right in the end may be credited for what it was at its check.
        checks_count = not _is_right(key, self.answers[name])
        calls = []
        for step, finished in self._played:
            flow.follow(step.code, step.count, finished=finished)
            if checks_count and re.search(rf"\.check\([^)]*[\"']{name}[\"']", step.code):
                calls += flow.ruled_out(key.without)
        return list(dict.fromkeys(calls + flow.ruled_out(key.without)))


def _calls(key: Key) -> str:
    return base64.b64encode(key.calls or b"").decode()


def _is_right(key: Key, answer: Answer) -> bool:
    try:
        return key.judge(answer).state == RIGHT
    except UNREADABLE_ERRORS:
        return False


def _ids(told: object) -> list[str]:
    """The student's process may have sent any JSON at all."""
    return [tidy_id(student)[:MOST_ID_LETTERS] for student in told] if isinstance(told, list) else []
