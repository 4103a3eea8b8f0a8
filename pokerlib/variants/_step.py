"""The table at one moment of a deal, and what can be seen of it."""

from dataclasses import dataclass, replace

from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.deck import Cards
from pokerlib.hands import best_hand

_UNDERLINED = "display:inline-block;border-bottom:3px solid #5b84c4"


@dataclass(frozen=True, repr=False)
class Step(display.Displayed):
    """The table after one step of a deal, which has a short `name` and a `story` of a sentence or two.

    `hands` and `discards` hold each seat's cards, and `face_up` is every card that all can see, the `board` included.
    `betting_round` counts from 1, and is 0 if no betting follows. `winners` is empty until the showdown. `viewer` is
    the seat from which the table is drawn, or None for the view from above.
    """

    name: str
    story: str
    hands: tuple[Cards, ...]
    discards: tuple[Cards, ...]
    board: Cards = Cards()
    face_up: Cards = Cards()
    betting_round: int = 0
    first_to_act: int | None = None
    winners: tuple[int, ...] = ()
    viewer: int | None = None

    def seen_from(self, seat: int | None) -> "Step":
        """The same moment as one seat sees it, or from above for None."""
        return replace(self, viewer=None if seat is None else whole(seat, "the seat", 0, len(self.hands) - 1))

    @property
    def seen(self) -> Cards:
        """Every card that the viewer can identify. A player remembers their own discards."""
        seats = range(len(self.hands)) if self.viewer is None else [self.viewer]
        own = Cards([self.hands[seat] + self.discards[seat] for seat in seats])
        return own + (self.face_up - own)

    def _markup(self) -> display.Markup:
        seen = self.seen
        rows = []
        for seat, hand in enumerate(self.hands):
            label = f"seat {seat} (you)" if seat == self.viewer else f"seat {seat}"
            rows.append([label, self._drawn(hand, seen), self._remark(seat, seen)])
        if self.board:
            rows.append(["board", self._drawn(self.board, seen), ""])
        table = display.table(rows)

        view = "above" if self.viewer is None else f"seat {self.viewer}"
        title = f"{self.name.capitalize()}, seen from {view}"
        # A caption would wrap to the width of the cards.
        return display.Markup(f"<div><b>{display.html(title)}</b></div>{display.html(table)}", f"{title}\n{table}")

    def _remark(self, seat: int, seen: Cards) -> str | display.Markup:
        if self.winners:
            made = best_hand(self.hands[seat] + self.board).name
            if seat not in self.winners:
                return made
            return f"{made}: wins" if len(self.winners) == 1 else f"{made}: splits the pot"
        if self.discards[seat]:
            gone = self._drawn(self.discards[seat], seen)
            return display.Markup(f"threw away {display.html(gone)}", f"threw away {gone}")
        return ""

    def _drawn(self, cards: Cards, seen: Cards) -> display.Markup:
        """Cards that lie face down but that the viewer knows are underlined, or bracketed in plain text."""
        faces, words = [], []
        for card in cards:
            if card not in seen:
                faces.append(display.card(None))
                words.append("??")
            elif card in self.face_up:
                faces.append(display.card(card.code))
                words.append(str(card))
            else:
                faces.append(f'<span title="known, but face down" style="{_UNDERLINED}">{display.html(card)}</span>')
                words.append(f"[{card}]")
        return display.Markup("".join(faces), " ".join(words))
