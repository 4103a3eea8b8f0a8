"""Ultimate Texas Hold'em: the whole solution, single decisions, and the practice table."""

import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks._measure import report, seconds
from pokerlib._engine import suits
from pokerlib.casino import ultimate as uth
from pokerlib.casino.play import Seat
from pokerlib.casino.ultimate.game import Ultimate
from pokerlib.widgets._table import PracticeTable

# Three cards of one suit on the board make for the most groups of cards to count.
HOLE, BOARD, SEEN = "Jd 4c", "Ks 9s 2s 6d Kh", "3c 3d 5h 5s 7c 7d 8h 8s Tc Td"


def from_nothing() -> None:
    suits.distinct_fives.cache_clear()
    suits.flops.cache_clear()
    uth.solve()


def auto(strategy: str) -> Callable[[], None]:
    """A click on Auto, with its band still to be found."""

    def click() -> None:
        table = PracticeTable(Seat(Ultimate(), others=5), hints=True, seed=1)
        table.strategy.value = strategy
        table.act("auto")
        table.draw()

    return click


def main() -> None:
    two = seconds(from_nothing, threads=2, repeat=2)
    one = seconds(from_nothing, repeat=1, warm=False)
    report("The whole solution, two threads", two, "s", must=15, low=True)
    report("The whole solution, one thread", one, "s")
    report("  two threads against one", one / two, "times")
    tracemalloc.start()
    seconds(from_nothing, threads=2, repeat=1, warm=False)
    report("  its peak memory in arrays", tracemalloc.get_traced_memory()[1] / 1e6, "MB")
    tracemalloc.stop()
    for street, board, must in (("River", BOARD, 50), ("Flop", BOARD[:8], 50), ("Before the flop", "", None)):
        for seen in ("", SEEN):
            taken = 1000 * seconds(partial(uth.values, HOLE, board, seen), threads=2)
            report(f"{street}, {len(seen.split())} cards seen", taken, "ms", must=must, low=True)
    for strategy in Ultimate().strategies(5):
        report(
            f"Auto, 1,000 hands and their chart: {strategy}", seconds(auto(strategy), repeat=2), "s", must=3, low=True
        )
    sharing = seconds(partial(uth.simulate_sharing, trials=4_000_000, seed=1), repeat=2)
    report("Six-player deals, one thread", 4 / sharing, "M/s")


if __name__ == "__main__":
    main()
