"""The `pokerlib` command, for programs that run it from Python. Its code is in `poker_companion`."""

from poker_companion.cli import main

__all__ = ["main"]
