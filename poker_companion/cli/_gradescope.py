"""Make the autograder to upload to Gradescope, from a solution notebook."""

import argparse
from pathlib import Path

_VISIBILITIES = ("after_published", "after_due_date", "visible")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("solution", type=Path, metavar="SOLUTION", help="the notebook with the answers and keys")
    add("--out", type=Path, required=True, metavar="ZIP", help="the file to write, such as autograder.zip")
    add("--visibility", choices=_VISIBILITIES, default=_VISIBILITIES[0], help="when students see their marks")
    add("--timeout", type=float, default=60, metavar="S", help="seconds allowed for each cell (default: 60)")
    add("--minutes", type=float, default=9, metavar="M", help="minutes allowed for a whole upload (default: 9)")
    add("--memory", type=float, default=2, metavar="GB", help="memory allowed for students' code (default: 2)")
    add("--show-answers", action="store_true", help="put the right answers in the students' feedback")
    add("--include", type=Path, action="append", default=[], metavar="PATH", help="a further file or folder to take")
    add("--require", action="append", default=[], metavar="PACKAGE", help="a further package to install")


def run(args: argparse.Namespace) -> int:
    from poker_companion.gradescope.bundle import Autograder
    from pokerlib.common.checks import number

    if args.out.suffix.lower() != ".zip" or args.out.is_dir():
        raise ValueError(f'--out "{args.out}" is not the name of a zip: give one such as autograder.zip')
    if args.show_answers and args.visibility == "visible":
        raise ValueError(
            "students could read the answers and upload again: with --show-answers, give a later --visibility"
        )
    seconds = number(args.timeout, "--timeout", 0, above=True)
    memory = number(args.memory, "--memory, in GB,", 0.5, 1024)
    minutes = number(args.minutes, "--minutes", 0, 40, above=True)
    options = ["--timeout", str(seconds), "--memory", str(memory)]
    if args.show_answers:
        options.append("--show-answers")
    autograder = Autograder(args.solution, args.visibility, minutes, options, args.include, args.require)
    keys, companions = autograder.write(args.out)

    print(f"Wrote {args.out}. It holds the solution, so give it only to Gradescope.")
    if companions:
        print(f"With the solution are: {', '.join(companions)}.")
    automatic = sum(key.points for key in keys.values() if key.form != "written")
    print(
        f"In the assignment's settings, give the autograder {automatic:g} points, "
        f"at least {memory + 0.5:g} GB of memory, and more than {minutes:g} minutes."
    )
    if written := [f"{name} ({key.points:g})" for name, key in keys.items() if key.form == "written"]:
        print(
            f"Written answers count 0 in it. Enable manual grading, and add these to the outline: {', '.join(written)}."
        )
    return 0
