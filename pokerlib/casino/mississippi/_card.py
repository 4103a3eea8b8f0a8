"""A strategy short enough for one page: count points, and compare them with two thresholds."""

import functools
import math
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib import stored
from pokerlib.casino.mississippi import _print
from pokerlib.casino.mississippi._decisions import Decisions, simulate_decisions
from pokerlib.casino.mississippi._rules import ACTIONS, PAYS, USUAL, Pays, Table, check_wagered, pay_table, position
from pokerlib.casino.mississippi._solve import TIE, Policy
from pokerlib.casino.mississippi._tables import check_hands
from pokerlib.casino.mississippi._tree import KINDS, Floats, Street, left_after, tree_of
from pokerlib.deck import Cards, CardsLike

# Enough deals to misplace only thresholds that hardly matter, in under a second.
_QUICK_TRIALS = 50_000


@dataclass(frozen=True, eq=False, repr=False)
class StrategyCard:
    """Rules for a player who sees so many `hands`, their own included. `strategy_card` makes one.

    >>> strategy_card(6).choose("Kd 7c", seen="Kh Ks 7d 2c 3h 4d 9s Tc Qh 5s")
    'fold'
    """

    hands: int
    #: Whether the bonus of `outs` is added to the points before the last bet.
    bonus: bool
    #: By cards held (two, three) and kind of hand: the least score to bet 1x, and to bet 3x.
    _least: Floats
    _pays: Table

    def choose(self, hole: CardsLike, board: CardsLike = "", seen: CardsLike = "", wagered: int = 1) -> str:
        """The action that the card gives."""
        held, seen = position(hole, board, seen)
        if len(seen) != 2 * self.hands - 2:
            mend = f"give {2 * self.hands - 2}, or make the card for your table with strategy_card(hands)"
            raise ValueError(f'"{seen}" is {len(seen)} cards seen, but the card is for {self.hands} hands: {mend}')
        return card_action(self, held, seen, check_wagered(wagered, len(held)))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the card as a web page that prints on one sheet of A4 or Letter. No other file is overwritten."""
        file = Path(path)
        if file.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f'"{file}" is not a web page: end its name with .html, and print it from a browser')
        try:
            if file.exists() and _print.MARK.encode() not in file.read_bytes():
                raise ValueError(f'"{file}" exists and is not a strategy card: choose another name')
            file.write_text(_print.page(self._parts()), "utf-8")
        except OSError as error:
            raise ValueError(f'"{file}" cannot be written ({error.strerror}): choose another place') from error

    def _parts(self) -> _print.Parts:
        return _print.parts(self.hands, self.bonus, self._least, self._pays)

    def _repr_html_(self) -> str:
        return _print.sheet(self._parts())

    def __repr__(self) -> str:
        return _print.text(self._parts())


def card_policy(card: StrategyCard, left: Floats) -> Policy:
    @functools.cache
    def score(street: Street) -> Floats:
        points = street.points(card._pays, left) + TIE
        return points + street.bonus(left) if card.bonus and street.size < 4 else points

    def bets(street: Street, wagered: int) -> NDArray[Any]:
        if street.size == 4:
            one, three = _print.last_thresholds(card.hands, wagered, card._pays)
        else:
            one, three = card._least[street.size - 2, street.kinds].T[:, :, None]
            one = 0 if wagered == 4 else one
        return np.where(score(street) >= three, np.int8(3), score(street) >= one)

    return bets


def card_action(card: StrategyCard, held: Cards, seen: Cards, wagered: int) -> str:
    return ACTIONS[card_policy(card, left_after(held, seen))(tree_of(held)[0], wagered).item()]


def strategy_card(hands: int = 6, *, bonus: bool = True, pays: Pays = PAYS) -> StrategyCard:
    """The card for a player who sees 1 to 6 `hands`, their own included.

    Each threshold is the one that loses least over many simulated decisions. Those for the usual pay table are stored;
    others take about a second to find. Without the `bonus`, the card counts outs and nothing else.
    """
    return _card(check_hands(hands), bool(bonus), pay_table(pays))


@functools.lru_cache(32)
def _card(hands: int, bonus: bool, pays: Table) -> StrategyCard:
    if pays == USUAL:
        return with_thresholds(hands, bonus, stored.load("mississippi_cards")["least"][hands - 1, int(bonus)], pays)
    streets = simulate_decisions(hands, trials=_QUICK_TRIALS, seed=0, pays=pays[:-1])
    return with_thresholds(hands, bonus, fit(streets, hands, bonus), pays)


def with_thresholds(hands: int, bonus: bool, least: Floats, pays: Table) -> StrategyCard:
    # Alone, every hand of a kind would get the same bonus.
    return StrategyCard(hands, bonus and hands > 1, least, pays)


def fit(streets: tuple[Decisions, ...], hands: int, bonus: bool) -> Floats:
    """The thresholds for two and three cards, from the hands with only bets of 1x behind them."""
    least = np.empty((2, len(KINDS), 2))
    for at, street in enumerate(streets[:2]):
        score = street.points + street.bonus * (bonus and hands > 1)
        for kind in range(len(KINDS)):
            these = street.reached & (street.wagered == at + 1) & (street._kind == kind)
            least[at, kind] = _thresholds(score[these], street.gain_1x[these], street.gain_3x[these])
    return least


def _thresholds(scores: Floats, gain_1x: Floats, gain_3x: Floats) -> tuple[float, float]:
    """The two scores that gain most in total: 0 for "always", and infinity for "never"."""
    levels, level = np.unique(scores, return_inverse=True)
    one, more = (
        np.append(np.cumsum(np.bincount(level, gain, len(levels))[::-1])[::-1], 0)
        for gain in (gain_1x + TIE, gain_3x - gain_1x - TIE)
    )
    totals = np.where(np.tri(len(one), dtype=bool).T, one[:, None] + more, -math.inf)
    named = [0.0, *levels[1:].tolist(), math.inf]
    first, second = np.unravel_index(totals.argmax(), totals.shape)
    return named[first], named[second]
