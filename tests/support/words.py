"""One-line helpers for the tests of word edits."""

from plainly import words
from plainly.core.profiles import load_profile
from plainly.core.tasks import Page
from plainly.edits import apply_proposals
from plainly.parsing import parse


def rewrites(sentence, profile="plain", page=None):
    """The sentence under each proposal, one at a time."""
    proposals = words.propose(parse(sentence), load_profile(profile), page or Page())
    return [apply_proposals(sentence, [proposal]) for proposal in proposals]


def marks(sentence, profile="plain", page=None):
    """The words that would be marked, with their definitions."""
    return {word.text: word.definition for word in words.hard_words(parse(sentence), load_profile(profile), page)}
