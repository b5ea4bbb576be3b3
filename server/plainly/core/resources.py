"""Where the files that ship with Plainly are, in a wheel and in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent.parent

DATA = PACKAGE / "data"
MODELS = _ROOT / "models"
EXTENSION = _ROOT / "extension"
