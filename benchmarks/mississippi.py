"""Mississippi Stud: the whole solution, single decisions, simulated tables and the practice table."""

import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks._measure import report, seconds
from pokerlib.casino import mississippi as stud
from pokerlib.casino.mississippi import _tree, best_play
from pokerlib.casino.mississippi.game import Mississippi
from pokerlib.casino.play import Seat
from pokerlib.hands.ladder import ladder
from pokerlib.widgets._table import PracticeTable

# Suited cards make the largest tree.
HOLE, BOARD, SEEN = "Jh 9h", "4h 2h", "3c 3d 5h 5s 7c 7d 8h 8s Tc Td"
DEALS = 200_000


def from_nothing() -> None:
    for cached in (ladder, _tree.five_card_lines, _tree.grow, best_play.solve_alone, best_play.endings_alone):
        cached.cache_clear()
    stud.outcomes()


def decide(dealt: int, seen: str) -> None:
    _tree.grow.cache_clear()
    stud.values(HOLE, BOARD.split()[:dealt], seen, wagered=1 + dealt)


def auto(strategy: str) -> Callable[[], None]:
    def click() -> None:
        _tree.grow.cache_clear()
        table = PracticeTable(Seat(Mississippi(), others=5), hints=True, seed=1)
        table.strategy.value = strategy
        table.act("auto")
        table.draw()

    return click


def main() -> None:
    report("The whole solution, one thread", seconds(from_nothing, warm=False), "s", must=2, low=True)
    tracemalloc.start()
    from_nothing()
    report("  its peak memory", tracemalloc.get_traced_memory()[1] / 1e6, "MB")
    tracemalloc.stop()
    for dealt in range(3):
        for seen in ("", SEEN):
            taken = 1000 * seconds(partial(decide, dealt, seen))
            report(f"A decision with {2 + dealt} cards held, {len(seen.split())} seen", taken, "ms", must=50, low=True)
    for strategy in Mississippi().strategies(5):
        taken = seconds(auto(strategy), repeat=2)
        report(f"Auto, 1,000 hands and their chart: {strategy}", taken, "s", must=3, low=True)
    edge = partial(stud.simulate_edge, 6, trials=DEALS, seed=1)
    one, two = (seconds(edge, threads=threads, repeat=1, warm=False) for threads in (1, 2))
    report("Six-hand deals, each valued exactly for three strategies, one thread", DEALS / one / 1000, "k/s")
    report("  two threads against one", one / two, "times")


if __name__ == "__main__":
    main()
