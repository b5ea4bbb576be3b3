"""Whether BART-large serves a request."""

from plainly.core.settings import settings
from plainly.core.tasks import Effort
from plainly.runtime.device import device


def effort_for(asked: Effort | None) -> Effort:
    """Left out, it is thorough on a GPU, which does that work as fast as a processor does the quick."""
    if settings().effort != "auto":
        return settings().effort  # type: ignore[return-value]
    return asked or ("thorough" if device().name == "cuda" else "quick")
