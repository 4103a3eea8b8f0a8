"""What the solver found."""

from dataclasses import dataclass

from pokerlib.common import display
from pokerlib.solver._lanes import Floats
from pokerlib.solver._lines import LineLike, Place
from pokerlib.solver._node import Node
from pokerlib.solver._spot import PLAYERS, Spot
from pokerlib.solver._tree import STREETS, chips


@dataclass(frozen=True, eq=False, repr=False)
class Solution(display.Displayed):
    """Both players' strategies for a `spot`. `solve` and `pk.formats.load_solution` make these.

    `ev` is what each player expects to take from here on, in chips, and the two add up to the pot. `best_replies` is
    what each would take with the best reply to the other's strategy, free of any locks. `history` maps iterations to
    the exploitability measured then.
    """

    spot: Spot
    ev: tuple[float, float]
    best_replies: tuple[float, float]
    history: dict[int, float]
    interrupted: bool
    # Laid out by `_boards.places`: weights in proportion to the strategy, and counterfactual values in starting pots.
    _sums: Floats
    _values: Floats
    through: str = STREETS[-1]
    """The last street whose strategies are here. A solution from a file may stop before the river."""

    @property
    def iterations(self) -> int:
        """How many iterations were run."""
        return max(self.history)

    @property
    def exploitability(self) -> float:
        """The mean of what the two best responses gain, as a fraction of the pot. They obey any locks."""
        return self.history[self.iterations]

    def at(self, *line: LineLike) -> Node:
        """The point that a line of actions and cards leads to, such as ``at("check, bet 6, call, 2d")``.

        With no line, it is the first decision. An amount may be left out where there is only one.
        """
        return Node(self, Place(self.spot._tree.root), self.spot._weights).after(*line)

    def _markup(self) -> display.Markup:
        rows = [
            (f"value {name}", f"{chips(ev, 3)} of {chips(self.spot.pot)}")
            for name, ev in zip(PLAYERS, self.ev, strict=True)
        ]
        rows += [("exploitability", f"{display.percent(self.exploitability)} of the pot")]
        rows += [("iterations", f"{self.iterations:,}" + " (interrupted)" * self.interrupted)]
        return display.table([("board", self.spot.board), *rows])
