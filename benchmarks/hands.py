"""The evaluator, on one thread, beside eval7, phevaluator, treys and, if given, OMPEval.

The OMPEval program prints the seconds for "batch" (a million random seven-card hands) and "all" (every such hand).
"""

import argparse
from pathlib import Path

import eval7
import numpy as np
import phevaluator
import treys

import pokerlib as pk
from benchmarks._measure import peer_figures, report, seconds
from pokerlib.hands._census import _counts

BATCH, LOOPED = 1_000_000, 100_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ompeval", type=Path, metavar="PROGRAM")
    ompeval = peer_figures(parser.parse_args().ompeval)

    decks = np.tile(np.arange(52, dtype=np.uint8), (BATCH, 1))
    hands = np.random.default_rng(0).permuted(decks, axis=1)[:, :7].copy()
    batch = seconds(lambda: pk.strengths(hands), repeat=20)
    report("strengths, seven cards", BATCH / batch / 1e6, "M hands/s")

    # Each peer gets its own card objects ready made, so only its evaluation is timed.
    rows, names = hands[:LOOPED].tolist(), [str(card) for card in pk.deck.DECK]
    eval7_deck, treys_deck = [eval7.Card(name) for name in names], [treys.Card.new(name) for name in names]
    for_eval7 = [[eval7_deck[code] for code in row] for row in rows]
    for_treys, judge = [[treys_deck[code] for code in row] for row in rows], treys.Evaluator()
    loops = {
        "eval7": lambda: [eval7.evaluate(hand) for hand in for_eval7],
        "phevaluator": lambda: [phevaluator.evaluate_cards(*hand) for hand in rows],
        "treys": lambda: [judge.evaluate(hand, []) for hand in for_treys],
    }
    for name, loop in loops.items():
        ratio = seconds(loop, repeat=3, warm=False) / LOOPED / (batch / BATCH)
        report(f"  against {name}'s loop", ratio, "×", must=120 if name == "eval7" else None)
    if ompeval:
        report("  against OMPEval", ompeval["batch"] / batch, "×", aim=1)

    def count_afresh() -> None:
        _counts.cache_clear()
        pk.count_hands(7)

    every = seconds(count_afresh)
    report("All 133,784,560 seven-card hands", every, "s")
    if ompeval:
        report("  against OMPEval", ompeval["all"] / every, "×", must=1, aim=2)
    report("  on two threads against one", every / seconds(count_afresh, threads=2), "×")


if __name__ == "__main__":
    main()
