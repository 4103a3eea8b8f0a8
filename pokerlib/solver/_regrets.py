"""Discounted counterfactual regret minimisation at one decision, for eight hands at a time.

A decision's numbers start at `at` in `regrets` and in `sums`: eight hands for the first action, the same eight for the
next action, and so on, then the next eight hands. `row` and `child` are flat indices of rows in the work space, and the
children's rows follow one another. Brown and Sandholm, "Solving Imperfect-Information Games via Discounted Regret
Minimization", gives the method.
"""

from typing import Any, NamedTuple

from pokerlib._jit import kernel
from pokerlib.solver._lanes import LANES, Floats, if_above, load, spread, store

#: A locked hand's shares are stored times this, which no sum of real strategies comes near.
LOCKED = 2.0**60
# Any less, and dividing by it could overflow.
_NOTHING = 1e-30
# Every hand counts as arriving this often, so that it has a sensible strategy even where it never goes.
_STRAY = 1e-6


class Task(NamedTuple):
    """One pass over the tree, which finds the value of every hand of `player`.

    While `learning`, both sides play by their regrets, and the three `keep` factors discount the past. Otherwise both
    play their average strategies, except that a hand whose sums total no more than `free_below` takes its best action.
    With `record`, each action's value is written over its regret.
    """

    player: int
    learning: bool = False
    keep_gains: float = 1.0
    keep_losses: float = 1.0
    keep_sums: float = 1.0
    free_below: float = -1.0
    record: bool = False


@kernel(_nrt=False)
def _positive(array: Floats, at: int) -> Any:
    number = load(array, at)
    return if_above(number, spread(0), number, spread(0))


@kernel(_nrt=False)
def _matching(array: Floats, at: int, actions: int) -> tuple[Any, Any]:
    """Regret matching: an action's share is (its positive part + `even`) × `scale`. With none positive, all tie."""
    total = _positive(array, at)
    for action in range(1, actions):
        total = total + _positive(array, at + action * LANES)
    even = if_above(total, spread(_NOTHING), spread(0), spread(1))
    return even, spread(1) / (total + even * spread(actions))


@kernel(_nrt=False, forceinline=True)
def split(
    task: Task, regrets: Floats, sums: Floats, at: int, actions: int, hands: int, reach: Floats, row: int, child: int
) -> None:
    """Share the opponent's reach among their actions. While learning, their average strategy gains the same."""
    source, stride, keep = regrets if task.learning else sums, reach.shape[1], spread(task.keep_sums)
    for hand in range(0, hands, LANES):
        even, scale = _matching(source, at, actions)
        arriving = load(reach, row + hand)
        for action in range(actions):
            share = (_positive(source, at) + even) * scale
            store(reach, child + action * stride + hand, share * arriving)
            if task.learning:
                store(sums, at, load(sums, at) * keep + share * (arriving + spread(_STRAY)))
            at += LANES


@kernel(_nrt=False)
def _expected(source: Floats, at: int, actions: int, value: Floats, child: int) -> Any:
    even, scale = _matching(source, at, actions)
    total = spread(0)
    for action in range(actions):
        total = total + (_positive(source, at + action * LANES) + even) * scale * load(
            value, child + action * value.shape[1]
        )
    return total


@kernel(_nrt=False, forceinline=True)
def learn(task: Task, regrets: Floats, at: int, actions: int, hands: int, value: Floats, row: int, child: int) -> None:
    """Value the player's hands, and add to each action's regret how much better that action would have done."""
    gains, losses = spread(task.keep_gains), spread(task.keep_losses)
    for hand in range(0, hands, LANES):
        expected = _expected(regrets, at, actions, value, child + hand)
        store(value, row + hand, expected)
        for action in range(actions):
            regret, better = load(regrets, at), load(value, child + action * value.shape[1] + hand) - expected
            store(regrets, at, regret * if_above(regret, spread(0), gains, losses) + better)
            at += LANES


@kernel(_nrt=False)
def judge(
    task: Task, regrets: Floats, sums: Floats, at: int, actions: int, hands: int, value: Floats, row: int, child: int
) -> None:
    """Value the player's hands under their average strategy or, where they are free, under their best action."""
    for hand in range(0, hands, LANES):
        expected = _expected(sums, at, actions, value, child + hand)
        best, total = load(value, child + hand), spread(0)
        for action in range(actions):
            worth = load(value, child + action * value.shape[1] + hand)
            best, total = if_above(worth, best, worth, best), total + load(sums, at)
            if task.record:
                store(regrets, at, worth)
            at += LANES
        store(value, row + hand, if_above(total, spread(task.free_below), expected, best))
