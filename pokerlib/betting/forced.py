"""The bets that the rules demand: blinds, and the bring-in."""

from collections import Counter
from collections.abc import Iterable

from pokerlib.betting.seats import chips, still_in
from pokerlib.common.checks import whole
from pokerlib.deck import Card, Cards, CardsLike

OpenStrength = tuple[list[int], list[int]]


def blinds(stacks: Iterable[int], small: int = 1, big: int = 2) -> list[int]:
    """The chips that each seat must post before the deal. A seat that cannot cover its blind posts all it has.

    Seat 0 posts the small blind and seat 1 the big. With two players it is the other way round: the button, which is
    the last seat, posts the small blind.

    >>> blinds([100, 7, 100], small=5, big=10), blinds([100, 100], small=5, big=10)
    ([5, 7, 0], [10, 5])
    """
    held = chips(stacks, "stacks", least=1)
    big = whole(big, "the big blind", 1)
    small = whole(small, "the small blind, which cannot exceed the big one,", 0, big)
    owed = [0] * len(held)
    small_seat, big_seat = blind_seats(len(held))
    owed[small_seat], owed[big_seat] = small, big
    return [min(stack, blind) for stack, blind in zip(held, owed, strict=True)]


def blind_seats(players: int) -> tuple[int, int]:
    """The seats of the small blind and of the big."""
    return (1, 0) if players == 2 else (0, 1)


def bring_in(showing: Iterable[CardsLike | None]) -> int:
    """The seat that must post the bring-in: the one whose open cards are worst. A seat of None is out of the hand.

    Aces are high. Equal ranks are parted by the suit of the highest card: clubs are lowest, then diamonds, hearts and
    spades. Given several open cards each, matched ranks count, but straights and flushes need all five cards.

    >>> bring_in(["Ah", "3d", "Ks", "3c"])
    3
    """
    _, live = still_in(showing, "showing", Cards())
    for seat, hand in live.items():
        if not 1 <= len(hand) <= 4:
            raise ValueError(f'seat {seat} shows "{hand}": give each seat its 1 to 4 face-up cards')

    def standing(seat: int) -> tuple[OpenStrength, Card]:
        highest_card = max(live[seat])  # Cards of one rank compare by suit.
        return open_strength(live[seat]), highest_card

    return min(live, key=standing)


def open_strength(hand: Cards) -> OpenStrength:
    """Orders hands of fewer than five cards: by the sizes of their groups of one rank, and then by those ranks."""
    copies = Counter(card.rank for card in hand)
    ranks = sorted(copies, key=lambda rank: (copies[rank], rank), reverse=True)
    return [copies[rank] for rank in ranks], ranks
