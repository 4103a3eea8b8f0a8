"""Solve Ultimate Texas Hold'em for the usual Blind, and count the deals of the named strategies. About 10 s of CPU."""

import numpy as np
from numpy.typing import ArrayLike

from pokerlib import stored
from pokerlib.casino.ultimate import BLIND, SIMPLE, TIMID, tallies


def tables() -> dict[str, ArrayLike]:
    blind = tallies.USUAL_BLIND
    best = tallies.solve_flop_bets(blind)
    made: dict[str, ArrayLike] = {"flop_bets": np.packbits(best, axis=1)}
    made["best best"] = tallies.count_deals(best, "best", blind)
    for plan in (SIMPLE, TIMID):
        made[f"{plan.flop} {plan.river}"] = tallies.count_deals(tallies.flop_bets(plan.flop, blind), plan.river, blind)
    return made


if __name__ == "__main__":
    stored.save("ultimate", tables(), command="python -m scripts.make_ultimate", inputs={"blind": BLIND}, error="exact")
