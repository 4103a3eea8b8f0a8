"""A game as the solver's kernels read it: its boards up to a change of suits, its betting, and each number's place.

A hand is an index into `COMBOS`, and a board a tuple of card codes. No file depends on any order here.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import aligned
from pokerlib._engine.combos import COMBOS, HOLDS
from pokerlib._engine.evaluator import Lookup
from pokerlib._engine.hands import rank
from pokerlib._engine.kernels import Cube, Matrix, Vector
from pokerlib._engine.lanes import LANES, Floats
from pokerlib._engine.solver_passes import BOARD, DEAL, ENDINGS, FOLDED, GROVE, HAND, NODE, Tables
from pokerlib._engine.suits import CARD_AS, COMBO_AS

Indices: TypeAlias = NDArray[np.integer]

#: A point in the betting. Points run street by street and tree by tree, with parents first and siblings together.
POINT = np.dtype(
    [
        ("street", np.int64),
        ("turn", np.int64),
        ("opens", np.bool_),  # Whether it is the first point of its tree.
        ("children", np.int64),
        ("first_child", np.int64),
        ("half_pot", np.float32),  # At an ending: half the pot to be shown down for,
        ("flat", np.float32, 2),  # and what each player gets whatever their cards.
    ]
)
FLOP, TURN, RIVER = range(3)
_HOLE_CARDS = 4
# A river grove ends once it has this many endings for each lane that they leave idle.
_ENDINGS_PER_IDLE_LANE = 16


@dataclass(eq=False)
class Board:
    cards: tuple[int, ...]
    renamings: list[int]  #: Those that change nothing so far.
    held: Matrix[np.bool_]  #: By player and hand.
    chance: float = 1.0  #: That its last card comes, or one that it stands for.
    children: dict[int, int] = field(default_factory=dict)  #: From a next card to the index of its board.
    start: list[int] = field(default_factory=list)  #: Where each player's numbers start,
    width: list[int] = field(default_factory=list)  #: and how many there are for each action.

    @property
    def street(self) -> int:
        return len(self.cards) - 3

    @property
    def is_symmetric(self) -> bool:
        """Whether some next card stands for others."""
        return len(self.renamings) > 1 and bool(self.children)


class Layout:
    """The boards street by street. Where several cards differ only by interchangeable suits, the lowest stands for all.

    `held` marks each player's hands, and `renamings` are those that leave the whole game as it is.
    """

    def __init__(
        self, points: Vector[np.void], cards: Sequence[int], held: Matrix[np.bool_], renamings: list[int]
    ) -> None:
        self.points = points
        #: For each decision, how many actions its player has at earlier points of the street.
        self.slots = np.zeros(len(points), np.int64)
        #: How many actions there are in all, by street and player.
        self.actions = np.zeros((3, 2), np.int64)
        for street, player in np.ndindex(self.actions.shape):
            chosen = (points["street"] == street) & (points["turn"] == player)
            counts = points["children"][chosen]
            self.slots[chosen] = np.cumsum(counts) - counts
            self.actions[street, player] = counts.sum()

        self.boards = [Board(tuple(cards), renamings, held)]
        #: How many regrets there are, and as many sums.
        self.size = 0
        for board in self.boards:  # Dealing adds to the list.
            for player in (0, 1):
                board.start.append(self.size)
                board.width.append(_whole_lanes(int(np.count_nonzero(board.held[player]))))
                self.size += board.width[player] * int(self.actions[board.street, player])
            if board.street < RIVER:
                self._deal(board)
        #: The length of a row of the work space.
        self.width = max(self.boards[0].width)

    def _deal(self, board: Board) -> None:
        stand_ins = np.delete(CARD_AS[board.renamings].min(axis=0), board.cards).tolist()
        for card in sorted(set(stand_ins)):
            renamings = [renaming for renaming in board.renamings if CARD_AS[renaming, card] == card]
            chance = stand_ins.count(card) / (len(stand_ins) - _HOLE_CARDS)
            board.children[card] = len(self.boards)
            self.boards.append(Board((*board.cards, card), renamings, board.held & ~HOLDS[card], chance))

    def find(self, cards: Sequence[int]) -> tuple[Board, Indices]:
        """The board that stands for these cards, and what each hand becomes on it."""
        board = self.boards[0]
        renamed = CARD_AS.take(cards, axis=1)[board.renamings, len(board.cards) :]
        dealt, renaming = min(zip(renamed.tolist(), board.renamings, strict=True))
        for card in dealt:
            board = self.boards[board.children[card]]
        return board, COMBO_AS[renaming]

    def places(self, table: Lookup, board: Board, decisions: Sequence[int], hands: Indices) -> Indices:
        """Where the numbers of one player's `decisions` are: a row for each action, and a column for each hand."""
        points = np.asarray(decisions)
        player = self.points["turn"][points[0]]
        block, lane = np.divmod(_place_of(ranked(table, board, player).hands)[hands], LANES)
        counts = self.points["children"][points]
        decision, action = rows_of_actions(counts)
        decision_start = board.start[player] + self.slots[points] * board.width[player]
        # A block holds eight hands' numbers for the first action, then for the second, and so on.
        block_length = counts[decision] * LANES
        return (decision_start[decision] + action * LANES)[:, None] + np.outer(block_length, block) + lane

    def game(self, table: Lookup) -> tuple[Tables, list[int]]:
        """The game with nothing learnt, and the row of the work space at which each street's rows end."""
        betting = _Groves(self.points, self.slots)
        game = Tables(
            betting.nodes,
            np.array(betting.groves, GROVE),
            np.array(betting.endings, ENDINGS),
            self._board_table(betting.spans),
            self._hand_table(table),
            regrets=aligned.zeros(np.float32, self.size),
            sums=aligned.zeros(np.float32, self.size),
        )
        return game, betting.rows

    def _board_table(self, spans: list[tuple[int, int]]) -> Vector[np.void]:
        records = []
        for board in self.boards:
            first_child = min(board.children.values(), default=0)
            children = first_child, first_child + len(board.children)
            hands = board.held.sum(axis=1), board.width, board.start
            records.append((*spans[board.street], *children, *hands, board.chance, board.is_symmetric))
        return np.array(records, BOARD)

    def _hand_table(self, table: Lookup) -> Cube[np.void]:
        records = np.zeros((len(self.boards), 2, self.width), HAND)
        places_before: dict[int, list[Indices]] = {}
        for index, board in enumerate(self.boards):
            sides = [ranked(table, board, player) for player in (0, 1)]
            places = [_place_of(side.hands) for side in sides]
            places_before |= dict.fromkeys(board.children.values(), places)
            for me, other in ((0, 1), (1, 0)):
                hands, strengths = sides[me]
                rows = records[index, me, : len(hands)]
                rows["low"], rows["high"] = COMBOS.take(hands, axis=0).T
                rows["source"] = places_before.get(index, places)[me][hands]
                rows["twin"] = places[other][hands]
                rows["weaker"] = sides[other].strengths.searchsorted(strengths)
                rows["no_stronger"] = sides[other].strengths.searchsorted(strengths, "right")
                rows["next_stronger"] = strengths.searchsorted(strengths, "right")
                if board.is_symmetric:
                    alike = places[me][COMBO_AS[board.renamings].min(axis=0)[hands]]
                    rows["alike"] = alike
                    rows["alikes"] = np.bincount(alike)[alike]
        return records


