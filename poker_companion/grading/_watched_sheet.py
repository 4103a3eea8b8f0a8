"""In the student's process: which IDs their sheet is given, and what each answer is when they check it."""

import builtins
import contextlib
import copy
import sys
from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from pokerlib import exercises
from pokerlib.exercises.answers import Answer, collect
from pokerlib.exercises.own_cards import tidy_id
from pokerlib.exercises.unattended import Unattended

#: For each question. The latest are kept.
MOST_CHECKS = 20


@dataclass
class _Check:
    """A value is read at once. A function is only noted, with the globals that it uses, since calling it takes time."""

    answer: Answer
    function: object
    uses: dict[str, object]


class Watch:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        #: With the built-in names, since a later `sum = 0` changes a function too.
        self._visible = ChainMap(namespace, vars(builtins))
        self._assignment = ""
        #: While it is not None, the ID of every sheet for the assignment, whatever that sheet is given.
        self.imposed_id: str | None = None
        self._opened: list[str] = []
        #: For each deal or pick, the ID that it was last made for. The latest comes last.
        self._dealt: dict[str, str] = {}
        self._checks: dict[str, list[_Check]] = {}

    def install(self, assignment: str) -> None:
        self._assignment = assignment
        _WatchedSheet.watch = self
        vars(exercises)["Sheet"] = _WatchedSheet

    def opened(self, name: str, student: object) -> str:
        """The ID that this sheet deals for."""
        given = tidy_id(student)
        if name != self._assignment:
            return given
        if self.imposed_id is not None:
            return self.imposed_id
        self._opened.append(given)
        return given

    def dealt(self, sheet: str, deal: str, student: str) -> None:
        if sheet == self._assignment and self._opened:
            self._dealt.pop(deal, None)
            self._dealt[deal] = student

    def ids(self) -> dict[str, list[str]]:
        return {"opened": self._opened, "dealt": list(self._dealt.values())}

    def checked(self, name: str) -> None:
        value = self._namespace.get(name)
        if isinstance(value, Iterator):  # To read it would use it up.
            return
        if callable(value):
            uses = {used: _kept(held) for used, held in self._globals_of(value).items()}
            check = _Check({}, value, uses)
        else:
            check = _Check(collect(value, None), None, {})
        self._checks[name] = [*self._checks.get(name, []), check][-MOST_CHECKS:]

    def check_counts(self) -> dict[str, int]:
        return {name: len(checks) for name, checks in self._checks.items()}

    def answer_at(self, name: str, at: int, calls: bytes | None) -> Answer | None:
        """The answer at one check, or None for a function that is just as it is now."""
        check = self._checks[name][at]
        if check.function is None:
            return check.answer
        now = self._namespace
        uses_the_same = all(_same(held, self._visible.get(used)) for used, held in check.uses.items())
        if check.function is now.get(name) and uses_the_same:
            return None
        before = dict(now)
        now.update(check.uses)
        try:
            return collect(check.function, calls)
        finally:
            now.clear()
            now.update(before)

    def _globals_of(self, function: object) -> dict[str, object]:
        """The notebook's names that a function uses, itself or through the notebook's other functions."""
        found: dict[str, object] = {}
        waiting = [function]
        while waiting:
            item = waiting.pop()
            if isinstance(item, FunctionType) and item.__globals__ is self._namespace:
                waiting.append(item.__code__)
            elif isinstance(item, CodeType):
                new = {name: self._visible[name] for name in item.co_names if name in self._visible}
                waiting += [held for name, held in new.items() if name not in found]
                waiting += item.co_consts
                found |= new
        return found


def _kept(value: object) -> object:
    return copy.copy(value) if type(value) in (list, dict, set) else value


def _same(then: object, now: object) -> bool:
    with contextlib.suppress(Exception):  # Arrays, for one, refuse to say.
        return then is now or bool(then == now)
    return False


class _WatchedSheet(exercises.Sheet):
    watch: Watch

    def __init__(self, name: str, student: str | int = "", *, graded: bool = False) -> None:
        super().__init__(name, student, graded=graded)
        self._namespace = sys._getframe(1).f_globals
        self._student = self.watch.opened(name, student)
        self._unattended = Unattended(self._student, None)

    def deal(self, name: str, *arguments: Any, **options: Any) -> Any:
        self.watch.dealt(self._name, name, self._student)
        return super().deal(name, *arguments, **options)

    def pick(self, name: str, options: Sequence[Any]) -> Any:
        self.watch.dealt(self._name, name, self._student)
        return super().pick(name, options)

    def check(self, *names: str, **options: Any) -> Any:
        for name in names:
            if isinstance(name, str):
                self.watch.checked(name)
        # In Jupyter a check has an output, which moves `_` along.
        return "checked"
