"""What people read: a student's feedback, the class report, the marking page, and Gradescope's results."""

import json
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from importlib import resources
from urllib.parse import quote

from poker_companion.grading._marks import TOTAL, Mark, Marks, excerpt, figure
from poker_companion.grading._tally import Grade
from pokerlib.common import display
from pokerlib.common.display import Markup
from pokerlib.exercises._keys import BLANK, RIGHT, TO_MARK, WRONG, Key

_WORDS = {RIGHT: "✓ Right", WRONG: "✗ Wrong", BLANK: "○ Not attempted", TO_MARK: "✎ Written"}
_MOST_SLIPS = 20


@dataclass
class Pages:
    title: str
    keys: Mapping[str, Key]
    show_answers: bool

    @property
    def possible(self) -> float:
        return sum(key.points for key in self.keys.values())

    def _remarks(self, grade: Grade, name: str) -> str:
        verdict = grade.result.verdicts.get(name, {})
        remarks = [verdict.get("message", "")]
        if self.show_answers and verdict.get("expected") and verdict["state"] != RIGHT:
            remarks.append(f"The answer is {verdict['expected']}.")
        if grade.points[name] is None:
            remarks.append("Your teacher has yet to mark this.")
        elif verdict.get("state") != TO_MARK and grade.points[name] != self.keys[name].points * (
            verdict.get("state") == RIGHT
        ):
            remarks.append("Your teacher set this mark.")
        remarks.append(f"Your teacher says: {grade.comments[name]}" * bool(grade.comments[name]))
        return "\n".join(filter(None, remarks))

    def _summary(self, grade: Grade) -> list[str]:
        result = grade.result
        lines = [f"Your file could not be marked ({result.refusal}). Please tell your teacher."] * bool(result.refusal)
        lines += [f"Your teacher says: {grade.comments[TOTAL]}"] * bool(grade.comments[TOTAL])
        return [*lines, f"File: {result.file}", *[f"ID: {result.student_id}"] * bool(result.student_id)]

    def feedback(self, grade: Grade) -> str:
        so_far = " so far" * bool(grade.waiting)
        score = (
            "Not marked" if grade.score is None else f"{figure(grade.score)} of {figure(self.possible)} points{so_far}"
        )
        parts = [f'<p class="score">{score}</p>', *map(_paragraph, self._summary(grade))]
        rows = []
        for name in self.keys if grade.result.verdicts or grade.score is not None else []:
            verdict = grade.result.verdicts.get(name, {"state": "", "answer": ""})
            word = _WORDS.get(verdict["state"], "")
            state = Markup(f'<b class="{verdict["state"].replace(" ", "-")}">{word}</b>', word)
            points = f"{figure(grade.points[name]) or '–'} / {figure(self.keys[name].points)}"
            rows.append([name, state, _kept_together(points), verdict["answer"].strip(), self._remarks(grade, name)])
        parts += [_table(rows, ["Question", "Result", "Points", "Your answer", "Feedback"])] * bool(rows)
        if grade.result.mishaps:
            parts += ["<h2>Cells that did not finish</h2>", *map(_paragraph, grade.result.mishaps)]
        return _page(f"{self.title}: feedback for {grade.submission.student}", parts)

    def gradescope(self, grade: Grade) -> str:
        """With no score if there is none: a 0 would hide a file that could not be marked."""
        results: dict[str, object] = {"output": "\n".join(self._summary(grade)), "output_format": "text"}
        if grade.score is not None:
            results["score"] = grade.score
            results["tests"] = [
                {
                    "name": name,
                    "score": grade.points[name] or 0,
                    "max_score": key.points,
                    "output": self._remarks(grade, name),
                    "output_format": "text",
                }
                for name, key in self.keys.items()
            ]
        return json.dumps(results, indent=1) + "\n"

    def report(self, grades: Sequence[Grade]) -> str:
        scores = [grade.score for grade in grades if grade.score is not None]
        lead = f"{len(scores):,} of {len(grades):,} submissions have a score."
        if scores:
            lead += (
                f" Mean {statistics.fmean(scores):.1f} and median {statistics.median(scores):g}, of {self.possible:g}."
            )
        parts = [_paragraph(lead)]
        if any(key.form == "written" for key in self.keys.values()):
            parts.append('<p><a href="marking.html">Mark the written answers</a></p>')
        rows = []
        for name, key in self.keys.items():
            states = Counter(grade.result.verdicts[name]["state"] for grade in grades if grade.result.verdicts)
            given = [points for grade in grades if (points := grade.points[name]) is not None]
            mean = statistics.fmean(given) if given else 0
            bar = Markup(f'<meter aria-label="Mean mark" max="{key.points}" value="{mean}"></meter>', "")
            waiting = sum(name in grade.waiting for grade in grades)
            rows.append(
                [
                    name,
                    bar,
                    f"{mean:.2f} / {key.points:g}" * bool(given),
                    states[RIGHT],
                    states[WRONG],
                    states[BLANK],
                    waiting,
                ]
            )
        parts += [
            "<h2>Marks by question</h2>",
            _table(rows, ["Question", "Share of the points", "Mean", "Right", "Wrong", "Not attempted", "To mark"]),
        ]
        verdicts = [pair for grade in grades for pair in grade.result.verdicts.items()]
        slips = Counter((name, verdict["slip"]) for name, verdict in verdicts if verdict["slip"])
        common = [[count, name, slip] for (name, slip), count in slips.most_common(_MOST_SLIPS)]
        parts += [
            "<h2>Commonest slips</h2>",
            _table(common, ["Students", "Question", "Slip"]) if common else "<p>None was recognised.</p>",
        ]
        ordered = sorted(grades, key=lambda grade: (grade.score is not None, not grade.flags))
        people = [[_link(grade), figure(grade.score), grade.status] for grade in ordered]
        parts += ["<h2>Students, with those who need a look first</h2>", _table(people, ["Student", "Score", "Status"])]
        return _page(f"{self.title}: class report", parts)

    def marking(self, grades: Sequence[Grade], marks: Marks) -> str:
        advice = (
            "Type points and comments, save, put the saved marks.csv beside this page, and run pokerlib grade again."
        )
        parts = [_paragraph(advice), '<form><p class="bar"><button>Save marks.csv</button> <output></output></p>']
        rows = marks.rows()
        places = {(row[0], row[1]): at for at, row in enumerate(rows)}
        for name, key in ((name, key) for name, key in self.keys.items() if key.form == "written"):
            parts += [
                f"<h2>{escape(name)}, out of {key.points:g}</h2>",
                _paragraph(f"Rubric: {key.expected}" * bool(key.expected)),
                '<div class="answers">',
            ]
            for grade in (g for g in grades if g.result.verdicts and g.result.verdicts[name]["state"] == TO_MARK):
                place = (grade.submission.student, name)
                parts.append(
                    _box(place[0], grade.result.verdicts[name]["answer"], marks[place], places[place], key.points)
                )
            parts.append("</div>")
        parts.append(
            f'</form><div hidden id="marks">{escape(json.dumps(rows))}</div><script>{_asset("marking.js")}</script>'
        )
        return _page(f"{self.title}: written answers", parts)


