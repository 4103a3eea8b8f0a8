"""Public names and their arguments are a promise.

public_names.txt lists today's, so that none is added by accident. released_names.txt lists those of the last release,
and never loses a line: each call that they allow must still be allowed.
"""

import ast
import inspect
import textwrap
from pathlib import Path

from poker_companion.book.reference import public_names

# Results that only the library makes. Their attributes are promised, and their constructors are not.
MADE_FOR_YOU = {"Category", "Decisions", "Node", "Pots", "Run", "Session", "Shared", "Solution", "StrategyCard"}


def arguments(function):
    """The names and kinds of the arguments, and which have defaults."""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def attributes(cls):
    """Those of the class, those that it declares for its instances, and those that it sets on `self`."""
    names = {*vars(cls), *inspect.get_annotations(cls)}
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls)))):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
            names.add(node.attr)
    return sorted(name for name in names if not name.startswith("_"))


def surface():
    described = set()
    for path, name, member in public_names():
        yield f"{path}.{name}" + (arguments(member) if inspect.isfunction(member) else "")
        if inspect.isclass(member) and member not in described:
            described.add(member)
            if name not in MADE_FOR_YOU:
                constructor = member.__init__ if inspect.isfunction(member.__init__) else member.__new__
                yield f"{path}.{name}.__init__{arguments(constructor).replace('_cls, ', '')}"
            for attribute in attributes(member):
                value = getattr(member, attribute, None)
                call = arguments(value) if inspect.isfunction(value) or inspect.ismethod(value) else ""
                yield f"{path}.{name}.{attribute}{call}"


def listed(file):
    return Path(__file__).with_name(file).read_text("utf-8").splitlines()


def signatures(lines):
    """By name: the signature of a function or method, and None for anything else."""
    found = {}
    for line in lines:
        name, _, parameters = line.partition("(")
        found[name] = inspect.signature(eval(f"lambda {parameters[:-1]}: 0")) if parameters else None
    return found


def still_allows(old, new):
    """Whether every call that suits the `old` signature suits the `new`."""
    if old is None or new is None:
        return old is new
    for place, (name, before) in enumerate(old.parameters.items()):
        now = new.parameters.get(name)
        if now is None or (before.default is not before.empty and now.default is now.empty):
            return False
        if before.kind is not before.KEYWORD_ONLY and (now.kind, list(new.parameters).index(name)) != (
            before.kind,
            place,
        ):
            return False
    return all(added.default is not added.empty for name, added in new.parameters.items() if name not in old.parameters)


def test_the_public_names_are_pinned():
    assert sorted(surface()) == listed("public_names.txt")


def test_nothing_released_is_withdrawn():
    today = signatures(surface())
    released = signatures(listed("released_names.txt"))
    assert [name for name, old in released.items() if name not in today or not still_allows(old, today[name])] == []


def test_what_counts_as_withdrawn():
    old, *later = (
        signatures([f"f({text})"])["f"]
        for text in (
            "a, b=..., *, c=...",
            "a=..., b=..., c=..., *, d=...",
            "a, *, b=..., c=...",
            "a, b, *, c=...",
            "a, b=...",
            "a, b=..., *, c=..., d",
            "a, c=..., b=...",
        )
    )
    assert [still_allows(old, new) for new in later] == [True, False, False, False, False, False]


def test_every_public_function_and_class_is_documented():
    members = [(name, m) for _, name, m in public_names() if inspect.isfunction(m) or inspect.isclass(m)]
    assert [name for name, member in members if not member.__doc__] == []
