"""The two passes over a tree: backwards for the best bets, and forwards for what any bets lead to."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.casino.mississippi._rules import LOSER, Table
from pokerlib.casino.mississippi._tree import Floats, Street, Tree

#: The bet (0 to fold, 1 or 3) by state and deal, given a street and the antes wagered so far.
Policy = Callable[[Street, int], NDArray[Any]]
#: Values this close are equal but for rounding.
TIE = 1e-9


class Solution:
    """Backward induction for every deal in `left`.

    A value is a maximum of functions that are linear in the wager, so it is convex in the wager, and a bet of 2 never
    beats both 1 and 3. Later streets therefore leave it out.
    """

    def __init__(self, tree: Tree, left: Floats, pays: Table) -> None:
        self.tree, self.left, self.pays = tree, left, pays
        self._cards = left[:, 0].sum() + tree[0].size
        self._unit = tree[-1].points(pays, left) / (self._cards - 4) - 1
        self._values: dict[tuple[int, int], Floats] = {}

    def staked(self, street: Street, wagered: int) -> Floats:
        """By state and deal: the value of seeing the next card with so much wagered, and then playing best."""
        if street.size == 4:
            return wagered * self._unit
        if (street.size, wagered) not in self._values:
            later = self.best(self.tree[street.size - self.tree[0].size + 1], wagered)[street.child]
            total = np.einsum("smd,md->sd", later, self.left) - np.einsum("smd,sm->sd", later, street.dealt)
            self._values[street.size, wagered] = total / (self._cards - street.size)
        return self._values[street.size, wagered]

    def best(self, street: Street, wagered: int) -> Floats:
        return np.maximum(np.maximum(self.staked(street, wagered + 1), self.staked(street, wagered + 3)), -wagered)

    def bets(self, street: Street, wagered: int) -> NDArray[Any]:
        """The best Policy."""
        return best_bet(-wagered, self.staked(street, wagered + 1), self.staked(street, wagered + 3))

    def decisions(self, policy: Policy) -> Iterator[tuple[Street, int, Floats, NDArray[Any]]]:
        """Each street and wager of a hand from its start, with the chances of being in each state, and the bets."""
        ways, orders = {1: np.ones((1, self.left.shape[1]))}, 1.0
        for at, street in enumerate(self.tree):
            going: dict[int, Any] = defaultdict(float)
            for wagered, here in ways.items():
                bets = policy(street, wagered)
                yield street, wagered, here / orders, bets
                for bet in (1, 3):
                    going[wagered + bet] += here * (bets == bet)
            if street.size < 4:
                # Whole numbers of ways, unlike chances, cancel exactly where a card has already been dealt.
                cards = self.left - street.dealt[:, :, None]
                ways = {w: _spread(some, cards, street, self.tree[at + 1]) for w, some in going.items() if some.any()}
                orders *= self._cards - street.size

    def mean(self, policy: Policy) -> Floats:
        """Each deal's exact expected net under a policy."""
        total = np.zeros(self.left.shape[1])
        for street, wagered, chances, bets in self.decisions(policy):
            if street.size < 4:
                total -= wagered * (chances * (bets == 0)).sum(axis=0)
            else:
                total += (chances * np.where(bets == 0, -wagered, (wagered + bets) * self._unit)).sum(axis=0)
        return total

    def endings(self, policy: Policy) -> Floats:
        """By total wager and line of the pay table: its chance, summed over the deals. A fold is a losing hand."""
        total = np.zeros((11, LOSER + 1))
        for street, wagered, chances, bets in self.decisions(policy):
            total[wagered, LOSER] += (chances * (bets == 0)).sum()
            for bet in (1, 3) if street.size == 4 else ():
                staying = chances * (bets == bet)
                cards = staying @ self.left.T - staying.sum(axis=1, keepdims=True) * street.dealt
                total[wagered + bet] += np.bincount(street.reaches.ravel(), cards.ravel(), LOSER + 1) / (
                    self._cards - 4
                )
        return np.where(total > 1e-14 * self.left.shape[1], total, 0)


def best_bet(fold: Any, one: Any, three: Any) -> NDArray[Any]:
    """0, 1 or 3, from those bets' values. On a tie the bet is 1."""
    return np.where(three > np.maximum(one, fold) + TIE, np.int8(3), one > fold - TIE)


def _spread(ways: Floats, cards: Floats, street: Street, following: Street) -> Floats:
    """The ways to be in each state after one more card."""
    deals = ways.shape[1]
    total, flows = np.zeros((len(following.held), deals)), ways[:, None] * cards
    # Thirteen ranks lead to thirteen different states, so no place is added to twice in one step.
    for children, flow in zip(street.child.reshape(-1, 13), flows.reshape(-1, 13, deals), strict=True):
        total[children] += flow
    return total
