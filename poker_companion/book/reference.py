"""The API reference, from each module's `__all__`."""

import inspect
from collections.abc import Iterator
from types import ModuleType

import pokerlib


def public_names(module: ModuleType = pokerlib, path: str = "pokerlib") -> Iterator[tuple[str, str, object]]:
    """Every public (module's path, name, object). A module's own names come before those of the modules inside it."""
    members = {name: getattr(module, name) for name in module.__all__}
    inner = {name: member for name, member in members.items() if isinstance(member, ModuleType)}
    yield from ((path, name, member) for name, member in members.items() if name not in inner)
    for name, member in inner.items():
        yield from public_names(member, f"{path}.{name}")


def reference() -> str:
    """The page, as reStructuredText. A name offered in two places is described at the first."""
    lines = ["API reference", "=============", "", "The lessons import ``pokerlib`` as ``pk``.", ""]
    described, current = set(), ""
    for path, name, member in public_names():
        if callable(member) and id(member) in described:
            continue
        described.add(id(member))
        if path != current:
            lines += [path, "-" * len(path), "", f".. automodule:: {path}", ""]
            current = path
        if inspect.isclass(member):
            lines += [f".. autoclass:: {name}", "   :members:", "   :undoc-members:", ""]
        elif callable(member):
            lines += [f".. autofunction:: {name}", ""]
        else:
            shown = " ".join(repr(member).split())
            lines += [f".. py:data:: {name}", f"   :value: {shown[:80] + ' …' * (len(shown) > 80)}", ""]
    return "\n".join(lines)
