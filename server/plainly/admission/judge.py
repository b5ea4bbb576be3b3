"""The edit judge: a network reads each edit in its sentence, and its verdict is weighed with the other evidence."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from plainly.admission.evidence import Evidence
from plainly.admission.network import Network, Signals
from plainly.admission.signals import History, Proposed, signals, times_seen, with_network
from plainly.core.errors import SetupError
from plainly.core.regression import chance
from plainly.core.settings import settings
from plainly.runtime.cache import loaded_once

Docket = Sequence[tuple[str, Sequence[Proposed]]]
"""Sentences, each with its proposals."""


@dataclass(frozen=True)
class Ruling:
    misleading: float
    """The estimated chance that the edit misleads or breaks the sentence."""
    flawed: float
    """The chance of that, or of a lost nuance or clumsy wording."""
    written: int
    """How many training sentences make the same replacement."""


def load_history(folder: Path) -> History:
    counts = json.loads((folder / "history.json").read_text("utf-8"))
    if counts.keys() != {field.name for field in fields(History)} or not (folder / "meanings.json").exists():
        raise SetupError(f"The judge in {folder} is of an earlier version. Train it again with `plainly train judge`.")
    return History(**{name: Evidence(table) for name, table in counts.items()})


def _promising(proposed: Proposed, unread: Ruling) -> bool:
    """Whether an edit is worth the network's time. Past this limit it seldom clears one.

    It has seen too few of the rules' frames and changes of voice, and takes them for a draft's careless moves.
    """
    return unread.flawed <= 0.35 and "frame" not in proposed.by and proposed.kind != "voice"


class Judge:
    def __init__(self, folder: Path) -> None:
        self._history = load_history(folder)
        self.network = Network(folder)
        self.meanings: dict[str, list[int]] = json.loads((folder / "meanings.json").read_text("utf-8"))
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
            (text, [proposals[index].spans for index in some])
            for (text, proposals), some in zip(docket, promising, strict=True)
        ]
        for number, some in enumerate(self.network.logits(read)):
            text, proposals = docket[number]
            for index, logits in zip(promising[number], some, strict=True):
                values = with_network(known[number][index], logits)
                rulings[number][index] = self._ruling(text, proposals[index], values, "misleading", "flawed")
        return rulings

    def chances(self, values: Signals, *outcomes: str) -> list[float]:
        return [chance(self._weights[outcome], values) for outcome in outcomes]

    def _ruling(self, text: str, proposed: Proposed, values: Signals, *outcomes: str) -> Ruling:
        misleading, flawed = self.chances(values, *outcomes)
        return Ruling(misleading, flawed, times_seen(self._history.written, text, proposed))


@loaded_once
def judge() -> Judge:
    return Judge(settings().judge)
