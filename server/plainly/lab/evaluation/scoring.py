"""One set's part of the report: every system's figures, and samples of what it wrote."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from plainly.lab.evaluation import measures
from plainly.lab.evaluation.bootstrap import Figure, figure, resampled
from plainly.lab.evaluation.corpora import Corpus
from plainly.lab.evaluation.measures import Measure, Sample
from plainly.lab.evaluation.systems import Output
from plainly.lab.evaluation.tokenised import as_prose
from plainly.parsing import sentence_spans

Draws = dict[str, np.ndarray]
"""Each measure's value on the whole set, then on each resample."""


@dataclass(frozen=True)
class Options:
    seed: int = 0
    resamples: int = 1000
    samples: int = 8
    coherence: bool = True
    check: bool = False


def _samples(corpus: Corpus, outputs: Sequence[Output], group: str) -> list[Sample]:
    prose = as_prose if corpus.tokenised else str
    return [
        Sample(made, item.references[group], prose(made.source), prose(made.output))
        for item, made in zip(corpus.items, outputs, strict=True)
    ]


def _has_paragraphs(corpus: Corpus) -> bool:
    """A set of sentences holds a few stray pairs of them, whose coherence says nothing about the set."""
    sources = map(as_prose, corpus.sources) if corpus.tokenised else corpus.sources
    return sum(len(sentence_spans(source)) > 1 for source in sources) >= len(corpus.items) / 5


def _draws(chosen: Sequence[Measure], samples: Sequence[Sample], options: Options) -> Draws:
    draws: Draws = {}
    for measure in chosen:
        counts = np.array([measure.counts(sample) for sample in samples], dtype=float)
        scores = resampled(counts, measure.scores, options.resamples, options.seed)
        draws.update(zip(measure.names, scores.T, strict=True))
    return draws


def _figures(draws: Draws) -> dict[str, Figure | None]:
    return {name: figure(scores) for name, scores in draws.items()}


def _examples(corpus: Corpus, outputs: Mapping[str, Sequence[Output]], options: Options) -> list[dict[str, Any]]:
    items = corpus.items
    chosen = random.Random(options.seed).sample(range(len(items)), min(options.samples, len(items)))
    return [
        {
            "source": items[index].source,
            "reference": next(iter(items[index].references.values()))[-1],
            "outputs": {system: made[index].output for system, made in outputs.items()},
        }
        for index in chosen
    ]


def score_corpus(corpus: Corpus, outputs: Mapping[str, Sequence[Output]], options: Options) -> dict[str, Any]:
    """Each system after the first also gets its paired difference from the first."""
    groups = list(corpus.items[0].references)
    chosen = [*measures.OF_OUTPUTS]
    chosen += [measures.COHERENCE] if options.coherence and _has_paragraphs(corpus) else []
    chosen += [measures.FLAGGED] if options.check else []
    baselines: dict[str, Draws] = {}
    systems = {}
    for system, made in outputs.items():
        by_group = {}
        for group in groups:
            draws = _draws(measures.AGAINST_REFERENCES, _samples(corpus, made, group), options)
            if (baseline := baselines.setdefault(group, draws)) is not draws:
                draws |= {f"{name}_difference": draws[name] - baseline[name] for name in ("sari", "dsari")}
            by_group[group] = _figures(draws)
        systems[system] = {
            "references": by_group,
            "output": _figures(_draws(chosen, _samples(corpus, made, groups[0]), options)),
            "failed": sum(each.failed or 0 for each in made),
        }
    return {
        "name": corpus.name,
        "split": corpus.split,
        "items": len(corpus.items),
        "total": len(corpus.everything),
        "systems": systems,
        "samples": _examples(corpus, outputs, options),
    }
