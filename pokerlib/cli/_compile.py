"""Compile all of the library's fast code now, so that no reader of this install waits for it."""

import argparse
from collections.abc import Callable

import pokerlib as pk


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none."""


def questions() -> dict[str, Callable[[], object]]:
    """A small question of each kind. Between them they reach every kernel, which a test checks."""
    ultimate, mississippi, craps = pk.casino.ultimate, pk.casino.mississippi, pk.casino.craps
    flop, river = "2h 7h 9c", "2h 7h 9c 3s Jd"
    studs = ["Ah Kh Qh 2c 3c", "9s 9d 4c 5c 6d", "Ts Td 8c 8d"]
    tables = [("AhKh", "QsQd"), ("AhKh", "QsQd", "8c8d"), ("AhKh", "random"), ("AA", "KK"), ("AA", "KK:0.5", "Qs")]
    return {
        "hands": lambda: [
            pk.best_hand(river),
            pk.count_hands(),
            pk.hands.simulate_hands(trials=10),
            [pk.strengths([range(size)]) for size in (5, 6, 7)],
        ],
        "draw and stud": lambda: [
            pk.draw.holds(river, "flush"),
            pk.draw.chance("flush"),
            pk.draw.compare(river, keep="2h 7h", instead_of="Jd"),
            [pk.stud.equity(*studs[:players], size=size) for players in (2, 3) for size in (5, 7)],
            pk.stud.simulate_equity("Ah", "Kh", trials=10),
        ],
        "hold'em": lambda: [
            [pk.equity(*table, board=board, dead="4d") for table in tables for board in ("", flop, river)],
            [pk.simulate_equity(*table, board=board, trials=10) for table in tables for board in ("", flop)],
            pk.simulate_equity(*["TT+, AK"] * 9, trials=10),
            pk.showdown.combo_equities("AA", "KK", board=flop),
        ],
        "the solver": lambda: [
            pk.solver.solve(spot, target=0.05).at("").values()
            for board in (flop, river)
            for free in [pk.solver.Spot(board, "AA, 65s", "KK", pot=10, stack=10, bets=[1])]
            for spot in (free, free.lock("", {"check": 1}))
        ],
        "sessions and craps": lambda: [
            pk.sessions.session(craps.dont_pass(), bankroll=5, goal=5, games=10),
            [craps.simulate(shuffler=craps.Shuffler(chute=chute), rolls=10_000) for chute in (0, 5)],
            list(craps.turns(rolls=10)),
        ],
        "Ultimate Texas Hold'em": lambda: [
            [ultimate.values("Kd 5c", board, "3c 3d") for board in ("", flop, river)],
            ultimate.solve(),
            ultimate.autoplay(hands=10),
            ultimate.bottom_pair(trials=10_000),
            ultimate.kicker_table(trials=100_000),
            ultimate.simulate_sharing(trials=10_000),
        ],
        "Mississippi Stud": lambda: [
            mississippi.outcomes(),
            mississippi.values("Kd 7c", seen="3c 3d"),
            mississippi.autoplay(hands=10, others=5),
            mississippi.simulate_edge(trials=100),
            mississippi.simulate_decisions(trials=100),
        ],
    }


def run(args: argparse.Namespace) -> int:
    for topic, ask in questions().items():
        print(f"Compiling {topic} ...", flush=True)
        ask()
    print("Done.")
    return 0
