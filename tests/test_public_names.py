"""Public names and their arguments are a promise. Add to public_names.txt; never take from it."""

import dataclasses
import inspect
from pathlib import Path

from poker_companion.book.reference import public_names


def arguments(function):
    """The names and kinds of the arguments, and which have defaults."""
    plain = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    ]
    return str(inspect.Signature(plain)).replace("Ellipsis", "...")


def surface():
    described = set()
    for path, name, member in public_names():
        yield f"{path}.{name}" + (arguments(member) if inspect.isfunction(member) else "")
        if inspect.isclass(member) and member not in described:
            described.add(member)
            fields = [field.name for field in dataclasses.fields(member)] if dataclasses.is_dataclass(member) else []
            for attribute in sorted({*vars(member), *fields}):
                if not attribute.startswith("_"):
                    value = getattr(member, attribute, None)
                    call = arguments(value) if inspect.isfunction(value) or inspect.ismethod(value) else ""
                    yield f"{path}.{name}.{attribute}{call}"


def test_the_public_names_are_pinned():
    assert sorted(surface()) == Path(__file__).with_name("public_names.txt").read_text("utf-8").splitlines()


def test_every_public_function_and_class_is_documented():
    members = [(name, m) for _, name, m in public_names() if inspect.isfunction(m) or inspect.isclass(m)]
    assert [name for name, member in members if not member.__doc__] == []
