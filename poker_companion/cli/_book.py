"""Build the course as a static web site."""

import argparse
from pathlib import Path

from poker_companion.cli._tools import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the site's folder")
    parser.add_argument("--no-solutions", action="store_true", help="leave out the worked solutions")


def run(args: argparse.Namespace) -> int:
    require("book", "sphinx", "myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline")
    from poker_companion.book import build

    folder = args.out.expanduser().resolve()
    build(folder, solutions=not args.no_solutions)
    print(f"The book starts at {folder / 'index.html'}")
    return 0
