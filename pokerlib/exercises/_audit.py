"""The mistakes that an author can make, found before a student meets them."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from nbformat import NotebookNode

from pokerlib.exercises._compare import same
from pokerlib.exercises._handout import graded_copy
from pokerlib.exercises._keys import RIGHT, TO_MARK, FunctionKey, Key, SimulationKey, ValueKey
from pokerlib.exercises._plain import Answer, describe, plain, shown
from pokerlib.exercises._solution import Solution, new_namespace, run
from pokerlib.exercises._source import ANSWER, GIVEN, ID_NAME, KEY, WORKED, Source, parse

SAMPLE_IDS = 12
_OTHER_TOOLS_TAGS = ("solution", "hidden", "hide", "remove-cell", "hide-cell", "hide-input")


@dataclass
class Audit:
    handout: NotebookNode
    #: For the default cards.
    keys: dict[str, Key]
    warnings: list[str]
    #: For each value that varies, how many different ones the sample of IDs got.
    spread: dict[str, int]


def audit(source: Source, sample: int = SAMPLE_IDS) -> Audit:
    """Make the handout, or raise a ValueError for a mistake that would spoil it."""
    _check_layout(source)
    keys = _solved(source, "", simulations=True)
    handout = graded_copy(source, {name: key.form for name, key in keys.items()})
    run_blank(handout)
    warnings = [warning for key in keys.values() for warning in _weaknesses(key)] + [*_leaks(source, keys)]
    variants = [_solved(source, f"sample{at}", simulations=at == 0) for at in range(sample * source.varies)]
    spread = {}
    for name in (name for name, key in keys.items() if isinstance(key, ValueKey) and variants):
        values = Counter(shown(plain(variant[name].expected)) for variant in variants)
        if len(values) > 1:
            spread[name] = len(values)
    if sample > 4:
        warnings += _shared_answers(source, keys, spread)
    return Audit(handout, keys, warnings, spread)


def run_blank(handout: NotebookNode) -> dict[str, Any]:
    """The globals that an untouched handout ends with."""
    namespace = new_namespace("", None)
    for cell in (cell for cell in handout.cells if cell.cell_type == "code"):
        try:
            run(parse(cell.source), namespace)
        except Exception as error:
            start = cell.source.strip().partition("\n")[0]
            problem = f'the untagged cell that starts "{start}" fails in a blank handout ({describe(error)})'
            raise ValueError(f'{problem}: tag it "worked", or move what it needs to an untagged cell') from error
    return namespace


def answer_giving(key: Key, value: Any) -> Answer:
    """What a student hands in whose result is `value`. A simulation scatters about it as a real one would."""
    if isinstance(key, SimulationKey):
        return {"results": [float(value) + key.within * (-1) ** at for at in range(len(key.cases))]}
    return {"results" if isinstance(key, FunctionKey) else "value": plain(value)}


def _check_layout(source: Source) -> None:
    for cell, original in zip(source.cells, source.notebook["cells"], strict=True):
        if cell.role != GIVEN:
            if cell.calls("deal", "pick"):
                raise ValueError(
                    f"cell {cell.number} deals a variant that students need: move that to an untagged cell"
                )
            continue
        for tag in original.get("metadata", {}).get("tags", []):
            if tag in _OTHER_TOOLS_TAGS or difflib.get_close_matches(tag.lower(), [ANSWER, KEY, WORKED], cutoff=0.7):
                raise ValueError(
                    f'cell {cell.number} is tagged "{tag}" and would be handed out: tag it "answer", "key" or "worked"'
                )
        if re.search(rf"^{ID_NAME} *= *[\"']?\w", cell.source, re.MULTILINE):
            raise ValueError(f'cell {cell.number} would hand everyone the same ID: write {ID_NAME} = ""')
        for name in set(cell.names) & set(source.questions):
            raise ValueError(f'cell {cell.number} would be handed out, but sets the answer "{name}": tag it "answer"')
    passed = [*source.opening.args, *(word.value for word in source.opening.keywords)]
    asks = any(ID_NAME in cell.names for cell in source.cells if cell.role == GIVEN)
    if source.varies and not (asks and any(getattr(node, "id", None) == ID_NAME for node in passed)):
        raise ValueError(f'variants need an ID: write {ID_NAME} = "" and then Sheet("{source.name}", {ID_NAME})')


def _solved(source: Source, student: str, *, simulations: bool) -> dict[str, Key]:
    solution = Solution(source, student)
    for name in source.questions:
        key = solution.key(name)
        if isinstance(key, SimulationKey) and not simulations:
            continue
        answer = solution.own_answer(name)
        if (verdict := key.judge(answer)).state not in (RIGHT, TO_MARK):
            given, cards = (
                shown(answer.get("value", answer.get("results"))),
                f'the ID "{student}"' if student else "no ID",
            )
            problem = f'with {cards}, the answer to "{name}" is {given} and its key is {shown(plain(key.expected))}'
            advice = "make them agree, and see that no later cell reuses a name that the answer needs"
            raise ValueError(f"{problem}: {advice}. {verdict.message}".strip())
        if isinstance(key, FunctionKey) and all(same(key.expected[0], plain(x), key.within) for x in key.expected):
            raise ValueError(f'every case of "{name}" gives one result, so a constant would pass: add other cases')
    return solution.keys()


def _weaknesses(key: Key) -> Iterator[str]:
    for slip, value in key.slips.items():
        if key.judge(answer_giving(key, value)).state == RIGHT:
            yield f'"{key.name}": on the default cards, a student who {slip} would be marked right'
    if key.form in ("number", "simulation") and key.expected and key.judge(answer_giving(key, 0)).state == RIGHT:
        yield f'"{key.name}": the precision is so loose that 0 would be marked right'


def _shared_answers(source: Source, keys: dict[str, Key], spread: dict[str, int]) -> Iterator[str]:
    """A deal is pointless if none of the values between it and the next deal ever changes."""
    deals = [cell.number for cell in source.cells if cell.calls("deal", "pick")]
    for start, end in zip(deals, [*deals[1:], len(source.cells) + 1], strict=False):
        names = [name for name, question in source.questions.items() if start < question.key_cell.number < end]
        values = [name for name in names if isinstance(keys[name], ValueKey)]
        if values and not set(values) & set(spread):
            yield f'"{values[0]}": the variant in cell {start} gave every sample ID the same answer'


def _leaks(source: Source, keys: dict[str, Key]) -> Iterator[str]:
    for cell in (cell for cell in source.cells if cell.role == GIVEN):
        for name, key in keys.items():
            for text in _spellings(key):
                if re.search(rf"(?<![\d.,/]){re.escape(text)}(?![\d/]|[.,]\d)", cell.source):
                    yield f'"{name}": cell {cell.number} is handed out and shows its answer, {text}'
            hidden = [other.source for other in source.questions[name].worked if other.role == ANSWER]
            for line in (line.strip() for text in hidden for line in text.splitlines()):
                if line.startswith((f"{name} =", "return ")) and len(line) > 25 and line in cell.source:
                    yield f'"{name}": cell {cell.number} is handed out and shows a line of its answer, {line}'


def _spellings(key: Key) -> Sequence[str]:
    """The ways to write a number that are too particular to appear by chance."""
    if key.form != "number":
        return []
    value = float(key.expected)
    if value % 1 == 0:
        return [*{f"{value:.0f}", f"{value:,.0f}"}] * (len(f"{value:.0f}".strip("-0")) > 2)
    rounded = [f"{value:.{places}f}" for places in range(3, 7)] + [f"{value:.{places}%}" for places in range(1, 4)]
    exact = [str(key.expected)] * (isinstance(key.expected, Fraction) and key.expected.denominator > 12)
    return exact + [text for text in rounded if len(re.sub(r"\D", "", text).strip("0")) > 2]
