"""An import-linter contract: what starts with an underscore is used only inside the folder or file that holds it."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output

# The engine is private to users, and open to every room.
_OPEN = "pokerlib._engine"


class Faces(Contract):
    def check(self, graph: ImportGraph, verbose: bool, **options: Any) -> ContractCheck:
        # The graph holds modules but not the names taken from them, so the sources are read again.
        faults = [
            f"{path} imports {name}"
            for package in self.session_options["root_packages"]
            for path in sorted(Path(package).rglob("*.py"))
            for name in _imported(path.read_text("utf-8"))
            if trespasses(".".join(path.with_suffix("").parts), name)
        ]
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for fault in check.metadata["faults"]:
            output.print_error(fault, bold=False)


def trespasses(importer: str, name: str) -> bool:
    """Whether a part of the dotted `name` is private to a place that `importer` is not in."""
    parts = name.split(".")
    for depth in range(1, len(parts)):
        owner, part = ".".join(parts[:depth]), parts[depth]
        is_private = part.startswith("_") and not part.endswith("__") and f"{owner}.{part}" != _OPEN
        if is_private and not importer.startswith(f"{owner}."):
            return True
    return False


def _imported(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
