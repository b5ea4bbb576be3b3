"""What the meaning check answers."""

from dataclasses import dataclass
from typing import Literal

Certainty = Literal["sure", "probable", "possible"]


@dataclass(frozen=True)
class Reason:
    kind: str
    message: str
    """For a content editor. It quotes the texts, so it must not be logged."""
    certainty: Certainty | None = None
    """None from `check_rules`, which does not weigh its reasons."""
    source_span: tuple[int, int] | None = None
    rewrite_span: tuple[int, int] | None = None
    """Where the words at fault start and end, in code points."""


@dataclass(frozen=True)
class Verdict:
    ok: bool
    reasons: list[Reason]
