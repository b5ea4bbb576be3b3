"""A small network that says how well sentences follow one another. `plainly train coherence` makes its weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plainly.core.resources import MODELS
from plainly.document.traits import Traits, between
from plainly.runtime.cache import loaded_once

REACH = (1.0, 0.6, 0.4)
"""How much a pair of sentences counts when they are 1, 2 and 3 places apart."""


def links(count: int) -> list[tuple[int, int, int, float]]:
    """The pairs of places that are scored: both places, 0 if they are neighbours and 1 if not, and a weight."""
    return [
        (first, first + gap, int(gap > 1), weight)
        for gap, weight in enumerate(REACH, 1)
        for first in range(count - gap)
    ]


def roles(count: int) -> np.ndarray:
    """How far each place is the first, a late one, and the last. Centred, so that only order matters."""
    places = np.arange(count)
    table = np.stack([places == 0, places / (count - 1), places == count - 1], axis=1)
    return (table - table.mean(axis=0)).astype(np.float32)


@dataclass(frozen=True)
class Flow:
    weights: dict[str, np.ndarray]
    rows: dict[str, int]

    @classmethod
    def of(cls, weights: dict[str, np.ndarray]) -> "Flow":
        return cls(weights, {key: row for row, key in enumerate(weights["keys"].tolist())})

    def log_odds(self, sentences: Sequence[Traits]) -> float:
        """That these two or more sentences are as their writer left them, not shuffled or mixed with another text."""
        w, count = self.weights, len(sentences)
        cues = np.stack([sentence.cues for sentence in sentences])
        first, second, far, reach = map(np.array, zip(*links(count), strict=True))
        pairs = np.array([between(sentences[a], sentences[b]) for a, b in zip(first, second, strict=True)], np.float32)
        hidden = np.maximum(
            0, pairs @ w["pair"] + (cues @ w["before"])[first] + (cues @ w["after"])[second] + w["bias"]
        )
        linked = (hidden @ w["out"] + pairs @ w["direct"] + w["out_bias"])[np.arange(len(far)), far] @ reach
        placed = cues @ w["cue_roles"] + np.stack([self._lexical(sentence) for sentence in sentences])
        return float(w["scale"] * (linked + (placed * roles(count)).sum()) / (count - 1))

    def _lexical(self, sentence: Traits) -> np.ndarray:
        rows = sorted(self.rows[key] for key in sentence.keys if key in self.rows)
        return self.weights["key_roles"][rows].sum(axis=0) + sentence.vector @ self.weights["vector_roles"]


@loaded_once
def flow() -> Flow:
    with np.load(MODELS / "coherence" / "flow.npz") as stored:
        return Flow.of(dict(stored))
