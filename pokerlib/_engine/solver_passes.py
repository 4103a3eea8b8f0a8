"""One pass over a game: the opponent's reach flows down to the endings, and the player's values flow back up.

The unit of work is a grove, a few betting trees of one street, on one board. Each node has a row of the work space,
with a place for each hand, and a node's children have rows that follow one another. River groves are small and share
their rows, which therefore stay in the cache.

The decisions learn by discounted counterfactual regret minimisation, from Brown and Sandholm, "Solving
Imperfect-Information Games via Discounted Regret Minimization".
"""

from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from pokerlib._engine.kernels import Cube, Matrix, Vector, Whole, inner, kernel
from pokerlib._engine.lanes import LANES, Lanes, if_above, load, prefetch, spread, store, transpose

#: Whose turn it is at a node: player 0, player 1, or one of these.
DEAL, FOLDED, SHOWDOWN = 2, 3, 4
#: A locked hand's shares are stored times this, which no sum of real strategies comes near.
LOCKED = 2.0**60
# Any less, and dividing by it could overflow.
_NOTHING = 1e-30
# Every hand counts as arriving this often, so that it has a sensible strategy even where it never goes.
_STRAY = 1e-6
# Regrets and sums outgrow the cache, so they are asked for early: this many numbers ahead on the way down, and this
# many actions ahead on the way up, which takes the decisions from last to first.
_NUMBERS_AHEAD, _ACTIONS_AHEAD = 512, 3
_COLUMNS = tuple(range(0, LANES * LANES, LANES))

NODE = np.dtype(
    [
        ("turn", np.int64),
        ("actions", np.int64),
        ("slot", np.int64),  # How many actions the same player has at earlier nodes of this street.
        ("row", np.int64),
        ("child_row", np.int64),
        ("dealt_from", np.int64),  # The row that a street's first node takes its reach from, and -1 for other nodes.
    ]
)
GROVE = np.dtype([(name, np.int64) for name in ("first_node", "last_node", "first_endings", "last_endings")])
#: Eight endings, one in each lane, with any showdowns first. `flat` is by player.
ENDINGS = np.dtype([("rows", np.int64, LANES), ("half_pot", np.float32, LANES), ("flat", np.float32, (2, LANES))])
BOARD = np.dtype(
    [
        ("first_grove", np.int64),
        ("last_grove", np.int64),
        ("first_child", np.int64),
        ("last_child", np.int64),
        ("count", np.int64, 2),  # How many hands each player has,
        ("width", np.int64, 2),  # that number rounded up to whole lanes,
        ("start", np.int64, 2),  # and where their regrets and sums start.
        ("chance", np.float32),
        ("symmetric", np.int32),
    ]
)
HAND = np.dtype(
    [
        ("low", np.uint8),
        ("high", np.uint8),
        ("source", np.uint16),  # The hand's place on the board before,
        ("twin", np.uint16),  # and among the opponent's hands.
        ("weaker", np.uint16),  # How many of the opponent's hands it beats,
        ("no_stronger", np.uint16),  # and how many it beats or ties.
        ("next_stronger", np.uint16),  # The place of the player's first hand that beats it.
        ("alike", np.uint16),  # The first of the hands that differ from it only by interchangeable suits,
        ("alikes", np.uint16),  # and how many those are.
    ]
)

Hands: TypeAlias = Annotated[Vector[np.void], HAND]
Numbers: TypeAlias = Vector[np.float32]
Rows: TypeAlias = Matrix[np.float32]


class Tables(NamedTuple):
    """The betting, the cards, and what has been learnt. Amounts are in starting pots.

    A decision's `regrets` and `sums` run: eight hands for the first action, the same eight for the next action, and so
    on; then the next eight hands.
    """

    nodes: Annotated[Vector[np.void], NODE]
    groves: Annotated[Vector[np.void], GROVE]
    endings: Annotated[Vector[np.void], ENDINGS]
    boards: Annotated[Vector[np.void], BOARD]
    hands: Annotated[Cube[np.void], HAND]  #: By board and player, weakest first.
    regrets: Numbers
    sums: Numbers  #: In proportion to the average strategy.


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


