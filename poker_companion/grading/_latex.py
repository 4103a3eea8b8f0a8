r"""LaTeX in a written answer's plain string, kept as it was typed: Python would read `\neq` as a new line and "eq"."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping

# The code may not parse until it is mended, so it is read as text.
_COMMENT_OR_STRING = re.compile(
    r"""\#[^\n]*
    | (?P<prefix>(?<!\w)[a-zA-Z]{1,2})?
      (?P<quoted>\"{3}(?:\\.|[^\\])*?\"{3} | '{3}(?:\\.|[^\\])*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*')""",
    re.VERBOSE | re.DOTALL,
)
_ASSIGNMENT = re.compile(r"\s*(\w+)\s*(?::[^=\n]*)?\+?=(?!=)")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|x[0-9a-fA-F]{2}|N\{[^}\n]+\}|[a-zA-Z]+|.)", re.DOTALL)
_CHARACTER_CODE = re.compile(r"\\(u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|x[0-9a-fA-F]{2})")
#: Any other word after `\n` is taken to start a new line.
_COMMAND_WITH_N = re.compile(
    r"""\\n(e|eq|eg|equiv|u|i|ot|otin|otag|abla|atural|mid|parallel|sim|cong|approx|exists|less|gtr|[lg]eq(q|slant)?
    |su[bp]set(eq)?|prec|succ|[vV]dash|[ew]arrow|([lL]eft|[rR]ight|[lL]eftright)arrow|ew(line|page|command)
    |o(indent|number|limits|rm|rmalsize)|eg(thin|med|thick)space|icefrac|Cr|Pr)""",
    re.VERBOSE,
)


def as_typed(cells: Mapping[int, str], written: Collection[str]) -> dict[int, str]:
    """The cells, with LaTeX's backslashes doubled in the strings that go to make the written answers."""
    if not written or not any("\\" in code for code in cells.values()):
        return dict(cells)
    statements = {at: list(_statements(code)) for at, code in cells.items()}
    made_from: dict[str, set[str]] = {}
    for cell in statements.values():
        for _, bare in cell:
            made_from.setdefault(_target(bare), set()).update(re.findall(r"\w+", bare))
    wanted = set(written)
    waiting = list(written)
    while waiting:
        new = made_from.get(waiting.pop(), set()) - wanted
        wanted |= new
        waiting += new
    return {
        at: "".join(_COMMENT_OR_STRING.sub(_mended, code) if _target(bare) in wanted else code for code, bare in cell)
        for at, cell in statements.items()
    }


def comments(code: str) -> list[str]:
    return [found[0].strip() for found in _COMMENT_OR_STRING.finditer(code) if not found["quoted"]]


def _target(statement: str) -> str:
    found = _ASSIGNMENT.match(statement)
    return found[1] if found else ""


def _statements(code: str) -> Iterator[tuple[str, str]]:
    """Each logical line, as it is and with its strings and comments blanked out."""
    bare = _COMMENT_OR_STRING.sub(lambda found: " " * len(found[0]), code)
    start = depth = 0
    for mark in re.finditer(r"\\\n|[][(){}\n]", bare):
        if mark[0] in ("(", "[", "{"):
            depth += 1
        elif mark[0] in (")", "]", "}"):
            depth -= 1
        elif mark[0] == "\n" and depth <= 0:
            yield code[start : mark.end()], bare[start : mark.end()]
            start, depth = mark.end(), 0
    yield code[start:], bare[start:]


def _mended(found: re.Match[str]) -> str:
    prefix = found["prefix"] or ""
    if not found["quoted"] or prefix.lower() in ("r", "rf", "fr", "b", "rb", "br"):
        return found[0]
    literal = found["quoted"]
    # Someone who doubles every backslash knows Python's rule. For anyone else, `\\` is LaTeX's end of a row.
    knows_the_rule = all(_is_pythons(escape) for escape in _ESCAPE.findall(literal))

    def doubled(escape: re.Match[str]) -> str:
        if escape[0] == "\\\\":
            starts_command = literal[escape.end()].isalpha()
            return escape[0] if knows_the_rule or starts_command else escape[0] * 2
        return escape[0] if _is_pythons(escape[0]) else f"\\{escape[0]}"

    return prefix + _ESCAPE.sub(doubled, literal)


def _is_pythons(escape: str) -> bool:
    """Whether a backslash and the word after it were meant as Python reads them."""
    if escape[1] in "\\'\"\n" or _CHARACTER_CODE.fullmatch(escape):
        return True
    if escape[1] == "n":
        return not _COMMAND_WITH_N.fullmatch(escape)
    if escape[1] in "tr":
        return not escape[2:3].islower()
    if escape.startswith("\\N{"):
        try:
            return bool(unicodedata.lookup(escape[3:-1]))
        except KeyError:
            return False
    return False
