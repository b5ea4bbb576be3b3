"""Reading model-labelled edits (data/edits), which name their sentences by a hash."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from plainly.admission.signals import Proposed
from plainly.core.errors import InputError
from plainly.core.reading import Reading
from plainly.lab.training.pairs import own_rows, records
from plainly.parsing import sentence_spans


@dataclass(frozen=True)
class LabelledEdit(Proposed):
    verdict: str


Labelled = tuple[str, list[LabelledEdit]]


def sentence_id(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def read_labels(path: Path, data: Path, own: Path) -> list[Labelled]:
    """`data` holds the public sets, and `own` our pairs and paragraphs."""
    files = [("gov-plain", "train"), ("gov-plain", "unlabelled"), ("gov-plain", "dev"), ("simpa", "dev")]
    rows = [
        *own_rows(own / "pairs"),
        *(row for name, split in files for row in records(data / name / f"{split}.jsonl")),
    ]
    paragraphs = (line for file in own.glob("paragraphs/*.txt") for line in file.read_text("utf-8").splitlines())
    sources = [row["source"] for row in rows] + [line[a:b] for line in paragraphs for a, b in sentence_spans(line)]
    texts = {sentence_id(text): text for text in (Reading(source).text.strip() for source in sources)}
    labelled = records(path)
    if missing := sum(row["sentence"] not in texts for row in labelled):
        raise InputError(f"{missing} sentences of {path} are in neither {data} nor {own}.")
    return [
        (
            texts[row["sentence"]],
            [LabelledEdit(tuple(map(tuple, each.pop("spans"))), **each) for each in row["edits"]],
        )
        for row in labelled
    ]
