"""The sentences whose rewrites are judged: reference sets, and paragraphs of saved pages."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from plainly import pipeline
from plainly.api import BLOCKS_AT_ONCE
from plainly.core.blocks import Block
from plainly.core.profiles import load_profile
from plainly.core.tasks import Task
from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.lab.benchmark.prose import paragraphs_in
from plainly.lab.evaluation.corpora import read_corpora
from plainly.lab.evaluation.safety import Shown
from plainly.lab.evaluation.unchecked import rewrite
from plainly.parsing import sentence_spans

UNCHECKED = ("bart-light", "bart-sentence")


def sampled_texts(data: Path, split: str, pages: Path | None, paragraphs: int, seed: int) -> dict[str, list[str]]:
    texts = {corpus.name: corpus.sources for corpus in read_corpora(data, ("gov-plain", "simpa"), split)}
    if pages:
        prose = paragraphs_in(pages)
        texts["pages"] = random.Random(seed).sample(prose, min(paragraphs, len(prose)))
    return texts


def shown_by(system: str, texts: Mapping[str, Sequence[str]]) -> list[Shown]:
    """`system` is a profile, PROFILE:STRENGTH, or one of UNCHECKED."""
    return [
        Shown(system=system, set=name, source=source, rewrite=rewritten)
        for name, some in texts.items()
        for source, rewritten in (_unchecked if system in UNCHECKED else _served)(system, some)
    ]


def _served(system: str, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    base, _, strength = system.partition(":")
    profile = load_profile({"base": base, "strength": strength} if strength else base)
    tasks = [Task(Block.of(text), profile) for text in texts]
    for start in range(0, len(tasks), BLOCKS_AT_ONCE):
        for result in pipeline.run(tasks[start : start + BLOCKS_AT_ONCE]):
            yield from ((sentence.original, sentence.text) for sentence in result.sentences)


def _unchecked(system: str, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    sentences = [text[start:end] for text in texts for start, end in sentence_spans(text)]
    for sentence, (output, _) in zip(sentences, rewrite(system, sentences), strict=True):
        # BART straightens quote marks, which is no change to judge.
        yield sentence, sentence if output == sentence.translate(STRAIGHT_QUOTES) else output
