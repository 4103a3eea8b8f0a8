"""What a showdown comes to, counted exactly or simulated.

Both are made from a tally of winners: entry `w` is the weight of the deals won by just those players whose bits are
set in `w`. With three players, entry 0b101 counts the pots that the first and third split.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral
from typing import SupportsFloat, TypeAlias, TypeVar, overload

from pokerlib.common import display
from pokerlib.common.checks import number, whole
from pokerlib.dist import Estimate

Chance: TypeAlias = Fraction | float
Share = TypeVar("Share")
# For one player: the weight of the pots that they take alone (at 1), or share 2, 3... ways.
_Pots: TypeAlias = dict[int, float]

# Pots split up to ten ways are whole numbers of these parts.
_PARTS = math.lcm(*range(1, 11))


class _Equities(display.Displayed, Sequence[Share]):
    """A sequence of each player's equity, which shows itself as a table."""

    win: tuple[Share, ...]
    tie: tuple[Share, ...]
    equity: tuple[Share, ...]
    players: tuple[object, ...]

    @overload
    def __getitem__(self, seat: int) -> Share: ...
    @overload
    def __getitem__(self, seat: slice) -> tuple[Share, ...]: ...
    def __getitem__(self, seat: int | slice) -> Share | tuple[Share, ...]:
        return self.equity[seat]

    def __len__(self) -> int:
        return len(self.equity)

    def __iter__(self) -> Iterator[Share]:
        return iter(self.equity)

    def _table(self, shown: Callable[[Share], str], title: str = "") -> display.Markup:
        names = self.players or [f"Player {seat + 1}" for seat in range(len(self))]
        rows = [
            [name, shown(win), shown(tie), shown(equity)]
            for name, win, tie, equity in zip(names, self.win, self.tie, self.equity, strict=True)
        ]
        return display.table(rows, ["Player", "Win", "Tie", "Equity"], title)


@dataclass(frozen=True, repr=False)
class Showdown(_Equities[Chance]):
    """Exact chances, one for each player: to `win` alone, to `tie` for the best hand, and the mean share of the pot.

    They are fractions, unless a range has a weight between 0 and 1. The shares, `equity`, add up to 1. The result is
    itself a sequence of those, so `result[0]` is the first player's equity.
    """

    win: tuple[Chance, ...]
    tie: tuple[Chance, ...]
    equity: tuple[Chance, ...]
    players: tuple[object, ...] = field(default=(), compare=False)

    @classmethod
    def from_tally(cls, tally: Iterable[SupportsFloat], players: Iterable[object] = ()) -> "Showdown":
        """From 2 ** n weights for n players: entry `w` is for the deals won by the players whose bits are set in `w`.

        >>> Showdown.from_tally([0, 5, 2, 1]).equity
        (Fraction(11, 16), Fraction(5, 16))
        """
        weights = _checked(tally)
        total = sum(weights)

        def chance(weight: float, parts: int = 1) -> Chance:
            if isinstance(total, int):
                return Fraction(int(weight), total * parts)
            return min(weight / parts / total, 1.0)

        everyone = _pots_of_each(weights)
        return cls(
            win=tuple(chance(pots[1]) for pots in everyone),
            tie=tuple(chance(_shared(pots)) for pots in everyone),
            equity=tuple(chance(_parts_won(pots), _PARTS) for pots in everyone),
            players=tuple(players),
        )

    def _markup(self) -> display.Markup:
        return self._table(display.percent)


@dataclass(frozen=True, repr=False)
class SimulatedShowdown(_Equities[Estimate]):
    """A sequence of each player's estimated equity. `win`, `tie` and `equity` are as in `Showdown`, but estimates."""

    win: tuple[Estimate, ...]
    tie: tuple[Estimate, ...]
    equity: tuple[Estimate, ...]
    trials: int
    players: tuple[object, ...] = field(default=(), compare=False)

    @classmethod
    def from_tally(cls, tally: Iterable[SupportsFloat], players: Iterable[object] = ()) -> "SimulatedShowdown":
        """From counts of independent trials, laid out as for `Showdown.from_tally`."""
        counts = [count if isinstance(count, int) else whole(count, "a tally's count") for count in _checked(tally)]
        trials, everyone = sum(counts), _pots_of_each(counts)
        return cls(
            win=tuple(Estimate.from_count(int(pots[1]), trials) for pots in everyone),
            tie=tuple(Estimate.from_count(int(_shared(pots)), trials) for pots in everyone),
            equity=tuple(_mean_share(pots, trials) for pots in everyone),
            trials=trials,
            players=tuple(players),
        )

    def _markup(self) -> display.Markup:
        def shown(estimate: Estimate) -> str:
            first_figure_of_error = -math.floor(math.log10(100 * estimate.error))
            return format(estimate, f".{max(2, first_figure_of_error)}%")

        return self._table(shown, f"Estimated from {self.trials:,} deals, ± one standard error")


def _checked(tally: Iterable[SupportsFloat]) -> list[float]:
    """The tally's weights. Whole numbers become Python's own, which cannot overflow."""
    weights: list[float] = []
    if isinstance(tally, Iterable):
        for weight in tally:
            if isinstance(weight, int | Integral) and int(weight) >= 0:
                weights.append(int(weight))
            else:
                weights.append(number(weight, "a tally's weight", 0))
    is_power_of_two = len(weights).bit_count() == 1
    if not is_power_of_two or not any(weights[1:]):
        raise ValueError(f"a tally is 2 ** n weights for n players, not all 0, and not {tally!r}")
    return weights


def _pots_of_each(weights: Sequence[float]) -> list[_Pots]:
    players = len(weights).bit_length() - 1
    everyone: list[_Pots] = [{1: 0} for _ in range(players)]
    for winners, weight in enumerate(weights):
        if weight:
            ways = winners.bit_count()
            for seat, pots in enumerate(everyone):
                if winners & (1 << seat):
                    pots[ways] = pots.get(ways, 0) + weight
    return everyone


def _shared(pots: _Pots) -> float:
    return sum(weight for ways, weight in pots.items() if ways > 1)


def _parts_won(pots: _Pots) -> float:
    return sum(weight * (_PARTS // ways) for ways, weight in pots.items())


def _mean_share(pots: _Pots, trials: int) -> Estimate:
    mean = sum(Fraction(count) / ways for ways, count in pots.items()) / trials
    variance = sum(Fraction(count) / ways**2 for ways, count in pots.items()) / trials - mean**2
    # Trials that all agree do not prove that no other result can happen.
    error = math.sqrt(variance / trials) if variance else 1 / trials
    return Estimate(float(mean), error)
