"""Fit Mississippi Stud's strategy cards, measure the edge with 1 to 6 hands seen, and write the printable card.

About three minutes of CPU.
"""

from dataclasses import astuple

from pokerlib import stored
from pokerlib.casino.mississippi import PAYS, simulate_decisions, simulate_edge, strategy_card
from pokerlib.casino.mississippi._card import fit
from pokerlib.casino.mississippi._edges import simulate_sds
from pokerlib.casino.mississippi._rules import USUAL
from pokerlib.common import course

COMMAND = "python -m scripts.make_mississippi"
TABLES = range(1, 7)
DEALS, SD_DEALS = 1_000_000, 100_000
# A card is measured on other deals than those that it was fitted to.
FITTING_SEED, MEASURING_SEED = 1601, 1602


def main() -> None:
    least = []
    for hands in TABLES:
        streets = simulate_decisions(hands, trials=DEALS, seed=FITTING_SEED)
        least.append([fit(streets, hands, bonus) for bonus in (False, True)])
    stored.save(
        "mississippi_cards",
        {"least": least},
        command=COMMAND,
        inputs={"pays": dict(PAYS), "deals": DEALS, "seed": FITTING_SEED},
        error="A threshold may be one point out where the two actions are worth almost the same.",
    )
    edges = [list(map(astuple, simulate_edge(hands, trials=DEALS, seed=MEASURING_SEED))) for hands in TABLES]
    stored.save(
        "mississippi_edges",
        {"edges": edges, "sds": [simulate_sds(hands, SD_DEALS, MEASURING_SEED, USUAL) for hands in TABLES]},
        command=COMMAND,
        inputs={"pays": dict(PAYS), "deals": DEALS, "deals for the sds": SD_DEALS, "seed": MEASURING_SEED},
        error="One standard error is stored with each edge. The standard deviations are good to about 1%.",
    )
    strategy_card(6).save(course.ROOT / "docs" / "mississippi_card.html")


if __name__ == "__main__":
    main()
