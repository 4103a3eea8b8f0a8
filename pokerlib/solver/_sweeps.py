"""One pass over the game: the opponent's reach flows down to the endings, and the player's values flow back up.

The unit of work is a grove, a few betting trees of one street, on one board. Each node has a row of the work space,
with a place for each hand. River groves are small and share their rows, which therefore stay in the cache.
"""

from typing import Any, NamedTuple

import numpy as np

from pokerlib._jit import kernel
from pokerlib.solver._lanes import LANES, Floats, load, spread, store
from pokerlib.solver._payoffs import settle
from pokerlib.solver._regrets import Task, judge, learn, split
from pokerlib.solver._tree import DEAL


class Game(NamedTuple):
    """The tables of `_groves` and `_boards`, and the two big arrays."""

    nodes: Any
    groves: Any
    endings: Any
    boards: Any
    hands: Any
    regrets: Floats
    sums: Floats


class Work(NamedTuple):
    """One thread's space: `reach` and `value` by row and hand, and three small arrays for `settle`."""

    reach: Floats
    value: Floats
    weights: Floats
    won: Floats
    by_card: Floats


@kernel(_nrt=False)
def play(game: Game, task: Task, work: Work, start: int, stop: int, down: bool, up: bool) -> None:
    """Go down, up or both through boards `start` to `stop`. Going both ways includes the boards dealt from them."""
    for index in range(start, stop):
        board = game.boards[index]
        for grove in range(board.first_grove, board.last_grove):
            if down:
                _descend(game, task, work, index, grove)
            if down and up:
                for river in range(board.first_child, board.last_child):
                    for below in range(game.boards[river].first_grove, game.boards[river].last_grove):
                        _descend(game, task, work, river, below)
                        _ascend(game, task, work, river, below)
            if up:
                _ascend(game, task, work, index, grove)


@kernel(_nrt=False)
def _descend(game: Game, task: Task, work: Work, board_index: int, grove_index: int) -> None:
    board, grove, me, other = game.boards[board_index], game.groves[grove_index], task.player, 1 - task.player
    mine = game.hands[board_index, me, : board.count[me]]
    theirs = game.hands[board_index, other, : board.count[other]]
    reach, stride, width = work.reach, work.reach.shape[1], board.width[other]
    for node in game.nodes[grove.first_node : grove.last_node]:
        row, child, actions = node.row * stride, node.child_row * stride, node.actions
        if node.dealt_from >= 0:
            store(reach, row + max(width - LANES, 0), spread(0))
            here, above = reach[node.row], reach[node.dealt_from]
            for index in range(len(theirs)):
                here[index] = above[theirs[index].source]
        if node.turn == other:
            at = board.start[other] + node.slot * width
            # A constant number of actions lets the compiler unroll the two commonest cases.
            if actions == 2:
                split(task, game.regrets, game.sums, at, np.int64(2), width, reach, row, child)
            elif actions == 3:
                split(task, game.regrets, game.sums, at, np.int64(3), width, reach, row, child)
            else:
                split(task, game.regrets, game.sums, at, actions, width, reach, row, child)
        elif node.turn == me:
            for action in range(actions):
                for hand in range(0, width, LANES):
                    store(reach, child + action * stride + hand, load(reach, row + hand))
        elif node.turn == DEAL:
            for hand in range(0, stride, LANES):
                store(work.value, row + hand, spread(0))
    for endings in game.endings[grove.first_endings : grove.last_endings]:
        settle(endings, me, mine, theirs, work)


@kernel(_nrt=False)
def _ascend(game: Game, task: Task, work: Work, board_index: int, grove_index: int) -> None:
    board, grove, me = game.boards[board_index], game.groves[grove_index], task.player
    mine = game.hands[board_index, me, : board.count[me]]
    value, stride, width = work.value, work.value.shape[1], board.width[me]
    for position in range(grove.last_node - 1, grove.first_node - 1, -1):
        node = game.nodes[position]
        row, child, actions = node.row * stride, node.child_row * stride, node.actions
        if node.turn == me:
            at = board.start[me] + node.slot * width
            if not task.learning:
                judge(task, game.regrets, game.sums, at, actions, width, value, row, child)
            elif actions == 2:
                learn(task, game.regrets, at, np.int64(2), width, value, row, child)
            elif actions == 3:
                learn(task, game.regrets, at, np.int64(3), width, value, row, child)
            else:
                learn(task, game.regrets, at, actions, width, value, row, child)
        elif node.turn == 1 - me:
            for hand in range(0, width, LANES):
                total = load(value, child + hand)
                for action in range(1, actions):
                    total = total + load(value, child + action * stride + hand)
                store(value, row + hand, total)
        elif board.symmetric:
            _even_out(mine, value[node.row], work.won)
        if node.dealt_from >= 0:
            here, above, chance = value[node.row], value[node.dealt_from], board.chance
            for index in range(len(mine)):
                above[mine[index].source] += chance * here[index]


@kernel(_nrt=False)
def _even_out(hands: Any, values: Floats, totals: Floats) -> None:
    """Give hands that differ only by interchangeable suits their mean value.

    One card stood in for all those like it, and this accounts for the rest. It also leaves such hands equal to the last
    bit, so that rounding never grows into a strategy that tells the suits apart.
    """
    for index in range(len(hands)):
        totals[index] = 0
    for index in range(len(hands)):
        totals[hands[index].alike] += values[index]
    for index in range(len(hands)):
        values[index] = totals[hands[index].alike] / hands[index].alikes
