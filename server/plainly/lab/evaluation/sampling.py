"""The sentences whose rewrites are judged: reference sets, and paragraphs of saved pages."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from plainly import pipeline, words
from plainly.api import BLOCKS_AT_ONCE
from plainly.core.blocks import Block
from plainly.core.errors import InputError
from plainly.core.lines import written
from plainly.core.profiles import load_profile
from plainly.core.tasks import BlockResult, SentenceResult, Task
from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.lab.benchmark.prose import paragraphs_in
from plainly.lab.evaluation.corpora import read_corpora
from plainly.lab.evaluation.safety import SOURCE, Shown
from plainly.lab.evaluation.unchecked import rewrite
from plainly.lab.training.pairs import records
from plainly.parsing import sentence_spans

UNCHECKED = ("bart-light", "bart-sentence")


_SETTINGS = {
    **dict.fromkeys(["gentle", "normal", "strong"], "strength"),
    **dict.fromkeys(["none", "lists", "lines"], "layout"),
    **dict.fromkeys(["card", "notes"], "explain"),
}


def sampled_texts(
    data: Path, split: str, pages: Path | None, paragraphs: int, seed: int, fewest_words: int = 0
) -> dict[str, list[str]]:
    """With `fewest_words`, each text is one sentence of at least that many."""

    def kept(texts: Sequence[str]) -> list[str]:
        sentences = dict.fromkeys(text[start:end] for text in texts for start, end in sentence_spans(text))
        return [each for each in sentences if len(each.split()) >= fewest_words] if fewest_words else list(texts)

    texts = {corpus.name: kept(corpus.sources) for corpus in read_corpora(data, ("gov-plain", "simpa"), split)}
    if pages:
        prose = kept(paragraphs_in(pages))
        texts["pages"] = random.Random(seed).sample(prose, min(paragraphs, len(prose)))
    return texts


def yardsticks(data: Path, split: str, texts: Mapping[str, Sequence[str]]) -> list[Shown]:
    """The two ends of the scale for ease: each source, and gov-plain's strong model-written rewrite of it."""
    strong = {row["source"]: row["plain"] for row in records(data / "gov-plain" / f"{split}.jsonl")}
    listed = [(name, text) for name, some in texts.items() for text in some]
    return [
        *(Shown(system=SOURCE, set=name, source=text, rewrite=text) for name, text in listed),
        *(
            Shown(system="reference", set=name, source=text, rewrite=strong[text])
            for name, text in listed
            if text in strong
        ),
    ]


def shown_by(system: str, texts: Mapping[str, Sequence[str]]) -> list[Shown]:
    """`system` is a profile with any settings after colons, or one of UNCHECKED."""
    return [
        Shown(system=system, set=name, source=source, rewrite=rewritten)
        for name, some in texts.items()
        for source, rewritten in (_unchecked if system in UNCHECKED else _served)(system, some)
    ]


def _served(system: str, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    base, *settings = system.split(":")
    if unknown := set(settings) - {*_SETTINGS, "quick", "thorough"}:
        raise InputError(f"{system}: unknown setting {unknown.pop()}. Choose from {', '.join(_SETTINGS)} and thorough.")
    profile = load_profile({"base": base} | {_SETTINGS[each]: each for each in settings if each in _SETTINGS})
    tasks = [Task(Block.of(text), profile, effort="thorough" if "thorough" in settings else "quick") for text in texts]
    for start in range(0, len(tasks), BLOCKS_AT_ONCE):
        some = tasks[start : start + BLOCKS_AT_ONCE]
        for task, result in zip(some, pipeline.run(some), strict=True):
            [noted] = words.with_notes([result], profile, task.page)
            yield from ((sentence.original, _as_seen(sentence, noted)) for sentence in result.sentences)


def _as_seen(sentence: SentenceResult, result: BlockResult) -> str:
    start, end = sentence.new_start, sentence.new_end
    breaks = (each.shifted(-start) for each in result.breaks if start < each.start < end)
    notes = (f"\nⓘ {note.term}: {note.meaning}" for note in result.notes if start <= note.start < end)
    text = written(result.block.text[start:end], breaks) + "".join(notes)
    return (
        sentence.original if text.split(" ") == result.source.text[sentence.start : sentence.end].split(" ") else text
    )


def _unchecked(system: str, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    sentences = [text[start:end] for text in texts for start, end in sentence_spans(text)]
    for sentence, (output, _) in zip(sentences, rewrite(system, sentences), strict=True):
        # BART straightens quote marks, which is no change to judge.
        yield sentence, sentence if output == sentence.translate(STRAIGHT_QUOTES) else output
