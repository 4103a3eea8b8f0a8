"""Every board that a spot can reach, up to a change of suits, with each player's hands on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlib.hands import strengths
from pokerlib.ranges import COMBOS
from pokerlib.solver._lanes import LANES
from pokerlib.solver._tree import Point, Tree

#: HOLDS[card] marks the hands that hold it.
HOLDS = (np.arange(52)[:, None, None] == COMBOS).any(axis=2)
_INDEX = np.zeros((52, 52), np.intp)
_INDEX[COMBOS[:, 0], COMBOS[:, 1]] = _INDEX[COMBOS[:, 1], COMBOS[:, 0]] = np.arange(len(COMBOS))
#: What each of the 24 renamings of the suits does to a card, and to a hand. The first changes nothing.
CARD_AS = np.array([[card - card % 4 + suits[card % 4] for card in range(52)] for suits in permutations(range(4))])
HAND_AS = _INDEX[CARD_AS[:, COMBOS[:, 0]], CARD_AS[:, COMBOS[:, 1]]]

_SPANS = [(name, "i8") for name in ("first_grove", "last_grove", "first_child", "last_child")]
_BOARD = np.dtype(
    [*_SPANS, *[(name, "i8", 2) for name in ("count", "width", "start")], ("chance", "f4"), ("symmetric", "i4")]
)
# `source` is the hand's place on the board before, and `twin` its place among the opponent's hands. The opponent has
# `weaker` hands below it and `no_stronger` below or level. `alike` is the first of its `alikes` suit-swapped equals.
_PLACES = [(name, "u2") for name in ("source", "twin", "weaker", "no_stronger", "next_stronger", "alike", "alikes")]
HAND = np.dtype([("low", "u1"), ("high", "u1"), *_PLACES])


def meeting(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each hand, the total of `weights` over the hands that share no card with it."""
    by_card, total = np.bincount(COMBOS.ravel(), weights.repeat(2), 52), weights.sum()
    met = total - by_card[COMBOS].sum(axis=1) + weights
    return np.where(met > 1e-12 * total, met, 0)


@dataclass(eq=False)
class Board:
    """`swaps` are the renamings that change nothing so far. `start` and `width` place each player's numbers."""

    cards: tuple[int, ...]
    swaps: list[int]
    held: NDArray[np.bool_]
    chance: float = 1.0
    parent: int = -1
    children: dict[int, int] = field(default_factory=dict)
    start: tuple[int, int] = (0, 0)
    width: tuple[int, int] = (0, 0)


class Boards:
    """The boards street by street. Where several cards differ only by interchangeable suits, the lowest stands for all.

    Saved solutions rely on this order, on the order of `hands` and on `places`.
    """

    def __init__(self, tree: Tree, cards: Sequence[int], weights: NDArray[np.float64], swaps: list[int]) -> None:
        self.all = [Board(tuple(cards), swaps, weights > 0)]
        #: How many numbers there are up to the end of each street.
        self.sizes = [0, 0, 0]
        size = 0
        for index, board in enumerate(self.all):
            street = len(board.cards) - 3
            first, second = (-(-int(np.count_nonzero(held)) // LANES) * LANES for held in board.held)
            board.width, board.start = (first, second), (size, size + first * tree.slots[street][0])
            size = self.sizes[street] = board.start[1] + second * tree.slots[street][1]
            if len(board.cards) < 5:
                self._deal(index, board)

    def _deal(self, index: int, board: Board) -> None:
        stand_ins = np.delete(CARD_AS[board.swaps].min(axis=0), board.cards).tolist()
        for card in sorted(set(stand_ins)):
            swaps = [swap for swap in board.swaps if CARD_AS[swap, card] == card]
            # Four of the other cards are in the players' hands.
            chance = stand_ins.count(card) / (len(stand_ins) - 4)
            board.children[card] = len(self.all)
            self.all.append(Board((*board.cards, card), swaps, board.held & ~HOLDS[card], chance, index))

    def find(self, dealt: Sequence[int]) -> tuple[Board, NDArray[np.intp]]:
        """The board that stands for these further cards, and what each hand becomes on it."""
        swap = min(self.all[0].swaps, key=lambda swap: CARD_AS[swap, list(dealt)].tolist())
        board = self.all[0]
        for card in dealt:
            board = self.all[board.children[CARD_AS[swap, card]]]
        return board, HAND_AS[swap]

    def tables(self, spans: list[tuple[int, int]]) -> tuple[Any, Any]:
        """The boards and their hands as the kernels read them. `spans` are each street's groves."""
        boards = np.zeros(len(self.all), _BOARD)
        table = np.zeros((len(self.all), 2, max(self.all[0].width)), HAND)
        places: dict[int, Any] = {}
        for index, board in enumerate(self.all):
            below = list(board.children.values()) or [0]
            symmetric = len(board.swaps) > 1 and bool(board.children)
            span = (*spans[len(board.cards) - 3], below[0], below[0] + len(board.children))
            boards[index] = (*span, board.held.sum(axis=1), board.width, board.start, board.chance, symmetric)
            order, strength = zip(*(hands(board, player) for player in (0, 1)), strict=True)
            place = np.array([np.full(len(COMBOS), len(combos)) for combos in order])
            for player, combos in enumerate(order):
                place[player, combos] = np.arange(len(combos))
            for player, combos in enumerate(order):
                rows, mine, theirs = table[index, player, : len(combos)], strength[player], strength[1 - player]
                rows["low"], rows["high"] = COMBOS[combos].T
                rows["source"], rows["twin"] = (
                    places.get(board.parent, place)[player, combos],
                    place[1 - player, combos],
                )
                rows["weaker"], rows["no_stronger"] = theirs.searchsorted(mine), theirs.searchsorted(mine, "right")
                rows["next_stronger"] = mine.searchsorted(mine, "right")
                if symmetric:
                    alike = place[player, HAND_AS[board.swaps].min(axis=0)[combos]]
                    rows["alike"], rows["alikes"] = alike, np.bincount(alike)[alike]
            if board.children:
                places[index] = place
        return boards, table


def hands(board: Board, player: int) -> tuple[NDArray[np.intp], NDArray[np.uint16]]:
    """A player's hands on a board and their strengths, weakest first. Before the river, all count as equal."""
    combos = np.flatnonzero(board.held[player])
    if len(board.cards) < 5 or not len(combos):
        return combos, np.zeros(len(combos), np.uint16)
    seven = np.empty((len(combos), 7), np.uint8)
    seven[:, :2], seven[:, 2:] = COMBOS[combos], board.cards
    strength = strengths(seven)
    order = np.argsort(strength, kind="stable")
    return combos[order], strength[order]


def places(board: Board, point: Point) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The hands of the player to act, and where the number for each action and hand is kept."""
    combos, _ = hands(board, point.turn)
    block, lane = np.divmod(np.arange(len(combos)), LANES)
    actions = np.arange(len(point.children))[:, None]
    start = board.start[point.turn] + point.slot * board.width[point.turn]
    return combos, start + (block * len(actions) + actions) * LANES + lane
