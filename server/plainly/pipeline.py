"""The whole product: blocks -> parse -> plan -> propose -> admit -> check the paragraph -> set out -> explain."""

import hashlib
from collections.abc import Sequence
from functools import cache

from plainly import layout, syntax, words
from plainly.admission import aids, assembly, editorial, review
from plainly.admission.admit import admit
from plainly.admission.choice import choose, refuse_unchosen
from plainly.admission.terms import align_terms, remember_terms
from plainly.admission.verification import verify
from plainly.admission.whole import rewrite_whole
from plainly.core.blocks import Block
from plainly.core.profiles import load_profile
from plainly.core.reading import Reading
from plainly.core.resources import MODELS, PACKAGE
from plainly.core.settings import settings
from plainly.core.stages import timed
from plainly.core.tasks import BlockResult, Task
from plainly.document import planner
from plainly.document.flow import flow
from plainly.english.screening import sentence_skip_reason, skip_reason
from plainly.english.sentences import Sentence
from plainly.english.verbatim import is_verbatim
from plainly.layout.tagger import tagger
from plainly.meaning.entailment import entailment
from plainly.parsing import parse_all
from plainly.rewriter import drafting
from plainly.runtime.device import device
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
    sentences = [sentence for sentence in readable if not (sentence.task.profile.mark_only or is_verbatim(sentence))]

    with timed("plan"):
        planner.assign(sentences)
        sentences = [sentence for sentence in sentences if sentence.operation != "delete"]
    with timed("rules"):
        for sentence in sentences:
            with sentence.contained():
                _propose_by_rule(sentence)
        sentences = [sentence for sentence in sentences if not sentence.skipped]
    with timed("whole"):
        rewritten = rewrite_whole(sentences)
        sentences = [sentence for sentence in sentences if sentence not in rewritten and not sentence.skipped]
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
        worded = [assembly.result(*each) for each in zip(tasks, paragraphs, skipped, strict=True)]
        settled = assembly.settled_sentences(tasks, paragraphs, worded)
    with timed("layout"):
        shaped = layout.set_out(worded, settled, aids.sound_lists)
    with timed("explain"):
        return words.explain(shaped, settled, aids.sound_notes)


def warm_up() -> None:
    """Load every model that the default profile needs. The others come on first use."""
    masked.prepare()
    masked.encoder()
    skip_reason(Block.of("Vous devez nous signaler tout changement dans votre situation familiale ou professionnelle."))
    flow()
    text = "Officers will carry out an inspection of the premises prior to approval, and we will notify you by post."
    run([Task(Block.of(text), load_profile())])
    tagger().chances([text.split()])
    entailment([(text, text.lower())])


@cache
def version() -> str:
    """Differs whenever the same task could give another result."""
    chosen = settings()
    rewriters = [Source.adapted(each, "generation").fingerprint() for each in (chosen.adapter, chosen.large_adapter)]
    outside = chosen.outside_url and f"{chosen.outside_url} {chosen.outside_model}"
    digest = hashlib.sha256(f"{rewriters} {outside} {device().compute_type}".encode())
    for path in sorted({*PACKAGE.rglob("*"), *MODELS.rglob("*"), *chosen.judge.iterdir()}):
        if path.is_file() and path.suffix not in (".pyc", ".md"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _sentences(task: Task, skipped: str | None) -> list[Sentence]:
    if skipped in ("too_long", "not_english"):
        return []
    reading = Reading(task.block.text)
    words.learn_abbreviations(reading.text, task.page)
    spans = editorial.reviewed_spans(task, reading.text)
    sentences = [Sentence(task, reading, start, reading.text[start:end]) for start, end in spans]
    for sentence in sentences:
        sentence.skipped = skipped or sentence_skip_reason(sentence.text)
        editorial.apply_rules(sentence)
    return sentences


def _propose_by_rule(sentence: Sentence) -> None:
    profile = sentence.task.profile
    sentence.proposals += words.propose(sentence.doc, profile, sentence.task.page)
    if profile.sentences:
        sentence.proposals += syntax.propose(sentence.doc, profile.rules)
