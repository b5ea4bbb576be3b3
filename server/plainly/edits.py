"""The unit of Plainly's work: one span of text and what replaces it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

Proposer = Literal["bart", "outside", "lexical", "syntax", "planner", "site"]
Kind = Literal["word", "phrase", "split", "voice", "verb", "abbreviation", "omit", "sentence"]


@dataclass(frozen=True, order=True)
class Edit:
    """Replace `text[start:end]`, which reads `original`. Offsets count code points."""

    start: int
    end: int
    original: str
    replacement: str
    kind: Kind
    proposer: Proposer
    reason: str = ""
    """Why the edit was proposed and admitted, or why it was refused."""

    def shifted(self, offset: int) -> "Edit":
        return replace(self, start=self.start + offset, end=self.end + offset)

    def overlaps(self, other: "Edit") -> bool:
        """Two edits at the same place also overlap when one is an insertion: their order would be unknown."""
        return self.start == other.start or (self.start < other.end and other.start < self.end)


@dataclass(frozen=True)
class Proposal:
    """Edits to one sentence that stand or fall together, such as a word and the article before it."""

    edits: tuple[Edit, ...]
    source: str
    """What made it: "light" or "plain" (BART's styles), "table", "masked", "page", or a syntax rule's name."""
    confidence: float = 1.0
    """The proposer's own belief, from 0 to 1."""

    @property
    def kind(self) -> Kind:
        return self.edits[0].kind

    @property
    def proposer(self) -> Proposer:
        return self.edits[0].proposer

    @property
    def spans(self) -> tuple[tuple[int, int, str], ...]:
        """What it does, whoever proposed it: each edit's start, end and replacement."""
        return tuple(sorted((edit.start, edit.end, edit.replacement) for edit in self.edits))

    @property
    def original(self) -> str:
        return " ".join(edit.original.strip() for edit in self.edits).strip()

    @property
    def replacement(self) -> str:
        return " ".join(edit.replacement.strip() for edit in self.edits).strip()

    def overlaps(self, other: "Proposal") -> bool:
        return any(mine.overlaps(theirs) for mine in self.edits for theirs in other.edits)

    def because(self, reason: str) -> "Proposal":
        return replace(self, edits=tuple(replace(edit, reason=reason) for edit in self.edits))


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for edit in sorted(edits):
        pieces += [text[done : edit.start], edit.replacement]
        done = edit.end
    return "".join(pieces) + text[done:]


def apply_proposals(text: str, proposals: Iterable[Proposal]) -> str:
    return apply_edits(text, (edit for proposal in proposals for edit in proposal.edits))


def capital_like(original: str, replacement: str) -> str:
    return replacement[:1].upper() + replacement[1:] if original[:1].isupper() else replacement
