"""The one object that a solution notebook, its practice copy and its handout all talk to."""

import math
import pickle
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from pokerlib.common import course, display
from pokerlib.common.checks import number, whole
from pokerlib.deck import Cards, CardsLike
from pokerlib.dist import Dist
from pokerlib.exercises import keys
from pokerlib.exercises._replies import WELL_FORMED, Notes, Reply, Worked, note, show
from pokerlib.exercises.answers import collect, is_blank
from pokerlib.exercises.compare import FORMS, form_of
from pokerlib.exercises.keys import BLANK, RIGHT, TO_MARK, WRONG, Verdict
from pokerlib.exercises.own_cards import WAYS, Lots, VariantDealer, tidy_id
from pokerlib.exercises.source import Question, Source
from pokerlib.exercises.unattended import UNATTENDED, SolutionRun, Unattended

T = TypeVar("T")
Deal = str | Sequence[CardsLike] | Mapping[str, CardsLike]
_FOR_MARKS = "This notebook is marked after you hand it in, so it has no hints, solutions or score."
#: The calls that show whether a function has the right form. The teacher's own cases are not handed out.
_TRIAL_CALLS = {"function": [], "simulation": [(100, 1)]}


class Sheet:
    """A notebook's questions. Answers are the notebook's own variables and functions.

    `name` identifies the assignment, and `student` is the ID that chooses the cards; with no ID the default cards
    apply. `pokerlib assign` sets `graded`, after which a check confirms only an answer's form.

    >>> sheet = Sheet("quiz", "ab123")
    >>> sheet.pick("pot", [60, 80, 120])
    120
    """

    def __init__(self, name: str, student: str | int = "", *, graded: bool = False) -> None:
        self._namespace = sys._getframe(1).f_globals
        self._unattended: Unattended | None = self._namespace.get(UNATTENDED)
        self._name = name
        self._graded = graded
        self._student = self._unattended.student if self._unattended else tidy_id(student)
        self._hints_given: Counter[str] = Counter()

    def deal(
        self,
        name: str,
        default: Deal,
        *,
        vary: str = "ranks",
        keep: Callable[..., object] | None = None,
        others: Sequence[Deal] = (),
    ) -> Any:
        """Show and return this student's cards: one `Cards` for each lot in `default`, whose labels a dict gives.

        A variant starts from `default` or one of `others`. It renames the "suits", renames the "ranks" as well, or
        deals fresh "cards", again and again until `keep(*lots)` gives what it gives on the cards it started from.
        """
        if not isinstance(others, Iterable) or isinstance(others, str):
            raise ValueError(f'the others for "{name}" must be a list of deals, not {others!r}')
        if not (keep is None or callable(keep)):
            raise ValueError(f'keep, for "{name}", must be a function of the lots, not {keep!r}')
        models = [_lots(model) for model in (default, *others)]
        if vary not in WAYS:
            raise ValueError(f'vary must be "suits", "ranks" or "cards", not {vary!r}')
        if any(len(model) != len(models[0]) for model in models):
            raise ValueError(f'each of the others for "{name}" needs {len(models[0])} lots of cards, like the default')
        lots = self._dealer(name).variant(models, vary, keep) if self._student else models[0]
        if not self._unattended:
            if isinstance(default, Mapping):
                show(display.table(zip(default, lots, strict=True)))
            else:
                show(display.table([lot] for lot in lots))
        is_single = len(lots) == 1 and isinstance(default, str | Cards | Mapping)
        return lots[0] if is_single else lots

    def pick(self, name: str, options: Sequence[T]) -> T:
        """This student's choice among `options`, such as pot sizes. With no ID it is the first."""
        if not isinstance(options, Sequence) or not options:
            raise ValueError(f'the options for "{name}" must be a list with the default first, not {options!r}')
        return self._dealer(name).choice(options) if self._student else options[0]

    def check(self, *names: str, form: str | None = None, choices: Sequence[str] = ()) -> Reply | None:
        """Say whether each answer is not attempted, wrong or right. With no names, check them all and give the score.

        `form` and `choices` are written by `pokerlib assign`.
        """
        if self._unattended:
            return None
        if self._graded:
            if not all(isinstance(name, str) for name in names) or form not in (None, *FORMS):
                raise ValueError(f"{names!r} with form={form!r} cannot be checked: restore the check from the handout")
            if not names:
                return Reply({}, _FOR_MARKS)
            return Reply({name: self._check_form(name, form, choices) for name in names})
        if names:
            return Reply({name: self._check(name) for name in names})
        questions = self._solution.source.questions
        verdicts = {name: self._check(name) for name in questions}
        possible = sum(question.points for question in questions.values() if not question.is_written)
        earned = sum(questions[name].points for name, verdict in verdicts.items() if verdict.state == RIGHT)
        return Reply(verdicts, f"{earned:g} of {possible:g} points so far.")

    def hint(self, name: str) -> display.Markup:
        """The next hint, below those already given."""
        if self._unattended or self._graded:
            return note(_FOR_MARKS, "")
        hints = self._solution.key(self._question(name).name).hints
        self._hints_given[name] += 1
        given = hints[: self._hints_given[name]]
        notes = [note(f"Hint {at} of {len(hints)}.", hint) for at, hint in enumerate(given, 1)]
        if self._hints_given[name] > len(hints):
            notes.append(note("No more hints.", f'sheet.solution("{name}") shows the worked solution.'))
        return Notes(notes)

    def solution(self, name: str) -> Worked:
        """The worked solution: its reasoning, its code and its result."""
        if self._unattended or self._graded:
            return Worked([], _FOR_MARKS)
        question = self._question(name)
        key = self._solution.key(name)
        closing = f"Result: `{name}` is `{key.expected_text}`." if isinstance(key, keys.ValueKey) else ""
        if self._student and self._solution.source.varies:
            closing += " The words describe the default cards; the code and its result are for yours."
        return Worked(question.worked, closing)

    def key(
        self,
        name: str,
        value: Any,
        *,
        points: float = 1,
        within: float = 0,
        choices: Sequence[str] = (),
        hints: Sequence[str] = (),
        slips: Mapping[str, object] | None = None,
    ) -> None:
        """The variable `name` should be `value`, with each number in it no further off than `within`.

        `slips` maps words that complete "It looks as if you ..." to the value that the slip leads to.
        """
        if form_of(value) == "number" and not abs(value) < math.inf:
            raise ValueError(f'the key to "{name}" is {value}: give a finite number')
        slips = _slips(name, slips)
        self._add(keys.ValueKey, name, points, hints, expected=value, within=within, choices=choices, slips=slips)

    def key_function(
        self,
        name: str,
        reference: Callable[..., object],
        *,
        cases: Iterable[object],
        points: float = 1,
        within: float = 0,
        hints: Sequence[str] = (),
        slips: Mapping[str, Callable[..., object]] | None = None,
    ) -> None:
        """The function `name` should agree with `reference` on each case: a tuple of arguments, or a single one."""
        if not callable(reference):
            raise ValueError(f'the reference for "{name}" must be a function, not {reference!r}')
        calls = _calls(name, cases)
        if self._unattended and self._unattended.keys is None:
            return

        def results(function: Callable[..., object]) -> list[object]:
            return [function(*keys.fresh_copy(call)) for call in calls]

        wrong = {slip: results(function) for slip, function in _slips(name, slips, functions=True).items()}
        right = results(reference)
        self._add(keys.FunctionKey, name, points, hints, expected=right, within=within, cases=calls, slips=wrong)

    def key_simulation(
        self,
        name: str,
        truth: float | Dist[Any],
        *,
        trials: int,
        points: float = 1,
        hints: Sequence[str] = (),
        slips: Mapping[str, float] | None = None,
    ) -> None:
        """`name(trials, seed)` should estimate `truth`: a probability, or the mean of the `Dist` of one trial."""
        if not isinstance(truth, Dist):
            chance = number(truth, f'the probability that "{name}" estimates (for a mean, give a Dist)', 0, 1)
            truth = Dist({1: chance, 0: 1 - chance})
        trials = whole(trials, "trials", 1)
        mean = float(truth.mean)
        if not truth.sd:
            raise ValueError(f'every trial of "{name}" gives {mean:g}: choose an event that is not certain')
        fewest = keys.fewest_trials(truth)
        if trials < fewest:
            raise ValueError(f'{trials:,} trials are too few to judge "{name}" fairly: ask for {fewest:,} or more')
        dealer = self._dealer(name)
        calls = [(trials, dealer.below(2**31)) for _ in range(keys.SEEDS)]
        error = truth.sd / math.sqrt(trials)
        slips = _slips(name, slips)
        self._add(keys.SimulationKey, name, points, hints, expected=mean, within=error, cases=calls, slips=slips)

    def key_written(self, name: str, rubric: str = "", *, points: float = 1, hints: Sequence[str] = ()) -> None:
        """The variable `name` holds words for a teacher to mark, with `rubric` beside them."""
        self._add(keys.WrittenKey, name, points, hints, expected=rubric)

    def _add(self, kind: type[keys.Key], name: str, points: float, hints: Sequence[str], **details: Any) -> None:
        number(details.get("within", 0), f'within, for "{name}",', 0)
        points = number(points, f'the points for "{name}"', 0, above=True)
        key = kind(name=name, points=points, hints=[hints] if isinstance(hints, str) else hints, **details)
        if not self._unattended:
            show(Reply({name: key.judge(collect(self._namespace.get(name), key.calls))}))
        elif self._unattended.keys is not None:
            self._unattended.keys[name] = key

    def _dealer(self, name: str) -> VariantDealer:
        return VariantDealer(self._name, name, self._student)

    @cached_property
    def _solution(self) -> SolutionRun:
        path = course.ROOT / "solutions" / f"{self._name}.ipynb"
        if not path.is_file():
            raise ValueError(f'the course has no solutions called "{self._name}": restore the name in Sheet(...)')
        return SolutionRun(Source.read(path), self._student)

    def _question(self, name: str) -> Question:
        questions = self._solution.source.questions
        if not isinstance(name, str) or name not in questions:
            raise ValueError(f"{name!r} is not a question: give one of these names, in quotes: {', '.join(questions)}")
        return questions[name]

    def _check(self, name: str) -> Verdict:
        value = self._namespace.get(self._question(name).name)
        if is_blank(value):  # A blank needs no key, so a fresh notebook runs without the solution's work.
            verdict = Verdict(BLANK)
        else:
            key = self._solution.key(name)
            verdict = key.judge(collect(value, key.calls))
        advice = {
            BLANK: "Replace the ... with your answer, and run that cell and this one.",
            WRONG: f'For help, run sheet.hint("{name}").',
            TO_MARK: f'No program can mark this: compare it with sheet.solution("{name}").',
        }
        return verdict._replace(message=f"{verdict.message} {advice.get(verdict.state, '')}".strip())

    def _check_form(self, name: str, form: str | None, choices: Sequence[str]) -> Verdict:
        if form is None:
            return Verdict(BLANK) if is_blank(self._namespace.get(name)) else Verdict(TO_MARK, _FOR_MARKS)
        calls = pickle.dumps(_TRIAL_CALLS[form]) if form in _TRIAL_CALLS else None
        answer = collect(self._namespace.get(name), calls)
        fault = keys.check_form(form, answer, choices)
        return fault or Verdict(WELL_FORMED, "It has the right form. Whether it is right is decided when it is marked.")