def _box(student: str, answer: str, mark: Mark, row: int, most: float) -> str:
    changed = "<p><b>Changed since it was marked.</b></p>" * (not mark.is_for(answer))
    points = f'<input type="number" min="0" max="{most:g}" step="any" value="{figure(mark.points)}">'
    return (
        f'<fieldset data-row="{row}" data-answer="{escape(excerpt(answer))}"><legend>{escape(student)}</legend>'
        f"{_paragraph(answer.strip())}{changed}<label>Points {points}</label>"
        f'<label>Comment <input type="text" value="{escape(mark.comment)}"></label></fieldset>'
    )


def _asset(name: str) -> str:
    return resources.files("poker_companion.grading").joinpath(name).read_text("utf-8")


def _paragraph(text: str) -> str:
    return f'<p dir="auto">{escape(text)}</p>'


def _kept_together(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def _link(grade: Grade) -> Markup:
    student = grade.submission.student
    return Markup(f'<a href="feedback/{quote(grade.stem)}.html">{escape(student)}</a>', student)


def _table(rows: Iterable[Sequence[object]], header: Sequence[str]) -> str:
    return display.table(rows, header)._repr_html_()


def _page(title: str, parts: Iterable[str]) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head += f"<title>{escape(title)}</title><style>{_asset('pages.css')}</style>"
    body = "\n".join([f"<h1>{escape(title)}</h1>", *parts])
    return f'<!doctype html>\n<html lang="en"><head>{head}</head>\n<body><main>{body}</main></body></html>\n'