@dataclass(frozen=True, eq=False)
class Learnt:
    """A solved game's two big arrays, to be read by board, decision and hand."""

    layout: Layout
    #: A function, so that a pickled solution holds its name and not the whole table.
    lookup: Callable[[], Lookup]
    sums: Floats
    values: Floats

    def read(self, board: Sequence[int], decisions: Sequence[int], hands: Indices) -> tuple[Floats, Floats]:
        stand_in, hand_as = self.layout.find(board)
        places = self.layout.places(self.lookup(), stand_in, decisions, hand_as[hands])
        return self.sums.take(places), self.values.take(places)


def rows_of_actions(counts: NDArray[np.integer]) -> tuple[Indices, Indices]:
    """For decisions with so many actions each, and a row for every action: each row's decision, and its action.

    >>> [rows.tolist() for rows in rows_of_actions(np.array([2, 3]))]
    [[0, 0, 1, 1, 1], [0, 1, 0, 1, 2]]
    """
    decision = np.arange(len(counts)).repeat(counts)
    first_row = counts.cumsum() - counts
    return decision, np.arange(len(decision)) - first_row[decision]


class Ranked(NamedTuple):
    hands: Indices
    strengths: NDArray[np.uint16]


def ranked(table: Lookup, board: Board, player: int) -> Ranked:
    """A player's hands on a board, weakest first. Before the river, all count as equal."""
    hands = board.held[player].nonzero()[0]
    if board.street < RIVER:
        return Ranked(hands, np.zeros(len(hands), np.uint16))
    seven = np.empty((len(hands), 7), np.uint8)
    seven[:, :2] = COMBOS.take(hands, axis=0)
    seven[:, 2:] = board.cards
    strengths, _ = rank(table, seven)
    order = strengths.argsort(kind="stable")
    return Ranked(hands[order], strengths[order])


