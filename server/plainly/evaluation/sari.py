"""Corpus-level SARI (Xu et al. 2016) as EASSE computes it: lower case, 13a tokens, F1 for add, keep and delete."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from plainly.core.errors import InputError

ORDERS = (1, 2, 3, 4)
Grams = Counter[tuple[str, ...]]

_tokenize = Tokenizer13a()


class Sari(NamedTuple):
    """Each from 0 to 100; `score` is the mean of the other three."""

    score: float
    add: float
    keep: float
    delete: float


def ngrams(texts: Sequence[Sequence[str]], order: int) -> Grams:
    """The n-gram counts of several token lists, summed."""
    return Counter(tuple(words[at : at + order]) for words in texts for at in range(len(words) - order + 1))


def sari_counts(source: str, output: str, references: Sequence[str]) -> np.ndarray:
    """One item's counts: (add, keep, delete) by n-gram order by (right, the output's, the references')."""
    if isinstance(references, str) or not references:
        raise InputError("Each source needs a list of at least one reference.")
    old, new, *gold = (_tokenize(text.lower()).split() for text in (source, output, *references))
    counts = np.zeros((3, len(ORDERS), 3))
    for index, order in enumerate(ORDERS):
        before, after, wanted = ngrams([old] * len(gold), order), ngrams([new] * len(gold), order), ngrams(gold, order)
        added, to_add = after.keys() - before.keys(), wanted.keys() - before.keys()
        kept, to_keep = before & after, before & wanted
        deleted, to_delete = before - after, before - wanted
        counts[:, index] = [
            (len(added & to_add), len(added), len(to_add)),
            ((kept & to_keep).total(), kept.total(), to_keep.total()),
            ((deleted & to_delete).total(), deleted.total(), to_delete.total()),
        ]
    return counts


def sari_of_counts(counts: np.ndarray) -> Sari:
    """The score of `sari_counts` summed over a corpus."""
    right, made, wanted = np.moveaxis(counts, -1, 0)
    parts = 100 * (2 * right / np.maximum(made + wanted, 1)).mean(axis=1)
    return Sari(float(parts.mean()), *parts.tolist())


def sari(sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]) -> Sari:
    """`references[i]` lists the references of `sources[i]`."""
    if not sources or not len(sources) == len(outputs) == len(references):
        raise InputError(
            f"Expected as many outputs and reference lists as sources, and at least one: got {len(sources)} sources, "
            f"{len(outputs)} outputs and {len(references)} reference lists."
        )
    return sari_of_counts(np.sum(list(map(sari_counts, sources, outputs, references)), axis=0))
