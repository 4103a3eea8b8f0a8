"""The Mississippi Stud practice game."""

from pokerlib.casino.mississippi.game import Mississippi
from pokerlib.casino.mississippi.rules import PAYS
from pokerlib.casino.pay_tables import Pays
from pokerlib.common.checks import Seed, seed_of
from pokerlib.widgets._panel import Panel
from pokerlib.widgets._table import table


def mississippi_game(
    *, bankroll: float = 100, others: int = 5, hints: bool = True, pays: Pays = PAYS, seed: Seed = None
) -> Panel:
    """Play Mississippi Stud for antes, with the cost of your mistakes kept apart from your luck.

    `others` is the number of other hands shown, from 0 to 5.
    """
    game = Mississippi(pays)
    # Loads the evaluator and the solution now, so that no click has to wait for them.
    game.autoplay("best play", 10, seed=0)
    for shown in (0, game.check_table(others)):
        game.best_mean(shown, side_bet=False)
    return table(game, bankroll=bankroll, others=others, hints=hints, seed=seed_of(seed))
