"""Plainly rewrites public-service text in plainer English. It checks each change, but a rewrite can still mislead."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plainly.api import Result as Result
    from plainly.api import simplify as simplify
    from plainly.api import simplify_blocks as simplify_blocks
    from plainly.api import simplify_file as simplify_file
    from plainly.api import simplify_html as simplify_html
    from plainly.core.blocks import Block as Block
    from plainly.core.blocks import Run as Run
    from plainly.core.errors import PlainlyError as PlainlyError
    from plainly.core.profiles import Profile as Profile
    from plainly.edits import Edit as Edit

__version__ = "0.1.0"

# Loaded on first use, so that `plainly --help` and training start without spaCy or CTranslate2.
_HOMES = {
    "Block": "core.blocks",
    "Edit": "edits",
    "PlainlyError": "core.errors",
    "Profile": "core.profiles",
    "Result": "api",
    "Run": "core.blocks",
    "simplify": "api",
    "simplify_blocks": "api",
    "simplify_file": "api",
    "simplify_html": "api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'plainly' has no attribute {name!r}")
    return getattr(import_module(f"plainly.{_HOMES[name]}"), name)
