"""Answers at the speed of a click, and how they change as the board is dealt."""

from pokerlib._checks import whole
from pokerlib.deck import CardsLike
from pokerlib.showdown import _exact, _simulate
from pokerlib.showdown._question import Player, read
from pokerlib.showdown._result import Showdown, SimulatedShowdown

_STREETS = {"Pre-flop": 0, "Flop": 3, "Turn": 4, "River": 5}
_INSTANT_SECONDS = 0.04


def quick_equity(
    *players: Player, board: CardsLike = "", dead: CardsLike = "", trials: int = 200_000, seed: int | None = 0
) -> Showdown | SimulatedShowdown:
    """The answer of `equity` where that is instant, and otherwise that of `simulate_equity`. The type says which.

    >>> type(quick_equity("AhKh", "random")).__name__, type(quick_equity("AhKh", *["random"] * 5)).__name__
    ('Showdown', 'SimulatedShowdown')
    """
    question, trials = read(players, board, dead), whole(trials, "trials", 1, _simulate.MOST_TRIALS)
    if _exact.seconds(question) <= _INSTANT_SECONDS:
        return _exact.answer(question)
    return _simulate.estimate(question, trials, seed)


def by_street(
    *players: Player, board: CardsLike = "", dead: CardsLike = "", trials: int = 200_000, seed: int | None = 0
) -> dict[str, Showdown | SimulatedShowdown]:
    """`quick_equity` as it stood before the flop and after each street of `board`, with later cards still unknown.

    >>> {street: f"{float(odds.equity[0]):.0%}" for street, odds in by_street("AhKh", "QsQd", board="2h7h9c").items()}
    {'Pre-flop': '46%', 'Flop': '54%'}
    """
    dealt = read(players, board, dead).board
    return {
        street: quick_equity(*players, board=dealt[:size], dead=dead, trials=trials, seed=seed)
        for street, size in _STREETS.items()
        if size <= len(dealt)
    }