class Work(NamedTuple):
    """One thread's space: `reach` and `value` by row and hand, and three arrays with a lane for each ending."""

    reach: Rows
    value: Rows
    weights: Numbers
    won: Numbers
    by_card: Numbers


class _Decision(NamedTuple):
    at: int  #: Where its regrets and sums start.
    hands: int
    row: int  #: Where its row starts in the work space,
    child: int  #: and where its first child's does.


# The walk. Without numba's reference counting (`_nrt`), taking an array from a tuple costs nothing.


@kernel(_nrt=False)
def play(game: Tables, task: Task, work: Work, start: int, stop: int, down: bool, up: bool) -> None:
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


@inner(_nrt=False)
def _descend(game: Tables, task: Task, work: Work, board_index: int, grove_index: int) -> None:
    """Carry the opponent's reach to every node of a grove, and value its endings."""
    board, grove = game.boards[board_index], game.groves[grove_index]
    me, other = task.player, 1 - task.player
    mine = game.hands[board_index, me, : board.count[me]]
    theirs = game.hands[board_index, other, : board.count[other]]
    reach = work.reach
    stride, width = reach.shape[1], board.width[other]
    for node in game.nodes[grove.first_node : grove.last_node]:
        row, child = node.row * stride, node.child_row * stride
        if node.dealt_from >= 0:
            store(reach, row + max(width - LANES, 0), spread(0))  # The lanes past the last hand.
            here, above = reach[node.row], reach[node.dealt_from]
            for index in range(len(theirs)):
                here[index] = above[theirs[index].source]
        if node.turn == other:
            decision = _Decision(board.start[other] + node.slot * width, width, row, child)
            # A constant number of actions makes the two commonest cases faster. A plain number gets a copy of the
            # function to itself, which is faster still, but worth its compile time only for the first.
            if node.actions == 2:
                _split(task, game.regrets, game.sums, reach, decision, 2)
            elif node.actions == 3:
                _split(task, game.regrets, game.sums, reach, decision, np.int64(3))
            else:
                _split(task, game.regrets, game.sums, reach, decision, node.actions)
        elif node.turn == me:
            for action in range(node.actions):
                for hand in range(0, width, LANES):
                    store(reach, child + action * stride + hand, load(reach, row + hand))
        elif node.turn == DEAL:
            for hand in range(0, stride, LANES):
                store(work.value, row + hand, spread(0))
    for endings in game.endings[grove.first_endings : grove.last_endings]:
        _settle(endings.rows, endings.half_pot, load(endings.flat, me * LANES), mine, theirs, work)


@inner(_nrt=False)
def _ascend(game: Tables, task: Task, work: Work, board_index: int, grove_index: int) -> None:
    """Carry the player's values from the endings of a grove to the nodes that dealt its card."""
    board, grove = game.boards[board_index], game.groves[grove_index]
    me, other = task.player, 1 - task.player
    mine = game.hands[board_index, me, : board.count[me]]
    value = work.value
    stride, width = value.shape[1], board.width[me]
    for position in range(grove.last_node - 1, grove.first_node - 1, -1):
        node = game.nodes[position]
        row, child = node.row * stride, node.child_row * stride
        if node.turn == me:
            decision = _Decision(board.start[me] + node.slot * width, width, row, child)
            if not task.learning:
                _judge(task, game.regrets, game.sums, value, decision, node.actions)
            elif node.actions == 2:
                _learn(task, game.regrets, value, decision, 2)
            elif node.actions == 3:
                _learn(task, game.regrets, value, decision, np.int64(3))
            else:
                _learn(task, game.regrets, value, decision, node.actions)
        elif node.turn == other:
            for hand in range(0, width, LANES):
                total = load(value, child + hand)
                for action in range(1, node.actions):
                    total = total + load(value, child + action * stride + hand)
                store(value, row + hand, total)
        elif board.symmetric:
            _even_out(mine, value[node.row], work.won)
        if node.dealt_from >= 0:
            here, above = value[node.row], value[node.dealt_from]
            chance = board.chance
            for index in range(len(mine)):
                above[mine[index].source] += chance * here[index]


