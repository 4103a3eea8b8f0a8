"""A solution with its answers taken out: the practice copy, and the notebook that a teacher hands out."""

import ast
import hashlib
import json
from collections import Counter
from collections.abc import Mapping

import nbformat
from nbformat import NotebookNode, v4

from pokerlib.exercises._source import ADVICE, ANSWER, FORMAT, GIVEN, KEY, Cell, Question, Source

_PRACTICE = """\
Replace each `...` with your answer, run that cell, and then run the check under it. \
A number can be a calculation, a decimal, a `Fraction`, or text such as `"2/3"` or `"66.7%"`. \
If you are stuck, `sheet.hint("{name}")` gives one hint at a time, and `sheet.solution("{name}")` the worked solution. \
`sheet.check()` adds up your points."""
_GRADED = """\
Replace each `...` with your answer, and keep the answer's name. \
A number can be a calculation, a decimal, a `Fraction`, or text such as `"2/3"` or `"66.7%"`. \
The checks confirm only that an answer has the right form. Your notebook is run again from the top when it is marked, \
so restart the kernel and run all cells before you hand in the `.ipynb` file."""
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def practice_copy(solution: NotebookNode, name: str) -> NotebookNode:
    """The notebook in exercises/ that checks itself against solutions/`name`.ipynb."""
    source = Source(solution)
    if source.name != name:
        raise ValueError(f'{name}.ipynb calls its sheet "{source.name}": write Sheet("{name}", ...)')
    return _copy(source, None)


def graded_copy(source: Source, forms: Mapping[str, str]) -> NotebookNode:
    """The notebook to hand out for marks. `forms` gives the form of each answer."""
    return _copy(source, forms)


def _copy(source: Source, forms: Mapping[str, str] | None) -> NotebookNode:
    cells = []
    stubbed: set[str] = set()
    for cell, original in zip(source.cells, source.notebook["cells"], strict=True):
        if cell is source.opening_cell:
            advice = ADVICE + (_PRACTICE if forms is None else _GRADED).format(name=next(iter(source.questions)))
            cells += [v4.new_code_cell(cell.source if forms is None else _graded(source)), v4.new_markdown_cell(advice)]
        elif cell.role == GIVEN:
            cells.append(v4.new_code_cell(cell.source) if cell.is_code else v4.new_markdown_cell(cell.source))
            if original.get("attachments"):
                cells[-1].attachments = original["attachments"]
        elif cell.role == ANSWER and (names := [n for n in cell.names if n in source.questions and n not in stubbed]):
            stubbed.update(names)
            stubs = [_stub(cell, source.questions[name]) for name in names]
            gap = "\n\n\n" if any("\n" in stub for stub in stubs) else "\n"
            cells.append(v4.new_code_cell(gap.join(stubs), metadata={"tags": [ANSWER]}))
        elif cell.role == KEY:
            cells += map(v4.new_code_cell, _checks([q for q in source.questions.values() if q.key_cell is cell], forms))
    seen: Counter[str] = Counter()
    for made in cells:
        seen[made.source] += 1
        made.id = hashlib.sha256(f"{seen[made.source]} {made.source}".encode()).hexdigest()[:8]
    metadata: dict[str, object] = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    metadata |= {} if forms is None else {"pokerlib": {"questions": FORMAT}}
    return v4.new_notebook(cells=cells, metadata=nbformat.from_dict(metadata))


def _graded(source: Source) -> str:
    opening = source.opening
    arguments = [*map(ast.unparse, [*opening.args, *opening.keywords]), "graded=True"]
    call = f"{ast.unparse(opening.func)}({', '.join(arguments)})".replace(repr(source.name), _quoted(source.name))
    text = source.opening_cell.source
    if not (written := ast.get_source_segment(text, opening)) or "Sheet" not in written:
        raise ValueError(f"move the magics out of cell {source.opening_cell.number}, which opens the sheet")
    return text.replace(written, call)


def _checks(questions: list[Question], forms: Mapping[str, str] | None) -> list[str]:
    if forms is None:
        return [f"sheet.check({', '.join(_quoted(question.name) for question in questions)})"] * bool(questions)
    choices = {q.name: f", choices={_quoted(q.choices)}" * bool(q.choices) for q in questions}
    return [f"sheet.check({_quoted(name)}, form={_quoted(forms[name])}{choices[name]})" for name in choices]


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _stub(cell: Cell, question: Question) -> str:
    """The blank answer, with its points and its precision."""
    terms = f"{question.points:g} point{'s' * (question.points != 1)}"
    if question.within:
        terms += f"; to within {question.within:.12f}".rstrip("0").rstrip(".")
    elif question.choices:
        terms += f"; one of {', '.join(map(_quoted, question.choices))}"
    elif question.method == "key":
        terms += "; exact"
    if question.method == "key_written":
        return f'{question.name} = """..."""  # {terms}; in your own words'
    if question.method == "key":
        line = f"{question.name} = ...  # {terms}"
        return line if len(line) <= 120 else f"# {terms}\n{question.name} = ..."
    functions = [node for node in cell.tree.body if isinstance(node, ast.FunctionDef) and node.name == question.name]
    if not functions:
        raise ValueError(f'write "{question.name}" with def, at the top level of cell {cell.number}')
    function = functions[-1]
    head = f"def {question.name}({ast.unparse(function.args)}):".replace("'", '"')
    docstring = f"\n    {ast.get_source_segment(cell.source, function.body[0])}" * bool(ast.get_docstring(function))
    return f"{head}{docstring}\n    return ...  # {terms}"
