"""Pick two hands and see who wins, and why."""

from collections.abc import Mapping
from html import escape

from pokerlib.common import display
from pokerlib.deck import Cards, CardsLike, cards
from pokerlib.hands import Hand, best_hand, explain
from pokerlib.widgets._panel import Panel, View
from pokerlib.widgets._picker import CardPicker

_HEADLINES = {"you": "You win.", "rival": "Your rival wins.", "split": "A split pot."}


def showdown(you: CardsLike = "Ah Kd", rival: CardsLike = "Qs Qd", *, board: CardsLike = "Kc 9h 7s 4d 2c") -> Panel:
    """Two hands face to face. With `board=""`, each player picks five to seven cards of their own."""
    slots: dict[str, int | tuple[int, ...]] = {"You": (5, 6, 7), "Rival": (5, 6, 7)}
    start = {"You": you, "Rival": rival}
    if cards(board):
        slots = {"You": 2, "Rival": 2, "Board": (3, 4, 5)}
        start["Board"] = board
    picker = CardPicker(slots, start)

    def draw() -> str:
        held = picker.picked()
        shared = held.pop("Board", cards())
        return verdict({name: own + shared for name, own in held.items()})

    return Panel("showdown", picker, View(draw, picker, height=11))


def verdict(held: Mapping[str, Cards]) -> str:
    """Who wins between "You" and "Rival", the five cards that play for each, and why, as HTML."""
    best = {name: best_hand(own) for name, own in held.items()}
    yours, theirs = best.values()
    headline = _HEADLINES[winner(yours, theirs)]
    rows = [[name, hand.cards, _faint(held[name] - hand.cards), hand.name] for name, hand in best.items()]
    has_unused = any(len(own) > 5 for own in held.values())
    table = display.table(rows, ["", "Five that play", "Unused" if has_unused else "", "Hand"])
    return f'<p><span class="pk-headline">{headline}</span> {escape(explain(yours, theirs))}</p>{display.html(table)}'


def winner(yours: Hand, theirs: Hand) -> str:
    """One of "you", "rival" and "split"."""
    if yours == theirs:
        return "split"
    return "you" if yours > theirs else "rival"


def _faint(unused: Cards) -> display.Markup:
    return display.Markup("".join(display.card(card.code, faint=True) for card in unused), str(unused))
