"""The river game that algebra solves: a range of sure winners and air bets into a bluff-catcher."""

import random
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from numpy.polynomial.polynomial import polypow

from pokerlib.deck import Cards, cards
from pokerlib.ranges import Range

POT = 10
BOARD = cards("Kd 9c 7h 4s 2d")
WINNER, AIR, CATCHER = "AA", "33", "QQ"


@dataclass(frozen=True)
class Polarised:
    """The bettor holds a winner with chance `strong`, and may check or `bet`. Values are in chips, out of `POT`."""

    bet: float
    strong: float = 0.5

    @property
    def bluff(self) -> float:
        """How often air bets at equilibrium."""
        return min(self.strong / (1 - self.strong) * self.bet / (POT + self.bet), 1)

    @property
    def bluff_share(self) -> float:
        """The share of all bets that are bluffs."""
        bluffs = (1 - self.strong) * self.bluff
        return bluffs / (bluffs + self.strong)

    @property
    def call(self) -> float:
        """How often a bet is called at equilibrium: never, if even all the air is too few bluffs."""
        return POT / (POT + self.bet) if self.bluff < 1 else 0

    @property
    def value(self) -> float:
        """What the bettor takes at equilibrium."""
        return self.takes(self.bluff, self.call)

    @property
    def call_gain(self) -> float:
        """What a call gains over a fold at equilibrium."""
        return self.bluff_share * (POT + 2 * self.bet) - self.bet

    def takes(self, bluff: float, call: float, value_bet: float = 1) -> float:
        """What the bettor takes on average when the players keep to these frequencies."""
        with_winner = POT + value_bet * call * self.bet
        with_air = bluff * ((1 - call) * POT - call * self.bet)
        return self.strong * with_winner + (1 - self.strong) * with_air

    def leak(self, hand: str, share: float, value_bet: float = 1) -> tuple[float, int]:
        """What betting `AIR`, or calling with `CATCHER`, this often gives away to the best reply, and that reply.

        The reply is how often to call, or to bluff. The takings are linear in it, so 0 or 1 is as good as any.
        """
        if hand == AIR:
            return max((self.value - self.takes(share, call, value_bet), call) for call in (0, 1))
        return max((self.takes(bluff, share) - self.value, bluff) for bluff in (0, 1))

    def leak_by_chance(self, hand: str, choices: int) -> float:
        """The mean `leak` that a record of so many `choices` shows when they are drawn from the equilibrium."""
        share = self.bluff if hand == AIR else self.call
        binomial = polypow([1 - share, share], choices).tolist()
        return float(sum(chance * self.leak(hand, hits / choices)[0] for hits, chance in enumerate(binomial)))


class Played(NamedTuple):
    """One hand of a `Match`, as the reader saw it."""

    yours: Cards
    theirs: Cards
    called: bool
    chips: float


class Match:
    """Hands of `game` between the reader and the equilibrium. A `Match` always waits on a choice by the reader."""

    def __init__(self, game: Polarised, betting: bool, seed: int | None) -> None:
        self.game = game
        self.betting = betting
        #: By the reader's class of hand: the choices made, and those that were a bet or a call.
        self.choices, self.put_in = Counter[str](), Counter[str]()
        #: The chips that the reader took from each hand, those that were checked to them included.
        self.results: list[float] = []
        self._rng = random.Random(seed)
        self._deal()

    def _deal(self) -> None:
        while True:
            self._strong = self._happens(self.game.strong)
            if self.betting or self._strong or self._happens(self.game.bluff):
                break
            self.results.append(POT)  # The rival checks air, so the reader wins with no choice to make.
        bettor = WINNER if self._strong else AIR
        self._class, rival = (bettor, CATCHER) if self.betting else (CATCHER, bettor)
        self.hand = self._rng.choice(list(Range(self._class)))
        self._rival = self._rng.choice(list(Range(rival)))

    def _happens(self, chance: float) -> bool:
        return self._rng.random() < chance

    def play(self, put_in: bool) -> Played:
        """Bet or call, or not, and deal again."""
        if self.betting:
            bets, calls = put_in, self._happens(self.game.call)
        else:
            bets, calls = True, put_in
        taken = self._bettor_takes(bets, calls)
        played = Played(self.hand, self._rival, bets and calls, taken if self.betting else POT - taken)
        self.choices[self._class] += 1
        if put_in:
            self.put_in[self._class] += 1
        self.results.append(played.chips)
        self._deal()
        return played

    def _bettor_takes(self, bets: bool, calls: bool) -> float:
        if not bets:
            return POT if self._strong else 0
        if not calls:
            return POT
        return POT + self.game.bet if self._strong else -self.game.bet
