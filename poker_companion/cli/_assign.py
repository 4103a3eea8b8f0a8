"""Make the notebook to hand out, from a solution notebook."""

import argparse
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("solution", type=Path, metavar="SOLUTION", help="the notebook with the answers and keys")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write the handout in")


def run(args: argparse.Namespace) -> int:
    import nbformat

    from pokerlib.exercises._audit import SAMPLE_IDS, audit
    from pokerlib.exercises._solution import beside
    from pokerlib.exercises._source import Source

    source = Source.read(args.solution)
    target = args.out / f"{args.solution.stem}.ipynb"
    if target.exists() and (target.samefile(args.solution) or not _is_blank_handout(target)):
        raise ValueError(f'"{target}" exists and is not a blank handout: give --out another folder')
    with beside(args.solution):
        result = audit(source)
    args.out.mkdir(parents=True, exist_ok=True)
    target.write_text(nbformat.writes(result.handout) + "\n", "utf-8")
    for warning in result.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    points = sum(key.points for key in result.keys.values())
    print(f"Wrote {target}: {len(result.keys)} questions, {points:g} points.")
    if result.spread:
        counts = ", ".join(f"{name} {count}" for name, count in result.spread.items())
        print(f"Different answers among {SAMPLE_IDS} sample IDs: {counts}.")
    return 0


def _is_blank_handout(path: Path) -> bool:
    text = path.read_text("utf-8", errors="replace")
    return "graded=True" in text and '"output_type"' not in text
