"""Many drafts fail on one swapped word. Putting the source's word back saves the rest of the draft."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from plainly.admission.guards import objection, protected_texts
from plainly.admission.judge import judge
from plainly.edits import Proposal
from plainly.english.alignment import Change, as_edits
from plainly.english.sentences import Sentence
from plainly.rewriter.generator import Draft
from plainly.words import kept_terms

DOUBTED = 0.25
"""The network's own chance that a swap is flawed, from which it is taken back."""
_FEW_WORDS = re.compile(r"[\w'’-]+(?: [\w'’-]+){0,3}")


def mended(drafted: Sequence[tuple[Sentence, Draft]]) -> list[Draft]:
    """Each draft without the swaps that a guard forbids or the judge's network doubts."""
    read = judge().network.of_changes([(sentence.text, draft.text) for sentence, draft in drafted])
    found = []
    for (sentence, draft), groups in zip(drafted, read, strict=True):
        with sentence.contained():
            for change in sorted(_unwanted(sentence, draft, groups), key=lambda change: -change.new_start):
                draft = _without(change, draft, sentence.text)
        found.append(draft)
    return found


def _unwanted(sentence: Sentence, draft: Draft, groups: Sequence[tuple[list[Change], float]]) -> Iterator[Change]:
    protected = protected_texts(sentence, kept_terms(sentence.doc))
    for group, flawed in groups:
        proposal = Proposal(as_edits(sentence.text, draft.text, group, draft.proposer), "plain")
        if _is_swap(proposal) and (flawed > DOUBTED or objection(sentence, proposal, protected)):
            yield from group


def _is_swap(proposal: Proposal) -> bool:
    """Words for words in one place, which the rest of the draft seldom depends on."""
    edit, *others = proposal.edits
    return not others and all(map(_FEW_WORDS.fullmatch, (edit.original, edit.replacement)))


def _without(change: Change, draft: Draft, source: str) -> Draft:
    old, start, end = source[change.start : change.end], change.new_start, change.new_end
    if draft.text[start].isupper() and not change.start == start == 0:
        old = old[0].upper() + old[1:]
    elif change.start == 0 < start:
        return draft  # the source's first word may or may not keep its capital here
    growth = len(old) - (end - start)
    tokens = tuple((at + growth * (at > end), chance) for at, chance in draft.tokens if not start < at <= end)
    return replace(draft, text=draft.text[:start] + old + draft.text[end:], tokens=tokens)
