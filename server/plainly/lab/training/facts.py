"""Training the key-facts classifier, and cross-validating it by letter."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from plainly.core.blocks import Block, BlockKind, Run
from plainly.core.errors import InputError
from plainly.letters.facts import KINDS, Chances, Classifier, select
from plainly.letters.features import features
from plainly.letters.statements import Statement, statements

_TAG = re.compile(r"\[([adtcx]+)\]")
_TAG_LETTERS = "adtcx"
"""In the order of facts.KINDS."""
_KINDS: dict[str, BlockKind] = {"# ": "heading", "- ": "item"}
_FOLDS = 5


@dataclass(frozen=True)
class Labelled:
    statements: list[Statement]
    labels: NDArray[np.bool_]
    """Laid out as Chances are."""

    @cached_property
    def rows(self) -> list[dict[str, float]]:
        return features(self.statements)


def read_labelled(folder: Path) -> list[Labelled]:
    texts = [text for path in sorted(folder.glob("*.txt")) for text in path.read_text("utf-8").split("=== ")[1:]]
    if not texts:
        raise InputError(f"{folder} holds no labelled texts. data/README.md gives their format.")
    return list(map(_labelled, texts))


def _labelled(text: str) -> Labelled:
    name, *lines = text.strip().splitlines()
    blocks, tags = [], dict[tuple[int, int], str]()
    for index, line in enumerate(lines):
        kind = _KINDS.get(line[:2], "paragraph")
        line = line if kind == "paragraph" else line[2:]
        tags |= {(index, len(_TAG.sub("", line[: tag.start()]))): tag[1] for tag in _TAG.finditer(line)}
        blocks.append(Block((Run(_TAG.sub("", line)),), kind))
    found = statements(blocks, {})
    own = [tags.pop((each.sentence.block, each.sentence.start), "") for each in found]
    if tags:
        raise InputError(f"{name}: the tag in line {min(tags)[0] + 1} is not at the start of a sentence.")
    return Labelled(found, np.array([[bool(tag), *(letter in tag for letter in _TAG_LETTERS)] for tag in own]))


def train(texts: Sequence[Labelled], strength: float = 1.0) -> Classifier:
    rows, labels = [row for text in texts for row in text.rows], np.vstack([text.labels for text in texts])
    vectoriser = DictVectorizer()
    table = vectoriser.fit_transform(rows)
    repeated = table.getnnz(axis=0) > 1
    fitted = [LogisticRegression(C=strength, max_iter=500).fit(table[:, repeated], column) for column in labels.T]
    return Classifier(
        {name: at for at, name in enumerate(vectoriser.get_feature_names_out()[repeated])},
        np.vstack([model.coef_ for model in fitted]).T.astype(np.float32),
        np.hstack([model.intercept_ for model in fitted]).astype(np.float32),
    )


def save(classifier: Classifier, path: Path) -> None:
    np.savez_compressed(path, names=list(classifier.columns), weights=classifier.weights, bias=classifier.bias)


def held_out(texts: Sequence[Labelled], strength: float = 1.0) -> Iterator[tuple[Labelled, Chances]]:
    """Each text, with the chances from a classifier that never saw it."""
    for fold in range(_FOLDS):
        classifier = train([text for index, text in enumerate(texts) if index % _FOLDS != fold], strength)
        yield from ((text, classifier.chances(text.rows)) for text in texts[fold::_FOLDS])


def scores(judged: Sequence[tuple[Labelled, Chances]], least: float) -> dict[str, float]:
    """Of the box for each letter. Single sentences from pages have no box."""
    facts = found = entries = right_kind = words = kept = sorts = sorts_found = 0
    for text, chances in judged:
        if len(text.statements) == 1:
            continue
        choices = select(text.statements, chances, least)
        labels = text.labels[[text.statements.index(choice.statement) for choice in choices]]
        facts, found, entries = facts + text.labels[:, 0].sum(), found + labels[:, 0].sum(), entries + len(choices)
        right_kind += sum(row[1 + KINDS.index(choice.kinds[0])] for row, choice in zip(labels, choices, strict=True))
        sorts, sorts_found = sorts + text.labels[:, 1:].any(axis=0).sum(), sorts_found + labels[:, 1:].any(axis=0).sum()
        words += sum(each.words for each in text.statements)
        kept += sum(choice.statement.words for choice in choices)
    return {
        "facts found": found / facts,
        "kinds covered": sorts_found / sorts,
        "entries that are facts": found / entries,
        "of the right kind": right_kind / found,
        "words kept": kept / words,
    }
