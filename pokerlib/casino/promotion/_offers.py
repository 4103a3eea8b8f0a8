"""The ways to earn a prize, each with its price."""

import functools
from dataclasses import dataclass
from typing import Any

from pokerlib.casino.promotion import _games
from pokerlib.common import display
from pokerlib.common.checks import number

_POKER_SOURCE = "Atlantic City Weekly, 22 August 2022, quoting wizardofodds.com"
_BLACKJACK = (
    "Six decks, blackjack pays 3 to 2, the dealer hits soft 17, doubling after a split, no surrender. "
    "The edge is the sum of the rule effects at thecolorofblackjack.com/solution_one.html."
)
_WAR = "Six decks, war on every tie, and a bonus for a second tie. The edge is computed."


@dataclass(frozen=True, repr=False)
class Offer(display.Displayed):
    """One way to earn a prize: `bet` dollars a round at a house `edge`, with a prize in `hit_rate` of the rounds.

    `speed` is rounds an hour, and `rules` says what is assumed. `dataclasses.replace` makes a variation.

    >>> Offer("Roulette, zero", bet=10, edge=1 / 37, hit_rate=1 / 37, speed=40).cost_per_prize
    10.0
    """

    name: str
    bet: Any
    edge: Any
    hit_rate: Any
    speed: float
    rules: str = ""

    def __post_init__(self) -> None:
        number(self.bet, "bet", 0, above=True)
        number(self.edge, "edge", -1, 1)
        number(self.hit_rate, "hit_rate", 0, 1, above=True)
        number(self.speed, "speed", 0, 1e6, above=True)

    @property
    def cost_per_prize(self) -> float:
        """The expected loss on the bets from one prize to the next."""
        return float(self.bet * self.edge / self.hit_rate)

    @property
    def prizes_per_hour(self) -> float:
        """How fast one player earns prizes while there are any left."""
        return float(self.speed * self.hit_rate)

    def profit_per_hour(self, prize: float) -> float:
        """One player's expected gain an hour while prizes worth `prize` last."""
        return (number(prize, "prize", 0) - self.cost_per_prize) * self.prizes_per_hour

    def _markup(self) -> display.Markup:
        rows: list[list[object]] = [
            ["Bet a round", f"{float(self.bet):,.2f}"],
            ["House edge", display.percent(self.edge)],
            ["Hit rate", display.percent(self.hit_rate)],
            ["Cost per prize", f"{self.cost_per_prize:,.2f}"],
            ["Rounds an hour", self.speed],
        ]
        return display.table(rows, title=str(self.name))


def offers() -> dict[str, Offer]:
    """The promotion that Discount Gambling describes, by name, at its minimum bets.

    Hit rates are enumerated. Each `rules` says whether the edge is computed or published. The speeds are assumptions.

    >>> offers()["Hardways"].cost_per_prize
    10.0
    """
    return {offer.name: offer for offer in _offers()}


@functools.cache
def _offers() -> list[Offer]:
    props, hard = _games.ace_deuce_and_yo(), _games.hardways()
    war, ace = -_games.casino_war().mean, _games.war_won_with_an_ace()
    dice = "Fair dice, with the table to yourself. The edge is computed, per roll."
    three = f"Ante and Play, best play, an ante bonus of 5, 4 and 1. The edge is from {_POKER_SOURCE}."
    four = f"Ante and Play, best play, an ante bonus of 25, 20 and 2. The edge is from {_POKER_SOURCE}."
    eager = f"{_BLACKJACK} The third card is counted as always drawn, at no cost: a floor on the price."
    return [
        Offer("Ace-deuce and yo", 10, -props.mean / 10, props.chance(lambda net: net > 0), 360, dice),
        Offer("Hardways", 40, -hard.mean / 40, hard.chance(lambda net: net > 0), 360, dice),
        Offer("Three Card Poker", 10, 0.0337, _games.three_card_straight_or_better(), 40, three),
        Offer("Four Card Poker", 10, 0.0278, _games.four_card_trips_or_better(), 40, four),
        Offer("War, ace of spades", 10, war, ace / 4, 100, _WAR),
        Offer("War, any ace", 10, war, ace, 100, _WAR),
        Offer("Blackjack", 10, 0.0062, _games.blackjack_777_or_678(always_draws=False), 70, _BLACKJACK),
        Offer("Blackjack, always drawing", 10, 0.0062, _games.blackjack_777_or_678(always_draws=True), 70, eager),
    ]
