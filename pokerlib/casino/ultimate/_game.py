"""The game as it is dealt, one hand at a time."""

import functools

from pokerlib.casino.play import Advice, Deal, Game
from pokerlib.casino.ultimate._rules import BLIND, TRIPS, Pays, settle, trips_table
from pokerlib.casino.ultimate._shared import perfect_sharing_gain, simulate_sharing
from pokerlib.casino.ultimate._sharing import LOW_VARIANCE, SHARING, Sharing, copies
from pokerlib.casino.ultimate._strategy import ACTIONS, BEST, SIMPLE, TIMID, Strategy, cell, chart, outcomes
from pokerlib.casino.ultimate._values import values
from pokerlib.deck import DECK, Card, Cards
from pokerlib.dist import Estimate
from pokerlib.hands import Category, best_hand
from pokerlib.ranges import CLASSES

_OPEN = (("4x", "3x", "check"), ("2x", "check"), ("1x", "fold"))
_BOARD_SIZES = (0, 3, 5)
_ALONE: dict[str, Strategy | Sharing] = {"best alone": BEST, "simple": SIMPLE, "timid": TIMID}
_TOGETHER = {"sharing": SHARING, "low variance": LOW_VARIANCE, **_ALONE}
# Enough deals to place a sharing strategy's mean within about 0.1% of an ante.
_BAND_TRIALS = 200_000


