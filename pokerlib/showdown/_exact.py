"""Exact equity: choosing the quickest method, or refusing if none is quick."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.deck import CardsLike
from pokerlib.showdown import _dealer, _enumerate, _preflop, _sweep
from pokerlib.showdown._question import NO_DEAL, Player, Question, read
from pokerlib.showdown._result import Showdown

MOST_SECONDS = 60


def equity(*players: Player, board: CardsLike = "", dead: CardsLike = "") -> Showdown:
    """Each hold'em player's exact chances, over every way to deal the unknown cards.

    There are two to nine players. Each is two cards, one card (the other is unknown), "random", range text or a
    `Range`. `dead` cards are out of the deck. A question that would take over about a minute is refused at once.

    >>> equity("Ah Kh", "Qs Qd", board="2h 7h 9c")
    Player     Win    Tie  Equity
    Ah Kh   54.14%  0.00%  54.14%
    Qs Qd   45.86%  0.00%  45.86%
    >>> equity("Jc Jd", "random", board="2d 8h 8s Qc Kd").tie[0]
    Fraction(1, 990)
    """
    return answer(read(players, board, dead))


def combo_equities(
    first: Player, second: Player, board: CardsLike = "", dead: CardsLike = ""
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each of two players, the exact equity of each combination against the other's whole range.

    Each array has 1,326 entries, in the order of `pokerlib.ranges.COMBOS`. An entry is NaN if the player cannot hold
    that combination: it is not in the range, or it is blocked by seen cards or by every opposing hand.

    >>> aces, _ = combo_equities("AA", "KK, QQ", board="Kc 7d 2h 3s 9s")
    >>> aces[~np.isnan(aces)].round(3).tolist()
    [0.667, 0.667, 0.667, 0.667, 0.667, 0.667]
    """
    results = _heads_up(read((first, second), board, dead))

    def shares(seat: int) -> NDArray[np.float64]:
        beaten, lost, met = results(seat)
        if not met.any():
            raise ValueError(NO_DEAL)
        return np.clip((1 + (beaten - lost) / np.where(met > 0, met, np.nan)) / 2, 0, 1)

    return shares(0), shares(1)


def seconds(question: Question) -> float:
    """Roughly how long `answer` takes on one core."""
    return 0.01 if _has_shortcut(question) else _enumerate.seconds(question)


def answer(question: Question) -> Showdown:
    """The exact result of a checked question."""
    if _has_shortcut(question):
        tally = _heads_up_tally(question)
    else:
        cost = seconds(question)
        if cost > 0.5 and _dealer.is_impossible(question):
            raise ValueError(NO_DEAL)
        if cost > MOST_SECONDS:
            raise ValueError(
                "there are too many deals to count in about a minute: call pk.simulate_equity with the same players "
                "for an estimate, or give more cards or narrower ranges"
            )
        tally = _enumerate.tally(question)
    if not any(tally):
        raise ValueError(NO_DEAL)
    return Showdown.from_tally(tally, question.names)


def _has_shortcut(question: Question) -> bool:
    return len(question.weights) == 2 and bool(question.board or not question.dead)


def _heads_up(question: Question) -> Callable[[int], NDArray[np.float64]]:
    if question.board:
        return lambda seat: _sweep.results(question, seat)
    wins = _enumerate.matchups(question) if question.dead else _preflop.matchups()
    return lambda seat: _preflop.results(question, seat, wins)


def _heads_up_tally(question: Question) -> list[Any]:
    # The work is least from the side of the narrower range.
    seat = int(np.count_nonzero(question.weights, axis=1).argmin())
    beaten, lost, met = _heads_up(question)(seat) @ question.scaled_weights[seat]
    tied = met - beaten - lost
    tally = [0.0, *((lost, beaten) if seat else (beaten, lost)), tied if tied > 1e-14 * met else 0.0]
    return [round(weight) for weight in tally] if question.is_whole else tally
