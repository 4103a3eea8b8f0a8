"""Iterating until the strategies are good enough, or the reader stops it."""

import contextlib
import warnings

from pokerlib._engine import jobs
from pokerlib.common import display
from pokerlib.common.checks import number, whole
from pokerlib.solver import _memory
from pokerlib.solver._engine import Engine
from pokerlib.solver._regrets import Task
from pokerlib.solver._solution import Solution
from pokerlib.solver._spot import Spot

MOST_ITERATIONS = 20_000


def solve(
    spot: Spot, target: float = 0.005, *, max_iterations: int | None = None, memory: float | None = None
) -> Solution:
    """Improve both players' strategies until their exploitability is at most `target`, a fraction of the pot.

    An interrupt returns the solution so far, with a warning. So does reaching 20,000 iterations, unless
    `max_iterations` sets another limit. A tree that needs more than `memory` bytes (by default, what is free) is
    refused before any is taken.

    >>> spot = Spot("Kd 9c 7h 4s 2d", "AA, 33", "QQ", pot=10, stack=100, bets=[1])
    >>> round(solve(spot, target=0.001).ev[0], 1)
    7.5
    """
    if not isinstance(spot, Spot):
        raise ValueError(f"solve needs a Spot, not {spot!r}: make one with pk.solver.Spot or pk.formats.read_spot")
    target = number(target, "target (a fraction of the pot, such as 0.005 for 0.5%)", 0, 1)
    limit = MOST_ITERATIONS if max_iterations is None else whole(max_iterations, "max_iterations", 1)
    _memory.check(spot._tree, spot._boards, None if memory is None else number(memory, "memory", 0))
    engine, interrupted = Engine(spot), False
    history: dict[int, float] = {}
    try:
        replies = _iterate(engine, target, limit, history)
    except KeyboardInterrupt:
        if not engine.iterations:
            raise
        replies, interrupted = None, True
    solution = None
    while solution is None:
        # This takes only a few passes, and a second press of the button must not throw the work away.
        with contextlib.suppress(KeyboardInterrupt):
            solution = _finish(engine, replies, history, interrupted)
    if interrupted or (solution.exploitability > target and max_iterations is None):
        warnings.warn(
            f"{'Interrupted' if interrupted else 'Stopped'} after {solution.iterations:,} iterations: this solution is "
            f"exploitable for {display.percent(solution.exploitability)} of the pot",
            stacklevel=2,
        )
    return solution


def _exploitability(replies: tuple[float, float]) -> float:
    # The two values of any pair of strategies add up to one pot, so the rest is what the two replies gain.
    return max((sum(replies) - 1) / 2, 0.0)


def _iterate(engine: Engine, target: float, limit: int, history: dict[int, float]) -> tuple[float, float]:
    goal, check_at = f"target {display.percent(target)}", min(10, limit)
    with jobs.progress("Solving", None, bar_format="{desc}: {n_fmt} iterations in {elapsed}{postfix}") as bar:
        while True:
            while engine.iterations < check_at:
                engine.iterate()
                bar.update()
            replies = engine.best_replies()
            reached = history[engine.iterations] = _exploitability(replies)
            bar.set_postfix_str(f"exploitability {display.percent(reached)} of the pot ({goal})", refresh=False)
            if reached <= target or engine.iterations == limit:
                return replies
            # A check costs as much as an iteration. Exploitability seldom falls faster than 1/t², so skip that far.
            done = engine.iterations
            likely = done * ((reached / max(target, 1e-12)) ** 0.5 - 1)
            check_at = min(done + round(min(max(likely, 3, done / 30), max(10, done / 3))), limit)


def _finish(
    engine: Engine, replies: tuple[float, float] | None, history: dict[int, float], interrupted: bool
) -> Solution:
    spot = engine.spot
    engine.pin()
    replies = replies or engine.best_replies()
    history[engine.iterations] = _exploitability(replies)
    free = engine.best_replies(locks=False) if spot.locks else replies
    # The regrets have done their work, so their array becomes the actions' values.
    share, _ = (engine.value(Task(player, record=True)) for player in (0, 1))
    return Solution(
        spot,
        (share * spot.pot, spot.pot - share * spot.pot),
        (free[0] * spot.pot, free[1] * spot.pot),
        history,
        interrupted,
        engine.game.sums,
        engine.game.regrets,
    )
