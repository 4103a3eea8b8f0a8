"""What must hold for every bundled solution notebook and its practice copy."""

import nbformat
import pytest

from poker_companion.assignments.audit import answer_giving, audit
from poker_companion.assignments.handout import practice_copy
from poker_companion.assignments.trial_runs import run_blank
from pokerlib.common import course
from pokerlib.exercises.answers import as_data, collect
from pokerlib.exercises.keys import BLANK, WRONG
from pokerlib.exercises.source import Source

SOLUTIONS = course.ROOT / "solutions"
EXERCISES = course.ROOT / "exercises"
NAMES = sorted(path.stem for path in SOLUTIONS.glob("*.ipynb"))


def likely_wrong_answers(key):
    yield {"error": "Your code raised ZeroDivisionError"}
    if key.form == "written":
        return
    yield {"value": "no idea"}
    if key.form == "number":
        value, step = float(key.expected), max(2 * key.within, 1e-3)
        guesses = [value + step, value - step, value + 2 * step + 1]
        guesses += [0, -value, 100 * value, 2 * value] * bool(value)
        yield from ({"value": guess} for guess in guesses)
    elif key.form == "simulation":
        yield {"results": [key.expected] * len(key.cases)}
        yield answer_giving(key, 0 if key.expected else 1)
        yield answer_giving(key, key.expected + 2 * key.within)
    elif key.form == "function":
        yield {"value": as_data(key.expected[0])}
        yield from ({"results": [as_data(constant)] * len(key.cases)} for constant in [None, 0, *key.expected])
    elif key.form == "yes or no":
        yield {"value": not key.expected}
    elif key.form == "list" and len(key.expected):
        yield {"value": as_data(key.expected)[1:]}
    yield from ({"value": choice} for choice in key.choices if choice.lower() != str(as_data(key.expected)).lower())


def test_each_exercise_has_a_solution():
    assert sorted(path.stem for path in EXERCISES.glob("*.ipynb")) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_solution(name):
    practice = nbformat.read(EXERCISES / f"{name}.ipynb", 4)
    made = practice_copy(nbformat.read(SOLUTIONS / f"{name}.ipynb", 4), name)
    assert practice.cells == made.cells, f"run: python -m scripts.refresh solutions/{name}.ipynb"

    # The audit raises unless the solution earns full marks, on the default cards and on three students' own.
    result = audit(Source.read(SOLUTIONS / f"{name}.ipynb"), sample=3)
    blank = run_blank(practice)
    assert result.warnings == []
    for key in result.keys.values():
        assert key.hints, f"{key.name} has no hints"
        assert key.judge(collect(blank[key.name], key.calls)).state == BLANK
        for slip, value in key.slips.items():
            assert key.judge(answer_giving(key, value)).slip == slip, f"{key.name}: two slips give one result"
        for answer in likely_wrong_answers(key):
            assert key.judge(answer).state == WRONG, (key.name, answer)
