#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
umask 022

root="${AUTOGRADER_ROOT:-/autograder}"
# Outside the autograder's own folder, because students' code must be able to read it.
home="${POKERLIB_HOME:-/opt/pokerlib}"
python="$home/env/bin/python"

if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi

if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python3 -m venv "$home/env"
else
    # Ubuntu 22.04 has Python 3.10, and only a release candidate of 3.11. uv fetches a newer one.
    python3 -m venv "$home/uv"
    "$home/uv/bin/python" -m pip install --no-cache-dir uv
    UV_PYTHON_INSTALL_DIR="$home/python" "$home/uv/bin/uv" venv --no-project --no-cache \
        --python '>=3.11.1,<3.14' "$home/env"
    "$python" -m ensurepip
fi

"$python" -m pip install --no-cache-dir "$root/source/package" --requirement "$root/source/requirements.txt"
"$python" -m pokerlib compile

# Better that the build fails now than that every student gets an error.
"$python" -m pokerlib assign "$root"/source/solution/@SOLUTION@ --out "$(mktemp -d)"
if [ "$(id -u)" = 0 ]; then
    (cd / && setpriv --reuid 65534 --regid 65534 --clear-groups "$python" -c 'import pokerlib')
fi
