"""The one range grid."""

import warnings
from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets

from pokerlib.common.checks import number, whole
from pokerlib.plots._range_picture import PAINT, Cell, count, picture
from pokerlib.ranges import CELLS, Range, RangeLike
from pokerlib.widgets._panel import Described, asset


class RangeGrid(Described, anywidget.AnyWidget):
    """A range on the 13 × 13 grid, to paint by mouse or keyboard, or to paste as text.

    `value` is the `Range`, and `selected` the name of the last cell chosen; both can be set and observed. With
    `editable=False` the reader can only select. Other keywords go to `show`.

    >>> grid = RangeGrid("QQ+")
    >>> grid.value |= "AKs"
    >>> grid.value
    Range("QQ+, AKs")
    """

    _title = "range grid"
    _esm = asset("_range_grid.js")
    _css = asset("_panel.css") + asset("_range_grid.css")
    _view: Any = traitlets.Dict().tag(sync=True)
    value: Any = traitlets.Any()
    selected = traitlets.Unicode().tag(sync=True)
    title = traitlets.Unicode().tag(sync=True)
    editable = traitlets.Bool().tag(sync=True)

    def __init__(self, hands: RangeLike = "", *, title: str = "", editable: bool = True, **look: Any) -> None:
        super().__init__(title=str(title), editable=bool(editable))
        self._look: dict[str, Any] = {}
        self.show(hands, **look)
        self.on_msg(self._edited)

    def show(
        self,
        hands: RangeLike,
        *,
        actions: Mapping[str, Any] | None = None,
        colours: Mapping[str, str] | None = None,
        heat: Any = None,
        limits: tuple[float, float] | None = None,
        style: str = ".0%",
    ) -> None:
        """Show a range: plain, split by `actions` or coloured by `heat`, as in `pokerlib.plots.ranges.grid`."""
        hands = Range(hands)
        look = {"actions": actions, "colours": colours, "heat": heat, "limits": limits, "style": style}
        view = _view(hands, look)
        with self.hold_sync():
            self._look, self._drawn, self._view = look, hands, view
            self.value = hands

    @traitlets.validate("value")
    def _read_value(self, proposal: Any) -> Range:
        hands = Range(proposal.value)
        # Drawn before the observers run, so that the grid never waits for their work.
        if hands != self._drawn:
            self._view, self._drawn = _view(hands, self._look), hands
        return hands

    def _edited(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        reply = {"id": message.get("id"), "refused": False, "message": ""}
        try:
            with warnings.catch_warnings(record=True) as remarks:
                warnings.simplefilter("always")
                hands = _edit(self.value, message["edits"] if self.editable else [])
            reply["message"] = " ".join(str(remark.message) for remark in remarks)
            self.value = hands
        except ValueError as error:
            reply.update(refused=True, message=str(error))
        finally:
            self.send(reply)


def _edit(hands: Range, edits: list[dict[str, Any]]) -> Range:
    for edit in edits:
        if "cell" in edit:
            weights = hands.weights.copy()
            weights[whole(edit["cell"], "a cell", 0, 168) == CELLS] = number(edit["weight"], "the brush", 0, 1)
            hands = Range(weights)
        else:
            hands = Range.top(edit["top"]) if "top" in edit else Range(edit["text"])
    return hands


def _view(hands: Range, look: dict[str, Any]) -> dict[str, Any]:
    drawn = picture(hands, **look)
    cells = [
        {"name": c.name, "weight": c.weight, "fill": _fill(c), "ink": c.ink, "label": c.label} for c in drawn.cells
    ]
    summary = {"text": str(hands), "count": count(hands), "percent": round(100 * hands.share)}
    return {"cells": cells, "legend": drawn.legend, "paint": PAINT, "ink": "#000000", **summary}


def _fill(cell: Cell) -> str:
    stops, edge = [], 0.0
    for share, colour in cell.parts:
        stops.append(f"{colour} {edge:.1%} {edge + share:.1%}")
        edge += share
    return f"linear-gradient(to right, {', '.join([*stops, f'transparent {edge:.1%} 100%'])})"
