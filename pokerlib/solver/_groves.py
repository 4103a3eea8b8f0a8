"""The betting tree as the flat tables that the kernels read."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from pokerlib.solver._lanes import LANES
from pokerlib.solver._tree import DEAL, FOLDED, SHOWDOWN, Point, Tree

# `dealt_from` is the row that a street's first node takes its reach from, and -1 for other nodes.
_NODE = np.dtype([(name, "i8") for name in ("turn", "actions", "slot", "row", "child_row", "dealt_from")])
_GROVE = np.dtype([(name, "i8") for name in ("first_node", "last_node", "first_endings", "last_endings")])
_ENDINGS = np.dtype([("rows", "i8", LANES), ("half_pot", "f4", LANES), ("flat", "f4", (2, LANES))])


class Groves:
    """Row 0 stands above the first node, and `rows[s]` is where street s's rows end. Amounts are in starting pots."""

    def __init__(self, tree: Tree) -> None:
        nodes: list[Any] = []
        groves: list[Any] = []
        endings: list[Any] = []
        dealt_from = {tree.root: 0}
        self.rows, self.spans, top = [], [], 1
        for street, trees in enumerate(tree.streets):
            first_row, first_grove = top, len(groves)
            for points in _small_groves(trees) if street == 2 else [list(chain(*trees))]:
                row = {point: first_row + index for index, point in enumerate(points)}
                dealt_from |= {point.children[0]: row[point] for point in points if point.turn == DEAL}
                ends = [point for point in points if point.turn > DEAL]
                ends += ends[-1:] * (-len(ends) % LANES)
                groves.append((len(nodes), len(nodes) + len(points), len(endings), len(endings) + len(ends) // LANES))
                for point in points:
                    child = row[point.children[0]] if point.turn < DEAL else 0
                    nodes.append(
                        (point.turn, len(point.children), point.slot, row[point], child, dealt_from.get(point, -1))
                    )
                for start in range(0, len(ends), LANES):
                    batch = ends[start : start + LANES]
                    half_pot, *flat = zip(*(_stakes(point, tree.rules.pot) for point in batch), strict=True)
                    endings.append(([row[point] for point in batch], half_pot, flat))
                top = max(top, first_row + len(points))
            self.rows.append(top)
            self.spans.append((first_grove, len(groves)))
        self.tables = np.array(nodes, _NODE), np.array(groves, _GROVE), np.array(endings, _ENDINGS)


def _small_groves(trees: list[list[Point]]) -> Iterator[list[Point]]:
    """River trees in lots that are small enough for the cache, and whose endings nearly fill their lanes."""
    grove: list[Point] = []
    ends = 0
    for points in trees:
        grove += points
        ends += sum(point.turn > DEAL for point in points)
        if -ends % LANES <= ends // 16:
            yield grove
            grove, ends = [], 0
    if grove:
        yield grove


def _stakes(point: Point, pot: float) -> tuple[float, float, float]:
    """Half the pot to be shown down for, and what each player gets whatever their cards."""
    matched = min(point.put_in) / pot
    if point.turn == SHOWDOWN:
        return 0.5 + matched, -matched, -matched
    assert point.turn == FOLDED
    return (0, -matched, 1 + matched) if point.put_in[0] < point.put_in[1] else (0, 1 + matched, -matched)