def _place_of(hands: Indices) -> Indices:
    """Where each of the 1,326 hands is among `hands`. Those that are missing come just past the end."""
    places = np.full(len(COMBOS), len(hands), np.int64)
    places[hands] = np.arange(len(hands))
    return places


def _whole_lanes(count: int) -> int:
    return (count + LANES - 1) // LANES * LANES


class _Groves:
    """The betting as the kernels' tables. Row 0 of the work space stands above the first node."""

    def __init__(self, points: Vector[np.void], slots: Vector[np.int64]) -> None:
        self._points = points
        self.nodes = np.zeros(len(points), NODE)
        self.groves: list[tuple[int, int, int, int]] = []
        self.endings: list[tuple[Indices, Floats, Floats]] = []
        #: By street: its first and last groves, and where its rows end.
        self.spans: list[tuple[int, int]] = []
        self.rows: list[int] = []
        first_row = 1
        for street in (FLOP, TURN, RIVER):
            start, stop = points["street"].searchsorted([street, street + 1]).tolist()
            groves = list(self._small_groves(start, stop)) if street == RIVER else [range(start, stop)]
            self.spans.append((len(self.groves), len(self.groves) + len(groves)))
            for grove in groves:
                self._plant(grove, first_row)
            first_row += max(map(len, groves))
            self.rows.append(first_row)

        nodes, deals = self.nodes, points["turn"] == DEAL
        nodes["turn"] = points["turn"]
        nodes["actions"] = points["children"]
        nodes["slot"] = slots
        nodes["child_row"] = nodes["row"][points["first_child"]]
        nodes["dealt_from"] = -1
        nodes["dealt_from"][0] = 0
        nodes["dealt_from"][points["first_child"][deals]] = nodes["row"][deals]

    def _small_groves(self, start: int, stop: int) -> Iterator[range]:
        """River trees in lots that are small enough for the cache, and whose endings nearly fill their lanes."""
        turns = self._points["turn"]
        later_trees = start + np.flatnonzero(self._points["opens"][start:stop])[1:]
        for end in later_trees.tolist():
            endings = int(np.count_nonzero(turns[start:end] > DEAL))
            idle_lanes = _whole_lanes(endings) - endings
            if idle_lanes * _ENDINGS_PER_IDLE_LANE <= endings:
                yield range(start, end)
                start = end
        yield range(start, stop)

    def _plant(self, grove: range, first_row: int) -> None:
        span = slice(grove.start, grove.stop)
        rows, points = self.nodes["row"], self._points
        rows[span] = np.arange(first_row, first_row + len(grove))
        ends = grove.start + np.flatnonzero(points["turn"][span] > DEAL)
        # With the showdowns first, the last lots are all folds, which are quicker to settle.
        ends = ends[np.argsort(points["turn"][ends] == FOLDED, kind="stable")]
        first_endings = len(self.endings)
        for first in range(0, len(ends), LANES):
            batch = ends.take(range(first, first + LANES), mode="clip")  # Idle lanes repeat the last ending.
            self.endings.append((rows[batch], points["half_pot"][batch], points["flat"][batch].T))
        self.groves.append((grove.start, grove.stop, first_endings, len(self.endings)))
