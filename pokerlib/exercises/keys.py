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

from pokerlib.dist import Dist
from pokerlib.exercises.answers import Answer, Data, as_data, shown
from pokerlib.exercises.compare import FORMS, form_of, read, same, words

RIGHT, WRONG, BLANK, TO_MARK = "right", "wrong", "not attempted", "to mark"
UNFINISHED = "had code that did not finish"

# A right simulation leaves these bounds about twice in 100,000 tries, if it is no more lopsided than MOST_SKEW.
SEEDS = 10
MEAN_ERRORS = 4.5
LEAST_SPREAD, MOST_SPREAD = 0.12, 2.6
MOST_SKEW = 1 / math.sqrt(10)
LEAST_TRIALS = 100

#: The orders of three to seven cards.
_ORDERS = [math.factorial(cards) for cards in range(3, 8)]
_TWO_SIGNIFICANT_DIGITS = re.compile(r"[1-9]0*\.?0*[1-9]")


class Verdict(NamedTuple):
    state: str
    message: str = ""
    #: The same words for everyone who went wrong in the same way, so that a class's slips can be counted.
    slip: str = ""
    #: Of the question's points, for an answer that is not wholly right.
    share: float = 0


def slipped(slip: str, advice: str = "") -> Verdict:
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
    """What is wanted for one question. Each kind of question says what its `form` is, and how to judge it."""

    name: str
    points: float
    hints: Sequence[str] = ()
    expected: Any = None
    within: float = 0
    slips: Mapping[str, Any] = field(default_factory=dict)
    choices: Sequence[str] = ()
    #: The library's calls that the question rules out.
    without: Sequence[str] = ()
    #: The arguments of each call, where the answer is a function.
    cases: Sequence[tuple[Any, ...]] = ()

    @property
    def form(self) -> str:
        raise NotImplementedError

    @property
    def expected_text(self) -> str:
        return shown(as_data(self.expected))

    @cached_property
    def calls(self) -> bytes | None:
        """The cases, pickled for the process that holds the student's function."""
        if not self.cases:
            return None
        # Copied one by one, so that a function which changes its arguments cannot spoil a later call.
        return pickle.dumps([fresh_copy(case) for case in self.cases])

    def judge(self, answer: Answer) -> Verdict:
        return check_form(self.form, answer, self.choices) or self._judge(answer)

    def _judge(self, answer: Answer) -> Verdict:
        """The verdict on an answer that has the right form."""
        raise NotImplementedError

    def _diagnose(self, data: Data) -> Verdict | None:
        """Right, rounded too far, or a slip that can be named."""
        if same(self.expected, data, self.within):
            return Verdict(RIGHT)
        for slip, value in self.slips.items():
            if same(value, data, self.within):
                return slipped(slip)
        if same(self.expected, data, self.within, rounded=True):
            wanted = f"to within {self.within:g}" if self.within else "exactly, as a whole number or a fraction"
            return Verdict(WRONG, f"That is rounded too far: give it {wanted}.", "rounded too far")
        with contextlib.suppress(ValueError):
            if same(_as_percentages(self.expected), data, 100 * self.within, rounded=True):
                advice = 'Divide by 100, or write it as text with a "%".'
                return slipped("gave a percentage for a probability", advice)
        if _TWO_SIGNIFICANT_DIGITS.search(shown(data)):  # One digit is too little to tell a slip by.
            for slip, value in self.slips.items():
                if same(value, data, self.within, rounded=True):
                    return slipped(slip)
        return None


def fresh_copy(case: tuple[object, ...]) -> tuple[object, ...]:
    return pickle.loads(pickle.dumps(case))


def _as_percentages(value: Any) -> object:
    """Raises a ValueError unless `value` is made of probabilities."""
    if form_of(value) == "list":
        return [_as_percentages(part) for part in value]
    if form_of(value) == "dict":
        return {key: _as_percentages(part) for key, part in value.items()}
    if form_of(value) == "number" and 0 <= value <= 1:
        return 100 * value
    raise ValueError(value)


class WrittenKey(Key):
    """Words, which only a person can mark. `expected` is the rubric."""

    @property
    def form(self) -> str:
        return "written"

    def _judge(self, answer: Answer) -> Verdict:
        return Verdict(TO_MARK)


