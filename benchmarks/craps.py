"""The card craps shuffler: `python -m benchmarks.craps`."""

import functools

from benchmarks._measure import report, seconds
from pokerlib._engine import jobs
from pokerlib.casino import craps

ROLLS = 50_000_000


def main() -> None:
    simulate = functools.partial(craps.simulate, rolls=ROLLS, seed=1)
    cores = jobs.thread_count()
    one, every = (seconds(simulate, threads=threads, repeat=2) for threads in (1, cores))
    report("Shuffler, count and variance reduction, one core", ROLLS / one / 1e6, "M rolls/s", must=20)
    report(f"The same on {cores} threads, each", ROLLS / every / cores / 1e6, "M rolls/s", must=20)
    plain = functools.partial(simulate, reduce_variance=False)
    report("Without variance reduction, one core", ROLLS / seconds(plain, repeat=2) / 1e6, "M rolls/s")
    error = simulate().edge(5).error
    report("Plain rolls that one roll with variance reduction is worth", (plain().edge(5).error / error) ** 2, "x")
    report("Time to know the 5x count's edge to ±0.02%, one core", one * (error / 0.0002) ** 2, "s")


if __name__ == "__main__":
    main()
