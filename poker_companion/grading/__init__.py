"""The machinery of `pokerlib grade`. The command and the files that it writes are the public interface.

`workflow` runs the stages in order:

    _inbox, _notebook     who handed in what, and the steps that a notebook holds
    _batch, _judging      the class on every core, and one submission's verdicts
    _run, _process        the grader's end of a student's process, which is `_student_shell` inside `_sandbox`
    _kept                 the submissions of earlier runs, which stay in the class
    _marks                the teacher's own marks: `_mark_files` and `_grade_edits` read what has changed since one
                          of the `_editions`, and `_merging` decides what that adds to the `_history`
    _tally, _late         each student's points and status
    _folder, _pages       the output folder, and what people read in it
    _gradebook            the export from Canvas or Moodle; it and the marks are read by `_spreadsheet`

Nothing is imported here, because every student's process loads this package.
"""

__all__: list[str] = []
