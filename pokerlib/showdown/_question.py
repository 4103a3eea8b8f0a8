"""Reading and checking who holds what. Nothing reaches a kernel except through a `Question`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.deck import Cards, CardsLike, cards
from pokerlib.ranges import Range
from pokerlib.showdown._combos import COMBO_BITS, bits_of

Player: TypeAlias = CardsLike | Range

MOST_PLAYERS = 9
NO_DEAL = "no deal fits these ranges: the players need more of some cards than the deck has left, so widen a range"
# Marks that only range text has. The card parser would take a closing + or - for a separator.
_OPEN_ENDED = re.compile(r"[+\-–—]\s*$")
# "Ah Kd Qs Js" could be read as a range of two hands, but is more likely a mistake.
_LOOSE_CARDS = re.compile(r"[\s,]*((10|[2-9tjqka])[cdhs♣♦♥♠]([\s,]+|$))*", re.IGNORECASE)
_RANGE_LIKE = re.compile(r"[+:%]|(?<!\w)(10|[2-9tjqka])(10|[2-9tjqkax])[so]?(?!\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    """For each player: a `name` to show, the cards `known`, and a row of `weights` with seen cards removed.

    Players in `ranged` draw from their weights. Any card that another player lacks is equally likely to be any card.
    """

    names: tuple[object, ...]
    known: tuple[Cards, ...]
    ranged: tuple[int, ...]
    weights: NDArray[np.float64]
    board: Cards
    dead: Cards

    @property
    def is_whole(self) -> bool:
        """Whether the answer is a matter of counting."""
        return bool(((self.weights == 0) | (self.weights == 1)).all())

    @property
    def scaled_weights(self) -> NDArray[np.float64]:
        """The same odds with each player's largest weight at 1, so that products do not vanish."""
        return self.weights / self.weights.max(axis=1, keepdims=True)


def read(players: Sequence[Player], board: CardsLike, dead: CardsLike) -> Question:
    """Check a question, and put it in the form that the kernels take."""
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise ValueError(
            f'a showdown needs 2 to {MOST_PLAYERS} players, not {len(players)}: give each separately, as in "AhKh", '
            '"random", and name the board, as in board="2h 7h 9c"'
        )
    board, dead = cards(board), cards(dead)
    if len(board) not in (0, 3, 4, 5):
        raise ValueError(f'a board has 0, 3, 4 or 5 cards, and "{board}" has {len(board)}')
    holdings = [_holding(player) for player in players]
    known = tuple(held if isinstance(held, Cards) else Cards() for held in holdings)
    seen = bits_of(Cards([*known, board, dead]))
    if len(dead) > (spare := 52 - 5 - 2 * len(players)):
        raise ValueError(f"{len(dead)} dead cards leave too few to deal: {len(players)} players allow at most {spare}")

    weights = np.empty((len(players), len(COMBO_BITS)))
    for seat, held in enumerate(holdings):
        own = bits_of(known[seat])
        weights[seat] = (COMBO_BITS & seen == own) * (held.weights if isinstance(held, Range) else 1)
        if not weights[seat].any():
            why = "holds only cards that are already out" if isinstance(held, Range) and held.size else "is empty"
            raise ValueError(f'no deal fits: the range of player {seat + 1}, "{_name(players[seat], held)}", {why}')
    ranged = tuple(seat for seat, held in enumerate(holdings) if isinstance(held, Range) and np.ptp(held.weights))
    return Question(tuple(map(_name, players, holdings)), known, ranged, weights, board, dead)


def known_hand(hand: CardsLike) -> Cards:
    """Exactly two hole cards."""
    if isinstance(hand, Range) or isinstance(hand, str) and hand.strip().lower() == "random":
        raise ValueError(f'"{hand}" is not a known hand: give both hole cards, as in "Ah Kd"')
    hole = cards(hand)
    if len(hole) != 2:
        raise ValueError(f'a hold\'em hand is 2 cards, and "{hole}" has {len(hole)}')
    return hole


def _holding(player: Player) -> Cards | Range:
    if isinstance(player, Range):
        return player
    if not isinstance(player, str):
        return _hole_cards(cards(player))
    if player.strip().lower() == "random":
        return Cards()
    if _OPEN_ENDED.search(player):
        return Range(player)
    try:
        return _hole_cards(cards(player))
    except ValueError as not_cards:
        if _LOOSE_CARDS.fullmatch(player):
            raise
        try:
            held = Range(player)
        except ValueError as not_range:
            raise (not_range if _RANGE_LIKE.search(player) else not_cards) from None
        return held


def _hole_cards(held: Cards) -> Cards:
    if len(held) not in (1, 2):
        raise ValueError(f'"{held}" is {len(held)} cards: a player is two cards, one card, "random" or a range')
    return held


def _name(player: Player, held: Cards | Range) -> object:
    if isinstance(held, Cards):
        if len(held) == 1:
            return display.Markup(held._repr_html_() + display.card(None), f"{held} ?")
        return held or "random"
    text = " ".join(str(player).split())
    return text if len(text) <= 40 else text[:39] + "…"
