"""Every measure as two steps: an item's counts, and the scores of counts summed over many items."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from sacrebleu.metrics import BLEU

from plainly.english import readability
from plainly.evaluation.sari import ORDERS, sari_counts, sari_of_counts
from plainly.lab.evaluation.changes import fates
from plainly.lab.evaluation.dsari import dsari
from plainly.lab.evaluation.systems import Output
from plainly.parsing import sentence_spans


@dataclass(frozen=True)
class Sample:
    made: Output
    references: Sequence[str]
    source_prose: str
    output_prose: str
    """The same texts with capitals and closed-up stops, where the set comes without them."""


@dataclass(frozen=True)
class Measure:
    names: tuple[str, ...]
    counts: Callable[[Sample], Sequence[float]]
    scores: Callable[[np.ndarray], list[float]]


def _ratios(scale: float) -> Callable[[np.ndarray], list[float]]:
    """For counts laid out as part, whole, part, whole..."""
    return lambda totals: [scale * part / whole if whole else math.nan for part, whole in totals.reshape(-1, 2)]


def _sari_counts(sample: Sample) -> list[float]:
    return sari_counts(sample.made.source, sample.made.output, sample.references).ravel().tolist()


def _sari(totals: np.ndarray) -> list[float]:
    return list(sari_of_counts(totals.reshape(3, len(ORDERS), 3)))


def _dsari_counts(sample: Sample) -> list[float]:
    return [count for part in dsari(sample.made.source, sample.made.output, sample.references) for count in (part, 1)]


_bleu = BLEU(lowercase=True, force=True, effective_order=True)


def _bleu_counts(sample: Sample) -> list[float]:
    found = _bleu.sentence_score(sample.made.output, sample.references)
    return [*found.counts, *found.totals, found.sys_len, found.ref_len]


def _corpus_bleu(totals: np.ndarray) -> list[float]:
    *grams, length, reference_length = map(int, totals)
    return [BLEU.compute_bleu(grams[:4], grams[4:], length, reference_length, smooth_method="exp").score]


def _length_counts(sample: Sample) -> list[float]:
    words = readability.WORD.findall(sample.output_prose)
    return [len(words), len(sentence_spans(sample.output_prose)), sum(map(readability.syllables, words))]


def _grade(totals: np.ndarray) -> list[float]:
    words, sentences, syllables = totals
    if not words:
        return [math.nan, math.nan]
    return [0.39 * words / sentences + 11.8 * syllables / words - 15.59, words / sentences]


def _change_counts(sample: Sample) -> list[float]:
    every = fates(sample.source_prose, sample.output_prose)
    long = [fate for fate in every if fate.long]
    changed, split = sum(fate.changed for fate in every), sum(fate.split for fate in every)
    return [changed, len(every), split, len(every), sum(fate.split for fate in long), len(long)]


def _refusal_counts(sample: Sample) -> list[float]:
    edits, refused = sample.made.edits, sample.made.refused
    return [0, 0] if edits is None or refused is None else [refused, edits + refused]


def _coherence_counts(sample: Sample) -> list[float]:
    if len(sentence_spans(sample.source_prose)) < 2 or not sample.output_prose:
        return [0, 0]
    from plainly.document.coherence import coherence

    return [coherence(sample.output_prose), 1]


def _flag_counts(sample: Sample) -> list[float]:
    from plainly.meaning import check

    if not any(fate.changed for fate in fates(sample.source_prose, sample.output_prose)):
        return [0, 0]
    return [not sample.output_prose or not check(sample.source_prose, sample.output_prose).ok, 1]


AGAINST_REFERENCES = (
    Measure(("sari", "sari_add", "sari_keep", "sari_delete"), _sari_counts, _sari),
    Measure(("dsari", "dsari_add", "dsari_keep", "dsari_delete"), _dsari_counts, _ratios(100)),
    Measure(("bleu",), _bleu_counts, _corpus_bleu),
)
OF_OUTPUTS = (
    Measure(("fkgl", "words_per_sentence"), _length_counts, _grade),
    Measure(("changed", "split", "split_long"), _change_counts, _ratios(100)),
    Measure(("refused",), _refusal_counts, _ratios(100)),
)
COHERENCE = Measure(("coherence",), _coherence_counts, _ratios(1))
FLAGGED = Measure(("flagged",), _flag_counts, _ratios(100))
