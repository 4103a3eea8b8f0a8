"""Pick a hand and a board, and see every holding that beats it."""

from html import escape

from pokerlib import showdown
from pokerlib.common import display
from pokerlib.deck import CardsLike
from pokerlib.hands import best_hand
from pokerlib.widgets._panel import Panel, View
from pokerlib.widgets._picker import CardPicker


def beaten_by(hand: CardsLike = "Jc Jd", *, board: CardsLike = "2d 8h 8s Qc Kd") -> Panel:
    """The table of hands that beat yours, for one unknown rival. It starts from the chapter's Table 9.2."""
    picker = CardPicker({"You": 2, "Board": (3, 4, 5)}, {"You": hand, "Board": board})

    def draw() -> str:
        hole, shared = picker.picked().values()
        threats = showdown.beaten_by(hole, board=shared)
        headline = _how_many(threats) + (" so far." if len(shared) < 5 else ".")
        # A table of fixed height, so that the page stays still however many rows there are.
        frame = 'style="height:31em;overflow-y:auto" tabindex="0" role="region" aria-label="Hands that beat yours"'
        return (
            f'<p><span class="pk-headline">{headline}</span> You have {escape(best_hand(hole + shared).name)}.</p>'
            f"<div {frame}>{display.html(threats)}</div>"
        )

    return Panel("table of better hands", picker, View(draw, picker, height=35))


def _how_many(threats: showdown.Threats) -> str:
    if not threats.losses:
        return "Nothing beats you"
    verb = "beats" if threats.losses == 1 else "beat"
    return f"{threats.losses:,} of {threats.total:,} holdings {verb} you"