@inner(_nrt=False)
def _even_out(hands: Hands, values: Numbers, totals: Numbers) -> None:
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


# Decisions, for eight hands at a time.


@inner(_nrt=False)
def _positive(array: Numbers, at: int) -> Lanes:
    number = load(array, at)
    return if_above(number, spread(0), number, spread(0))


@inner(_nrt=False)
def _matching(array: Numbers, at: int, actions: Whole) -> tuple[Lanes, Lanes]:
    """Regret matching: an action's share is (its positive part + `even`) × `scale`. With none positive, all tie."""
    total = _positive(array, at)
    for action in range(1, actions):
        total = total + _positive(array, at + action * LANES)
    even = if_above(total, spread(_NOTHING), spread(0), spread(1))
    scale = spread(1) / (total + even * spread(float(actions)))
    return even, scale


@inner(_nrt=False, forceinline=True)
def _split(task: Task, regrets: Numbers, sums: Numbers, reach: Rows, decision: _Decision, actions: Whole) -> None:
    """Share the opponent's reach among their actions. While learning, their average strategy gains the same."""
    source = regrets if task.learning else sums
    keep = spread(task.keep_sums)
    at = decision.at
    for hand in range(0, decision.hands, LANES):
        even, scale = _matching(source, at, actions)
        arriving = load(reach, decision.row + hand)
        for action in range(actions):
            prefetch(source, at + _NUMBERS_AHEAD)
            prefetch(sums, at + _NUMBERS_AHEAD)
            share = (_positive(source, at) + even) * scale
            store(reach, decision.child + action * reach.shape[1] + hand, share * arriving)
            if task.learning:
                store(sums, at, load(sums, at) * keep + share * (arriving + spread(_STRAY)))
            at += LANES


@inner(_nrt=False)
def _expected(source: Numbers, at: int, actions: Whole, value: Rows, child: int) -> Lanes:
    even, scale = _matching(source, at, actions)
    total = spread(0)
    for action in range(actions):
        share = (_positive(source, at + action * LANES) + even) * scale
        total = total + share * load(value, child + action * value.shape[1])
    return total


@inner(_nrt=False, forceinline=True)
def _learn(task: Task, regrets: Numbers, value: Rows, decision: _Decision, actions: Whole) -> None:
    """Value the player's hands, and add to each action's regret how much better that action would have done."""
    gains, losses = spread(task.keep_gains), spread(task.keep_losses)
    at = decision.at
    for hand in range(0, decision.hands, LANES):
        expected = _expected(regrets, at, actions, value, decision.child + hand)
        store(value, decision.row + hand, expected)
        for action in range(actions):
            prefetch(regrets, at - _ACTIONS_AHEAD * decision.hands)
            regret = load(regrets, at)
            better = load(value, decision.child + action * value.shape[1] + hand) - expected
            store(regrets, at, regret * if_above(regret, spread(0), gains, losses) + better)
            at += LANES


@inner(_nrt=False)
def _judge(task: Task, regrets: Numbers, sums: Numbers, value: Rows, decision: _Decision, actions: Whole) -> None:
    """Value the player's hands under their average strategy or, where they are free, under their best action."""
    at = decision.at
    for hand in range(0, decision.hands, LANES):
        expected = _expected(sums, at, actions, value, decision.child + hand)
        best = load(value, decision.child + hand)
        total = spread(0)
        for action in range(actions):
            prefetch(sums, at - _ACTIONS_AHEAD * decision.hands)
            worth = load(value, decision.child + action * value.shape[1] + hand)
            best = if_above(worth, best, worth, best)
            total = total + load(sums, at)
            if task.record:
                store(regrets, at, worth)
            at += LANES
        store(value, decision.row + hand, if_above(total, spread(task.free_below), expected, best))


