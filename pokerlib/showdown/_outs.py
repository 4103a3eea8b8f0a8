"""What the next card can do."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.deck import Cards, CardsLike, cards, out_of_play
from pokerlib.hands import Category, best_hand, strengths
from pokerlib.hands.ladder import ladder
from pokerlib.showdown.question import known_hand, read


@dataclass(frozen=True, repr=False)
class Outs(display.Displayed):
    """The next cards that take a player into the lead alone (`win`), or from behind to a share of it (`tie`).

    `leads` says that the player has the best hand already, alone or not. `unseen` is how many cards could come.
    """

    win: Cards
    tie: Cards
    leads: bool
    unseen: int

    def _markup(self) -> display.Markup:
        rows = [["To lead", len(self.win), self.win], ["To draw level", len(self.tie), self.tie]]
        title = "Has the best hand now" if self.leads else ""
        return display.table(rows, ["Outs", f"Of {self.unseen}", "Cards"], title)


def outs(*hands: CardsLike, board: CardsLike, dead: CardsLike = "", seen: CardsLike = "") -> tuple[Outs, ...]:
    """Each player's outs, for two to nine known hands on a flop or a turn. On the flop, the river may undo them.

    `dead` or `seen` cards cannot come.

    >>> outs("Ah Kd", "Qs Qd", board="2h 7h 9c 3s")[0].win
    As Ad Ac Ks Kh Kc
    """
    holes, shared = [known_hand(hand) for hand in hands], _unfinished(board)
    question = read(holes, shared, out_of_play(dead, seen))
    unseen = _unseen(*holes, shared, question.dead)
    leading_now = _leaders([best_hand(hole + shared).strength for hole in holes])
    by_card = np.transpose([_with_each(hole + shared, unseen) for hole in holes]).tolist()
    leading_after = {card: _leaders(ranked) for card, ranked in zip(unseen, by_card, strict=True)}

    found = []
    for seat in range(len(holes)):
        win, tie = [], []
        for card, leaders in leading_after.items():
            if leaders == [seat] and leading_now != [seat]:
                win.append(card)
            elif seat in leaders and seat not in leading_now:
                tie.append(card)
        found.append(Outs(Cards(win), Cards(tie), leads=seat in leading_now, unseen=len(unseen)))
    return tuple(found)


def improving_cards(
    hand: CardsLike, *, board: CardsLike, dead: CardsLike = "", seen: CardsLike = ""
) -> dict[Category, Cards]:
    """The next cards that lift a hand to a higher category, the best first: the outs of a player who sees no rival.

    A card that pairs only the board helps everyone, and is left out unless it makes a flush or better. `dead` or
    `seen` cards cannot come.

    >>> improving_cards("9s 8s", board="7d 6c 2h")[Category.STRAIGHT]
    Ts Th Td Tc 5s 5h 5d 5c
    """
    hole, shared = known_hand(hand), _unfinished(board)
    unseen = _unseen(hole, shared, out_of_play(dead, seen))
    now = best_hand(hole + shared).category
    found: dict[Category, Cards] = {}
    for card, strength in zip(unseen, _with_each(hole + shared, unseen), strict=True):
        category = ladder()[strength].category
        pairs_the_hand = card.rank in (hole[0].rank, hole[1].rank)
        if category > now and (pairs_the_hand or category >= Category.STRAIGHT):
            found[category] = found.get(category, Cards()) + card
    return dict(sorted(found.items(), reverse=True))


def _leaders(ranked: list[int]) -> list[int]:
    """The seats that have the greatest strength."""
    best = max(ranked)
    return [seat for seat, strength in enumerate(ranked) if strength == best]


def _unfinished(board: CardsLike) -> Cards:
    shared = cards(board)
    if len(shared) not in (3, 4):
        raise ValueError(f'outs need a board of 3 or 4 cards, and "{shared}" has {len(shared)}')
    return shared


def _unseen(*seen: Cards) -> Cards:
    """The rest of the deck, from the top down."""
    return Cards(seen).remaining()[::-1]


def _with_each(held: Cards, unseen: Cards) -> NDArray[np.uint16]:
    """The strength of `held` with each of the `unseen` cards."""
    return strengths(np.column_stack([np.tile(held.codes, (len(unseen), 1)), unseen.codes]))
