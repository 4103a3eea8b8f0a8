import subprocess
import sys

# In a process of its own, so that no other test has loaded a kernel.
UNREACHED = """
import importlib, pkgutil
from numba.core.dispatcher import Dispatcher
import pokerlib
from pokerlib.cli import main

main(["compile"])
names = [found.name for found in pkgutil.walk_packages(pokerlib.__path__, "pokerlib.")]
kernels = {k for name in names for k in vars(importlib.import_module(name)).values() if isinstance(k, Dispatcher)}
reached = [kernel for kernel in kernels if kernel.signatures]
for kernel in reached:
    called = [kernel.py_func.__globals__.get(name) for name in kernel.py_func.__code__.co_names]
    reached += [k for k in called if isinstance(k, Dispatcher) and k not in reached]
assert len(kernels) > 50
print(sorted(f"{k.__module__}.{k.__name__}" for k in kernels - set(reached)))
"""


def test_compile_reaches_every_kernel():
    run = subprocess.run([sys.executable, "-c", UNREACHED], capture_output=True, text=True)
    assert run.stdout.endswith("Done.\n[]\n"), run.stdout + run.stderr
