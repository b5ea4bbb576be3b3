"""The sets that the planner and the coherence score are trained and measured on."""

import csv
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from plainly.core.errors import InputError
from plainly.parsing import Doc, parse_all, sentence_spans


@dataclass(frozen=True)
class Labelled:
    """A document's sentences, and the operation that its writer applied to each."""

    sentences: list[str]
    operations: list[str]


def split_sentences(text: str) -> list[str]:
    text = " ".join(text.split())
    return [text[start:end] for start, end in sentence_spans(text)]


def parse_groups(groups: Iterable[list[str]]) -> list[list[Doc]]:
    listed = list(groups)
    docs = iter(parse_all(sentence for group in listed for sentence in group))
    return [[next(docs) for _ in group] for group in listed]


def read_lines(path: Path) -> list[str]:
    try:
        return [line for line in path.read_text("utf-8").split("\n") if line.strip()]
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_lines(path)]


def _split_of(key: str) -> str:
    return {0: "test", 1: "test", 2: "dev"}.get(zlib.crc32(key.encode()) % 10, "train")


def wiki_auto(data: Path, split: str) -> list[Labelled]:
    """Split by a hash of the title: 70% train, 10% dev, 20% test."""
    rows = csv.DictReader(read_lines(data / "wiki-auto" / "wikiauto_sents_valid.csv"))
    documents = [list(some) for _, some in groupby(rows, lambda row: row["pair_id"])]
    return [
        Labelled(
            [" ".join(row["complex"].split()) for row in document],
            [row["label"].replace("ignore", "copy") for row in document],
        )
        for document in documents
        if _split_of(document[0]["title"]) == split
    ]


def gov_plain(data: Path, split: str) -> list[dict[str, Any]]:
    return _records(data / "gov-plain" / f"{split}.jsonl")


def one_stop_english(data: Path, level: str) -> list[list[str]]:
    """The paragraphs of the training articles."""
    records = _records(data / "onestopenglish" / "paragraphs.jsonl")
    return [split_sentences(record[level]) for record in records if record["split"] == "train"]


def cochrane_summaries(data: Path) -> list[list[str]]:
    return [split_sentences(line) for line in read_lines(data / "cochrane" / "val.target")]


def plain_language_pages(data: Path) -> list[list[str]]:
    lines = (line for path in sorted((data / "plainlanguage-gov").glob("*.md")) for line in read_lines(path))
    return [split_sentences(line) for line in lines if line[0].isupper() and line.rstrip().endswith(".")]


def written_paragraphs(folder: Path, split: str) -> list[list[str]]:
    """Plainly's own paragraphs, one a line. Every fourth is dev."""
    lines = [line for path in sorted(folder.glob("*.txt")) for line in read_lines(path)]
    if not lines:
        raise InputError(f"{folder} has no .txt files of paragraphs.")
    return [split_sentences(line) for index, line in enumerate(lines) if (index % 4 == 3) == (split == "dev")]
