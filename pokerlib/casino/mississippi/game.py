"""The game as it is dealt, one hand at a time."""

from pokerlib.casino.mississippi.advantage import Moments, moments
from pokerlib.casino.mississippi.best_play import action_values, best_action, count_outs, endings_alone, net_results
from pokerlib.casino.mississippi.card import StrategyCard, card_action, card_for
from pokerlib.casino.mississippi.rules import ACTIONS, MOST_WAGERED, PAYS, check_pays, net_of, pay_for
from pokerlib.casino.pay_tables import Pays
from pokerlib.casino.play import Advice, Deal, Game
from pokerlib.common import display
from pokerlib.common.checks import Seed, seed_of
from pokerlib.deck import Card, Cards
from pokerlib.dist import Estimate
from pokerlib.hands import best_hand

#: Each bet is named for the card that it pays to see.
_STREETS = ("3rd", "4th", "5th")
_BEST, _CARD, _ALONE = "best play", "strategy card", "best alone"


class Mississippi(Game):
    title = "Mississippi Stud"
    labels = {"1x": "Bet 1x", "2x": "Bet 2x", "3x": "Bet 3x", "fold": "Fold"}
    most_staked = MOST_WAGERED

    def __init__(self, pays: Pays = PAYS) -> None:
        self._pays = check_pays(pays)

    def actions(self, deal: Deal) -> tuple[str, ...]:
        return () if _is_over(deal) else tuple(self.labels)

    def layout(self, deal: Deal) -> dict[str, list[Card | None]]:
        board: list[Card | None] = list(_face_up(deal))
        face_down = len(_STREETS) - len(board)
        return {"Board": board + [None] * face_down}

    def stakes(self, deal: Deal) -> dict[str, float]:
        stakes: dict[str, float] = {"Ante": 1, **dict.fromkeys(_STREETS, 0)}
        stakes.update(zip(_STREETS, _bets(deal), strict=False))
        return stakes

    def payout(self, deal: Deal) -> dict[str, float]:
        pay = -1 if "fold" in deal.actions else pay_for(_held(deal), self._pays)
        return {bet: net_of(stake, pay) for bet, stake in self.stakes(deal).items()}

    def describe(self, deal: Deal) -> str:
        if not _is_over(deal):
            return f"Bet to see {_STREETS[len(deal.actions)]} street, or fold."
        name = best_hand(_held(deal)).name
        if "fold" in deal.actions:
            return f"You fold. The board would have given you {name}."
        pay = pay_for(_held(deal), self._pays)
        if pay > 0:
            return f"You have {name}: every bet is paid {pay:g} to 1."
        if pay == 0:
            return f"You have {name}: every bet pushes."
        return f"You have {name}: every bet loses."

    def values(self, deal: Deal) -> dict[str, float]:
        return action_values(_held(deal), deal.seen, _wagered(deal), self._pays)

    def hint(self, deal: Deal) -> Advice:
        worth = self.values(deal)
        best = best_action(worth)
        # 2x is never the best, so it is no rival worth naming.
        rivals = [action for action in worth if action not in (best, "2x")]
        rival = max(rivals, key=lambda action: worth[action])
        why = (
            f'It is worth {worth[best]:+.2f} antes on average, against {worth[rival]:+.2f} for "{self.labels[rival]}".'
        )
        return Advice(best, f"{display.minus(why)} {self._holding(deal)}")

    def _holding(self, deal: Deal) -> str:
        outs = count_outs(_held(deal), deal.seen, self._pays)
        if outs.kind == "sixes or better":
            return "You can no longer lose."
        if outs.kind == "small pair":
            return "You have a small pair."
        return f"You have {outs.high} high and {outs.mid} mid outs, and {outs.points:g} points in all."

    def strategies(self, others: int) -> list[str]:
        return [_BEST, _CARD, _ALONE] if others else [_BEST, _CARD]

    def choose(self, deal: Deal, strategy: str) -> str:
        if strategy == _CARD:
            return card_action(self._card(deal.others), _held(deal), deal.seen, _wagered(deal))
        seen = deal.seen if strategy == _BEST else Cards()
        return best_action(action_values(_held(deal), seen, _wagered(deal), self._pays))

    def _card(self, others: int) -> StrategyCard:
        return card_for(others + 1, True, self._pays)

    def expected(self, strategy: str, others: int, side_bet: bool) -> tuple[float, float]:
        mean, sd = self._moments(strategy, others)
        return mean.value, sd

    def expected_error(self, strategy: str, others: int, side_bet: bool) -> float:
        return self._moments(strategy, others).mean.error

    def best_mean(self, others: int, side_bet: bool) -> float:
        return self._moments(_BEST, others).mean.value

    def best_error(self, others: int) -> float:
        return self._moments(_BEST, others).mean.error

    def _moments(self, strategy: str, others: int) -> Moments:
        if strategy == _ALONE or (strategy == _BEST and others == 0):
            exact = net_results(endings_alone(self._pays), self._pays)
            return Moments(Estimate(exact.mean, 0), exact.sd)
        playing_best, following_card = moments(others + 1, self._pays)
        return following_card if strategy == _CARD else playing_best


