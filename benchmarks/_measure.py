"""Timing and reporting that the benchmarks share."""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from pokerlib._engine import jobs


def seconds(work: Callable[[], object], *, threads: int = 1, repeat: int = 5, warm: bool = True) -> float:
    """The least wall time of `repeat` runs, after one that is not timed so that kernels are loaded."""
    times = []
    with jobs.threads(threads):
        for _ in range(repeat + warm):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
    return min(times[warm:])


def peer_figures(program: Path | None) -> dict[str, float]:
    """Run a peer built elsewhere. It prints one JSON object, from the name of a job to its seconds."""
    if program is None:
        return {}
    figures: dict[str, float] = json.loads(subprocess.run([program], capture_output=True, check=True).stdout)
    return figures


def report(
    work: str, figure: float, unit: str, *, must: float | None = None, aim: float | None = None, low: bool = False
) -> None:
    """Print a figure beside its targets. With `low`, smaller is better."""
    verdicts = []
    for name, target in (("must", must), ("aim", aim)):
        if target is not None:
            is_met = figure <= target if low else figure >= target
            verdicts.append(f"{name} {target:g}: {'met' if is_met else 'MISSED'}")
    print(f"{work:<72}{figure:>10.4g} {unit:<14}{'; '.join(verdicts)}".rstrip(), flush=True)
