"""Hard words: finding them for one reader, explaining them, and finding easier ones that fit."""

from plainly.words.abbreviations import learn_abbreviations
from plainly.words.benefit import gain
from plainly.words.explain import explain, survey
from plainly.words.identify import hard_words
from plainly.words.notes import with_notes
from plainly.words.proposer import propose
from plainly.words.report import find_words
from plainly.words.senses import is_term, kept_terms, vouches
from plainly.words.unlisted import propose_masked

__all__ = [
    "explain",
    "find_words",
    "gain",
    "hard_words",
    "is_term",
    "kept_terms",
    "learn_abbreviations",
    "propose",
    "propose_masked",
    "survey",
    "vouches",
    "with_notes",
]
