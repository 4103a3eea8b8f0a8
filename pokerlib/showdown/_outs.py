"""What the next card can do."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.deck import Cards, CardsLike, cards
from pokerlib.hands import Category, best_hand, strengths
from pokerlib.hands.ladder import ladder
from pokerlib.showdown._question import known_hand, read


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
        return display.table(rows, ["Outs", f"Of {self.unseen}", "Cards"], "Has the best hand now" * self.leads)


def outs(*hands: CardsLike, board: CardsLike, dead: CardsLike = "") -> tuple[Outs, ...]:
    """Each player's outs, for two to nine known hands on a flop or a turn. On the flop, the river may undo them.

    >>> outs("Ah Kd", "Qs Qd", board="2h 7h 9c 3s")[0].win
    As Ad Ac Ks Kh Kc
    """
    holes, shared = [known_hand(hand) for hand in hands], _unfinished(board)
    unseen = _unseen(*holes, shared, read(holes, shared, dead).dead)
    now = np.array([best_hand(hole + shared).strength for hole in holes])
    after = np.array([_with_each(hole + shared, unseen) for hole in holes])
    leads, will_lead = now == now.max(), after == after.max(axis=0)
    alone = will_lead.sum(axis=0) == 1

    def chosen(flags: NDArray[np.bool_]) -> Cards:
        return Cards(card for card, flag in zip(unseen, flags, strict=True) if flag)

    return tuple(
        Outs(chosen(will & alone & ~(has & (leads.sum() == 1))), chosen(will & ~alone & ~has), bool(has), len(unseen))
        for has, will in zip(leads, will_lead, strict=True)
    )


def improving_cards(hand: CardsLike, *, board: CardsLike, dead: CardsLike = "") -> dict[Category, Cards]:
    """The next cards that lift a hand to a higher category, the best first: the outs of a player who sees no rival.

    A card that pairs only the board helps everyone, and is left out unless it makes a flush or better.

    >>> improving_cards("9s 8s", board="7d 6c 2h")[Category.STRAIGHT]
    Ts Th Td Tc 5s 5h 5d 5c
    """
    hole, shared = known_hand(hand), _unfinished(board)
    unseen, now = _unseen(hole, shared, cards(dead)), best_hand(hole + shared).category
    found: dict[Category, Cards] = {}
    for card, strength in zip(unseen, _with_each(hole + shared, unseen), strict=True):
        category = ladder()[strength][0]
        if category > now and (category >= Category.STRAIGHT or card.rank in (hole[0].rank, hole[1].rank)):
            found[category] = found.get(category, Cards()) + card
    return dict(sorted(found.items(), reverse=True))


def _unfinished(board: CardsLike) -> Cards:
    shared = cards(board)
    if len(shared) not in (3, 4):
        raise ValueError(f'outs need a board of 3 or 4 cards, and "{shared}" has {len(shared)}')
    return shared


def _unseen(*seen: Cards) -> Cards:
    return Cards(seen).remaining()[::-1]


def _with_each(held: Cards, unseen: Cards) -> NDArray[np.uint16]:
    return strengths(np.column_stack([np.tile(held.codes, (len(unseen), 1)), unseen.codes]))