class Ultimate(Game):
    title = "Ultimate Texas Hold'em"
    labels = {"4x": "Bet 4x", "3x": "Bet 3x", "2x": "Bet 2x", "1x": "Bet 1x", "check": "Check", "fold": "Fold"}
    most_staked = 6
    tables = (0, 5)
    side_bet = "Trips"

    def __init__(self, blind: Pays = BLIND, trips: Pays = TRIPS) -> None:
        self._trips_by_category = trips_table(trips)
        self._blind, self._trips = blind, trips
        self._chart = chart(blind=self._blind)
        # A hint and the cost of the action taken need the same values, and Auto needs the same band each time.
        self.values = functools.lru_cache(4)(self.values)  # type: ignore[method-assign]
        self._moments = functools.cache(self._moments)  # type: ignore[method-assign]

    def warm_up(self) -> None:
        """Load every kernel now, or compile it, so that no later click has to wait."""
        for strategy in _TOGETHER:
            self.autoplay(strategy, 10, others=5, seed=0)
        self.expected("sharing", 5, False)
        for street in range(3):
            self.values(Deal(DECK, 5, actions=("check",) * street))

    def actions(self, deal: Deal) -> tuple[str, ...]:
        return _OPEN[len(deal.actions)] if set(deal.actions) <= {"check"} else ()

    def _board(self, deal: Deal) -> Cards:
        return deal.stock(0, _BOARD_SIZES[len(deal.actions)] if self.actions(deal) else 5)

    def _bet(self, deal: Deal) -> int:
        return 0 if self.actions(deal) else ACTIONS.index(deal.actions[-1])

    def layout(self, deal: Deal) -> dict[str, list[Card | None]]:
        board = self._board(deal)
        dealer: list[Card | None] = [None, None] if self.actions(deal) else [*deal.stock(5, 7)]
        return {"Dealer": dealer, "Board": [*board, *[None] * (5 - len(board))]}

    def stakes(self, deal: Deal) -> dict[str, float]:
        return {"Ante": 1, "Blind": 1, "Play": self._bet(deal), "Trips": int(deal.side_bet)}

    def payout(self, deal: Deal) -> dict[str, float]:
        board = self._board(deal)
        side = self._trips_by_category[best_hand(deal.hole + board).category] if deal.side_bet else 0
        return {**settle(deal.hole, deal.stock(5, 7), board, self._bet(deal), blind=self._blind), "Trips": side}

    def describe(self, deal: Deal) -> str:
        board = self._board(deal)
        if not board:
            return "Bet now, or check to see the flop."
        mine = best_hand(deal.hole + board)
        if self.actions(deal):
            return f"You have {mine.name}. " + ("Bet, or check to see the rest." if len(board) == 3 else "Bet or fold.")
        theirs = best_hand(deal.stock(5, 7) + board)
        result = "You win" if mine > theirs else "The dealer wins" if theirs > mine else "A tie"
        hands = f"{mine.name} against the dealer's {theirs.name.removeprefix('a ')}"
        if not self._bet(deal):
            return f"You fold {hands}."
        kicker = " on the kickers" * (mine != theirs and mine.name == theirs.name)
        idle = " The dealer does not qualify, so the Ante is returned." * (theirs.category < Category.PAIR)
        return f"{result}{kicker}: you have {hands}.{idle}"

    def values(self, deal: Deal) -> dict[str, float]:
        if not deal.actions and not deal.others:
            return self._chart[CLASSES[cell(deal.hole)]]
        return values(deal.hole, self._board(deal), deal.seen, blind=self._blind)

    def hint(self, deal: Deal) -> Advice:
        if deal.others and not deal.actions:
            action, count = self.choose(deal, "sharing"), copies(deal.hole, deal.seen)
            does = f"{'checks' if action == 'check' else 'raises'} {CLASSES[cell(deal.hole)]}"
            return Advice(
                action, f"The sharing strategy {does} with {count} {'copy' if count == 1 else 'copies'} seen."
            )
        worth = self.values(deal)
        best, other = sorted((action for action in worth if action != "3x"), key=worth.__getitem__, reverse=True)
        reason = (
            f'It is worth {worth[best]:+.2f} antes on average, against {worth[other]:+.2f} for "{self.labels[other]}".'
        )
        return Advice(best, reason.replace("-", "−"))

    def strategies(self, others: int) -> list[str]:
        return list(_TOGETHER if others else _ALONE)

    def choose(self, deal: Deal, strategy: str) -> str:
        return _TOGETHER[strategy].choose(deal.hole, self._board(deal), deal.seen, blind=self._blind)

    def _moments(self, strategy: str, side_bet: bool) -> tuple[Estimate, float]:
        plan, side = _TOGETHER[strategy], self._trips if side_bet else None
        if isinstance(plan, Sharing):
            shared = simulate_sharing(plan, trials=_BAND_TRIALS, seed=0, blind=self._blind, trips=side)
            return shared.mean, shared.outcomes.sd
        hand = outcomes(plan, blind=self._blind, trips=side)
        return Estimate(hand.mean, 0), hand.sd

    def expected(self, strategy: str, others: int, side_bet: bool) -> tuple[float, float]:
        mean, sd = self._moments(strategy, side_bet)
        return mean.value, sd

    def expected_error(self, strategy: str, others: int, side_bet: bool) -> float:
        return self._moments(strategy, side_bet)[0].error

    def best_mean(self, others: int, side_bet: bool) -> float:
        # The stored gain is for the usual Blind. Simulating it afresh would take minutes.
        return self.expected("best alone", 0, side_bet)[0] + perfect_sharing_gain().value * bool(others)

    def best_error(self, others: int) -> float:
        return perfect_sharing_gain().error * bool(others)


def autoplay(
    strategy: str = "best alone",
    hands: int = 1000,
    *,
    seed: int | None = None,
    blind: Pays = BLIND,
    trips: Pays | None = None,
) -> list[float]:
    """The net antes of each of so many hands, dealt, played and paid one by one, as in the practice game.

    `strategy` is "best alone", "simple", "timid", "sharing" or "low variance". A `trips` pay table adds that bet.

    >>> len(autoplay("simple", 20, seed=1))
    20
    """
    game = Ultimate(blind, TRIPS if trips is None else trips)
    return game.autoplay(strategy, hands, others=5, side_bet=trips is not None, seed=seed)
