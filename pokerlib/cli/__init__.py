"""The `pokerlib` command."""

import argparse
import importlib
import sys
from collections.abc import Sequence

__all__ = ["main"]

# Each is a module here with `add_arguments` and `run`; its docstring is its help.
_COMMANDS = ("lab", "project", "assign", "grade", "solve", "book", "compile")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    parser = argparse.ArgumentParser(prog="pokerlib", description="Lessons on the probability of poker.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in _COMMANDS:
        try:
            module = importlib.import_module(f"{__name__}._{name}")
        except ModuleNotFoundError:
            continue
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(_run=module.run)
    args, unknown = parser.parse_known_args(argv)
    if "passed_on" in args:
        args.passed_on += unknown
    elif unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    try:
        return int(args._run(args))
    except (ValueError, OSError) as error:
        print(f"pokerlib: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("pokerlib: interrupted", file=sys.stderr)
        return 130
