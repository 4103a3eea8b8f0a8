"""Solve Ultimate Texas Hold'em for the usual Blind, and count the deals of the named strategies. About 10 s of CPU."""

from typing import Any

import numpy as np

from pokerlib import stored
from pokerlib.casino.ultimate import BLIND, SIMPLE, TIMID, _solve, _tables


def tables() -> dict[str, Any]:
    blind = _tables.USUAL_BLIND
    best = _solve.best_flop_bets(blind)
    made = {"flop_bets": np.packbits(best, axis=1), "best best": _solve.tally(blind, best, _solve.BEST_RIVER)}
    for plan in (SIMPLE, TIMID):
        made[f"{plan.flop} {plan.river}"] = _solve.tally(blind, _tables.flop_bets(plan.flop, blind), int(plan.river))
    return made


if __name__ == "__main__":
    stored.save("ultimate", tables(), command="python -m scripts.make_ultimate", inputs={"blind": BLIND}, error="exact")
