"""Reading model-labelled edits (data/edits), which name their sentences by a hash."""

from dataclasses import dataclass
from pathlib import Path

from plainly.admission.signals import Proposed
from plainly.lab.training.hashed import with_sentences


@dataclass(frozen=True)
class LabelledEdit(Proposed):
    verdict: str


Labelled = tuple[str, list[LabelledEdit]]


def read_labels(path: Path, data: Path, own: Path) -> list[Labelled]:
    """`data` holds the public sets, and `own` our pairs and paragraphs."""
    return [
        (row["source"], [LabelledEdit(tuple(map(tuple, each.pop("spans"))), **each) for each in row["edits"]])
        for row in with_sentences(path, data, own)
    ]
