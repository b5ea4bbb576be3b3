"""How alike a word in its sentence is to each of its senses, by RoBERTa's vectors. See models/senses/README.md."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from plainly.core.resources import MODELS
from plainly.runtime.cache import loaded_once
from plainly.words import dictionary, masked
from plainly.words.dictionary import Sense
from plainly.words.lexicon import load_weights

STEPS = 250
"""Stored vectors count in these parts of 1."""
_BEFORE, _AFTER = 100, 80
_LONGEST = 400
_MAX_TOKENS = 200


class Place(NamedTuple):
    text: str
    start: int
    end: int


def states(places: Sequence[Place]) -> np.ndarray:
    """The mean of each span's token vectors. Spans of one short sentence share a pass."""
    encoder, cut = masked.encoder(), [_in_window(place) for place in places]
    texts = list(dict.fromkeys(place.text for place in cut))
    tokens = {text: encoder.tokenizer.encode(text) for text in texts}
    inputs = [tokens[text].ids[:_MAX_TOKENS] for text in texts]
    hidden = dict(zip(texts, encoder.states(inputs, [range(len(ids)) for ids in inputs]), strict=True))
    found = []
    for text, start, end in cut:
        offsets = tokens[text].offsets[:_MAX_TOKENS]
        inside = [index for index, (first, last) in enumerate(offsets) if first < end and start < last]
        found.append(hidden[text][inside or [0]].mean(axis=0))
    return np.array(found)


def _in_window(place: Place) -> Place:
    text, start, end = place
    first = max(0, start - _BEFORE)
    return place if len(text) <= _LONGEST else Place(text[first : end + _AFTER], start - first, end - first)


def sense_states(senses: Sequence[Sense]) -> np.ndarray:
    """For each sense, its headword's vector in its example, and before its meaning and cues."""
    glosses = [Place(_gloss(sense), 0, len(sense.headword)) for sense in senses]
    return np.stack([states(list(map(_in_example, senses))), states(glosses)], axis=1)


def _gloss(sense: Sense) -> str:
    return f"{sense.headword} ({sense.meaning}): {sense.cues}. {sense.example}"


def _in_example(sense: Sense) -> Place:
    matches = (match for match in dictionary.find(sense.example) if any(each.sense == sense for each in match.entries))
    return Place(sense.example, *next((match[:2] for match in matches), (0, len(sense.example))))


def key(sense: Sense) -> int:
    """Changes with whatever the sense's vector was made from."""
    return int.from_bytes(hashlib.sha256(_gloss(sense).encode()).digest()[:8])


class Space(NamedTuple):
    """RoBERTa's vectors all point much the same way, until each dimension is standardised."""

    mean: np.ndarray
    scale: np.ndarray
    """Both have a row for words in sentences, and one for glosses."""
    basis: np.ndarray

    def of_uses(self, raw: np.ndarray) -> np.ndarray:
        return _unit((raw - self.mean[0]) / self.scale[0]) @ self.basis

    def of_senses(self, raw: np.ndarray) -> np.ndarray:
        return _unit((raw - self.mean) / self.scale).mean(axis=1) @ self.basis


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def load(path: Path) -> tuple[Space, dict[int, np.ndarray]]:
    stored = load_weights(path)
    space = Space(*(stored[name].astype("f4") for name in Space._fields))
    return space, dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))


@loaded_once
def shipped() -> tuple[Space, dict[int, np.ndarray]]:
    return load(MODELS / "senses" / "vectors.npz")


def add_missing(senses: Sequence[Sense], space: Space, vectors: dict[int, np.ndarray]) -> None:
    if missing := list({key(sense): sense for sense in senses if key(sense) not in vectors}.values()):
        made = np.rint(STEPS * space.of_senses(sense_states(missing))).clip(-127, 127).astype("i1")
        vectors.update(zip(map(key, missing), made, strict=True))


def likeness(questions: Sequence[tuple[Place, Sequence[Sense]]]) -> list[list[float]]:
    """For each use, a cosine for each of the senses that it may have."""
    if not questions:
        return []
    space, vectors = shipped()
    # A row that was edited since the vectors were stored costs a little time, once.
    add_missing([sense for _, senses in questions for sense in senses], space, vectors)
    used = space.of_uses(states([place for place, _ in questions]))
    return [
        [float(vectors[key(sense)] @ use) / STEPS for sense in senses]
        for use, (_, senses) in zip(used, questions, strict=True)
    ]
