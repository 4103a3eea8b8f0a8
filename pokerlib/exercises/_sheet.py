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
from pokerlib.exercises import _keys
from pokerlib.exercises._compare import FORMS, form_of
from pokerlib.exercises._keys import BLANK, RIGHT, TO_MARK, WRONG, Verdict
from pokerlib.exercises._plain import collect, is_blank, plain, shown
from pokerlib.exercises._replies import WELL_FORMED, Reply, Worked, note, show
from pokerlib.exercises._solution import UNATTENDED, Solution, Unattended
from pokerlib.exercises._source import Question, Source
from pokerlib.exercises._variants import WAYS, Dealer, Lots, tidy_id

T = TypeVar("T")
Deal = str | Sequence[CardsLike] | Mapping[str, CardsLike]
_FOR_MARKS = "This notebook is marked after you hand it in, so it has no hints, solutions or score."


class Sheet:
    """A notebook's questions. Answers are the notebook's own variables and functions.

    `name` identifies the assignment, and `student` is the ID that chooses the cards; with no ID the default cards
    apply. `pokerlib assign` sets `graded`, after which a check confirms only an answer's form.
    """

    def __init__(self, name: str, student: str | int = "", *, graded: bool = False) -> None:
        self._namespace = sys._getframe(1).f_globals
        self._unattended: Unattended | None = self._namespace.get(UNATTENDED)
        self._name, self._graded = name, graded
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
        lots = Dealer(self._name, name, self._student).variant(models, vary, keep) if self._student else models[0]
        if not self._unattended:
            show(
                display.table(zip(default, lots, strict=True) if isinstance(default, Mapping) else [[x] for x in lots])
            )
        return lots[0] if len(lots) == 1 and isinstance(default, str | Cards | Mapping) else lots

    def pick(self, name: str, options: Sequence[T]) -> T:
        """This student's choice among `options`, such as pot sizes. With no ID it is the first."""
        if not isinstance(options, Sequence) or not options:
            raise ValueError(f'the options for "{name}" must be a list with the default first, not {options!r}')
        return Dealer(self._name, name, self._student).choice(options) if self._student else options[0]

    def check(self, *names: str, form: str | None = None, choices: Sequence[str] = ()) -> Reply | None:
        """Say whether each answer is not attempted, wrong or right. With no names, check them all and give the score.

        `form` and `choices` are written by `pokerlib assign`.
        """
        if self._unattended:
            return None
        if self._graded:
            if not all(isinstance(name, str) for name in names) or form not in (None, *FORMS):
                raise ValueError(f"{names!r} with form={form!r} cannot be checked: restore the check from the handout")
            return Reply({name: self._check_form(name, form, choices) for name in names}, _FOR_MARKS * (not names))
        verdicts = {name: self._check(name) for name in names or self._solution.source.questions}
        marked = [self._question(name) for name in verdicts if self._question(name).method != "key_written"]
        earned = sum(question.points for question in marked if verdicts[question.name].state == RIGHT)
        return Reply(verdicts, "" if names else f"{earned:g} of {sum(q.points for q in marked):g} points so far.")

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
        return display.Markup("".join(part._repr_html_() for part in notes), "\n".join(map(repr, notes)))

    def solution(self, name: str) -> Worked:
        """The worked solution: its reasoning, its code and its result."""
        if self._unattended or self._graded:
            return Worked([], _FOR_MARKS)
        question, key = self._question(name), self._solution.key(name)
        closing = f"Result: `{name}` is `{shown(plain(key.expected))}`." * isinstance(key, _keys.ValueKey)
        if self._student and self._solution.source.varies:
            closing += " The words describe the default cards; the code and its result are for yours."
        return Worked(question.worked, closing)

    def key(
        self,
        name: str,
        value: object,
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
        if form_of(value) == "number" and not abs(value) < math.inf:  # type: ignore[arg-type]
            raise ValueError(f'the key to "{name}" is {value}: give a finite number')
        details = {"expected": value, "within": within, "choices": choices, "slips": _slips(name, slips)}
        self._add(_keys.ValueKey, name, points, hints, **details)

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
        if not isinstance(cases, Iterable) or not (calls := [c if isinstance(c, tuple) else (c,) for c in cases]):
            raise ValueError(f'"{name}" has no cases: list the arguments to try it on')
        try:
            pickle.dumps(calls)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise ValueError(f'the cases of "{name}" must be data, such as numbers and cards: {error}') from None

        def results(function: Callable[..., object]) -> list[object]:
            return [function(*pickle.loads(pickle.dumps(call))) for call in calls]

        if not self._unattended or self._unattended.keys is not None:
            wrong = {slip: results(function) for slip, function in _slips(name, slips, functions=True).items()}
            details = {"expected": results(reference), "within": within, "cases": calls, "slips": wrong}
            self._add(_keys.FunctionKey, name, points, hints, **details)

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
        mean, sd, trials = float(truth.mean), truth.sd, whole(trials, "trials", 1)
        if not sd:
            raise ValueError(f'every trial of "{name}" gives {mean:g}: choose an event that is not certain')
        skew, kurtosis = (sum(float(p) * ((x - mean) / sd) ** power for x, p in truth.items()) for power in (3, 4))
        if trials < (least := math.ceil(max(100, max(skew**2, kurtosis - 3) / _keys.MOST_SKEW**2))):
            raise ValueError(f'{trials:,} trials are too few to judge "{name}" fairly: ask for {least:,} or more')
        dealer = Dealer(self._name, name, self._student)
        calls = [(trials, dealer.below(2**31)) for _ in range(_keys.SEEDS)]
        details = {"expected": mean, "within": sd / math.sqrt(trials), "cases": calls, "slips": _slips(name, slips)}
        self._add(_keys.SimulationKey, name, points, hints, **details)

    def key_written(self, name: str, rubric: str = "", *, points: float = 1, hints: Sequence[str] = ()) -> None:
        """The variable `name` holds words for a teacher to mark, with `rubric` beside them."""
        self._add(_keys.Key, name, points, hints, expected=rubric)

    def _add(self, kind: type[_keys.Key], name: str, points: float, hints: Sequence[str], **details: Any) -> None:
        number(details.get("within", 0), f'within, for "{name}",', 0)
        points = number(points, f'the points for "{name}"', 0, above=True)
        key = kind(name=name, points=points, hints=[hints] if isinstance(hints, str) else hints, **details)
        if not self._unattended:
            show(Reply({name: key.judge(collect(self._namespace.get(name), key.calls))}))
        elif self._unattended.keys is not None:
            self._unattended.keys[name] = key

    @cached_property
    def _solution(self) -> Solution:
        path = course.ROOT / "solutions" / f"{self._name}.ipynb"
        if not path.is_file():
            raise ValueError(f'the course has no solutions called "{self._name}": restore the name in Sheet(...)')
        return Solution(Source.read(path), self._student)

    def _question(self, name: str) -> Question:
        questions = self._solution.source.questions
        if not isinstance(name, str) or name not in questions:
            raise ValueError(f"{name!r} is not a question: give one of these names, in quotes: {', '.join(questions)}")
        return questions[name]

    def _check(self, name: str) -> Verdict:
        value, verdict = self._namespace.get(self._question(name).name), Verdict(BLANK)
        if not is_blank(value):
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
        calls = {"function": [], "simulation": [(100, 1)]}.get(form)
        answer = collect(self._namespace.get(name), None if calls is None else pickle.dumps(calls))
        fault = _keys.check_form(form, answer, choices)
        return fault or Verdict(WELL_FORMED, "It has the right form. Whether it is right is decided when it is marked.")


def _slips(name: str, slips: Mapping[str, T] | None, *, functions: bool = False) -> Mapping[str, T]:
    given = {} if slips is None else slips
    if isinstance(given, Mapping) and all(isinstance(k, str) and callable(v) == functions for k, v in given.items()):
        return given
    shape = f'{{"what the student did": {"a wrong function" if functions else "the wrong value"}}}'
    raise ValueError(f'the slips for "{name}" must be written {shape}, not {slips!r}')


def _lots(model: Deal) -> Lots:
    if not isinstance(model, Iterable):
        raise ValueError(f'{model!r} is not a deal: give cards, such as "Ah Kh", or a tuple or dict of them')
    given = [model] if isinstance(model, str | Cards) else model.values() if isinstance(model, Mapping) else model
    lots = tuple(map(Cards, given))
    Cards(lots)  # Refuses a card that is in two lots.
    return lots
