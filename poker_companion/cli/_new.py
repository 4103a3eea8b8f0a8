"""Write a starter solution notebook, with one question of each kind."""

import argparse
import shlex
from pathlib import Path

from pokerlib.common import files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the notebook to write, such as homework1.ipynb")


def run(args: argparse.Namespace) -> int:
    import nbformat

    from poker_companion.assignments.starter import starter

    path: Path = args.file
    if path.is_dir():
        raise ValueError(f'"{path}" is a folder: give the name of a new notebook, such as "{path / "homework1.ipynb"}"')
    if path.suffix.lower() != ".ipynb":
        path = path.with_name(f"{path.name}.ipynb")
    if path.exists() or path.is_symlink():
        raise ValueError(f'"{path}" exists, and is left as it is: give another name')
    files.write(path, nbformat.writes(starter(path.stem)) + "\n")
    print(f"Wrote {path}. Put your own questions in it with Jupyter, and then make the handout:")
    print(f"    pokerlib assign {shlex.quote(str(path))} --out handout")
    return 0
