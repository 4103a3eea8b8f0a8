"""Hold'em equity, on one thread, beside loops over eval7, phevaluator and treys and, if given, OMPEval.

The OMPEval program prints the seconds of one thread for each job named in EXACT, and for a million trials of each job
named in SIMULATED.
"""

import argparse
import math
from functools import partial
from itertools import combinations, islice
from pathlib import Path
from typing import Any

import eval7
import numpy as np
import phevaluator
import treys

import pokerlib as pk
from benchmarks._measure import peer_figures, report, seconds
from pokerlib import stored
from pokerlib._engine import holdem_count
from pokerlib.hands.lookup import lookup_table
from pokerlib.showdown._equity import stored_matchups
from pokerlib.showdown.question import read

WIDE = "22+,A2s+,K9s+,QTs+,JTs,ATo+,KJo+"
# Each job's label, players, board and dead cards; then how many times OMPEval's speed it must reach and aims for.
EXACT: dict[str, Any] = {
    "hand_v_hand": ("AhKh v QsQd before the flop", ("AhKh", "QsQd"), "", "", None, 1.5),
    "hand_v_random": ("AsKs v random before the flop", ("AsKs", "random"), "", "", 1, 5),
    "flop_ranges": ("A 15% range v random on Th 9c 5h", (WIDE, "random"), "Th 9c 5h", "", 10, 30),
    "dead_card_ranges": ("Two ranges before the flop, 2c dead", ("QQ+,AKs,AKo", "22+,A2s+,KTs+,ATo+"), "", "2c", 1, 3),
}
SIMULATED: dict[str, Any] = {
    "six_known": ("six known hands", ("AhKh", "QsQd", "2c2d", "8h7h", "9s9c", "AcJc"), 1, 2),
    "six_hero": ("AhKh and five random hands", ("AhKh", *["random"] * 5), 1, 2),
    "six_random": ("six random hands", ("random",) * 6, 1, 2),
    "six_ranges": ("six 15% ranges (OMPEval's deals are not independent)", (WIDE,) * 6, 2, 3),
}


def count_without_table(*players: str) -> pk.Showdown:
    return pk.Showdown.from_tally(holdem_count.tally(lookup_table(), read(players, "", "").situation, whole=True))


def against_loops(ours: float) -> None:
    """Each peer plays AhKh against QsQd on a share of the boards, made ready beforehand; its time is scaled up."""
    holes = pk.cards("Ah Kh Qs Qd")
    sample = list(islice(combinations(holes.remaining(), 5), 0, None, 40))
    judge = treys.Evaluator()
    peers: dict[str, Any] = {
        "eval7": (lambda card: eval7.Card(str(card)), eval7.evaluate),
        "phevaluator": (lambda card: card.code, lambda hand: phevaluator.evaluate_cards(*hand)),
        "treys": (lambda card: treys.Card.new(str(card)), lambda hand: judge.evaluate(hand, [])),
    }
    for name, (convert, rank) in peers.items():
        deck = {card: convert(card) for card in pk.deck.DECK}
        first, second, *boards = ([deck[card] for card in lot] for lot in (holes[:2], holes[2:], *sample))
        theirs = seconds(partial(loop, rank, first, second, boards), repeat=3, warm=False)
        ratio = theirs * math.comb(48, 5) / len(boards) / ours
        report(f"    against {name}'s loop", ratio, "×", must=500 if name == "eval7" else None)


def loop(rank: Any, first: list[Any], second: list[Any], boards: list[list[Any]]) -> int:
    return sum(rank(first + board) > rank(second + board) for board in boards)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ompeval", type=Path, metavar="PROGRAM")
    ompeval = peer_figures(parser.parse_args().ompeval)

    for job, (label, players, board, dead, must, aim) in EXACT.items():
        ways = {f"Exact: {label}": partial(pk.equity, *players, board=board, dead=dead)}
        if not board and not dead:
            ways["  counted afresh, without the stored table"] = partial(count_without_table, *players)
        for way, work in ways.items():
            ours = seconds(work, repeat=10)
            report(way, 1000 * ours, "ms")
            if ompeval:
                report("    against OMPEval", ompeval[job] / ours, "×", must=must, aim=aim)
            if job == "hand_v_hand":
                against_loops(ours)

    weighted = [pk.Range(weights) for weights in np.random.default_rng(0).random((2, 1326))]

    def first_use() -> None:
        stored.load.cache_clear()
        stored_matchups.cache_clear()
        pk.equity(*weighted)

    label = "Exact: two ranges of 1,326 different weights before the flop"
    report(label, 1000 * seconds(lambda: pk.equity(*weighted)), "ms", must=200, aim=20, low=True)
    report("  the first time, with loading the table", 1000 * seconds(first_use), "ms", must=200, low=True)
    size = (stored.FOLDER / "preflop_matchups.npz").stat().st_size
    report("  the table's size", size / 1e6, "MB", must=1, low=True)

    three_ranges = partial(pk.equity, WIDE, WIDE, WIDE, board="Th 9c 5h")
    alone = seconds(three_ranges, repeat=2)
    report("Exact: three 15% ranges on Th 9c 5h", 1000 * alone, "ms")
    report("    on two threads against one", alone / seconds(three_ranges, threads=2, repeat=2), "×")

    for job, (label, hands, must, aim) in SIMULATED.items():
        ours = seconds(partial(pk.simulate_equity, *hands, trials=4_000_000, seed=1), repeat=3) / 4
        report(f"Simulated: {label}", 1 / ours, "M deals/s")
        if ompeval:
            report("    against OMPEval", ompeval[job] / ours, "×", must=must, aim=aim)
    crowded = seconds(partial(pk.simulate_equity, *["TT+,AK"] * 9, trials=100_000, seed=1), repeat=2)
    report("Simulated: nine players who all hold TT+ or AK, 100,000 deals", crowded, "s")


if __name__ == "__main__":
    main()
