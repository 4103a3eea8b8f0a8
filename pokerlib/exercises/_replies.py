"""How verdicts, hints and worked solutions look in a notebook."""

import sys
from collections.abc import Sequence
from html import escape

from pokerlib.common.display import Markup
from pokerlib.exercises._keys import BLANK, RIGHT, TO_MARK, WRONG, Verdict
from pokerlib.exercises._source import Cell

WELL_FORMED = "well formed"
_LOOKS = {
    RIGHT: ("✓ Right.", "#009e73"),
    WRONG: ("✗ Wrong.", "#d55e00"),
    BLANK: ("○ Not attempted.", "#888888"),
    TO_MARK: ("✎ Written.", "#0072b2"),
    WELL_FORMED: ("● Ready to hand in.", "#0072b2"),
}


def note(heading: str, message: str, colour: str = "#0072b2") -> Markup:
    # Jupyter would set the text between two dollar signs as mathematics, but for this class.
    style = f"border-left:4px solid {colour};background-color:{colour}18;padding:0.4em 0.8em;margin:2px 0"
    markup = f'<div class="tex2jax_ignore" style="{style}"><b>{escape(heading)}</b> {escape(message)}</div>'
    return Markup(markup, f"{heading} {message}".strip())


class Reply(Markup):
    """Verdicts by question, and a closing line."""

    def __init__(self, verdicts: dict[str, Verdict], closing: str = "") -> None:
        notes = [note(f"{name}: {_LOOKS[v.state][0]}", v.message, _LOOKS[v.state][1]) for name, v in verdicts.items()]
        notes += [note(closing, "")] * bool(closing)
        super().__init__("".join(part._repr_html_() for part in notes), "\n".join(map(repr, notes)))
        self.states = {name: verdict.state for name, verdict in verdicts.items()}


class Worked:
    def __init__(self, cells: Sequence[Cell], closing: str) -> None:
        parts = [f"```python\n{cell.source}\n```" if cell.is_code else cell.source for cell in cells]
        self._text = "\n\n".join([*parts, closing])

    def _repr_markdown_(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return self._text


def show(result: Markup) -> None:
    """Display from the middle of a cell."""
    if "IPython" in sys.modules:
        from IPython.display import display

        display(result)
    else:
        print(result)
