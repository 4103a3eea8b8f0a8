"""The autograder for Gradescope: `bundle` makes its zip, and `runner` marks one upload inside their container."""

__all__: list[str] = []
