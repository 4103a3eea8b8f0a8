"""Where the course's notebooks and manual are, in a wheel or in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

#: Holds notebooks/, exercises/, solutions/ and docs/.
ROOT = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
