"""The network that gives each word its chance of starting a line or a list item."""

from collections.abc import Sequence

import numpy as np

from plainly.core.resources import MODELS
from plainly.layout.encoding import MARKERS, encode_words
from plainly.runtime.cache import loaded_once
from plainly.runtime.encoder import MAX_TOKENS, Encoder
from plainly.runtime.sources import Source

NOTHING, LINE, ITEM = range(len(MARKERS))
Chances = np.ndarray
"""A row for each word, and a column for each of NOTHING, LINE and ITEM."""


class Tagger:
    def __init__(self, source: Source) -> None:
        self._encoder = Encoder(source)
        head = self._encoder.head()
        self._weight, self._bias = (head[f"classifier.{name}"].astype("float32") for name in ("weight", "bias"))

    def chances(self, sentences: Sequence[Sequence[str]]) -> list[Chances | None]:
        """For sentences given as their words; None for one that is too long to read."""
        inputs = [encode_words(words, self._ids) for words in sentences]
        fitting = [each for each in inputs if len(each[0]) <= MAX_TOKENS]
        states = iter(self._encoder.states([ids for ids, _ in fitting], [firsts for _, firsts in fitting]))
        return [self._read(next(states)) if len(ids) <= MAX_TOKENS else None for ids, _ in inputs]

    def _ids(self, text: str) -> list[int]:
        return self._encoder.tokenizer.encode(text, add_special_tokens=False).ids

    def _read(self, states: np.ndarray) -> Chances:
        odds = np.exp(states @ self._weight.T + self._bias)
        return odds / odds.sum(axis=1, keepdims=True)


@loaded_once
def tagger() -> Tagger:
    return Tagger(Source.adapted(MODELS / "layout", "token"))
