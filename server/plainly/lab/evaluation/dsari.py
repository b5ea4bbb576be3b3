"""D-SARI (Sun, Jin and Wan 2021): SARI for one document, with penalties for its length and number of sentences."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from plainly.core.errors import InputError
from plainly.evaluation.sari import ORDERS, Grams, ngrams

# The paper counts sentences with Punkt's trained English model, which is a separate download. What that model adds
# on lower-cased text is mostly its abbreviations.
_ABBREVIATIONS = (
    "mr mrs ms dr prof st jr sr gen col lt sen rep inc corp co ltd bros vs ft ave a.m p.m u.s u.k u.n u.s.a d.c "
    "jan feb aug sep sept oct nov dec"
)
_parameters = PunktParameters()
_parameters.abbrev_types = set(_ABBREVIATIONS.split())
_punkt = PunktSentenceTokenizer(_parameters)


class DSari(NamedTuple):
    """Each from 0 to 1; `score` is the mean of the other three."""

    score: float
    add: float
    keep: float
    delete: float


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _f1(precision: float, recall: float) -> float:
    return _ratio(2 * precision * recall, precision + recall)


def _mean_share(good: Grams, among: Grams) -> float:
    return _ratio(sum(count / among[gram] for gram, count in good.items()), len(among))


def _parts(before: Grams, after: Grams, wanted: Grams) -> tuple[float, float, float]:
    added, to_add = after.keys() - before.keys(), wanted.keys() - before.keys()
    kept, deleted = before & after, before - after
    return (
        _f1(_ratio(len(added & to_add), len(added)), _ratio(len(added & to_add), len(to_add))),
        _f1(_mean_share(kept & wanted, kept), _mean_share(kept & wanted, before & wanted)),
        _mean_share(deleted - wanted, deleted),
    )


def dsari(source: str, output: str, references: Sequence[str]) -> DSari:
    """One document's score. A corpus's score is the mean over its documents."""
    if isinstance(references, str) or not references:
        raise InputError("Each source needs a list of at least one reference.")
    old, new, *gold = (text.lower().split(" ") for text in (source, output, *references))
    by_order = [_parts(ngrams([old] * len(gold), n), ngrams([new] * len(gold), n), ngrams(gold, n)) for n in ORDERS]
    add, keep, delete = np.mean(by_order, axis=0).tolist()

    length = sum(map(len, gold)) // len(gold)
    made, *counts = (len(_punkt.tokenize(text.lower())) for text in (output, *references))
    wanted = sum(counts) // len(counts)
    too_short = math.exp(min(len(new) - length, 0) / len(new))
    too_long = math.exp(min(length - len(new), 0) / max(len(old) - length, 1))
    sentence_gap = math.exp(-_ratio(abs(wanted - made), max(wanted, made)))

    add, keep, delete = add * too_short, keep * too_long * sentence_gap, delete * too_long
    return DSari((add + keep + delete) / 3, add, keep, delete)