class ValueKey(Key):
    @property
    def form(self) -> str:
        return form_of(self.expected)

    def _judge(self, answer: Answer) -> Verdict:
        return self._diagnose(answer["value"]) or self._usual_slip(answer["value"]) or Verdict(WRONG)

    def _usual_slip(self, data: Data) -> Verdict | None:
        if self.form == "list":
            length = len(read("list", data))
            if length > len(self.expected):
                return Verdict(WRONG, "Your list is too long.")
            if length < len(self.expected):
                return Verdict(WRONG, "Your list is too short.")
        if self.form == "number":
            value = float(self.expected)
            if 0 < value < 1 and same(1 - value, data, self.within):
                return slipped("found the chance that it does not happen")
            if value > 1 and value.is_integer() and read("number", data) / int(value) in _ORDERS:
                return slipped("counted each order of the same cards separately")
        return None


class FunctionKey(Key):
    """`expected` and each slip hold one result for each case."""

    @property
    def form(self) -> str:
        return "function"

    def _judge(self, answer: Answer) -> Verdict:
        results = answer["results"]
        if verdict := self._diagnose(results):
            return verdict
        if all(result is None for result in results):
            return slipped("left out the return statement")
        missed = [at for at, result in enumerate(results) if not same(self.expected[at], result, self.within)]
        first = missed[0]
        arguments = ", ".join(shown(as_data(argument), 80) for argument in self.cases[first])
        tally = f"It is wrong on {len(missed)} of {len(results)} inputs."
        return Verdict(WRONG, f"{tally} For one, {self.name}({arguments}) should not be {shown(results[first], 80)}.")


class SimulationKey(Key):
    """`within` is the standard error of one run, and each case is (trials, seed)."""

    @property
    def form(self) -> str:
        return "simulation"

    def _judge(self, answer: Answer) -> Verdict:
        results = answer["results"]
        try:
            runs = [float(read("number", result)) for result in results]
        except ValueError:
            return Verdict(WRONG, f'It should return one number, its estimate, and not "{shown(results[0], 60)}".')
        trials, _ = self.cases[0]
        mean = statistics.fmean(runs)
        spread = statistics.stdev(runs)
        margin = MEAN_ERRORS * self.within / math.sqrt(SEEDS)
        if spread < LEAST_SPREAD * self.within:
            message = f"Its {SEEDS} runs agree too well for {trials:,} random trials each: use both trials and seed."
            return Verdict(WRONG, message, "returned much the same for every seed")
        if abs(mean - self.expected) > margin:
            return self._wrong_mean(mean, margin, trials)
        if spread > MOST_SPREAD * self.within:
            message = f"Its {SEEDS} runs differ too much for {trials:,} trials each: does it play them all, afresh?"
            return Verdict(WRONG, message, "ran too few independent trials")
        return Verdict(RIGHT)

    def _wrong_mean(self, mean: float, margin: float, trials: int) -> Verdict:
        for slip, value in self.slips.items():
            if abs(mean - value) <= margin:
                return slipped(slip)
        if abs(self.expected) > margin:  # Near 0, anything divided by a large number would fit.
            scales = {"returned a count, not a share of the trials": trials, "returned a percentage": 100}
            for slip, scale in scales.items():
                if abs(mean / scale - self.expected) <= margin:
                    return slipped(slip)
        return Verdict(WRONG, f"Its {SEEDS} runs average {mean:.4g}, further from the truth than chance explains.")


def fewest_trials(trial: Dist[Any]) -> int:
    """How many trials make a run's mean so nearly normal that the bounds on a simulation hold."""
    mean, sd = float(trial.mean), trial.sd

    def moment(power: int) -> float:
        return sum(float(chance) * ((value - mean) / sd) ** power for value, chance in trial.items())

    # In a mean of n trials, the squared skew and the excess kurtosis both fall to 1/n of one trial's.
    lopsidedness = max(moment(3) ** 2, moment(4) - 3)
    return math.ceil(max(LEAST_TRIALS, lopsidedness / MOST_SKEW**2))
