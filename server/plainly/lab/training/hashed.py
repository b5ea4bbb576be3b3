"""Our own data names a public sentence by its hash, and gives a rewrite as changes, so no public set is copied."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from plainly.core.errors import InputError
from plainly.core.reading import Reading
from plainly.lab.training.pairs import own_rows, records
from plainly.parsing import sentence_spans

_SETS = ("gov-plain/train", "gov-plain/unlabelled", "gov-plain/dev", "simpa/dev")


def sentence_id(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _in_paragraph(paragraph: str) -> Iterator[tuple[str, str]]:
    sentences = [paragraph[start:end] for start, end in sentence_spans(paragraph)]
    return zip(["", *sentences], sentences, strict=False)


@cache
def known_sentences(data: Path, own: Path) -> dict[str, dict[str, str]]:
    """By hash, each `source` and the sentence `before` it. `data` holds the public sets, and `own` ours."""
    files = [*(data / f"{name}.jsonl" for name in _SETS), *own.glob("whole/letters.jsonl")]
    rows = [*own_rows(own / "pairs"), *(row for file in files for row in records(file))]
    paragraphs = [line for file in own.glob("paragraphs/*.txt") for line in file.read_text("utf-8").splitlines()]
    paragraphs += [row["text"] for row in records(data / "gov-pool" / "paragraphs.jsonl")]
    pairs = [*(("", row["source"]) for row in rows), *(pair for each in paragraphs for pair in _in_paragraph(each))]
    cleaned = ((before, Reading(source).text.strip()) for before, source in pairs)
    return {sentence_id(source): {"source": source, "before": before} for before, source in cleaned}


def with_sentences(path: Path, data: Path, own: Path) -> list[dict[str, Any]]:
    """The file's rows, each with its `source` and `before`, and with the `rewrite` that its `changes` make."""
    rows, known = records(path), known_sentences(data, own)
    if missing := sum("source" not in row and row["sentence"] not in known for row in rows):
        raise InputError(f"{missing} sentences of {path} are in neither {data} nor {own}.")
    rows = [row if "source" in row else known[row["sentence"]] | row for row in rows]
    for row in (row for row in rows if "changes" in row):
        row["rewrite"] = row["source"]
        for start, end, new in reversed(row["changes"]):
            row["rewrite"] = row["rewrite"][:start] + new + row["rewrite"][end:]
    return rows
