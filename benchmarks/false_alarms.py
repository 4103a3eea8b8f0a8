"""How often a right simulation of a plain mean is marked wrong: python -m benchmarks.false_alarms"""

import math
from collections.abc import Mapping

import numpy as np

from pokerlib.dist import Dist
from pokerlib.exercises import keys

TRIES = 400_000
#: Judging every try would be slow. These many at each extreme are judged, and no failure lies further in.
EXTREMES = 3_000
HEARTS = {hearts: math.comb(13, hearts) * math.comb(39, 5 - hearts) for hearts in range(6)}
GAMES = [
    ("Hearts in five cards", HEARTS, [100]),
    ("An even-money bet", {-1: 251, 1: 244}, [100]),
    ("A 35 to 1 bet", {-1: 37, 35: 1}, [100, 400]),
    ("A bet that pays 100 once in 1,000", {-1: 800, 1: 190, 10: 9, 100: 1}, [100, 1_000, 10_000]),
]


def failures(weights: Mapping[int, int], trials: int, *, with_sd: bool) -> int:
    trial = Dist(weights)
    truth = float(trial.mean)
    seeds = keys.SEEDS if with_sd else keys.MEASURED_SEEDS
    counts = np.random.default_rng(1).multinomial(trials, [float(chance) for chance in trial.values()], (TRIES, seeds))
    runs = counts @ np.array(list(trial)) / trials
    spreads = runs.std(axis=1, ddof=1)
    # Each try stands for the solution's own runs in the next one.
    usual = np.full(TRIES, trial.sd / math.sqrt(trials)) if with_sd else np.roll(spreads, 1)
    errors = abs(runs.mean(axis=1) - truth) / (usual if with_sd else np.maximum(spreads, usual))
    by_spread = np.argsort(spreads / usual)
    suspects = {*np.argsort(errors)[-EXTREMES:], *by_spread[:EXTREMES], *by_spread[-EXTREMES:]}
    failed = 0
    for at in suspects:
        within = float(usual[at]) if with_sd else 0
        key = keys.SimulationKey(name="mean", points=1, expected=truth, within=within, cases=[(trials, 0)] * seeds)
        key.standard_error = float(usual[at])
        failed += key.judge({"results": runs[at].tolist()}).state != keys.RIGHT
    return failed


def main() -> None:
    for name, weights, sizes in GAMES:
        for trials in sizes:
            with_sd, without = (failures(weights, trials, with_sd=told) for told in (True, False))
            print(f"| {name} | {trials:,} | {with_sd:,} | {without:,} |", flush=True)


if __name__ == "__main__":
    main()
