"""The files that users keep: spots as TOML, and solutions as versioned arrays."""

from pokerlib.formats._spot_file import EXAMPLE_SPOT, read_spot
from pokerlib.formats.solution_file import EXAMPLE_SOLUTION, load_solution, save_solution

__all__ = ["EXAMPLE_SOLUTION", "EXAMPLE_SPOT", "load_solution", "read_spot", "save_solution"]
