"""The two passes over a tree: backwards for the best bets, and forwards for what any bets lead to."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.casino.mississippi._tree import Flags, Floats, Street, Tree
from pokerlib.casino.mississippi.rules import LAST_BET, LOSER, MOST_WAGERED, Amounts

#: By state and deal: 0 to fold, 1 or 3.
Bets: TypeAlias = NDArray[np.int8]
#: A way to play: the bets, given a street and the antes wagered so far.
Policy: TypeAlias = Callable[[Street, int], Bets]

#: Values this close are equal but for rounding.
TIE = 1e-9
# A chance smaller than this is what a subtraction left of zero.
_DUST = 1e-14


class Visit(NamedTuple):
    """A street and a wager that a policy comes to."""

    street: Street
    wagered: int
    #: By state and deal: the chance of being here, and the bet then made.
    chances: Floats
    bets: Bets


class Induction:
    """Backward induction for every deal in `left`.

    A value is a maximum of functions that are linear in the wager, so it is convex in the wager, and a bet of 2 never
    beats both 1 and 3. Later streets therefore leave it out.
    """

    def __init__(self, tree: Tree, left: Floats, pays: Amounts) -> None:
        self.tree = tree
        self.left = left
        self.pays = pays
        self.deals = left.shape[1]
        self._unseen_at_root = left[:, 0].sum()
        last = tree[-1]
        # By state and deal: what each ante wins on average, once the last bet is made.
        self._per_ante = last.points(pays, left) / self._unseen(last) - 1
        self._staked: dict[tuple[int, int], Floats] = {}

    def staked(self, street: Street, wagered: int) -> Floats:
        """By state and deal: the value of seeing the next card with so much wagered, and then playing best."""
        if street.size == LAST_BET:
            return wagered * self._per_ante
        if (street.size, wagered) not in self._staked:
            # The subscripts are s for a state, m for a move and d for a deal.
            after_move = self.best(self._after(street), wagered)[street.child]
            over_left = np.einsum("smd,md->sd", after_move, self.left)
            over_dealt = np.einsum("smd,sm->sd", after_move, street.dealt)
            self._staked[street.size, wagered] = (over_left - over_dealt) / self._unseen(street)
        return self._staked[street.size, wagered]

    def best(self, street: Street, wagered: int) -> Floats:
        """By state and deal: the value of the best action."""
        betting = np.maximum(self.staked(street, wagered + 1), self.staked(street, wagered + 3))
        return np.maximum(betting, -wagered)

    def best_bets(self, street: Street, wagered: int) -> Bets:
        """The best Policy."""
        return best_bet(-wagered, self.staked(street, wagered + 1), self.staked(street, wagered + 3))

    def visits(self, policy: Policy) -> Iterator[Visit]:
        """Each street and wager that a hand can come to from its start."""
        # Whole numbers of ways, unlike chances, cancel exactly where a card has already been dealt.
        ways_by_wager = {1: np.ones((1, self.deals))}
        all_ways = 1.0
        for street in self.tree:
            going_on: dict[int, Floats] = {}
            for wagered, ways in ways_by_wager.items():
                bets = policy(street, wagered)
                yield Visit(street, wagered, ways / all_ways, bets)
                if street.size < LAST_BET:
                    for bet in (1, 3):
                        going_on[wagered + bet] = going_on.get(wagered + bet, 0) + _only(ways, bets == bet)
            ways_by_wager = {wager: self._deal_one(street, ways) for wager, ways in going_on.items() if ways.any()}
            all_ways *= self._unseen(street)

    def mean(self, policy: Policy) -> Floats:
        """Each deal's exact expected net under a policy."""
        total = np.zeros(self.deals)
        for street, wagered, chances, bets in self.visits(policy):
            if street.size == LAST_BET:
                net = np.where(bets == 0, -wagered, (wagered + bets) * self._per_ante)
                total += (chances * net).sum(axis=0)
            else:
                total -= wagered * _only(chances, bets == 0).sum(axis=0)
        return total

    def endings(self, policy: Policy) -> Floats:
        """By total wager and line of the pay table: its chance, summed over the deals. A fold is a losing hand."""
        total = np.zeros((MOST_WAGERED + 1, LOSER + 1))
        for street, wagered, chances, bets in self.visits(policy):
            total[wagered, LOSER] += _only(chances, bets == 0).sum()
            if street.size == LAST_BET:
                for bet in (1, 3):
                    total[wagered + bet] += self._last_card(_only(chances, bets == bet))
        return np.where(total > _DUST * self.deals, total, 0)

    def _deal_one(self, street: Street, ways: Floats) -> Floats:
        """From the ways to be in each state of a street, those for the next street."""
        # By state, move and deal: the cards that make the move, times the ways to be in the state.
        ways_by_move = self.left - street.dealt[:, :, None]
        ways_by_move *= ways[:, None, :]
        total = np.zeros((len(self._after(street).held), self.deals))
        # Thirteen ranks lead to thirteen different states, so no place is added to twice in one step.
        for children, flow in zip(street.child.reshape(-1, 13), ways_by_move.reshape(-1, 13, self.deals), strict=True):
            total[children] += flow
        return total

    def _last_card(self, chances: Floats) -> Floats:
        """From the chances of seeing the last card in each state, those of each line, summed over the deals."""
        last = self.tree[-1]
        by_move = chances @ self.left.T - chances.sum(axis=1, keepdims=True) * last.dealt
        by_line = np.bincount(last.reaches.ravel(), weights=by_move.ravel(), minlength=LOSER + 1)
        return by_line / self._unseen(last)

    def _after(self, street: Street) -> Street:
        return self.tree[self.tree.index(street) + 1]

    def _unseen(self, street: Street) -> float:
        return self._unseen_at_root - (street.size - self.tree[0].size)


def _only(amounts: Floats, wanted: Flags) -> Floats:
    """The amounts that are wanted, and 0 for the rest. A product is several times quicker than `np.where`."""
    return amounts * wanted


def best_bet(fold: float, one: Floats | float, three: Floats | float) -> Bets:
    """0, 1 or 3, from those bets' values. On a tie the bet is 1."""
    return bets_where(stays=one > fold - TIE, triples=three > np.maximum(one, fold) + TIE)


def bets_where(*, stays: Flags | bool, triples: Flags | bool) -> Bets:
    """3 where a hand triples; elsewhere 1 where it stays, and 0 where it does not."""
    return np.where(triples, np.int8(3), np.asarray(stays, np.int8))
