"""One replacement for a term, all through its page."""

import re
from collections.abc import Sequence
from dataclasses import replace

from plainly.edits import Proposal, capital_like
from plainly.english.sentences import Sentence

MAX_TERMS = 1000

_TERM = re.compile(r"(?:an? )?([a-z]{4,}(?:[ -][a-z]+){0,2})")
_WORDS = re.compile(r"(?:an? )?([a-z]+(?:[ '’-][a-z]+){0,4})")
# What these mean depends on the sentence.
_NOT_TERMS = frozenset(["shall", "such", "where", "which", "that", "with", "upon", "whether", "make", "have", "being"])


def _swap(proposal: Proposal) -> tuple[str, str] | None:
    old, new = _TERM.fullmatch(proposal.original.lower()), _WORDS.fullmatch(proposal.replacement.lower())
    if proposal.kind in ("word", "phrase") and old and new and old[1].split()[0] not in _NOT_TERMS:
        return old[1], new[1]
    return None


def align_terms(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Refuse edits that differ from the page's first replacement of a term, and propose that one in their place.

    Returns the sentences that have new proposals.
    """
    pages = {id(sentence.task.page): dict(sentence.task.page.terms) for sentence in sentences}
    for sentence in sentences:
        settled = pages[id(sentence.task.page)]
        for old, new in filter(None, map(_swap, sentence.chosen)):
            settled.setdefault(old, new)
    for sentence in sentences:
        settled = pages[id(sentence.task.page)]
        sentence.proposals = []
        for proposal in [candidate.proposal for candidate in sentence.candidates]:
            swap = _swap(proposal)
            if swap and settled.setdefault(*swap) != swap[1]:
                sentence.refuse(proposal, f"On this page “{swap[0]}” becomes “{settled[swap[0]]}”.")
                edit = proposal.edits[0]
                if edit.original.lower() == swap[0]:
                    same = replace(edit, replacement=capital_like(edit.original, settled[swap[0]]), reason="")
                    sentence.proposals.append(Proposal((same,), "term", 0.5))
    return [sentence for sentence in sentences if sentence.proposals]


def remember_terms(sentence: Sentence) -> None:
    terms = sentence.task.page.terms
    for old, new in filter(None, map(_swap, sentence.chosen)):
        if len(terms) < MAX_TERMS:
            terms.setdefault(old, new)
