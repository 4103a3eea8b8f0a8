"""How much memory a spot needs, and the refusal of one that needs too much."""

import contextlib
from pathlib import Path

import psutil

from pokerlib._engine import jobs
from pokerlib.solver._boards import HAND, Boards
from pokerlib.solver._tree import MOST_NODES, STREETS, Tree

# Beyond this, float32 rounding in the largest pots would drown the chips of the first.
_DEEPEST = 100_000
_TRIM = (
    "Trim it: give fewer bet and raise sizes (the river's cost the most), set max_raises, narrow the ranges, "
    "or start on a later street"
)
_CGROUP = Path("/sys/fs/cgroup")


def needed(tree: Tree, boards: Boards) -> int:
    """Two float32 for each hand, action and board; the tables of hands; and the work space of each thread."""
    width = max(boards.all[0].width)
    rows = sum(len(points) for trees in tree.streets[:2] for points in trees)
    rows += 200 + max(map(len, tree.streets[2]), default=0)
    threads = min(jobs.thread_count(), len(boards.all[0].children)) + 1
    return 8 * boards.sizes[2] + 2 * len(boards.all) * width * HAND.itemsize + 8 * threads * rows * width


def available() -> int:
    """Free memory. In a container, such as a JupyterHub's, the limit may be far below the machine's."""
    free: int = psutil.virtual_memory().available
    for limit in (_CGROUP / "memory.max", _CGROUP / "memory" / "memory.limit_in_bytes"):
        with contextlib.suppress(OSError, ValueError):
            free = min(free, int(limit.read_text()) - psutil.Process().memory_info().rss)
    return max(free, 0)


def shown(size: float) -> str:
    """A number of bytes in words."""
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.3g} MB"


def check(tree: Tree, boards: Boards, allowed: float | None) -> None:
    """Refuse a tree that cannot be solved here."""
    size, room = needed(tree, boards), available() if allowed is None else allowed
    if not tree.complete:
        raise ValueError(
            f"this tree has over {MOST_NODES:,} points in its betting, the most that can be solved, "
            f"and those alone would need {shown(size)} of memory. {_TRIM}"
        )
    if size > room:
        choices = ", ".join(
            f"{sum(slots):,} on the {name}" for name, slots in zip(STREETS, tree.slots, strict=True) if any(slots)
        )
        raise ValueError(
            f"this tree needs {shown(size)} of memory, and {shown(room)} is available. "
            f"Its actions number {choices}. {_TRIM}"
        )
    deepest = max(min(point.put_in) for points in tree.streets[2] for point in points) / tree.rules.pot
    if deepest > _DEEPEST:
        raise ValueError(
            f"a player can put in {deepest:,.0f} times the pot, and the most is {_DEEPEST:,}: "
            "lower the stack or set max_raises"
        )
