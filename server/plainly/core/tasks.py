"""What goes into the pipeline and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from plainly.core.blocks import Block
from plainly.core.lines import Break
from plainly.core.profiles import Profile
from plainly.edits import Edit

Effort = Literal["quick", "thorough"]
"""Thorough also has BART-large rewrite sentences whole."""
Country = Literal["uk", "ie", "us", "ca", "au"]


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
    defined: dict[str, str] = field(default_factory=dict)
    """Each term that the page defines, in lower case, and its definition, or "" where that could not be read."""
    noted: list[str] = field(default_factory=list)
    """The terms whose meaning a note has already shown."""
    country: Country | None = None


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
    effort: Effort = "quick"


@dataclass(frozen=True)
class SentenceResult:
    """A source sentence: its span in the source block's text, and what became of it."""

    start: int
    end: int
    original: str
    text: str
    operation: str = "copy"
    skipped: str | None = None
    new_start: int = 0
    new_end: int = 0
    """Its span in the block's new text."""


@dataclass(frozen=True)
class HardWord:
    """A word that this reader may want help with. In a result, its span is in the block's new text."""

    start: int
    end: int
    text: str
    definition: str | None = None
    meaning: str | None = None
    """The definition in a few words, short enough to stand beside the text."""
    translation: str | None = None
    headword: str = ""
    """The same for every form of the word."""
    burden: float = 0.0
    """How much the reader needs the meaning: about 1 for a hard word."""


@dataclass(frozen=True)
class Note:
    """A meaning to show on the page. Offsets are in the block's new text."""

    start: int
    end: int
    after: int
    """Where the term's sentence ends."""
    term: str
    meaning: str
    translation: str | None = None
    headword: str = ""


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
    breaks: tuple[Break, ...] = ()
    """Sorted; each lies inside one unlocked run, with offsets into `block.text`."""
    standouts: tuple[tuple[int, int], ...] = ()
    """The spans of `block.text` that the reader asked to stand out: amounts, deadlines and words that turn a rule."""
    notes: tuple[Note, ...] = ()
    provisional: bool = False
    """The outside model missed a sentence, so another try could give a better result."""
