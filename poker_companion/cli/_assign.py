"""Make the notebook to hand out, from a solution notebook."""

import argparse
import sys
from pathlib import Path

from pokerlib.common import files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("solution", type=Path, metavar="SOLUTION", help="the notebook with the answers and keys")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write the handout in")


def run(args: argparse.Namespace) -> int:
    import nbformat

    from poker_companion.assignments.audit import SAMPLE_IDS, audit
    from poker_companion.assignments.trial_runs import beside
    from poker_companion.grading.rehearsal import Rehearsal
    from pokerlib.exercises.source import Source

    source = Source.read(args.solution)
    target = args.out / f"{args.solution.stem}.ipynb"
    if target.exists() and (target.samefile(args.solution) or not _is_blank_handout(target)):
        raise ValueError(f'"{target}" exists and is not a blank handout: give --out another folder')
    with beside(args.solution):
        result = audit(source)
    rehearsal = Rehearsal(args.solution, source, result.keys)
    files.write(target, nbformat.writes(result.handout) + "\n")
    for warning in [*result.warnings, *rehearsal.warnings()]:
        print(f"Warning: {warning}", file=sys.stderr)
    points = sum(key.points for key in result.keys.values())
    print(f"Wrote {target}: {len(result.keys)} questions, {points:g} points.")
    if result.spread:
        counts = ", ".join(f"{name} {count}" for name, count in result.spread.items())
        print(f"Different answers among {SAMPLE_IDS} sample IDs: {counts}.")
    for line in rehearsal.terms():
        print(line)
    return 0


def _is_blank_handout(path: Path) -> bool:
    content = path.read_bytes()
    return b"graded=True" in content and b'"output_type"' not in content
