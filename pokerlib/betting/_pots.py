"""Cutting the chips into pots, and paying each pot to the best hand that can win it."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from itertools import pairwise

from pokerlib.betting._seats import chips, listed, still_in
from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.deck import CardsLike, cards
from pokerlib.hands import best_hand


@dataclass(frozen=True)
class Pot:
    """One layer of the chips: the "main pot", a numbered "side pot", or "uncalled" chips that go back to their owner.

    `paid_in` has each seat's chips in it, `seats` are those that can win it, and `winners` those that did, if known.
    """

    name: str
    paid_in: tuple[int, ...]
    seats: tuple[int, ...]
    winners: tuple[int, ...] = ()

    @property
    def amount(self) -> int:
        """All the chips in it."""
        return sum(self.paid_in)

    @property
    def shares(self) -> dict[int, int]:
        """The chips that each winner takes. Odd chips go one each to the winners in seat order."""
        each, odd = divmod(self.amount, len(self.winners) or 1)
        return {seat: each + (place < odd) for place, seat in enumerate(self.winners)}


class Pots(display.Displayed, tuple[Pot, ...]):
    """A tuple of `Pot`, from the main pot up, that shows itself as a table."""

    def _rows(self) -> tuple[list[str], list[list[object]]]:
        header = ["Pot", "Chips", "Who can win it"]
        rows = [[pot.name, pot.amount, "seat" + "s" * (len(pot.seats) > 1) + " " + _and(pot.seats)] for pot in self]
        if any(pot.winners for pot in self):
            header.append("Paid")
            for row, pot in zip(rows, self, strict=True):
                row.append(", ".join(f"{share:,} to seat {seat}" for seat, share in pot.shares.items()))
        return header, rows

    def _markup(self) -> display.Markup:
        header, rows = self._rows()
        return display.table(rows, header)


def _and(seats: tuple[int, ...]) -> str:
    return " and ".join(filter(None, [", ".join(map(str, seats[:-1])), str(seats[-1])]))


def pots(put_in: Iterable[int], folded: Iterable[int] = ()) -> Pots:
    """The pots, given the chips that each seat has put in over the whole hand and the seats that have folded.

    Nobody can win more from another player than they put in themselves. So a new pot starts above each amount put in
    by a player still in the hand, and chips that nobody matched, or that nobody is left to win, are returned.

    >>> pots([50, 200, 300])
    Pot         Chips  Who can win it
    main pot      150  seats 0, 1 and 2
    side pot 1    300  seats 1 and 2
    uncalled      100  seat 2
    """
    amounts = chips(put_in, "put_in")
    out = folded if isinstance(folded, Set) else listed(folded, "folded", "[0, 2]")
    gone = {whole(seat, "a folded seat", 0, len(amounts) - 1) for seat in out}
    live = [seat for seat in range(len(amounts)) if seat not in gone]
    if not live:
        raise ValueError(f"folded is {sorted(gone)}, so nobody is left: at least one seat must stay in")

    # A folded player's amount starts no pot. Splitting there would hand out extra odd chips.
    matched = sorted(amounts)[-2]
    levels = sorted({0, *(min(amounts[seat], matched) for seat in live)})
    found = [
        Pot(
            f"side pot {number}" if number else "main pot",
            tuple(min(amount, high) - min(amount, low) for amount in amounts),
            tuple(seat for seat in live if amounts[seat] >= high),
        )
        for number, (low, high) in enumerate(pairwise(levels))
    ]
    for owner, amount in enumerate(amounts):
        if amount > levels[-1]:
            spare = tuple((amount - levels[-1]) * (seat == owner) for seat in range(len(amounts)))
            found.append(Pot("uncalled", spare, (owner,)))
    return Pots(found)


def award(put_in: Iterable[int], hands: Iterable[CardsLike | None], board: CardsLike = "") -> Pots:
    """The pots with their winners: the working behind `settle`, which takes the same arguments.

    >>> award([50, 200, 200], ["Ah Ad", "As Ac", "Qh Qd"], board="2c 7d 9h Js 3s")
    Pot         Chips  Who can win it    Paid
    main pot      150  seats 0, 1 and 2  75 to seat 0, 75 to seat 1
    side pot 1    300  seats 1 and 2     300 to seat 1
    """
    amounts, shared = chips(put_in, "put_in"), cards(board)
    seats, live = still_in(hands, "hands", shared)
    if seats != len(amounts):
        raise ValueError(
            f"put_in has {len(amounts)} seats but hands has {seats}: write None for a hand that has folded"
        )
    if len(shared) > 5:
        raise ValueError(f'a board has at most 5 cards, and "{shared}" has {len(shared)}')
    for seat, hand in live.items():
        # The last player left wins without showing, however few cards have been dealt.
        if not 5 * (len(live) > 1) <= len(hand + shared) <= 7:
            raise ValueError(
                f'seat {seat} has "{hand}" and the board is "{shared}": a showdown needs 5 to 7 cards between the two'
            )
    strength = {seat: best_hand(hand + shared).strength for seat, hand in live.items() if len(live) > 1}

    def decided(pot: Pot) -> Pot:
        best = max(strength.get(seat, 0) for seat in pot.seats)
        return replace(pot, winners=tuple(seat for seat in pot.seats if strength.get(seat, 0) == best))

    return Pots(map(decided, pots(amounts, [seat for seat in range(seats) if seat not in live])))


def settle(put_in: Iterable[int], hands: Iterable[CardsLike | None], board: CardsLike = "") -> list[int]:
    """The chips paid to each seat, uncalled chips included. They add up to the chips put in.

    A hand of None has folded. In draw and stud there is no board, and each hand has five to seven cards. Each pot is
    split on its own, and its odd chips go one each to its winners, starting from seat 0.

    >>> settle([50, 200, 200], ["Ah Ad", "Kh Kd", "Qh Qd"], board="2c 7d 9h Js 3s")
    [150, 300, 0]
    """
    amounts = chips(put_in, "put_in")
    shares = [pot.shares for pot in award(amounts, hands, board)]
    return [sum(paid.get(seat, 0) for paid in shares) for seat in range(len(amounts))]
