"""The four kinds of question, and how each judges an answer."""

import contextlib
import math
import pickle
import re
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pokerlib.exercises._compare import FORMS, form_of, number, read, same, words
from pokerlib.exercises._plain import Answer, plain, shown

RIGHT, WRONG, BLANK, TO_MARK = "right", "wrong", "not attempted", "to mark"
UNFINISHED = "had code that did not finish"

# A right simulation leaves these bounds about twice in 100,000 tries, if it is no more lopsided than MOST_SKEW.
SEEDS = 10
MEAN_ERRORS = 4.5
LEAST_SPREAD, MOST_SPREAD = 0.12, 2.6
MOST_SKEW = 1 / math.sqrt(10)


class Verdict(NamedTuple):
    state: str
    message: str = ""
    #: The same words for everyone who went wrong in the same way, so that a class's slips can be counted.
    slip: str = ""


def _slipped(slip: str, advice: str = "") -> Verdict:
    return Verdict(WRONG, f"It looks as if you {slip.rstrip('.')}. {advice}".strip(), slip)


def check_form(form: str, answer: Answer, choices: Sequence[str] = ()) -> Verdict | None:
    """What can be said against an answer with no key to hand, if anything."""
    if not answer:
        return Verdict(BLANK)
    if "error" in answer:
        return Verdict(WRONG, answer["error"], UNFINISHED)
    misshapen = "gave an answer of the wrong form"
    if form in ("function", "simulation"):
        return None if "results" in answer else Verdict(WRONG, f"The answer should be {FORMS[form]}.", misshapen)
    try:
        read(form, answer["value"])
    except ValueError as error:
        return Verdict(WRONG, str(error), misshapen)
    if choices and words(answer["value"]) not in map(words, choices):
        return Verdict(WRONG, f"The answer should be one of: {', '.join(choices)}.", misshapen)
    return None


@dataclass(kw_only=True)
class Key:
    """A written answer, which only a person can mark. The other kinds extend it."""

    name: str
    points: float
    hints: Sequence[str] = ()
    expected: Any = None
    within: float = 0
    slips: Mapping[str, Any] = field(default_factory=dict)
    choices: Sequence[str] = ()
    #: The arguments of each call, where the answer is a function.
    cases: Sequence[tuple[Any, ...]] = ()

    @property
    def form(self) -> str:
        return "written"

    @cached_property
    def calls(self) -> bytes | None:
        # Pickled one by one, so that a function which changes its arguments cannot spoil a later call.
        return pickle.dumps([pickle.loads(pickle.dumps(case)) for case in self.cases]) if self.cases else None

    def judge(self, answer: Answer) -> Verdict:
        return check_form(self.form, answer, self.choices) or self._judge(answer.get("results", answer.get("value")))

    def _judge(self, data: Any) -> Verdict:
        return Verdict(TO_MARK)

    def _diagnose(self, data: Any) -> Verdict | None:
        """Right, rounded too far, or a slip that can be named."""
        if same(self.expected, data, self.within):
            return Verdict(RIGHT)
        for slip, value in self.slips.items():
            if same(value, data, self.within):
                return _slipped(slip)
        if same(self.expected, data, self.within, rounded=True):
            wanted = f"to within {self.within:g}" if self.within else "exactly, as a whole number or a fraction"
            return Verdict(WRONG, f"That is rounded too far: give it {wanted}.", "rounded too far")
        with contextlib.suppress(ValueError):
            if same(_as_percentages(self.expected), data, 100 * self.within, rounded=True):
                advice = 'Divide by 100, or write it as text with a "%".'
                return _slipped("gave a percentage for a probability", advice)
        if re.search(r"[1-9]0*\.?0*[1-9]", shown(data)):  # One digit is too little to tell a slip by.
            for slip, value in self.slips.items():
                if same(value, data, self.within, rounded=True):
                    return _slipped(slip)
        return None


def _as_percentages(value: Any) -> Any:
    """Raises a ValueError unless `value` is made of probabilities."""
    if form_of(value) == "list":
        return [_as_percentages(part) for part in value]
    if form_of(value) == "dict":
        return {key: _as_percentages(part) for key, part in value.items()}
    if form_of(value) == "number" and 0 <= value <= 1:
        return 100 * value
    raise ValueError(value)


class ValueKey(Key):
    @property
    def form(self) -> str:
        return form_of(self.expected)

    def _judge(self, data: Any) -> Verdict:
        return self._diagnose(data) or self._usual_slip(data) or Verdict(WRONG)

    def _usual_slip(self, data: Any) -> Verdict | None:
        if self.form == "list" and len(read("list", data)) != len(self.expected):
            return Verdict(
                WRONG, f"Your list is too {'long' if len(read('list', data)) > len(self.expected) else 'short'}."
            )
        if self.form != "number":
            return None
        value, given = float(self.expected), number(data)
        if 0 < value < 1 and same(1 - value, data, self.within):
            return _slipped("found the chance that it does not happen")
        if value > 1 and value % 1 == 0 and given / int(value) in [math.factorial(cards) for cards in range(3, 8)]:
            return _slipped("counted each order of the same cards separately")
        return None


class FunctionKey(Key):
    """`expected` and each slip hold one result for each case."""

    @property
    def form(self) -> str:
        return "function"

    def _judge(self, data: Any) -> Verdict:
        if verdict := self._diagnose(data):
            return verdict
        if all(result is None for result in data):
            return _slipped("left out the return statement")
        missed = [at for at, result in enumerate(data) if not same(self.expected[at], result, self.within)]
        call = f"{self.name}({', '.join(shown(plain(argument), 80) for argument in self.cases[missed[0]])})"
        tally = f"It is wrong on {len(missed)} of {len(data)} inputs."
        return Verdict(WRONG, f"{tally} For one, {call} should not be {shown(data[missed[0]], 80)}.")


class SimulationKey(Key):
    """`within` is the standard error of one run."""

    @property
    def form(self) -> str:
        return "simulation"

    def _judge(self, data: Any) -> Verdict:
        try:
            runs = [float(number(result)) for result in data]
        except ValueError:
            return Verdict(WRONG, f'It should return one number, its estimate, and not "{shown(data[0], 60)}".')
        mean, spread, trials = statistics.fmean(runs), statistics.stdev(runs), self.cases[0][0]
        margin = MEAN_ERRORS * self.within / math.sqrt(SEEDS)
        if spread < LEAST_SPREAD * self.within:
            message = f"Its {SEEDS} runs agree too well for {trials:,} random trials each: use both trials and seed."
            return Verdict(WRONG, message, "returned much the same for every seed")
        if abs(mean - self.expected) > margin:
            scales = {"returned a count, not a share of the trials": trials, "returned a percentage": 100}
            for slip, value in self.slips.items():
                if abs(mean - value) <= margin:
                    return _slipped(slip)
            for slip, scale in scales.items():
                if abs(mean / scale - self.expected) <= margin < abs(self.expected):
                    return _slipped(slip)
            return Verdict(WRONG, f"Its {SEEDS} runs average {mean:.4g}, further from the truth than chance explains.")
        if spread > MOST_SPREAD * self.within:
            message = f"Its {SEEDS} runs differ too much for {trials:,} trials each: does it play them all, afresh?"
            return Verdict(WRONG, message, "ran too few independent trials")
        return Verdict(RIGHT)
