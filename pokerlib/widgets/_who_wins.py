"""A drill in reading showdowns."""

from collections.abc import Iterator

from pokerlib.common import display
from pokerlib.common.checks import Seed
from pokerlib.deck import Cards
from pokerlib.hands import best_hand
from pokerlib.hands.drill import showdowns
from pokerlib.widgets._panel import Panel, View, button
from pokerlib.widgets._showdown import verdict, winner

_CHOICES = {"you": "You win", "rival": "Rival wins", "split": "Split pot"}


class _Drill:
    def __init__(self, deals: Iterator[tuple[Cards, Cards, Cards]]) -> None:
        self.deals = deals
        self.right = self.asked = 0
        self.act("next")

    def act(self, action: str) -> None:
        if action == "next":
            self.you, self.rival, self.board = next(self.deals)
            self.correct: bool | None = None
        elif self.correct is None:
            yours, theirs = best_hand(self.you + self.board), best_hand(self.rival + self.board)
            self.correct = action == winner(yours, theirs)
            self.asked += 1
            if self.correct:
                self.right += 1

    def draw(self) -> str:
        answered = self.correct is not None
        page = display.html(display.table([["You", self.you], ["Rival", self.rival], ["Board", self.board]]))
        buttons = "".join(button(action, label, enabled=not answered) for action, label in _CHOICES.items())
        page += f"<p>{buttons}{button('next', 'Next deal', enabled=answered, primary=True)}</p>"
        if not answered:
            return page + '<p class="pk-quiet">Find each player\'s best five cards, then choose.</p>'
        mark = "✓ Right." if self.correct else "✗ Not this time."
        page += f"<p><b>{mark}</b> Score: {self.right} of {self.asked}.</p>"
        return page + verdict({"You": self.you + self.board, "Rival": self.rival + self.board})


def who_wins(seed: Seed = None) -> Panel:
    """Call the winner of one deal after another. Close calls come up far more often than they do at a table."""
    drill = _Drill(showdowns(seed))
    return Panel("drill", View(drill.draw, act=drill.act, height=24))
