"""Compile all of the library's fast code now, so that no reader of this install waits for it."""

import argparse
from itertools import groupby


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none."""


def run(args: argparse.Namespace) -> int:
    from pokerlib._engine.kernels import every_kernel

    for subject, kernels in groupby(every_kernel(), key=lambda kernel: kernel.name.partition(".")[0]):
        print(f"Compiling {subject.replace('_', ' ')} ...", flush=True)
        for kernel in kernels:
            kernel.compile()
    print("Done.")
    return 0
