"""Fitting the planner: one softmax regression over two domains, which share some weights and have some of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from plainly.document import corpora
from plainly.document.operations import OPERATIONS, Domain, Place, Seen, surroundings
from plainly.lab.training.pairs import operation_of, own_rows
from plainly.parsing import parse_all

MIN_KEY_COUNT = 5
KEY_SCALE = 0.5
STRENGTH = 0.03
SHORT = 20
"""gov-plain has hardly any short sentences, so those of our own pairs fill the gap."""


@dataclass(frozen=True)
class Example:
    sentence: Seen
    around: list[float] | None
    domain: Domain
    operation: str


def wiki_examples(data: Path, split: str) -> list[Example]:
    documents, examples = corpora.wiki_auto(data, split), []
    for document, docs in zip(documents, corpora.parse_groups(each.sentences for each in documents), strict=True):
        seen = [Seen.of(doc) for doc in docs]
        for at, operation in enumerate(document.operations):
            around = surroundings(seen, at, Place(at / len(seen), at, len(seen)), {})
            examples.append(Example(seen[at], around, "wiki", operation))
    return examples


def service_examples(rows: Sequence[dict[str, str]]) -> list[Example]:
    examples = []
    for row, doc in zip(rows, parse_all(row["source"] for row in rows), strict=True):
        operation: str = operation_of(row["source"], row["plain"])
        if "split" not in operation:
            # An unsplit sentence is only ever drafted in the light style.
            operation = "copy" if row["light"] == row["source"] else "rephrase"
        examples.append(Example(Seen.of(doc), None, "service", operation))
    return examples


def read_examples(data: Path, pairs: Path) -> list[Example]:
    short = [row for row in own_rows(pairs) if len(row["source"].split()) <= SHORT]
    return wiki_examples(data, "train") + service_examples(corpora.gov_plain(data, "train") + short)


def _importance(examples: Sequence[Example]) -> np.ndarray:
    """Wikipedia's classes count equally, as the published figures' do. The others keep their odds, for thresholds."""
    counts = Counter(example.operation for example in examples if example.domain == "wiki")
    even = counts.total() / len(counts)
    return np.array([even / counts[each.operation] if each.domain == "wiki" else 1.0 for each in examples])


def train(examples: Sequence[Example], *, context: bool = True) -> dict[str, np.ndarray]:
    from scipy import sparse
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    vectoriser = CountVectorizer(analyzer=list, min_df=MIN_KEY_COUNT)
    keys = vectoriser.fit_transform(example.sentence.keys for example in examples) * KEY_SCALE
    shape = np.array([example.sentence.shape for example in examples], float)
    centre, spread = shape.mean(axis=0), shape.std(axis=0) + 0.01
    known = np.array([example.around for example in examples if example.around is not None], float)
    around_mean, around_spread = known.mean(axis=0), known.std(axis=0) + 0.01
    around = (np.array([example.around or around_mean for example in examples]) - around_mean) / around_spread

    own = sparse.hstack([keys, (shape - centre) / spread, np.full((len(examples), 1), 3.0)]).tocsr()
    wiki = np.array([[example.domain == "wiki"] for example in examples])
    inputs = sparse.hstack([own * 0.5, own.multiply(wiki), own.multiply(~wiki), around * 0.5 * context]).tocsr()
    fitted = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=300, tol=3e-4)
    fitted.fit(inputs, [OPERATIONS.index(example.operation) for example in examples], _importance(examples))

    shared, *domains, for_around = np.split(fitted.coef_.T, [own.shape[1] * part for part in (1, 2, 3)])
    weights = {"around": for_around * 0.5 / around_spread[:, None], "around_mean": around_mean}
    for name, domain in zip(("wiki", "service"), domains, strict=True):
        for_keys, for_shape, [bias] = np.split(shared * 0.5 + domain, [keys.shape[1], -1])
        for_shape = for_shape / spread[:, None]
        weights[f"{name}_keys"], weights[f"{name}_shape"] = for_keys * KEY_SCALE, for_shape
        weights[f"{name}_bias"] = 3.0 * bias - centre @ for_shape
    stored = {name: table.astype(np.float32) for name, table in weights.items()}
    return stored | {"keys": vectoriser.get_feature_names_out().astype(str)}
