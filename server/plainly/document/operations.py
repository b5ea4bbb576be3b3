"""The planner's model: how likely each operation is for each sentence. `plainly train planner` makes its weights."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from plainly.core.resources import MODELS
from plainly.document.connectives import opener
from plainly.document.traits import is_content, rarity
from plainly.english.readability import syllables
from plainly.parsing import Doc
from plainly.runtime.cache import loaded_once
from plainly.words import table

OPERATIONS = ("copy", "rephrase", "ssplit", "dsplit", "delete")
WINDOW = (-3, -2, -1, 1, 2, 3)

Domain = Literal["service", "wiki"]
"""Whose habits to follow. Only Wikipedia's editors delete; only the public-service pairs know official words."""

_DEPENDENCIES = ("conj", "relcl", "advcl", "appos", "acl", "auxpass", "ccomp", "xcomp", "prep", "mark", "nsubj", "cc")
_TAGS = ("PROPN", "NUM", "PRON", "VERB", "ADJ", "ADV")
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Seen:
    """A sentence as the planner sees it."""

    keys: frozenset[str]
    shape: list[float]
    lemmas: frozenset[str]
    words: list[str]
    leans_back: bool

    @classmethod
    def of(cls, doc: Doc) -> "Seen":
        text, tokens = doc.text, list(doc)
        common = [token.lower_ for token in tokens if token.is_alpha and token.pos_ != "PROPN"]
        rarest = [*sorted(map(rarity, common), reverse=True), 0, 0, 0]
        dependencies, tags = Counter(token.dep_ for token in tokens), Counter(token.pos_ for token in tokens)
        length, official = len(text.split()), len(table.uses(doc))
        shape = [
            math.log(length + 1),
            *(length > limit for limit in (8, 12, 16, 20, 25, 32)),
            *rarest[:3],
            *(math.log1p(sum(each > limit for each in rarest)) for limit in (0.4, 0.5, 0.6)),
            math.log1p(sum(syllables(word) > 2 for word in common)),
            math.log1p(official),
            official > 0,
            *(math.log1p(dependencies[name]) for name in _DEPENDENCIES),
            *(tags[name] / (len(tokens) or 1) for name in _TAGS),
            *(math.log1p(text.count(mark)) for mark in ',;(:"'),
            math.log1p(sum(token.dep_ == "conj" and token.pos_ in ("VERB", "AUX") for token in tokens)),
        ]
        keys = {token.lower_ for token in tokens if not token.like_num and token.pos_ != "PROPN"}
        keys |= {f"{token.lower_}/{token.dep_}" for token in tokens if token.dep_ in ("mark", "cc", "ROOT")}
        keys |= {f"first={token.lower_}" for token in tokens[:1]}
        lemmas = frozenset(token.lemma_.lower() for token in tokens if is_content(token))
        leans_back = bool(opener(doc[:])) or doc[:1].text in ("It", "They", "He", "She", "This", "These")
        return cls(frozenset(keys), shape, lemmas, _WORD.findall(text.lower()), leans_back)


@dataclass(frozen=True)
class Place:
    position: float
    """In the document, from 0 to 1."""
    index: int
    """In the paragraph."""
    of: int


def surroundings(sentences: Sequence[Seen], at: int, place: Place, terms: Mapping[str, str]) -> list[float]:
    """The window of neighbours. Those on the left are read with the page's settled `terms` in place."""
    me = sentences[at]
    found = [place.position, place.index == 0, place.index == 1, place.index == place.of - 1]
    found += [math.log1p(min(place.index, 8)), math.log(min(place.of, 12))]
    for offset in WINDOW:
        if 0 <= at + offset < len(sentences):
            other = sentences[at + offset]
            words = other.words if offset > 0 else " ".join(terms.get(word, word) for word in other.words).split()
            hardness = sum(map(rarity, words)) / (len(words) or 1)
            shared = len(me.lemmas & other.lemmas) / (len(me.lemmas) or 1)
            found += [1, math.log1p(len(words)) - 3, hardness - 0.4, shared, other.leans_back]
        else:
            found += [0] * 5
    return found


@dataclass(frozen=True)
class Model:
    """A softmax over tokens, shape and surroundings, with one set of weights for each domain."""

    weights: dict[str, np.ndarray]
    rows: dict[str, int]

    @classmethod
    def of(cls, weights: dict[str, np.ndarray]) -> "Model":
        return cls(weights, {key: row for row, key in enumerate(weights["keys"].tolist())})

    def chances(self, sentence: Seen, around: list[float] | None, domain: Domain) -> dict[str, float]:
        """Without `around`, the surroundings count as average."""
        w = self.weights
        rows = sorted(self.rows[key] for key in sentence.keys if key in self.rows)
        odds = (
            w[f"{domain}_keys"][rows].sum(axis=0)
            + np.array(sentence.shape) @ w[f"{domain}_shape"]
            + w[f"{domain}_bias"]
        )
        if around is not None:
            odds = odds + (np.array(around) - w["around_mean"]) @ w["around"]
        chances = np.exp(odds - odds.max())
        return dict(zip(OPERATIONS, (chances / chances.sum()).tolist(), strict=True))


@loaded_once
def model() -> Model:
    with np.load(MODELS / "planner" / "planner.npz") as stored:
        return Model.of(dict(stored))
