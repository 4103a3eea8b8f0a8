"""Solve the spot in pokerlib/data/big_blind_flop.toml on all three streets, and store its flop strategy."""

import tempfile
import time
from pathlib import Path

import numpy as np

from pokerlib import formats, solver, stored

TARGET = 0.002


def main() -> None:
    solution = solver.solve(formats.read_spot(formats.EXAMPLE_SPOT), TARGET)
    if solution.exploitability > TARGET:
        raise SystemExit("The target was not reached, so nothing was stored.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "flop.npz"
        formats.save_solution(solution, path, through="flop")
        with np.load(path) as file:
            arrays = dict(file)
    stored.save(
        formats.EXAMPLE_SOLUTION.stem,
        arrays,
        command="python -m scripts.make_big_blind_flop",
        inputs={"spot": formats.EXAMPLE_SPOT.name, "target": TARGET},
        error=f"exploitable for {solution.exploitability:.3%} of the pot, after {solution.iterations} iterations",
    )
    print(f"{solution}\n{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
