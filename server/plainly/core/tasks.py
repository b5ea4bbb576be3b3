"""What goes into the pipeline and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from plainly.core.blocks import Block
from plainly.core.profiles import Profile
from plainly.edits import Edit


@dataclass(frozen=True)
class Editorial:
    """A site owner's rules. Sentences are keyed by their text with white space collapsed."""

    version: str = ""
    """Part of cache keys. Changes whenever the rules do, but for `approved` and `rejected`, which keys cover."""
    protected: tuple[str, ...] = ()
    replacements: Mapping[str, str] = field(default_factory=dict)
    definitions: Mapping[str, str] = field(default_factory=dict)
    approved: Mapping[str, str] = field(default_factory=dict)
    rejected: frozenset[str] = frozenset()
    approved_only: bool = False


@dataclass
class Page:
    """What a page has settled so far. A client sends it back with the page's next blocks."""

    terms: dict[str, str] = field(default_factory=dict)
    """Each replaced word or phrase, in lower case, and what replaced it."""
    abbreviations: dict[str, str] = field(default_factory=dict)
    """Each abbreviation that the page has spelt out, and its long form."""


@dataclass(frozen=True)
class Task:
    """One block to simplify. Tasks of one page share its `Page`, which the pipeline updates."""

    block: Block
    profile: Profile
    page: Page = field(default_factory=Page)
    editorial: Editorial = Editorial()
    key_points: bool = False
    position: float = 0.0
    """Where the block stands in its document, from 0 to 1."""


@dataclass(frozen=True)
class SentenceResult:
    """A source sentence: its span in the source block's text, and what became of it."""

    start: int
    end: int
    original: str
    text: str
    operation: str = "copy"
    skipped: str | None = None


@dataclass(frozen=True)
class HardWord:
    """A word left as it was that this reader may want help with. Its span is in the source block's text."""

    start: int
    end: int
    text: str
    definition: str | None = None


@dataclass(frozen=True)
class BlockResult:
    source: Block
    block: Block
    """The same runs as `source`, with new text."""
    edits: tuple[Edit, ...] = ()
    """Sorted; each lies inside one unlocked run, with offsets into `source.text`."""
    refused: tuple[Edit, ...] = ()
    sentences: tuple[SentenceResult, ...] = ()
    hard_words: tuple[HardWord, ...] = ()
    skipped: str | None = None
    """Why the whole block was left alone: "too_long", "not_prose" or "not_english"."""
