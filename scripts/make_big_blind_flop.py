"""Solve the spot in pokerlib/data/big_blind_flop.toml on all three streets, and store its flop strategy."""

import time

from pokerlib import formats, solver, stored
from pokerlib.formats._solution_file import arrays

TARGET = 0.002


def main() -> None:
    solution = solver.solve(formats.read_spot(formats.EXAMPLE_SPOT), TARGET)
    if solution.exploitability > TARGET:
        raise SystemExit("The target was not reached, so nothing was stored.")
    stored.save(
        formats.EXAMPLE_SOLUTION.stem,
        arrays(solution, "flop"),
        command="python -m scripts.make_big_blind_flop",
        inputs={"spot": formats.EXAMPLE_SPOT.name, "target": TARGET},
        error=f"exploitable for {solution.exploitability:.3%} of the pot, after {solution.iterations} iterations",
    )
    print(f"{solution}\n{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
