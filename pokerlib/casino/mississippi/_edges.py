"""What seeing other hands is worth, to a perfect player and to one who follows the card."""

import functools
from typing import Any, NamedTuple

import numpy as np

from pokerlib import stored
from pokerlib.casino.mississippi._alone import SHARES, endings, nets, solutions
from pokerlib.casino.mississippi._card import card_policy, strategy_card
from pokerlib.casino.mississippi._rules import MOST_HANDS, PAYS, USUAL, Pays, Table, pay_table
from pokerlib.casino.mississippi._solve import Solution
from pokerlib.casino.mississippi._tables import check_hands, deal_tables
from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.dist import Estimate

_MOST_TRIALS = 10_000_000
# For a pay table that is not stored: a mean within about 0.2% of an ante, and a spread within a few percent.
_QUICK_TRIALS = 20_000


class Edge(NamedTuple):
    """The player's mean net antes a hand, so that a negative edge is the house's."""

    #: Under the best play.
    best: Estimate
    #: Following `strategy_card`.
    card: Estimate
    #: The difference. It is measured on the same deals, so its error is smaller than theirs.
    cost: Estimate

    def _repr_html_(self) -> str:
        rows = zip(("Best play", "Strategy card", "The card gives up"), self, strict=True)
        return display.html(display.table([(name, f"{edge:.2%}") for name, edge in rows], ["", "Per ante"]))


def simulate_edge(
    hands: int = 6, *, trials: int = 100_000, seed: int | None = None, bonus: bool = True, pays: Pays = PAYS
) -> Edge:
    """The edge with so many `hands` seen, your own included, over `trials` deals of their hole cards.

    Each deal is valued exactly over all of its boards. What is averaged is a strategy's gain over the best play alone,
    whose own mean is known exactly. `bonus` picks the card, as in `strategy_card`.

    >>> simulate_edge(6, trials=20_000, seed=1).best.value > 0
    True
    """
    hands, trials, table = check_hands(hands), whole(trials, "trials", 2, _MOST_TRIALS), pay_table(pays)
    card, alone = strategy_card(hands, bonus=bonus, pays=table[:-1]), solutions(table)
    known = nets(endings(table), table).mean
    if hands == 1:
        by_card = float(SHARES @ [solved.mean(card_policy(card, solved.left))[0] for solved in alone])
        return Edge(Estimate(known, 0), Estimate(by_card, 0), Estimate(known - by_card, 0))

    def gains(start: int, solved: Solution, _: Any) -> Any:
        best, ignoring = solved.best(solved.tree[0], 1)[0], solved.mean(alone[start].bets)
        return best - ignoring, solved.mean(card_policy(card, solved.left)) - ignoring

    best, carded = np.hstack(deal_tables(gains, hands, trials, seed, table))
    return Edge(*map(Estimate.from_samples, (known + best, known + carded, best - carded)))


def edges() -> dict[int, Edge]:
    """`simulate_edge` for 1 to 6 hands and the usual pay table, stored from a million deals. One hand is exact.

    >>> round(edges()[1].best.value, 6)
    -0.049149
    """
    kept = stored.load("mississippi_edges")["edges"].tolist()
    return {hands: Edge(*(Estimate(*pair) for pair in kept[hands - 1])) for hands in range(1, MOST_HANDS + 1)}


def simulate_sds(hands: int, trials: int, seed: int, pays: Table) -> list[float]:
    """The standard deviation of one hand's net, under the best play and under the card."""
    card = strategy_card(hands, pays=pays[:-1])

    def ends(start: int, solved: Solution, boards: Any) -> Any:
        return start, len(boards), [solved.endings(solved.bets), solved.endings(card_policy(card, solved.left))]

    starts, sizes, totals = zip(*deal_tables(ends, hands, trials, seed, pays), strict=True)
    # Royal flushes make most of the variance, so the few hands that can reach one get their exact shares.
    weights = SHARES[list(starts)] / np.bincount(starts, sizes)[list(starts)]
    return [nets(total, pays).sd for total in np.tensordot(weights, totals, 1)]


@functools.lru_cache(32)
def moments(hands: int, pays: Table) -> list[tuple[Estimate, float]]:
    """The mean and standard deviation of a hand, under the best play and under the card."""
    if pays == USUAL:
        edge, sds = edges()[hands], stored.load("mississippi_edges")["sds"][hands - 1].tolist()
    else:
        edge = simulate_edge(hands, trials=_QUICK_TRIALS, seed=1, pays=pays[:-1])
        sds = simulate_sds(hands, _QUICK_TRIALS // 4, 1, pays)
    return [(edge.best, sds[0]), (edge.card, sds[1])]
