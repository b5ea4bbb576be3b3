"""What an analysis holds."""

from dataclasses import dataclass
from typing import Literal

from plainly.english.readability import Figures

Label = Literal["low", "medium", "high"]
FaultKind = Literal["unconnected", "repetition", "missing_connective", "new_entity", "order", "lost_referent"]
FindingKind = Literal["long_sentence", "passive", "hard_word", "style"] | FaultKind


@dataclass(frozen=True)
class Finding:
    """`start` and `end` count code points in the block's text."""

    block: int
    start: int
    end: int
    kind: FindingKind
    text: str
    message: str


@dataclass(frozen=True)
class Richness:
    """How varied the words are. Lower means that more are used again, which helps most readers."""

    words: int
    distinct_words: int
    ttr: float | None
    mattr: float | None
    mtld: float | None


@dataclass(frozen=True)
class Analysis:
    coherence: float
    coherence_label: Label | None
    readability: Figures
    long_sentences: int
    passives: int
    hard_words: int
    lexical_richness: Richness
    findings: list[Finding]
