"""Whether BART-large serves a request."""

from plainly.core.settings import settings
from plainly.core.tasks import Effort
from plainly.rewriter.generator import large_source
from plainly.runtime.conversion import convert_in_background, is_converted
from plainly.runtime.device import device


def effort_for(asked: Effort | None) -> Effort:
    """PLAINLY_EFFORT overrules a request. Left out, it is thorough on a GPU, which has the speed for it."""
    chosen = settings().effort
    return chosen if chosen != "auto" else asked or ("thorough" if device().name == "cuda" else "quick")


def effort_at_once(asked: Effort | None) -> tuple[Effort, float | None]:
    """What a server can give without waiting, and how far BART-large's download is if it had to give less."""
    effort = effort_for(asked)
    if effort == "quick" or is_converted(large_source()):
        return effort, None
    progress = convert_in_background(large_source())
    return "quick", None if progress.stage == "failed" else progress.fraction
