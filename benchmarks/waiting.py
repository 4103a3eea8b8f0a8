"""What a reader waits for: the import, the first answer, and a click in the browser. Also a kernel's memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import psutil

from benchmarks._measure import report
from scripts._browser import chromium, jupyter_lab

FIRST_ANSWERS = (
    "pk.best_hand('Ah Kh Qh Jh Th')",
    "pk.equity('AhKh', 'QsQd')",
    "pk.equity('AhKh', 'random', board='2h7h9c')",
)
WIDGETS = ("showdown", "discards", "holdem_odds", "beaten_by", "table_values")

# Take the last picked card back, put another in, and time that click up to the frame that shows the result.
CLICK = """async (widget, turn) => {
    const view = [...widget.querySelectorAll('.pk-view')].pop();
    const redrawn = (button) => new Promise((done) => {
        const start = performance.now();
        new MutationObserver((_, watcher) => {
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        }).observe(view, { childList: true });
        button.click();
    });
    await redrawn([...widget.querySelectorAll('[aria-label^="Remove"]')].pop());
    await new Promise((rested) => setTimeout(rested, 200));
    return redrawn(widget.querySelectorAll('[data-card][aria-disabled="false"]')[turn]);
}"""


def process_seconds(code: str, cache: str) -> float:
    """From starting Python to its exit."""
    start = time.perf_counter()
    command = [sys.executable, "-c", f"import pokerlib as pk; {code}"]
    subprocess.run(command, env={**os.environ, "NUMBA_CACHE_DIR": cache}, check=True)
    return time.perf_counter() - start


def main() -> None:
    report("import pokerlib", min(process_seconds("", "") for _ in range(3)), "s", must=1, low=True)
    for code in FIRST_ANSWERS:
        with tempfile.TemporaryDirectory() as cache:
            report(f"{code}, first time ever", process_seconds(code, cache), "s", must=6, low=True)
            report("  in a later process", min(process_seconds(code, cache) for _ in range(3)), "s", must=1.5, low=True)
    with chromium() as browser, jupyter_lab(browser) as lab:
        for name in WIDGETS:
            widget = lab.show(f"pk.widgets.{name}()")
            lab.page.wait_for_timeout(1000)
            clicks = [widget.evaluate(CLICK, turn) for turn in range(15)]
            report(
                f"{name}: click to redrawn result, median of 15", statistics.median(clicks), "ms", must=150, low=True
            )
            kernels = [p for p in psutil.Process().children(recursive=True) if "ipykernel_launcher" in p.cmdline()]
            report("  its kernel's memory", kernels[-1].memory_info().rss / 1e6, "MB", must=400, low=True)


if __name__ == "__main__":
    main()
