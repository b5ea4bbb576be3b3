"""The whole product: blocks -> sentences -> plan -> propose edits -> admit edits -> check the paragraph -> blocks."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from plainly import syntax, words
from plainly.admission import editorial, review
from plainly.admission.admit import admit
from plainly.admission.choice import choose, refuse_unchosen
from plainly.admission.terms import align_terms, remember_terms
from plainly.admission.verification import verify
from plainly.core.blocks import Block, Reading
from plainly.core.profiles import load_profile
from plainly.core.resources import MODELS, PACKAGE
from plainly.core.settings import settings
from plainly.core.stages import timed
from plainly.core.tasks import BlockResult, HardWord, SentenceResult, Task
from plainly.document import expectation, planner
from plainly.document.flow import flow
from plainly.english.screening import sentence_skip_reason, skip_reason
from plainly.english.sentences import Sentence
from plainly.meaning.entailment import entailment
from plainly.parsing import parse_all, sentence_spans
from plainly.rewriter import drafting
from plainly.runtime.device import device
from plainly.runtime.engine import converted
from plainly.runtime.sources import Source
from plainly.words import masked


def run(tasks: Sequence[Task]) -> list[BlockResult]:
    """Rewrite blocks, of any pages and profiles, as one batch."""
    with timed("parse"):
        skipped = [skip_reason(task.block) for task in tasks]
        paragraphs = [_sentences(task, reason) for task, reason in zip(tasks, skipped, strict=True)]
        readable = [sentence for paragraph in paragraphs for sentence in paragraph if not sentence.skipped]
        for sentence, doc in zip(readable, parse_all(each.text for each in readable), strict=True):
            sentence.parsed = doc
    sentences = [sentence for sentence in readable if not sentence.task.profile.mark_only]

    with timed("plan"):
        planner.assign(sentences)
        sentences = [sentence for sentence in sentences if sentence.operation != "delete"]
    with timed("rules"):
        for sentence in sentences:
            with sentence.contained():
                _propose_by_rule(sentence)
        sentences = [sentence for sentence in sentences if not sentence.skipped]
    with timed("masked"):
        asked = [(sentence.doc, sentence.task.profile) for sentence in sentences]
        for sentence, proposals in zip(sentences, words.propose_masked(asked), strict=True):
            sentence.proposals += proposals
    with timed("bart"):
        drafting.propose(sentences)
    with timed("judge"):
        admit(sentences)
        for sentence in sentences:
            choose(sentence)
        admit(align_terms(sentences))
        for sentence in sentences:
            choose(sentence)
    with timed("meaning"):
        verify(sentences)
    with timed("coherence"):
        for paragraph in paragraphs:
            review.take_back(paragraph)
    with timed("assemble"):
        for sentence in sentences:
            remember_terms(sentence)
            refuse_unchosen(sentence)
        return [_result(*each) for each in zip(tasks, paragraphs, skipped, strict=True)]


def warm_up() -> None:
    """Load every model that the default profile needs. A first start downloads and converts the others too."""
    masked.prepare()
    converted(expectation.SOURCE)
    flow()
    text = "Officers will carry out an inspection of the premises prior to approval, and we will notify you by post."
    run([Task(Block.of(text), load_profile())])
    entailment([(text, text.lower())])


@cache
def version() -> str:
    """Differs whenever the same task could give another result."""
    rewriter = Source.adapted(settings().adapter, "generation")
    digest = hashlib.sha256(f"{rewriter.fingerprint()} {device().compute_type}".encode())
    for path in sorted({*PACKAGE.rglob("*"), *MODELS.rglob("*"), *settings().judge.iterdir()}):
        if path.suffix in (".py", ".tsv", ".toml", ".json", ".npz", ".safetensors"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _sentences(task: Task, skipped: str | None) -> list[Sentence]:
    if skipped in ("too_long", "not_english"):
        return []
    reading = Reading(task.block.text)
    words.learn_abbreviations(reading.text, task.page)
    sentences = [Sentence(task, reading, start, reading.text[start:end]) for start, end in sentence_spans(reading.text)]
    for sentence in sentences:
        sentence.skipped = skipped or sentence_skip_reason(sentence.text)
        editorial.apply_rules(sentence)
    return sentences


def _propose_by_rule(sentence: Sentence) -> None:
    profile = sentence.task.profile
    sentence.proposals += words.propose(sentence.doc, profile, sentence.task.page)
    if profile.sentences:
        sentence.proposals += syntax.propose(sentence.doc, profile.rules)


def _result(task: Task, sentences: list[Sentence], skipped: str | None) -> BlockResult:
    edits = sorted(each.in_block(edit) for each in sentences for chosen in each.chosen for edit in chosen.edits)
    refused = sorted(each.in_block(edit) for each in sentences for refusal in each.refused for edit in refusal.edits)
    return BlockResult(
        source=task.block,
        block=task.block.edited(edits),
        edits=tuple(edits),
        refused=tuple(refused),
        sentences=tuple(
            SentenceResult(
                *each.span_in_block(0, len(each.text)), each.text, each.rewrite, each.operation, each.skipped
            )
            for each in sentences
        ),
        hard_words=tuple(word for sentence in sentences for word in _hard_words(sentence)),
        skipped=None if edits else skipped,
    )


def _hard_words(sentence: Sentence) -> list[HardWord]:
    """The hard words that are still there, with the site's definitions before ours."""
    ours = [] if sentence.skipped else words.hard_words(sentence.doc, sentence.task.profile, sentence.task.page)
    taken = [(edit.start, edit.end) for proposal in sentence.chosen for edit in proposal.edits]
    left = []
    for word in editorial.defined_terms(sentence) + ours:
        if not any(start < word.end and word.start < end for start, end in taken):
            taken.append((word.start, word.end))
            start, end = sentence.span_in_block(word.start, word.end)
            left.append(replace(word, start=start, end=end))
    return sorted(left, key=lambda word: word.start)
