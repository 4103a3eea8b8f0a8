"""Copy the course into a folder, never over your own work, and open it in JupyterLab."""

import argparse
import os
from pathlib import Path

from pokerlib.cli._copy import copy_course
from pokerlib.cli._tools import serve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "pokerlib lab [DIR] [jupyter options]"
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", type=Path, default="poker-course", help="default: %(default)s"
    )


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser().resolve()
    outdated = copy_course(folder)
    print(f"The course is in {folder}", flush=True)
    if outdated:
        print("You changed these, so they are kept, but each has a newer version:", *outdated, sep="\n  ")
        print("To get a newer version, rename your copy and run this command again.", flush=True)
    options = ["--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb"]
    # In a container root is the only user, and Jupyter would refuse to start.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in args.passed_on:
        options.append("--allow-root")
    return serve("jupyterlab", [*options, *args.passed_on], folder)
