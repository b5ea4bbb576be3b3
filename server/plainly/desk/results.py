"""What the desk says of a draft."""

from dataclasses import dataclass

from plainly.document.findings import FindingKind


@dataclass(frozen=True, order=True)
class Mark:
    """`start` and `end` count code points in the draft."""

    start: int
    end: int
    kind: FindingKind
    text: str
    message: str


@dataclass(frozen=True)
class Replacement:
    """`text` is to take the place of this span of the draft, in code points."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Change:
    """A span of the draft, in code points. `source` and `rewrite` are as the meaning check takes them."""

    start: int
    end: int
    source: str
    """Empty for a passage that was added."""
    rewrite: str
    """Empty for one that was left out, whose span is empty too."""
    lost: list[str]
    """A warning for each link and protected term that has gone."""
    put_back: Replacement
