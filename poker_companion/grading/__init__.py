"""The machinery of `pokerlib grade`. The command and the files that it writes are the public interface.

`workflow` runs the stages in order:

    _inbox, _notebook     who handed in what, and the steps that a notebook holds
    _batch, _judging      the class on every core, and one submission's verdicts
    _run, _process        the grader's end of a student's process, which is `_student_shell` inside `_sandbox`
    _marks, _tally        the teacher's own marks, and each student's points and status
    _folder, _pages       the output folder, and what people read in it
    _gradebook            the export from Canvas or Moodle; it and the marks are read by `_spreadsheet`

Nothing is imported here, because every student's process loads this package.
"""

__all__: list[str] = []
