"""One point in a solved hand: who holds what, what each hand does, and what it is worth."""

import functools
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.deck import Card, Cards
from pokerlib.ranges import COMBOS, Range, RangeLike
from pokerlib.solver._boards import HOLDS, meeting, places
from pokerlib.solver._lines import LineLike, Place, steps
from pokerlib.solver._spot import PLAYERS, Spot
from pokerlib.solver._tree import DEAL, STREETS

if TYPE_CHECKING:
    import pokerlib.solver

Numbers = NDArray[np.float64]


class Node(display.Displayed):
    """A point in a solved hand, from `Solution.at`: a decision, a card to come, or the end."""

    def __init__(self, solution: "pokerlib.solver.Solution", place: Place, reach: Numbers) -> None:
        self._solution, self._place, self._point, self._reach = solution, place, place.point, reach
        #: The actions and cards that led here.
        self.line: tuple[str, ...] = place.line
        #: The board so far.
        self.board: Cards = solution.spot.board + [Card(code) for code in place.dealt]
        #: The pot, with this street's bets in it.
        self.pot: float = solution.spot.pot + sum(place.point.put_in)
        #: Who is to act: 0 out of position, 1 in position, or None.
        self.player: int | None = place.point.turn if place.point.turn < DEAL else None
        #: The actions open to that player. A raise is named by its total for the street.
        self.actions: tuple[str, ...] = place.point.actions

    @property
    def cards(self) -> Cards:
        """The cards that can come next, or none if it is not time for one."""
        return self.board.remaining() if self._point.turn == DEAL else Cards()

    @property
    def ranges(self) -> tuple[Range, Range]:
        """Both players' ranges here: each starting weight times the chance of playing this way."""
        spot = self._solution.spot
        first, second = (
            Range(np.minimum(reach * hands.without(spot.board).weights.max(), 1))
            for reach, hands in zip(self._reach, (spot.oop, spot.ip), strict=True)
        )
        return first, second

    def after(self, *line: LineLike) -> "Node":
        """The point that further actions and cards lead to."""
        node = self
        for step in steps(line):
            place, reach = node._place.after(step, self._solution.spot.board), node._reach.copy()
            if node.player is None:
                reach[:, HOLDS[place.dealt[-1]]] = 0
            else:
                reach[node.player] *= node._numbers[0][node.actions.index(place.line[-1])]
            node = Node(self._solution, place, reach)
        return node

    @property
    def strategy(self) -> dict[str, Numbers]:
        """For each action, how often each of the 1,326 `COMBOS` takes it: 0 for a hand outside the starting range."""
        return dict(zip(self.actions, self._numbers[0].copy(), strict=True))

    def frequencies(self, hands: RangeLike = "random") -> dict[str, float]:
        """How often the player takes each action: with the whole range, or with `hands` such as "KTo" or "AhJh"."""
        return dict(zip(self.actions, (self._numbers[0] @ self._mix(hands)).tolist(), strict=True))

    def values(self, hands: RangeLike = "random") -> dict[str, float]:
        """The chips that each action is worth from here on, so that folding is worth 0.

        They are NaN for hands that the opponent, having played this way, always blocks or never meets.
        """
        return dict(zip(self.actions, self._mean(self._numbers[1], hands).tolist(), strict=True))

    def value(self, hands: RangeLike = "random") -> float:
        """The chips that the player expects from here on, playing the solution."""
        return float(self._mean((self._numbers[0] * self._numbers[1]).sum(axis=0), hands))

    def table(self, *hands: RangeLike) -> display.Markup:
        """A row of frequencies and value for each of `hands`, and one for the whole range."""
        named = [(str(part), part) for part in hands] + [("whole range", "random")]
        rows = [
            (name, *(f"{share:.0%}" for share in self.frequencies(part).values()), f"{self.value(part):z.1f}")
            for name, part in named
        ]
        return display.table(rows, ("hand", *self.actions, "value"), self._title())

    def spot(self) -> Spot:
        """The rest of the hand as a new spot, from the start of a street, with the ranges that arrive there.

        Solving it goes on where a saved solution stops. The result is an equilibrium for those ranges, but need not be
        the strategy that the first solve found. Locks are not carried over.
        """
        if self.line and self._point.action:
            raise ValueError(f'a spot starts with a street, so "{", ".join(self.line)}" must end on a card')
        spot, (oop, ip) = self._solution.spot, self.ranges
        return spot.replace(
            board=self.board, oop=oop, ip=ip, pot=self.pot, stack=spot.stack - self._point.level, locks=None
        )

    @functools.cached_property
    def _numbers(self) -> tuple[Numbers, Numbers]:
        """The strategy and the values, by action and hand."""
        solution, point = self._solution, self._point
        if self.player is None:
            raise ValueError(f"{self._title()}: ask at a point where a player is to act")
        if point.street > STREETS.index(solution.through):
            raise ValueError(
                f"this solution was saved only through the {solution.through}: to go on, "
                "call pk.solver.solve(node.spot()) on the node just after the card"
            )
        board, hand_as = solution.spot._boards.find(self._place.dealt)
        combos, where = places(board, point)
        shares, values = np.zeros((2, len(self.actions), len(COMBOS)))
        sums = solution._sums[where].astype(float)
        sums += sums.sum(axis=0) <= 0
        shares[:, combos], values[:, combos] = sums / sums.sum(axis=0), solution._values[where]
        # Where the opponent all but always blocks a hand, its value is lost in float32 rounding.
        met = np.where(self._met > 1e-5 * self._reach[1 - self.player].sum() + 1e-30, self._met, np.nan)
        values = values[:, hand_as] * solution.spot.pot / met + point.put_in[self.player]
        if "fold" in self.actions:
            values[0] -= values[0]
        return shares[:, hand_as], values

    @functools.cached_property
    def _met(self) -> Numbers:
        return meeting(self._reach[1 - self._point.turn])

    def _mix(self, hands: RangeLike) -> Numbers:
        """How likely each of `hands` is here, given the opponent's range. If none ever comes here, they count alike."""
        chosen = Range(hands).weights * self._numbers[0].any(axis=0)
        arriving = chosen * self._reach[self._point.turn]
        for weights in (arriving * self._met, arriving, chosen):
            if weights.any():
                return weights / weights.sum()
        raise ValueError(f'"{hands}" is not in the range of the player {PLAYERS[self._point.turn]} on {self.board}')

    def _mean(self, values: Numbers, hands: RangeLike) -> Any:
        mix = self._mix(hands) * np.isfinite(self._numbers[1][0])
        return np.nan_to_num(values) @ mix / (mix.sum() or np.nan)

    def _title(self) -> str:
        state = (
            f"{PLAYERS[self.player]} to act"
            if self.player is not None
            else "a card comes next"
            if self.cards
            else "the hand is over"
        )
        return f"{self.board}{', after ' * bool(self.line)}{', '.join(self.line)}: {state}"

    def _markup(self) -> Any:
        known = self.player is not None and self._point.street <= STREETS.index(self._solution.through)
        return self.table() if known else display.table([(self._title(),)])
