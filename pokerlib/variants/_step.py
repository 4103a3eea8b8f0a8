"""The table at one moment of a deal, and what can be seen of it."""

from dataclasses import dataclass, replace

from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.deck import Card, Cards
from pokerlib.hands import best_hand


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

    def _draw(self, cards: Cards, seen: Cards) -> display.Markup:
        """Cards that lie face down but that the viewer knows are underlined, or bracketed in plain text."""

        def drawn(card: Card) -> tuple[str, str]:
            if card not in seen:
                return display.card(None), "??"
            if card in self.face_up:
                return display.card(card.code), str(card)
            look = "display:inline-block;border-bottom:3px solid #5b84c4"
            return f'<span title="known, but face down" style="{look}">{display.card(card.code)}</span>', f"[{card}]"

        faces = [drawn(card) for card in cards]
        return display.Markup("".join(face[0] for face in faces), " ".join(face[1] for face in faces))

    def _rows(self) -> list[list[object]]:
        """For each seat and the board: its label, its cards, and a remark."""
        seen = self.seen
        rows: list[list[object]] = []
        for seat, (hand, thrown) in enumerate(zip(self.hands, self.discards, strict=True)):
            remark: object = ""
            if self.winners:
                won = ": wins" if len(self.winners) == 1 else ": splits the pot"
                remark = best_hand(hand + self.board).name + won * (seat in self.winners)
            elif thrown:
                gone = self._draw(thrown, seen)
                remark = display.Markup(f"threw away {gone._repr_html_()}", f"threw away {gone}")
            rows.append([f"seat {seat}" + " (you)" * (seat == self.viewer), self._draw(hand, seen), remark])
        return rows + [["board", self._draw(self.board, seen), ""]] * bool(self.board)

    def _markup(self) -> display.Markup:
        view = "above" if self.viewer is None else f"seat {self.viewer}"
        title, table = f"{self.name.capitalize()}, seen from {view}", display.table(self._rows())
        # A caption would wrap to the width of the cards.
        return display.Markup(f"<div><b>{display.html(title)}</b></div>{display.html(table)}", f"{title}\n{table}")