# Endings: what every hand wins against the opponent's whole range, in time linear in the hands.
#
# Both players' hands are sorted by strength, so one sweep keeps the total weight of the opponent's weaker hands. Those
# that share a card with ours cannot be held, so the sweep also keeps a total for each card, to subtract. The sweep is
# the same for every ending on one board, so eight endings ride through it together, one in each lane.


@inner(_nrt=False)
def _settle(rows: Vector[np.int64], half_pots: Numbers, flat: Lanes, mine: Hands, theirs: Hands, work: Work) -> None:
    """Fill the value rows of eight endings from their reach rows.

    A hand's value is half the pot for each opposing hand that it beats and again for each that it beats or ties, plus
    a flat amount for each that it can meet. After a fold, only the flat amount is left.
    """
    stride = work.reach.shape[1]
    starts = (
        rows[0] * stride, rows[1] * stride, rows[2] * stride, rows[3] * stride,
        rows[4] * stride, rows[5] * stride, rows[6] * stride, rows[7] * stride,
    )  # fmt: skip
    weights, won, by_card = work.weights, work.won, work.by_card
    for index in range(0, len(theirs), LANES):
        transpose(work.reach, starts, index, weights, _COLUMNS, index * LANES)
    # A hand that the opponent never holds has its twin here, past the end.
    store(weights, len(theirs) * LANES, spread(0))
    # Showdowns come first. If there is none, no hand is compared: whatever is in `won` is multiplied by 0.
    compared = len(mine) if half_pots[0] > 0 else 0
    total = _sweep(mine[:compared], theirs, weights, won, by_card)

    half_pot = load(half_pots, 0)
    for index in range(len(mine)):
        # The very same two cards were subtracted twice.
        twin = load(weights, mine[index].twin * LANES)
        met = _unblocked(mine, index, total, by_card) + twin
        store(won, index * LANES, half_pot * (load(won, index * LANES) + twin) + flat * met)
    for index in range(len(mine), len(mine) + LANES):
        store(won, index * LANES, spread(0))
    for index in range(0, len(mine), LANES):
        transpose(won, _COLUMNS, index * LANES, work.value, starts, index)


@inner(_nrt=False)
def _sweep(mine: Hands, theirs: Hands, weights: Numbers, won: Numbers, by_card: Numbers) -> Lanes:
    """Set `won` to the weight that each hand beats plus the weight that it beats or ties. Returns the whole weight."""
    total = spread(0)
    for card in range(52):
        store(by_card, card * LANES, total)
    first = added = np.int64(0)
    while first < len(mine):
        leader = mine[first]
        weaker, no_stronger = np.int64(leader.weaker), np.int64(leader.no_stronger)
        total = _add(theirs, added, weaker, weights, total, by_card)
        for index in range(first, leader.next_stronger):
            store(won, index * LANES, _unblocked(mine, index, total, by_card))
        total = _add(theirs, weaker, no_stronger, weights, total, by_card)
        for index in range(first, leader.next_stronger):
            store(won, index * LANES, load(won, index * LANES) + _unblocked(mine, index, total, by_card))
        first, added = np.int64(leader.next_stronger), no_stronger
    return _add(theirs, added, len(theirs), weights, total, by_card)


@inner(_nrt=False)
def _unblocked(mine: Hands, index: int, total: Lanes, by_card: Numbers) -> Lanes:
    hand = mine[np.uint64(index)]  # An unsigned index spares numba its test for a negative one.
    return total - load(by_card, hand.low * LANES) - load(by_card, hand.high * LANES)


@inner(_nrt=False)
def _add(theirs: Hands, start: Whole, stop: Whole, weights: Numbers, total: Lanes, by_card: Numbers) -> Lanes:
    for index in range(start, stop):
        hand = theirs[np.uint64(index)]
        weight = load(weights, index * LANES)
        low, high = hand.low * LANES, hand.high * LANES
        total = total + weight
        store(by_card, low, load(by_card, low) + weight)
        store(by_card, high, load(by_card, high) + weight)
    return total
