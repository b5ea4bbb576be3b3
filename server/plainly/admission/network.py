"""The judge's network. It reads changes in their sentence, and says of each whether it is ok, minor or major."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from plainly.admission.marking import Marked, Replacement, mark, mark_rewrite
from plainly.english.alignment import Change
from plainly.runtime.encoder import MAX_TOKENS, Encoder
from plainly.runtime.sources import Source

Signals = dict[str, float]
Logits = Sequence[float]
"""Ok, minor and major."""

_UNREAD = (-10.0, 0.0, 10.0)
"""What is too long to read counts as major."""


def verdict_odds(logits: Logits) -> Signals:
    ok, minor, major = logits
    return {"network_major": major - ok, "network_minor": minor - ok}


def _not_ok(logits: np.ndarray) -> float:
    return float(1 - np.exp(logits[0] - np.logaddexp.reduce(logits)))


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(Source.adapted(folder, "token"))
        head = self._encoder.head()
        self._weight, self._bias = (head[f"classifier.{name}"].astype("float32") for name in ("weight", "bias"))

    def logits(self, docket: Sequence[tuple[str, Sequence[Sequence[Replacement]]]]) -> list[list[Logits]]:
        """For each sentence's groups of replacements, each taken alone."""
        inputs = [(at, marked) for at, (text, groups) in enumerate(docket) for marked in mark(text, groups, self._ids)]
        found: list[list[Logits]] = [[_UNREAD] * len(groups) for _, groups in docket]
        for (at, marked), read in zip(inputs, self._read([marked for _, marked in inputs]), strict=True):
            for index, positions in marked.markers.items():
                found[at][index] = read[positions].mean(axis=0).tolist()
        return found

    def of_rewrites(self, pairs: Sequence[tuple[str, str]]) -> list[Signals]:
        """For each source and its rewrite, the log odds of the verdicts on the whole, and on its worst change."""
        inputs = [mark_rewrite(source, rewrite, self._ids)[0] for source, rewrite in pairs]
        found = []
        for marked, read in zip(inputs, self._read(inputs), strict=True):
            whole, *parts = (read[places].mean(axis=0) for places in ([0, -1], *marked.markers.values()))
            _, any_minor, any_major = np.logaddexp.reduce([each - each[0] for each in parts or [whole]])
            odds = verdict_odds(whole) | {"part_major": any_major, "part_minor": any_minor}
            found.append({name: float(value) for name, value in odds.items()})
        return found

    def of_changes(self, pairs: Sequence[tuple[str, str]]) -> list[list[tuple[list[Change], float]]]:
        """For each source and its rewrite, each group of changes, with its uncalibrated chance of being flawed."""
        inputs = [mark_rewrite(source, rewrite, self._ids) for source, rewrite in pairs]
        return [
            [(group, _not_ok(read[marked.markers[at]].mean(axis=0))) for at, group in enumerate(groups)]
            for (marked, groups), read in zip(inputs, self._read([marked for marked, _ in inputs]), strict=True)
        ]

    def _read(self, inputs: Sequence[Marked]) -> list[np.ndarray]:
        """Each token's logits."""
        fitting = [each.ids for each in inputs if len(each.ids) <= MAX_TOKENS]
        states = iter(self._encoder.states(fitting, [range(len(ids)) for ids in fitting]))
        return [
            next(states) @ self._weight.T + self._bias if size <= MAX_TOKENS else np.tile(_UNREAD, (size, 1))
            for size in (len(each.ids) for each in inputs)
        ]

    def _ids(self, text: str) -> list[int]:
        return self._encoder.tokenizer.encode(text, add_special_tokens=False).ids
