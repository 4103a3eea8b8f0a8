"""Answers at the speed of a click, and how they change as the board is dealt."""

from pokerlib.common.checks import seed_of, whole
from pokerlib.deck import CardsLike
from pokerlib.showdown import _exact, _simulate
from pokerlib.showdown._question import Player, read
from pokerlib.showdown._result import Showdown, SimulatedShowdown

_STREETS = {"Pre-flop": 0, "Flop": 3, "Turn": 4, "River": 5}
_INSTANT_SECONDS = 0.04


def by_street(
    *players: Player, board: CardsLike = "", dead: CardsLike = "", trials: int = 200_000, seed: int | None = 0
) -> dict[str, Showdown | SimulatedShowdown]:
    """The chances before the flop and after each street of `board`, with later cards still unknown.

    Each is the answer of `equity` where that is instant, and otherwise that of `simulate_equity`. The type says which.

    >>> {street: f"{float(odds.equity[0]):.0%}" for street, odds in by_street("AhKh", "QsQd", board="2h7h9c").items()}
    {'Pre-flop': '46%', 'Flop': '54%'}
    """
    dealt, trials = read(players, board, dead).board, whole(trials, "trials", 1, _simulate.MOST_TRIALS)
    seed = seed_of(seed)
    questions = {street: read(players, dealt[:size], dead) for street, size in _STREETS.items() if size <= len(dealt)}
    return {
        street: _exact.answer(question)
        if _exact.seconds(question) <= _INSTANT_SECONDS
        else _simulate.estimate(question, trials, seed)
        for street, question in questions.items()
    }
