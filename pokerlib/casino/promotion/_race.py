"""Several games drawing on one stock of prizes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from pokerlib.casino.promotion._offers import Offer
from pokerlib.common import display
from pokerlib.common.checks import number, whole

MOST_PRIZES = 100_000


@dataclass(frozen=True, repr=False)
class Race(display.Displayed):
    """What to expect of one shift. `race` makes one."""

    #: The expected prizes for each offer, by name, to all its players together.
    won: dict[str, float]
    #: The expected hours until the prizes are gone or the shift ends.
    hours: float

    def _markup(self) -> display.Markup:
        rows = [[name, f"{won:.1f}"] for name, won in self.won.items()]
        return display.table(rows, ["Game", "Expected prizes"], f"Over after {self.hours:.2f} hours, on average")


def race(players: Mapping[Offer, int], *, prizes: int = 45, hours: float = 8) -> Race:
    """Share out `prizes` over a shift of `hours`, given how many players try for each offer.

    Each player's hits are taken to come at random moments, at a steady rate (a Poisson process).

    >>> fast, slow = (Offer(name, 10, 0.01, 0.1, speed) for name, speed in [("fast", 300), ("slow", 50)])
    >>> round(race({fast: 1, slow: 3}).won["fast"], 6)
    30.0
    """
    if not isinstance(players, Mapping) or not all(isinstance(offer, Offer) for offer in players):
        raise ValueError(f"players must map each Offer to its number of players, such as {{offer: 3}}, not {players!r}")
    prizes = whole(prizes, "prizes", 1, MOST_PRIZES)
    hours = number(hours, "hours", 0, 1e6, above=True)
    rates = dict.fromkeys((offer.name for offer in players), 0.0)
    for offer, count in players.items():
        rates[offer.name] += whole(count, f"the players of {offer.name}", 0, 10**6) * offer.prizes_per_hour
    rate = sum(rates.values())
    if rate == 0:
        return Race(rates, hours)
    given = _prizes_given(rate * hours, prizes)
    return Race({name: given * own / rate for name, own in rates.items()}, given / rate)


def _prizes_given(mean_hits: float, prizes: int) -> float:
    """The mean of a Poisson number of hits, where those after the last prize do not count."""
    # By logarithms, since the power and the factorial would each overflow.
    chances = [math.exp(hits * math.log(mean_hits) - mean_hits - math.lgamma(hits + 1)) for hits in range(prizes)]
    all_gone = max(0.0, 1 - math.fsum(chances))
    return math.fsum(hits * chance for hits, chance in enumerate(chances)) + prizes * all_gone
