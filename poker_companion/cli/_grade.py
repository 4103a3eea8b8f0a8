"""Run and mark a folder or zip of submissions."""

import argparse
import signal
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or zip of notebooks, or a single notebook")
    add("--against", type=Path, required=True, metavar="SOLUTION", help="the notebook with the keys")
    add("--out", type=Path, required=True, metavar="DIR", help="where the grades go; a rerun carries on there")
    add("--timeout", type=float, default=30, metavar="S", help="seconds allowed for each cell (default: 30)")
    add("--memory", type=float, default=2, metavar="GB", help="memory allowed for each submission (default: 2)")
    add("--jobs", type=int, metavar="N", help="submissions to run at once (default: one for each core)")
    add("--gradebook", type=Path, metavar="CSV", help="your Canvas or Moodle export, to fill in as DIR/gradebook.csv")
    add("--column", metavar="NAME", help="the gradebook's column for this assignment, if it has several")
    add("--layout", metavar="KIND", help="how the download's names are to be read, if the command has to ask")
    add("--late", metavar="PENALTY", help="what lateness costs, such as 10%%, 1 or 10%%/day; DIR remembers it")
    add("--forget", action="append", default=[], metavar="STUDENT", help="drop a submission kept from an earlier run")
    add("--show-answers", action="store_true", help="put the right answers in the students' feedback")


def run(args: argparse.Namespace) -> int:
    from poker_companion.grading.workflow import Settings, grade
    from pokerlib._engine import jobs
    from pokerlib.common.checks import number, whole

    if args.column and not args.gradebook:
        raise ValueError(f'--column "{args.column}" needs a --gradebook to look in')
    settings = Settings(
        args.submissions,
        args.against,
        args.out,
        seconds=number(args.timeout, "--timeout", 0, above=True),
        memory=int(number(args.memory, "--memory, in GB,", 0.5, 1024) * 2**30),
        workers=jobs.cores() if args.jobs is None else whole(args.jobs, "--jobs", 1),
        export=args.gradebook,
        column=args.column,
        show_answers=args.show_answers,
        layout=args.layout,
        late=args.late,
        forget=tuple(args.forget),
    )
    # Being told to end is handled as Ctrl-C is, so that the students' processes end too.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        grade(settings)
    except KeyboardInterrupt:
        print("\nThe results so far are saved: run the same command to carry on.")
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)
    return 0
