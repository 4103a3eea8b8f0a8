"""What a solution notebook says, read without running it."""

import ast
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

#: Of solutions and handouts, kept in a notebook's metadata. A notebook that names none is in format 1.
FORMAT = 1
GIVEN, ANSWER, KEY, WORKED = "given", "answer", "key", "worked"
ID_NAME = "student_id"
#: How the one Markdown cell starts that a handout has and its solution has not.
ADVICE = "**How this sheet works.** "
GRADE_COLUMNS = ("student", "score", "possible", "status")
KEY_METHODS = ("key", "key_function", "key_simulation", "key_written")


def format_of(notebook: Mapping[str, Any]) -> int:
    version: int = notebook.get("metadata", {}).get("pokerlib", {}).get("questions", 1)
    return version


def parse(source: str) -> ast.Module:
    """A cell's code, with IPython's magics turned into the calls that they stand for."""
    try:
        return ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        return ast.parse(TransformerManager().transform_cell(source))


def bound(node: ast.AST) -> Iterator[str]:
    """The global names that this code sets."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif not isinstance(node, ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from bound(child)


@dataclass
class Cell:
    number: int
    is_code: bool
    role: str
    source: str

    @cached_property
    def tree(self) -> ast.Module:
        try:
            return parse(self.source if self.is_code else "")
        except SyntaxError as error:
            raise ValueError(f"cell {self.number} of the solution has a syntax error: {error}") from None

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(bound(self.tree)))

    def calls(self, *methods: str) -> list[ast.Call]:
        """Its calls of `sheet.method(...)`, or of a function of that name such as `Sheet`."""
        spellings = [f"sheet.{method}" if method.islower() else method for method in methods]
        calls = (node for node in ast.walk(self.tree) if isinstance(node, ast.Call))
        found = [call for call in calls if any(f".{ast.unparse(call.func)}".endswith(f".{s}") for s in spellings)]
        return sorted(found, key=lambda call: call.lineno)


@dataclass
class Question:
    name: str
    method: str
    points: float
    within: float
    choices: list[str]
    key_cell: Cell
    #: Its reasoning and its answer, in order.
    worked: list[Cell] = field(default_factory=list)


class Source:
    """A solution's cells, each with its role, and the questions that its keys define."""

    def __init__(self, notebook: Mapping[str, Any]) -> None:
        self.notebook = notebook
        self.cells = [_cell(at, cell) for at, cell in enumerate(notebook["cells"], 1)]
        openings = [(cell, call) for cell in self.cells if cell.role == GIVEN for call in cell.calls("Sheet")]
        if len(openings) != 1 or "sheet" not in openings[0][0].names:
            raise ValueError('a solution needs one untagged cell with sheet = pk.exercises.Sheet("its name")')
        [(self.opening_cell, self.opening)] = openings
        self.name: str = _literal(self.opening_cell, self.opening, "name", None)
        self.varies = any(cell.calls("deal", "pick") for cell in self.cells)
        self.questions: dict[str, Question] = {}
        section: list[Cell] = []
        keyed = False
        for cell in self.cells:
            if keyed and cell.role in (GIVEN, ANSWER):
                section, keyed = [], False
            if cell.role in (ANSWER, WORKED):
                section.append(cell)
            for call in cell.calls(*KEY_METHODS):
                self._add(cell, call, section)
                keyed = True
        if not self.questions:
            raise ValueError('the solution has no questions: call sheet.key("name", value) in a cell tagged "key"')

    @classmethod
    def read(cls, path: Path) -> "Source":
        try:
            notebook = json.loads(path.read_bytes())
            if notebook["nbformat"] != 4:
                raise ValueError(f'"{path}" is in notebook format {notebook["nbformat"]!r}: save it in format 4')
            if format_of(notebook) > FORMAT:
                raise ValueError(f'"{path}" is for a newer pokerlib, in format {format_of(notebook)}: upgrade this one')
            return cls(notebook)
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, AttributeError):
            raise ValueError(f'"{path}" is not a whole Jupyter notebook: give the solution\'s .ipynb file') from None

    def shared_names(self, question: str) -> dict[str, Cell]:
        """For each name that several untagged cells set, the cell whose value this question is about."""
        answer = next(cell for cell in self.cells if cell.role == ANSWER and question in cell.names)
        given = [(name, cell) for cell in self.cells if cell.role == GIVEN for name in cell.names]
        setters = Counter(name for name, _ in given)
        return {name: cell for name, cell in given if setters[name] > 1 and cell.number < answer.number}

    def _add(self, cell: Cell, call: ast.Call, section: list[Cell]) -> None:
        name = _literal(cell, call, "name", None)
        if cell.role != KEY:
            raise ValueError(
                f'cell {cell.number} holds the key to "{name}": tag it "key", and put the answer elsewhere'
            )
        if name in GRADE_COLUMNS:
            raise ValueError(
                f'"{name}" is a column of grades.csv: give the question in cell {cell.number} another name'
            )
        if name in self.questions:
            raise ValueError(f'"{name}" has a second key in cell {cell.number}: give each question its own name')
        if not any(other.role == ANSWER and name in other.names for other in self.cells[: cell.number]):
            raise ValueError(f'no cell tagged "answer" sets "{name}" before its key in cell {cell.number}: add one')
        points, within = _literal(cell, call, "points", 1), _literal(cell, call, "within", 0)
        choices = _literal(cell, call, "choices", ())
        method = ast.unparse(call.func).rpartition(".")[2]
        self.questions[name] = Question(name, method, points, within, list(choices), cell, section)


def _cell(number: int, cell: Mapping[str, Any]) -> Cell:
    tags = [tag.strip().lower() for tag in cell.get("metadata", {}).get("tags", [])]
    role = next((role for role in (KEY, ANSWER, WORKED) if role in tags), GIVEN)
    is_code = cell["cell_type"] == "code"
    source = "".join(cell["source"]).replace("\r\n", "\n")
    return Cell(number, is_code, WORKED if role == ANSWER and not is_code else role, source)


def _literal(cell: Cell, call: ast.Call, name: str, default: object) -> Any:
    nodes = [word.value for word in call.keywords if word.arg == name] or call.args[: name == "name"]
    try:
        return ast.literal_eval(nodes[0]) if nodes or default is None else default
    except (ValueError, IndexError):
        where = f"{ast.unparse(call.func)}(...) in cell {cell.number}"
        raise ValueError(f"the {name} of {where} is printed in the handout: write it out, with no variable") from None
