"""Cutting the chips into pots, and paying each pot to the best hand that can win it."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from itertools import pairwise

from pokerlib.betting.seats import chips, listed, still_in
from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.deck import Cards, CardsLike, cards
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
        if not self.winners:
            return {}
        each, odd = divmod(self.amount, len(self.winners))
        shares = dict.fromkeys(self.winners, each)
        for seat in self.winners[:odd]:
            shares[seat] += 1
        return shares


class Pots(display.Displayed, tuple[Pot, ...]):
    """A tuple of `Pot`, from the main pot up, that shows itself as a table."""

    def _markup(self) -> display.Markup:
        header, rows = tabulated(self)
        return display.table(rows, header)


def tabulated(found: Pots) -> tuple[list[str], list[list[object]]]:
    """The header and the rows of the pots' table."""
    header = ["Pot", "Chips", "Who can win it"]
    is_paid = any(pot.winners for pot in found)
    if is_paid:
        header.append("Paid")
    rows = []
    for pot in found:
        row = [pot.name, pot.amount, f"{display.plural(len(pot.seats), 'seat')} {display.in_words(pot.seats)}"]
        if is_paid:
            row.append(", ".join(f"{share:,} to seat {seat}" for seat, share in pot.shares.items()))
        rows.append(row)
    return header, rows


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
    found = []
    for number, (low, high) in enumerate(pairwise(levels)):
        name = f"side pot {number}" if number else "main pot"
        paid_in = tuple(min(amount, high) - min(amount, low) for amount in amounts)
        can_win = tuple(seat for seat in live if amounts[seat] >= high)
        found.append(Pot(name, paid_in, can_win))

    for owner, amount in enumerate(amounts):
        if amount > levels[-1]:
            spare = [0] * len(amounts)
            spare[owner] = amount - levels[-1]
            found.append(Pot("uncalled", tuple(spare), (owner,)))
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
    strength = _showdown(live, shared)

    decided = []
    for pot in pots(amounts, folded=[seat for seat in range(seats) if seat not in live]):
        winners = pot.seats
        if len(pot.seats) > 1:
            best = max(strength[seat] for seat in pot.seats)
            winners = tuple(seat for seat in pot.seats if strength[seat] == best)
        decided.append(replace(pot, winners=winners))
    return Pots(decided)


def _showdown(live: dict[int, Cards], board: Cards) -> dict[int, int]:
    """The strength of each hand that is shown. The last player left wins unseen, however few cards have been dealt."""
    is_contested = len(live) > 1
    fewest = 5 if is_contested else 0
    for seat, hand in live.items():
        if not fewest <= len(hand + board) <= 7:
            raise ValueError(
                f'seat {seat} has "{hand}" and the board is "{board}": a showdown needs 5 to 7 cards between the two'
            )
    if not is_contested:
        return {}
    return {seat: best_hand(hand + board).strength for seat, hand in live.items()}


def settle(put_in: Iterable[int], hands: Iterable[CardsLike | None], board: CardsLike = "") -> list[int]:
    """The chips paid to each seat, uncalled chips included. They add up to the chips put in.

    A hand of None has folded. In draw and stud there is no board, and each hand has five to seven cards. Each pot is
    split on its own, and its odd chips go one each to its winners, starting from seat 0.

    >>> settle([50, 200, 200], ["Ah Ad", "Kh Kd", "Qh Qd"], board="2c 7d 9h Js 3s")
    [150, 300, 0]
    """
    amounts = chips(put_in, "put_in")
    paid = [0] * len(amounts)
    for pot in award(amounts, hands, board):
        for seat, share in pot.shares.items():
            paid[seat] += share
    return paid
