"""A game's payoffs as whole numbers of one step, so that a running total is an index into an array."""

import math
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.dist import Dist

#: A probability below this is near the smallest that a float can hold.
NEGLIGIBLE = 1e-300
_MOST_STEPS = 2**53


def exactly(amount: Any) -> Fraction:
    """The fraction that a number stands for. The float 0.1 is a tenth, and so is 0.3 - 0.2."""
    if isinstance(amount, Rational):
        return Fraction(int(amount.numerator), int(amount.denominator))
    written = Fraction(str(amount))
    simple = written.limit_denominator(10_000)
    return simple if math.isclose(simple, written, rel_tol=1e-14) else written


@dataclass(frozen=True)
class Lattice:
    """With probability `chances[i]`, one game changes the total by `moves[i]` times `step`."""

    game: Dist[Any]
    step: Fraction
    moves: NDArray[np.int64]
    chances: NDArray[np.float64]

    @classmethod
    def of(cls, game: Dist[Any]) -> "Lattice":
        """The coarsest lattice that holds every payoff of `game`."""
        for payoff in game:
            if not isinstance(payoff, Real) or not (isinstance(payoff, Rational) or math.isfinite(payoff)):
                raise ValueError(f"the payoff {payoff!r} is not a finite number: give each outcome its net win or loss")
        payoffs = [exactly(payoff) for payoff in game]
        scale = math.lcm(*(payoff.denominator for payoff in payoffs))
        step = Fraction(math.gcd(*(int(payoff * scale) for payoff in payoffs)) or 1, scale)
        if max(max(payoffs), -min(payoffs)) > _MOST_STEPS * step:
            raise ValueError(too_fine(game, step, "more than a float can count"))
        moves = np.array([int(payoff / step) for payoff in payoffs], np.int64)
        return cls(game, step, moves, np.array([float(chance) for chance in game.values()]))

    def steps_to(self, amount: Any) -> int:
        """The fewest steps that make `amount` or more."""
        return math.ceil(exactly(amount) / self.step)

    def amounts(self, totals: list[int]) -> list[Any]:
        """Steps as money again: ints where whole, and otherwise floats or fractions, as the payoffs were given."""
        top, bottom = self.step.numerator, self.step.denominator
        floats = not all(isinstance(payoff, Rational) for payoff in self.game)
        divide: Any = int.__truediv__ if floats else Fraction
        return [divide(total * top, bottom) if total % bottom else total * top // bottom for total in totals]

    def reach(self, games: int, direction: int) -> int:
        """A number of steps up (1) or down (-1) that the total has a negligible chance of ever getting to.

        This is Chernoff's bound. It keeps the array short when a large payoff is too rare to come in every game.
        """
        moves = direction * self.moves
        largest = int(moves.max())
        if largest <= 0:
            return 1
        tilts = np.geomspace(1e-4, 1e3, 60) / largest
        growth = np.logaddexp.reduce(np.log(np.maximum(self.chances, NEGLIGIBLE)) + np.outer(tilts, moves), axis=1)
        bound = ((games * np.maximum(growth, 0) - math.log(NEGLIGIBLE)) / tilts).min()
        return min(games * largest, math.ceil(bound)) + 1


def too_fine(game: Dist[Any], step: Fraction, cost: str) -> str:
    """Why a payoff table is refused, naming the payoff that does most to make the step small."""
    finest = max(game, key=lambda payoff: (exactly(payoff).denominator, abs(payoff)))
    return (
        f"these payoffs need too fine a lattice: with the payoff {finest}, totals move in steps of {float(step):.3g}, "
        f"which makes {cost}. Round the payoffs to a coarser unit, or bring the bankroll and the goal closer"
    )
