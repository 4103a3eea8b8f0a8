"""Sessions and the bankrolls that they need: `python -m benchmarks.sessions`."""

import functools

from benchmarks._measure import report, seconds
from pokerlib.casino import craps, mississippi
from pokerlib.dist import Dist
from pokerlib.sessions import bankroll_for, session

#: Each net prize of a two-dollar ticket, with its ways in about 300 million.
LOTTERY = Dist({99_999_998: 1, 999_998: 25, 49_998: 320, 98: 28_000, 5: 920_000, 2: 10_800_000, -2: 280_000_000})


def play(size: int, games: int) -> object:
    night = session(craps.dont_pass(5), bankroll=size, goal=size, games=games)
    return night.outcomes, night.length


def buy_tickets() -> object:
    year = session(LOTTERY, bankroll=100, games=52)
    return year.outcomes, year.length


def main() -> None:
    post = seconds(functools.partial(play, 100, 200), repeat=20)
    report("The post's session, with its outcomes and length", 1000 * post, "ms", must=20, low=True)
    base = seconds(functools.partial(play, 500, 5000))
    for name, size, games in ("states", 2000, 5000), ("games", 500, 20_000):
        ratio = seconds(functools.partial(play, size, games)) / base
        report(f"Cost of a session with 4 times the {name} (4 is linear)", ratio, "x", aim=4.4, low=True)
    report("52 tickets in a lottery with six prizes, with outcomes and length", 1000 * seconds(buy_tickets), "ms")

    needed = functools.partial(bankroll_for, mississippi.outcomes(), risk=0.05, games=1000)
    report("bankroll_for over 1,000 Mississippi hands", seconds(needed), "s", must=3, aim=1, low=True)
    with_goal = seconds(functools.partial(needed, goal=500))
    report("  with a goal of 500", with_goal, "s", must=3, aim=1, low=True)
    report("  over 10,000 hands, with no goal", seconds(functools.partial(needed, games=10_000)), "s")


if __name__ == "__main__":
    main()
