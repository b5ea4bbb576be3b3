"""The edit judge: a network reads each edit in its sentence, and its verdict is weighed with the other evidence."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from plainly.admission.evidence import Evidence
from plainly.admission.marking import mark
from plainly.admission.signals import History, Proposed, signals, times_seen, with_network
from plainly.core.errors import SetupError
from plainly.core.regression import chance
from plainly.core.settings import settings
from plainly.runtime.cache import loaded_once
from plainly.runtime.encoder import MAX_TOKENS, Encoder
from plainly.runtime.sources import Source

Docket = Sequence[tuple[str, Sequence[Proposed]]]
"""Sentences, each with its proposals."""

_UNREAD = (-10.0, 0.0, 10.0)


@dataclass(frozen=True)
class Ruling:
    misleading: float
    """The estimated chance that the edit misleads or breaks the sentence."""
    flawed: float
    """The chance of that, or of a lost nuance or clumsy wording."""
    written: int
    """How many training sentences make the same replacement."""


class Network:
    def __init__(self, folder: Path) -> None:
        self.encoder = Encoder(Source.adapted(folder, "token"))
        head = self.encoder.head()
        self._weight, self._bias = (head[f"classifier.{name}"].astype("float32") for name in ("weight", "bias"))

    def logits(self, docket: Docket) -> list[list[Sequence[float]]]:
        """Ok, minor and major for each proposal. One that is too long to read counts as major."""
        inputs = [
            (number, marked)
            for number, (text, proposals) in enumerate(docket)
            for marked in mark(text, [proposed.spans for proposed in proposals], self._encode)
            if len(marked.ids) <= MAX_TOKENS
        ]
        states = self.encoder.states([each.ids for _, each in inputs], [range(len(each.ids)) for _, each in inputs])
        found: list[list[Sequence[float]]] = [[_UNREAD] * len(proposals) for _, proposals in docket]
        for (number, marked), vectors in zip(inputs, states, strict=True):
            for index, positions in marked.markers.items():
                found[number][index] = (self._weight @ np.mean(vectors[positions], axis=0) + self._bias).tolist()
        return found

    def _encode(self, text: str) -> list[int]:
        return self.encoder.tokenizer.encode(text, add_special_tokens=False).ids


def load_history(folder: Path) -> History:
    counts = json.loads((folder / "history.json").read_text("utf-8"))
    if counts.keys() != {field.name for field in fields(History)}:
        raise SetupError(f"The judge in {folder} is of an earlier version. Train it again with `plainly train judge`.")
    return History(**{name: Evidence(table) for name, table in counts.items()})


def _promising(proposed: Proposed, unread: Ruling) -> bool:
    """Whether an edit is worth the network's time. Past this limit it seldom clears one, and it knows no frames."""
    return unread.flawed <= 0.35 and "frame" not in proposed.by


class Judge:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._history = load_history(folder)
        self._weights = json.loads((folder / "calibration.json").read_text("utf-8"))

    def rule(self, docket: Docket) -> list[list[Ruling]]:
        known = [[signals(text, proposed, self._history) for proposed in proposals] for text, proposals in docket]
        rulings = [
            [
                self._ruling(text, proposed, values, "misleading_unread", "flawed_unread")
                for proposed, values in zip(proposals, some, strict=True)
            ]
            for (text, proposals), some in zip(docket, known, strict=True)
        ]
        promising = [
            [index for index, ruling in enumerate(some) if _promising(proposals[index], ruling)]
            for (_, proposals), some in zip(docket, rulings, strict=True)
        ]
        read = [
            (text, [proposals[index] for index in some])
            for (text, proposals), some in zip(docket, promising, strict=True)
        ]
        for number, some in enumerate(self._network.logits(read)):
            text, proposals = docket[number]
            for index, logits in zip(promising[number], some, strict=True):
                values = with_network(known[number][index], logits)
                rulings[number][index] = self._ruling(text, proposals[index], values, "misleading", "flawed")
        return rulings

    def _ruling(self, text: str, proposed: Proposed, values: dict[str, float], *outcomes: str) -> Ruling:
        misleading, flawed = (chance(self._weights[outcome], values) for outcome in outcomes)
        return Ruling(misleading, flawed, times_seen(self._history.written, text, proposed))


@loaded_once
def judge() -> Judge:
    return Judge(settings().judge)
