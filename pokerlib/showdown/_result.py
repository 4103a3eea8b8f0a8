"""What a showdown comes to, counted exactly or simulated.

Both are made from a tally of winners: entry `w` is the weight of the deals won by just those players whose bits are
set in `w`. With three players, entry 0b101 counts the pots that the first and third split.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral
from typing import Any, overload

from pokerlib.common import display
from pokerlib.common.checks import number
from pokerlib.dist import Estimate

_HEADER = ("Player", "Win", "Tie", "Equity")
# Pots split up to ten ways are whole numbers of these parts.
_PARTS = math.lcm(*range(1, 11))


def _by_split(tally: Iterable[Any]) -> tuple[list[dict[int, Any]], Any]:
    """For each player, the weight of the pots that they share 1, 2, 3... ways; and the total weight."""
    given = list(tally) if isinstance(tally, Iterable) else []
    weights = [int(w) if isinstance(w, Integral) and int(w) >= 0 else number(w, "a tally's weight", 0) for w in given]
    if len(weights).bit_count() != 1 or not any(weights[1:]):
        raise ValueError(f"a tally is 2 ** n weights for n players, not all 0, and not {tally!r}")
    splits: list[dict[int, Any]] = [{1: 0} for _ in range(len(weights).bit_length() - 1)]
    for winners, weight in enumerate(weights):
        if weight:
            ways = winners.bit_count()
            for seat, split in enumerate(splits):
                if winners >> seat & 1:
                    split[ways] = split.get(ways, 0) + weight
    return splits, sum(weights)


def _names(players: Sequence[object], count: int) -> Sequence[object]:
    return players or [f"Player {seat + 1}" for seat in range(count)]


@dataclass(frozen=True, repr=False)
class Showdown(display.Displayed):
    """Exact chances, one for each player: to `win` alone, to `tie` for the best hand, and the mean share of the pot.

    They are fractions, unless a range has a weight between 0 and 1. The shares, `equity`, add up to 1.
    """

    win: tuple[Any, ...]
    tie: tuple[Any, ...]
    equity: tuple[Any, ...]
    players: tuple[object, ...] = field(default=(), compare=False)

    @classmethod
    def from_tally(cls, tally: Iterable[Any], players: Iterable[object] = ()) -> "Showdown":
        """From 2 ** n weights for n players: entry `w` is for the deals won by the players whose bits are set in `w`.

        >>> Showdown.from_tally([0, 5, 2, 1]).equity
        (Fraction(11, 16), Fraction(5, 16))
        """
        splits, total = _by_split(tally)

        def share(weight: Any, parts: int = 1) -> Any:
            return Fraction(weight, total * parts) if isinstance(total, int) else min(weight / parts / total, 1.0)

        return cls(
            tuple(share(split[1]) for split in splits),
            tuple(share(sum(weight for ways, weight in split.items() if ways > 1)) for split in splits),
            tuple(share(sum(w * (_PARTS // ways) for ways, w in split.items()), _PARTS) for split in splits),
            tuple(players),
        )

    def _markup(self) -> display.Markup:
        rows = zip(_names(self.players, len(self.win)), self.win, self.tie, self.equity, strict=True)
        return display.table([[name, *map(display.percent, chances)] for name, *chances in rows], _HEADER)


@dataclass(frozen=True, repr=False)
class SimulatedShowdown(display.Displayed, Sequence[Estimate]):
    """A sequence of each player's estimated equity. `win`, `tie` and `equity` are as in `Showdown`, but estimates."""

    win: tuple[Estimate, ...]
    tie: tuple[Estimate, ...]
    equity: tuple[Estimate, ...]
    trials: int
    players: tuple[object, ...] = field(default=(), compare=False)

    @classmethod
    def from_tally(cls, tally: Iterable[int], players: Iterable[object] = ()) -> "SimulatedShowdown":
        """From counts of independent trials, laid out as for `Showdown.from_tally`."""
        splits, trials = _by_split(tally)
        return cls(
            tuple(Estimate.from_count(split[1], trials) for split in splits),
            tuple(Estimate.from_count(sum(split.values()) - split[1], trials) for split in splits),
            tuple(_mean_share(split, trials) for split in splits),
            trials,
            tuple(players),
        )

    @overload
    def __getitem__(self, seat: int) -> Estimate: ...
    @overload
    def __getitem__(self, seat: slice) -> tuple[Estimate, ...]: ...
    def __getitem__(self, seat: int | slice) -> Estimate | tuple[Estimate, ...]:
        return self.equity[seat]

    def __len__(self) -> int:
        return len(self.equity)

    def __iter__(self) -> Iterator[Estimate]:
        return iter(self.equity)

    def _markup(self) -> display.Markup:
        def shown(estimate: Estimate) -> str:
            return format(estimate, f".{max(2, -math.floor(math.log10(100 * estimate.error)))}%")

        rows = zip(_names(self.players, len(self)), self.win, self.tie, self.equity, strict=True)
        title = f"Estimated from {self.trials:,} deals, ± one standard error"
        return display.table([[name, *map(shown, estimates)] for name, *estimates in rows], _HEADER, title)


def _mean_share(split: dict[int, int], trials: int) -> Estimate:
    mean = sum(Fraction(count, ways) for ways, count in split.items()) / trials
    variance = sum(Fraction(count, ways**2) for ways, count in split.items()) / trials - mean**2
    # Trials that all agree do not prove that no other result can happen.
    return Estimate(float(mean), math.sqrt(variance / trials) or 1 / trials)
