"""The ways to earn a prize, each with its price."""

import functools
from dataclasses import dataclass
from fractions import Fraction

from pokerlib.casino.promotion import _games
from pokerlib.common import display
from pokerlib.common.checks import number
from pokerlib.dist import Dist
from pokerlib.sessions.lattice import Amount

_POKER_SOURCE = "Atlantic City Weekly, 22 August 2022, quoting wizardofodds.com"
_BLACKJACK = (
    "Six decks, blackjack pays 3 to 2, the dealer hits soft 17, doubling after a split, no surrender. "
    "The edge is the sum of the rule effects at thecolorofblackjack.com/solution_one.html."
)
_ALWAYS_DRAWING = f"{_BLACKJACK} The third card is counted as always drawn, at no cost: a floor on the price."
_THREE_CARD = f"Ante and Play, best play, an ante bonus of 5, 4 and 1. The edge is from {_POKER_SOURCE}."
_FOUR_CARD = f"Ante and Play, best play, an ante bonus of 25, 20 and 2. The edge is from {_POKER_SOURCE}."
_DICE = "Fair dice, with the table to yourself. The edge is computed, per roll."
_WAR = "Six decks, war on every tie, and a bonus for a second tie. The edge is computed."


@dataclass(frozen=True, repr=False)
class Offer(display.Displayed):
    """One way to earn a prize: `bet` dollars a round at a house `edge`, with a prize in `hit_rate` of the rounds.

    `speed` is rounds an hour, and `rules` says what is assumed. `dataclasses.replace` makes a variation.

    >>> Offer("Roulette, zero", bet=10, edge=1 / 37, hit_rate=1 / 37, speed=40).cost_per_prize
    10.0
    """

    name: str
    bet: Amount
    edge: float | Fraction
    hit_rate: float | Fraction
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
    three_card = _games.three_card_straight_or_better()
    four_card = _games.four_card_trips_or_better()
    war_edge = -_games.casino_war().mean
    any_ace = _games.war_won_with_an_ace()
    basic = _games.blackjack_777_or_678(always_draws=False)
    eager = _games.blackjack_777_or_678(always_draws=True)
    return [
        _dice_offer("Ace-deuce and yo", _games.ace_deuce_and_yo(), bet=10),
        _dice_offer("Hardways", _games.hardways(), bet=40),
        Offer("Three Card Poker", bet=10, edge=0.0337, hit_rate=three_card, speed=40, rules=_THREE_CARD),
        Offer("Four Card Poker", bet=10, edge=0.0278, hit_rate=four_card, speed=40, rules=_FOUR_CARD),
        Offer("War, ace of spades", bet=10, edge=war_edge, hit_rate=any_ace / 4, speed=100, rules=_WAR),
        Offer("War, any ace", bet=10, edge=war_edge, hit_rate=any_ace, speed=100, rules=_WAR),
        Offer("Blackjack", bet=10, edge=0.0062, hit_rate=basic, speed=70, rules=_BLACKJACK),
        Offer("Blackjack, always drawing", bet=10, edge=0.0062, hit_rate=eager, speed=70, rules=_ALWAYS_DRAWING),
    ]


def _dice_offer(name: str, roll: Dist[Amount], bet: int) -> Offer:
    """Every roll that wins earns a prize."""
    return Offer(name, bet, edge=-roll.mean / bet, hit_rate=roll.chance(lambda net: net > 0), speed=360, rules=_DICE)
