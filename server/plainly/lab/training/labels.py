"""Reading the model-labelled edits, notes, drafts and lists of `data`, which name their sentences by a hash."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plainly.admission.signals import Proposed
from plainly.lab.training.hashed import with_sentences
from plainly.lab.training.pairs import records

CALIBRATING = frozenset(["cfpb", "govuk-guides", "cdc", "uscis", "ssa", "pension-wise", "ato", "studentaid"])
"""The publishers whose notes, drafts and lists the judge's network is never trained on."""

Row = dict[str, Any]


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


def read_drafts(data: Path, own: Path) -> list[Row]:
    shared = (row | {"rewrite": row["draft"]} for row in records(data / "judged-drafts" / "train.jsonl"))
    return [*with_sentences(own / "drafts.jsonl", data, own), *shared]


def for_training(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row["origin"] not in CALIBRATING]


def for_calibrating(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row["origin"] in CALIBRATING]
