"""The other programs that commands rely on."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path


def require(extra: str, *modules: str) -> None:
    """Refuse, naming the optional extra, unless all of `modules` are installed."""
    missing = [module for module in modules if importlib.util.find_spec(module) is None]
    if missing:
        raise ValueError(
            f'this command needs the "{extra}" extra ({", ".join(missing)} not found). Install the project again with '
            f'[{extra}] after its path; in a clone: "{sys.executable}" -m pip install -e ".[{extra}]"'
        )


def serve(module: str, options: list[str], folder: Path) -> int:
    """Run a Jupyter server in `folder` until it ends. Its kernels use this Python, whatever others are registered."""
    env = {**os.environ, "JUPYTER_PREFER_ENV_PATH": "1"}
    server = subprocess.Popen([sys.executable, "-P", "-m", module, *options], cwd=folder, env=env)
    while True:
        try:
            return server.wait()
        except KeyboardInterrupt:
            continue  # The server got the same Ctrl-C, and may be asking whether to stop.
