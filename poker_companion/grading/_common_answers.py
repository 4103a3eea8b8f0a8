"""What the class answered to one question, beside its key, so that a wrong key shows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from poker_companion.grading._judging import Finding
from poker_companion.grading._tally import Grade
from pokerlib.common.typed import read_number
from pokerlib.exercises.keys import RIGHT, UNFINISHED, WRONG, Key, ValueKey, WrittenKey

_MOST_ROWS = 5
#: Fewer students than this may well share a mistake, or all be wrong, by chance.
_FEWEST_TO_AGREE = 2
_FEWEST_TO_FAIL = 4
_LARGEST_NUMBER = 10**100


class Row(NamedTuple):
    students: int
    answer: str
    #: "right", "credited" or "wrong".
    marked: str


class Answers(NamedTuple):
    name: str
    key: str
    rows: list[Row]
    #: How many gave an answer that has no row.
    others: int
    #: Why the key is in doubt, if it is.
    warning: str


def by_question(keys: Iterable[Key], grades: Sequence[Grade]) -> list[Answers]:
    """A group counts once, since its members cannot but agree."""
    alone = [grade for grade in grades if not grade.submission.group]
    groups = {grade.submission.group: grade for grade in grades if grade.submission.group}
    return [_summarise(key, [*alone, *groups.values()]) for key in keys if not isinstance(key, WrittenKey)]


def _summarise(key: Key, grades: Sequence[Grade]) -> Answers:
    findings = [grade.finding(key.name) for grade in grades]
    attempts = [finding for finding in findings if finding.state in (RIGHT, WRONG)]
    keys = {finding.expected for finding in findings if finding.expected}
    if not isinstance(key, ValueKey):
        key_text = key.expected_text
        rows = _rows(attempts, [_outcome(finding) for finding in attempts])
    elif len(keys) > 1:
        key_text = f"each student's own; {key.expected_text} for the default cards"
        rows = _rows(attempts, _beside_own_keys(attempts))
    else:
        key_text = keys.pop() if keys else key.expected_text
        rows = _rows(attempts, _usual_spellings(attempts))
    others = sum(row.students for row in rows[_MOST_ROWS:])
    return Answers(key.name, key_text, rows[:_MOST_ROWS], others, _warning(rows))


def _rows(attempts: Sequence[Finding], labels: Sequence[str]) -> list[Row]:
    counts = Counter(zip(labels, map(_marked, attempts), strict=True))
    return [Row(students, label, marked) for (label, marked), students in counts.most_common()]


def _marked(finding: Finding) -> str:
    if finding.state == RIGHT:
        return "right"
    return "credited" if finding.share else "wrong"


def _warning(rows: Sequence[Row]) -> str:
    answered = sum(row.students for row in rows)
    right = sum(row.students for row in rows if row.marked == "right")
    rival = next((row for row in rows if row.marked != "right" and row.answer != UNFINISHED), None)
    if rival and rival.students >= _FEWEST_TO_AGREE and rival.students > right:
        who = "Most of those who answered" if 2 * rival.students > answered else "Some students"
        counts = f"{rival.students:,} of {answered:,} gave “{rival.answer}”, and {right:,} matched the key"
        return f"{who} agree against the key: {counts}."
    if answered >= _FEWEST_TO_FAIL and 4 * right < answered:
        return f"Only {right:,} of the {answered:,} who answered matched the key."
    return ""


def _outcome(finding: Finding) -> str:
    """A function has no one value to show, so those that fail in the same way are counted together."""
    if finding.state == RIGHT:
        return "Agrees with the key"
    return finding.slip or finding.detail or finding.message or "Differs from the key"


def _usual_spellings(attempts: Sequence[Finding]) -> list[str]:
    """Each answer as most of the class wrote it, so that 1/3 and 0.33333 are counted together."""
    # A decimal that was rounded too far must not be shown as the fraction that is right.
    written = [(finding.answer or _outcome(finding), finding.state) for finding in attempts]
    usual: dict[tuple[str, str], str] = {}
    for (text, state), _ in Counter(written).most_common():
        usual.setdefault((_rounded(text), state), text)
    return [usual[_rounded(text), state] for text, state in written]


def _beside_own_keys(attempts: Sequence[Finding]) -> list[str]:
    """For each answer, the way to describe it that fits the most others too."""
    descriptions = [_descriptions(finding) for finding in attempts]
    counts = Counter(text for texts in descriptions for text in texts)
    return [max(texts, key=counts.__getitem__) for texts in descriptions]


def _descriptions(finding: Finding) -> list[str]:
    """The plainest first."""
    if finding.state == RIGHT:
        return ["Their own key"]
    if not finding.answer:
        return [_outcome(finding)]
    texts = [finding.slip] if finding.slip else []
    texts.append(f"{finding.answer}, where their key is {finding.expected}")
    answer, expected = _number(finding.answer), _number(finding.expected)
    if answer is not None and expected is not None:
        if answer and expected:
            texts.append(f"Their own key × {answer / expected:.3g}")
        sign = "+" if answer > expected else "−"
        texts.append(f"Their own key {sign} {abs(answer - expected):.3g}")
    texts.append(f"{_rounded(finding.answer)}, whatever their cards")
    return texts


def _rounded(text: str) -> str:
    number = _number(text)
    if number is None:
        return " ".join(text.casefold().split())
    return str(read_number(text)) if number.is_integer() else f"{number:.4g}"


def _number(text: str) -> float | None:
    try:
        number = read_number(text)
    except ValueError:
        return None
    return float(number) if abs(number) < _LARGEST_NUMBER else None