def _calls(name: str, cases: Iterable[object]) -> list[tuple[object, ...]]:
    """Each case as a tuple of arguments."""
    calls = []
    if isinstance(cases, Iterable):
        calls = [case if isinstance(case, tuple) else (case,) for case in cases]
    if not calls:
        raise ValueError(f'"{name}" has no cases: list the arguments to try it on')
    try:
        pickle.dumps(calls)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise ValueError(f'the cases of "{name}" must be data, such as numbers and cards: {error}') from None
    return calls


def _slips(name: str, slips: Mapping[str, T] | None, *, functions: bool = False) -> Mapping[str, T]:
    if slips is None:
        return {}
    if isinstance(slips, Mapping):
        all_named = all(isinstance(slip, str) for slip in slips)
        if all_named and all(callable(result) == functions for result in slips.values()):
            return slips
    result = "a wrong function" if functions else "the wrong value"
    raise ValueError(f'the slips for "{name}" must be written {{"what the student did": {result}}}, not {slips!r}')


def _lots(model: Deal) -> Lots:
    if not isinstance(model, Iterable):
        raise ValueError(f'{model!r} is not a deal: give cards, such as "Ah Kh", or a tuple or dict of them')
    if isinstance(model, str | Cards):
        return (Cards(model),)
    given = model.values() if isinstance(model, Mapping) else model
    lots = tuple(Cards(lot) for lot in given)
    Cards(lots)  # Refuses a card that is in two lots.
    return lots
