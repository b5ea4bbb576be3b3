"""Proposals from the masked language model, for hard words that the phrase table lacks."""

import math
from collections.abc import Sequence

from plainly.core.profiles import Profile
from plainly.edits import Proposal
from plainly.parsing import Doc, Span
from plainly.words import table
from plainly.words.benefit import gain
from plainly.words.context import is_bound, is_name
from plainly.words.matching import WORD, overlaps
from plainly.words.proposer import PER_SPAN, untouchable
from plainly.words.reader import Reader, reader_of
from plainly.words.substitutes import CHECKED, Candidate, candidates, checked

WORDS_A_SENTENCE = 2
LEAST_BURDEN = 0.5
LEAST_LIKENESS = 0.3
LEAST_SHARE = 0.25
LEAST_ENTAILMENT = 0.85

# A noun names a thing, and its nearest neighbour is another thing: "visa" for "passport". So a noun is tried only
# when the reader has marked it.
_DESCRIBING = ("VERB", "ADJ", "ADV")


def propose_masked(sentences: Sequence[tuple[Doc, Profile]]) -> list[list[Proposal]]:
    """For each sentence, edits that would help its reader. The model loads when a word first needs it."""
    targets = [(index, span) for index, pair in enumerate(sentences) for span in _targets(*pair)]
    spans, readers = [span for _, span in targets], [reader_of(sentences[index][1]) for index, _ in targets]
    found = candidates(spans, readers, gloss=False)
    shares = [_shares(some) for some in found]
    promising = list(map(_promising, spans, readers, found, shares))
    proposals: list[list[Proposal]] = [[] for _ in sentences]
    for (index, _), some, share in zip(targets, checked(spans, promising), shares, strict=True):
        proposals[index] += [
            Proposal(each.fitted.edits, "masked", share[each.fitted.text]).because(
                "A language model found this easier word to fit the sentence."
            )
            for each in some
            if each.entailment >= LEAST_ENTAILMENT
        ]
    return proposals


def _shares(found: list[Candidate]) -> dict[str, float]:
    total = sum(math.exp(each.score) for each in found)
    return {each.fitted.text: math.exp(each.score) / total for each in found}


def _promising(span: Span, reader: Reader, found: list[Candidate], shares: dict[str, float]) -> list[Candidate]:
    marked = reader.finds_hard(span.text)
    near = (
        each
        for each in found[:CHECKED]
        if marked or (each.likeness >= LEAST_LIKENESS and shares[each.fitted.text] >= LEAST_SHARE)
    )
    return [each for each in near if gain(span.text, each.fitted.text, reader.profile) > 0][:PER_SPAN]


def _targets(sentence: Doc, profile: Profile) -> list[Span]:
    reader = reader_of(profile)
    if not (reader.wants_masked or profile.hard or profile.quiz):
        return []
    taken = untouchable(sentence) + [(use.span.start_char, use.span.end_char) for use in table.listed(sentence)]
    marked, hard = [], []
    for word in WORD.finditer(sentence.text):
        span = sentence.char_span(*word.span())
        if span is None or not word[0].isalpha() or overlaps(*word.span(), taken) or is_name(span) or is_bound(span[0]):
            continue
        if reader.finds_hard(word[0]) and span[0].pos_ in ("NOUN", *_DESCRIBING):
            marked.append(span)
        elif reader.wants_masked and span[0].pos_ in _DESCRIBING and reader.burden_of(word[0]) >= LEAST_BURDEN:
            hard.append(span)
    hard.sort(key=lambda span: -reader.burden_of(span.text))
    return marked[: 2 * WORDS_A_SENTENCE] + hard[:WORDS_A_SENTENCE]
