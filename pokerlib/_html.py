"""The one card drawing, and the tables that results show themselves in.

Styles are inline, because Jupyter drops style sheets from the saved outputs of a notebook that is not yet trusted.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from fractions import Fraction
from html import escape
from numbers import Integral, Real

SUIT_SYMBOLS = "♣♦♥♠"
# Four colours make a flush visible from the back of a room. The symbol says the same to a colour-blind reader.
SUIT_COLOURS = ("#00703c", "#0b57b8", "#c8102e", "#111111")
_RANK_FACES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_CARD = (
    "display:inline-block;font-size:1.15em;width:2em;line-height:1.9em;margin:1px;text-align:center;white-space:nowrap;"
    "font-weight:bold;font-family:sans-serif;border:1px solid #777;border-radius:4px;"
)


def card(code: int | None, *, faint: bool = False) -> str:
    """A card's face, or its back for None. A faint card is one that does not play."""
    if code is None:
        return f'<span title="face down" style="{_CARD}background-color:#34568b;color:#fff">?</span>'
    rank, suit = divmod(code, 4)
    look = f"background-color:#fff;color:{SUIT_COLOURS[suit]}" + (";opacity:0.55" if faint else "")
    return f'<span style="{_CARD}{look}">{_RANK_FACES[rank]}{SUIT_SYMBOLS[suit]}</span>'


def percent(chance: float | Fraction) -> str:
    """Two decimals, or more where that would show a rare event as 0% or a near-certain one as 100%.

    >>> percent(0.5), percent(1 / 649_740), percent(1 - 1 / 649_740)
    ('50.00%', '0.000154%', '99.9998%')
    """
    shown = 100 * float(chance)
    if 0 < abs(shown) < 0.1:
        return f"{shown:#.3g}%"
    decimals = next((places for places in range(2, 9) if round(shown, places) != 100), 2)
    return f"{shown:.{decimals}f}%"


def text(value: object) -> str:
    """A table cell as plain text."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return str(value)
    if isinstance(value, Integral):
        return f"{int(value):,}"
    if isinstance(value, Real) and not isinstance(value, Fraction):
        return f"{float(value):,.0f}" if abs(float(value)) >= 1000 else f"{float(value):.4g}"
    return str(value)


def html(value: object) -> str:
    """A value's own drawing if it has one, and otherwise its text, escaped."""
    drawing = getattr(value, "_repr_html_", None)
    return drawing() if drawing else _escaped(text(value))


def _escaped(plain: str) -> str:
    # Jupyter typesets whatever stands between two dollar signs, unless they are in different elements.
    return escape(plain).replace("$", "<span>$</span>")


class Markup:
    """HTML that the library made, with the plain text that stands for it."""

    def __init__(self, markup: str, plain: str) -> None:
        self._markup, self._plain = markup, plain

    def _repr_html_(self) -> str:
        return self._markup

    def __repr__(self) -> str:
        return self._plain


def _is_numeric(cells: Iterable[str]) -> bool:
    return all(set(cell) <= set("0123456789.,%±+-−/e$× ") for cell in cells)


def table(rows: Iterable[Sequence[object]], header: Sequence[object] = (), title: str = "") -> Markup:
    """Rows as a table, in HTML and as aligned text. Columns of numbers are set to the right."""
    body = [list(row) for row in rows]
    width = max(map(len, [header, *body]))
    body = [row + [None] * (width - len(row)) for row in body]
    head = [[*header, *[None] * (width - len(header))]] if header else []
    right = [_is_numeric(text(row[column]) for row in body) for column in range(width)]

    def tagged(row: Sequence[object], tag: str) -> str:
        sides = ["right" if numeric else "left" for numeric in right]
        cells = (f'<{tag} style="text-align:{s}">{html(cell)}</{tag}>' for cell, s in zip(row, sides, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    caption = f'<caption style="text-align:left;font-weight:bold">{_escaped(title)}</caption>' if title else ""
    thead = f"<thead>{tagged(head[0], 'th')}</thead>" if head else ""
    tbody = "".join(tagged(row, "td") for row in body)

    texts = [[text(cell) for cell in row] for row in head + body]
    sizes = [max(map(len, column)) for column in zip(*texts, strict=True)]
    lines = [
        "  ".join(c.rjust(n) if r else c.ljust(n) for c, n, r in zip(row, sizes, right, strict=True)).rstrip()
        for row in texts
    ]
    markup = f'<table style="margin-left:0;font-size:1em">{caption}{thead}<tbody>{tbody}</tbody></table>'
    return Markup(markup, "\n".join([title] * bool(title) + lines))
