"""What a teacher runs: the `pokerlib` command, grading, the book and the projector.

The command and the files that it writes are the interface. This package imports `pokerlib`, and never the reverse.
"""
