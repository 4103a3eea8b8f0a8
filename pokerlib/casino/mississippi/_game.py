"""The game as it is dealt, one hand at a time."""

from pokerlib.casino.mississippi._alone import endings, nets
from pokerlib.casino.mississippi._card import card_action, strategy_card
from pokerlib.casino.mississippi._edges import moments
from pokerlib.casino.mississippi._rules import ACTIONS, PAYS, Pays, pay_table, plain, settle
from pokerlib.casino.mississippi._values import action_values, best_action, count_outs
from pokerlib.casino.play import Advice, Deal, Game
from pokerlib.deck import Card, Cards
from pokerlib.dist import Estimate
from pokerlib.hands import best_hand

_BETS = ("3rd", "4th", "5th")
_BEST, _CARD, _ALONE = "best play", "strategy card", "best alone"


class Mississippi(Game):
    title = "Mississippi Stud"
    labels = {"1x": "Bet 1x", "2x": "Bet 2x", "3x": "Bet 3x", "fold": "Fold"}
    most_staked = 10

    def __init__(self, pays: Pays = PAYS) -> None:
        self._pays = pay_table(pays)

    def actions(self, deal: Deal) -> tuple[str, ...]:
        return () if "fold" in deal.actions or len(deal.actions) == 3 else tuple(self.labels)

    def _board(self, deal: Deal) -> Cards:
        return deal.stock(0, len(deal.actions) if self.actions(deal) else 3)

    def _position(self, deal: Deal, *, sees: bool = True) -> tuple[Cards, Cards, int]:
        """The cards held, the cards seen and the antes wagered."""
        held = deal.hole + self._board(deal)
        return held, deal.seen if sees else Cards(), 1 + sum(map(ACTIONS.index, deal.actions))

    def layout(self, deal: Deal) -> dict[str, list[Card | None]]:
        board = self._board(deal)
        return {"Board": [*board, *[None] * (3 - len(board))]}

    def stakes(self, deal: Deal) -> dict[str, float]:
        return {"Ante": 1, **dict(zip(_BETS, [*map(ACTIONS.index, deal.actions), 0, 0, 0], strict=False))}

    def _pay(self, deal: Deal) -> float:
        """What each ante wagered wins."""
        return -1 if "fold" in deal.actions else settle(deal.hole, self._board(deal), 4, pays=self._pays[:-1]) / 4

    def payout(self, deal: Deal) -> dict[str, float]:
        pay = self._pay(deal)
        return {bet: plain(stake * pay) for bet, stake in self.stakes(deal).items()}

    def describe(self, deal: Deal) -> str:
        if self.actions(deal):
            return f"Bet to see {_BETS[len(deal.actions)]} street, or fold."
        name, pay = best_hand(deal.hole + self._board(deal)).name, self._pay(deal)
        if "fold" in deal.actions:
            return f"You fold. The board would have given you {name}."
        return f"You have {name}: every bet {f'is paid {pay:g} to 1' if pay > 0 else 'loses' if pay else 'pushes'}."

    def values(self, deal: Deal) -> dict[str, float]:
        return action_values(*self._position(deal), self._pays)

    def hint(self, deal: Deal) -> Advice:
        worth, outs = self.values(deal), count_outs(*self._position(deal)[:2], self._pays)
        best = best_action(worth)
        other = max((action for action in worth if action not in (best, "2x")), key=worth.__getitem__)
        holding = {"small pair": "You have a small pair.", "sixes or better": "You can no longer lose."}.get(
            outs.kind, f"You have {outs.high} high and {outs.mid} mid outs, and {outs.points:g} points in all."
        )
        why = (
            f'It is worth {worth[best]:+.2f} antes on average, against {worth[other]:+.2f} for "{self.labels[other]}".'
        )
        return Advice(best, f"{why.replace('-', '−')} {holding}")

    def strategies(self, others: int) -> list[str]:
        return [_BEST, _CARD, *[_ALONE] * bool(others)]

    def choose(self, deal: Deal, strategy: str) -> str:
        if strategy == _CARD:
            return card_action(strategy_card(deal.others + 1, pays=self._pays[:-1]), *self._position(deal))
        return best_action(action_values(*self._position(deal, sees=strategy == _BEST), self._pays))

    def _moments(self, strategy: str, others: int) -> tuple[Estimate, float]:
        if strategy == _ALONE or (strategy == _BEST and not others):
            hand = nets(endings(self._pays), self._pays)
            return Estimate(hand.mean, 0), hand.sd
        return moments(others + 1, self._pays)[strategy == _CARD]

    def expected(self, strategy: str, others: int, side_bet: bool) -> tuple[float, float]:
        mean, sd = self._moments(strategy, others)
        return mean.value, sd

    def expected_error(self, strategy: str, others: int, side_bet: bool) -> float:
        return self._moments(strategy, others)[0].error

    def best_error(self, others: int) -> float:
        return self.expected_error(_BEST, others, False)

    def best_mean(self, others: int, side_bet: bool) -> float:
        return self.expected(_BEST, others, side_bet)[0]


def autoplay(
    strategy: str = _BEST, hands: int = 1000, *, others: int = 0, seed: int | None = None, pays: Pays = PAYS
) -> list[float]:
    """The net antes of each of so many hands, dealt, played and paid one by one, as in the practice game.

    `others` is the number of other hands shown, from 0 to 5. `strategy` is "best play", "strategy card" or, with other
    hands shown, "best alone", which ignores them.

    >>> len(autoplay("strategy card", 20, others=5, seed=1))
    20
    """
    return Mississippi(pays).autoplay(strategy, hands, others=others, seed=seed)