class _WithOwnCard(Mississippi):
    """The game for `autoplay`, when the player brings a card."""

    def __init__(self, card: StrategyCard, pays: Pays) -> None:
        super().__init__(pays)
        self._own_card = card

    def _card(self, others: int) -> StrategyCard:
        hands = self._own_card.hands
        if others != hands - 1:
            mend = f"give others={hands - 1}, or make the card for your table with strategy_card({others + 1})"
            raise ValueError(f"others is {others}, but the card is for {hands} {display.plural(hands, 'hand')}: {mend}")
        return self._own_card


def _is_over(deal: Deal) -> bool:
    return "fold" in deal.actions or len(deal.actions) == len(_STREETS)


def _face_up(deal: Deal) -> Cards:
    """A card for each bet made, and the whole board once the hand is over."""
    count = len(_STREETS) if _is_over(deal) else len(deal.actions)
    return deal.stock(0, count)


def _held(deal: Deal) -> Cards:
    return deal.hole + _face_up(deal)


def _bets(deal: Deal) -> list[int]:
    return [ACTIONS.index(action) for action in deal.actions]


def _wagered(deal: Deal) -> int:
    return 1 + sum(_bets(deal))


def autoplay(
    strategy: str | StrategyCard = _BEST,
    hands: int = 1000,
    *,
    others: int | None = None,
    seed: Seed = None,
    pays: Pays = PAYS,
) -> list[float]:
    """The net antes of each of so many hands, dealt, played and paid one by one, as in the practice game.

    `strategy` is a `StrategyCard`, or a name in any letter case: "best" or "best play", "strategy card", or "best
    alone", which ignores other hands. `others` is the number of other hands shown, from 0 to 5. Left out, it is
    0 for a name, and for a card the number that it was made for. The table pays `pays`, whatever a card was made for.

    >>> from pokerlib.casino.mississippi import strategy_card
    >>> autoplay(strategy_card(6), 20, seed=1) == autoplay("Strategy Card", 20, others=5, seed=1)
    True
    """
    if isinstance(strategy, StrategyCard):
        shown = strategy.hands - 1 if others is None else others
        return _WithOwnCard(strategy, pays).autoplay(_CARD, hands, others=shown, seed=seed_of(seed))
    if not isinstance(strategy, str):
        raise ValueError(f'{strategy!r:.60} is no strategy: give a name such as "{_BEST}", or a strategy_card')
    shown = 0 if others is None else others
    name = strategy.strip().lower()
    if name == "best" or (name == _ALONE and shown == 0):
        name = _BEST
    return Mississippi(pays).autoplay(name, hands, others=shown, seed=seed_of(seed))
