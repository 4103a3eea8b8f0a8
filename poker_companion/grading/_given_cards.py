"""Which of a student's deals and picks a question is about."""

import ast

from pokerlib.exercises.keys import Key
from pokerlib.exercises.source import ANSWER, GIVEN, WORKED, Cell, Source


def cards_for(source: Source, key: Key) -> str:
    """The deals that its answer and key use, a line each. Words use none, so they get the latest."""
    question = source.questions[key.name]
    before = [cell for cell in source.cells[: question.key_cell.number] if cell.is_code and cell.role != WORKED]
    cells = _latest_deals(before) if question.is_written else _deals_used(before, key.name)
    names = [_name(call) for cell in cells for call in cell.calls("sheet.deal", "sheet.pick")]
    # A deal whose name is worked out could be any of them.
    dealt = "\n".join(text for name, text in key.dealt.items() if name in names or None in names)
    if dealt and question.is_written:
        since = source.cells[cells[0].number : question.key_cell.number]
        if any(cell.role == GIVEN and not cell.is_code and cell.source.startswith("#") for cell in since):
            return f"{dealt} (dealt for an earlier question)"
    return dealt


def _deals_used(cells: list[Cell], question: str) -> list[Cell]:
    """`cells` ends with the key's."""
    needed = {question} | _names_used(cells[-1])
    deals = []
    for cell in reversed(cells[:-1]):
        if needed.isdisjoint(cell.names):
            continue
        if cell.deals:
            deals.append(cell)
            # An earlier deal may have the same names, and this one replaces it.
            needed = (needed | _names_used(cell)) - set(cell.names)
        else:
            needed |= _names_used(cell)
    return deals


def _latest_deals(cells: list[Cell]) -> list[Cell]:
    """The last ones to be made with no answer between them."""
    deals: list[Cell] = []
    for cell in reversed(cells):
        if cell.role == GIVEN and cell.deals:
            deals.append(cell)
        elif cell.role == ANSWER and deals:
            break
    return deals


def _names_used(cell: Cell) -> set[str]:
    return {node.id for node in ast.walk(cell.tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}


def _name(call: ast.Call) -> object:
    given = [*call.args[:1], *(keyword.value for keyword in call.keywords if keyword.arg == "name")]
    return given[0].value if given and isinstance(given[0], ast.Constant) else None
