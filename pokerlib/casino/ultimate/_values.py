"""The exact value of each action at one decision, given any cards seen."""

import numpy as np

from pokerlib._engine import ultimate as engine
from pokerlib.casino.pay_tables import Pays
from pokerlib.casino.ultimate import tallies
from pokerlib.casino.ultimate._rules import BLIND, FOLD, ByCategory, blind_table, position
from pokerlib.deck import DECK, Cards, CardsLike, out_of_play
from pokerlib.hands.lookup import lookup_table
from pokerlib.ranges import CLASSES

_DECK_CODES = DECK.codes


def values(
    hole: CardsLike, board: CardsLike = "", seen: CardsLike = "", *, dead: CardsLike = "", blind: Pays = BLIND
) -> dict[str, float]:
    """Each open action's expected net antes for the whole hand, with the best play afterwards.

    The `board` has no cards, three or five, and the player has checked so far. `seen`, or `dead`, holds any cards
    known to be out of play, such as other players'. Every board and dealer's hand is counted.

    >>> river = values("Jd 4c", board="Ks Kh 9c 6d 2s")
    >>> round(river["1x"], 4), river["fold"]
    (-1.7889, -2.0)
    """
    hole, board, seen = position(hole, board, out_of_play(dead, seen))
    return action_values(hole, board, seen, blind_table(blind))


def action_values(hole: Cards, board: Cards, seen: Cards, blind: ByCategory) -> dict[str, float]:
    """`values`, for cards and a pay table that have been checked."""
    table, pays = lookup_table(), np.array(blind, float)
    own = engine.card_set(hole.codes)
    unseen = np.delete(_DECK_CODES, np.concatenate([hole.codes, board.codes, seen.codes]))
    if not board:
        worth, check = engine.start_values(table, pays, own, unseen)
        return {"4x": 4 * worth.margin + worth.rest, "3x": 3 * worth.margin + worth.rest, "check": check}

    shown, left = engine.card_set(board.codes), engine.card_set(unseen).bits
    if len(board) == 3:
        bet, check = engine.flop_values(table, pays, own, shown, unseen, left)
        return {"2x": bet, "check": check}
    worth = engine.showdown(table, pays, own, shown, left)
    return {"1x": worth.margin + worth.rest, "fold": FOLD}


def chart(*, blind: Pays = BLIND) -> dict[str, dict[str, float]]:
    """`values` before the flop for all 169 starting hands, in the order of the range grid.

    >>> round(chart()["K5o"]["4x"], 6)
    -0.117582
    """
    pays = blind_table(blind)
    worth = tallies.start_values(tallies.tally("best", "best", pays), pays)
    return {hand: {action: float(worth[action][at]) for action in worth} for at, hand in enumerate(CLASSES)}
