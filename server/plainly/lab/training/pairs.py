"""Reading the rewriter's training pairs. Only training splits are ever opened."""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from plainly.core.errors import InputError
from plainly.core.resources import DATA
from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.rewriter.controls import Control, Operation, Style

_SENTENCE_START = re.compile(r"(?<![A-Z])[.?!][\"')]? ([A-Z][^.]{0,20})")
_CONNECTIVE = re.compile(r"(?:But|So|Then|Or|Still|Instead|Even so|This is (?:because|so|to)|After|In that case)\b")
_MARKED = re.compile(r"\[([^>\]]*)>([^\]]*)\]")


@dataclass(frozen=True)
class Pair:
    source: str
    target: str
    control: Control
    context: str = ""


def operation_of(source: str, target: str) -> Operation:
    if source == target:
        return "copy"
    starts = _SENTENCE_START.findall(target)
    if len(starts) <= len(_SENTENCE_START.findall(source)):
        return "rephrase"
    return "dsplit" if any(map(_CONNECTIVE.match, starts)) else "ssplit"


def _pair(source: str, target: str, style: Style, operation: Operation | None = None) -> Pair:
    source, target = source.translate(STRAIGHT_QUOTES), target.translate(STRAIGHT_QUOTES)
    return Pair(source, target, (style, operation or operation_of(source, target)))


def _lines(path: Path) -> list[str]:
    try:
        return [line for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in _lines(path)]


def own_rows(folder: Path) -> Iterator[dict[str, str]]:
    for path in sorted(folder.glob("*.tsv")):
        for number, line in enumerate(_lines(path), 1):
            if line.count("\t") != 2:
                raise InputError(f"{path}, row {number}: expected source, light and plain, separated by tabs.")
            source, light, plain = line.split("\t")
            light = source if light == "=" else light
            yield {"source": source, "light": light, "plain": light if plain == "=" else plain}


def _both_styles(rows: list[dict[str, str]]) -> Iterator[Pair]:
    for row in rows:
        # Trained under "rephrase", unchanged text teaches the model to leave plain text alone when asked to rewrite it.
        yield _pair(row["source"], row["light"], "light", "rephrase")
        if row["plain"] not in (row["light"], row["source"]):
            yield _pair(row["source"], row["plain"], "plain")


def _paragraphs(rows: list[dict[str, str]], data: Path) -> Iterator[Pair]:
    for first, second in list(pairwise(row for row in rows if row["source"].endswith(".")))[::25]:
        yield _pair(
            f"{first['source']} {second['source']}", f"{first['plain']} {second['plain']}", "plain", "paragraph"
        )
    for row in records(data / "onestopenglish" / "paragraphs.jsonl")[::3]:
        if row["split"] == "train" and row["elementary"] and len(row["elementary"]) > 0.7 * len(row["advanced"]):
            yield _pair(row["advanced"], row["elementary"], "plain", "paragraph")


def _phrase_examples() -> Iterator[Pair]:
    for path in sorted((DATA / "phrases").glob("*.tsv")):
        for row in csv.DictReader(_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["use"] == "auto":
                yield _pair(_MARKED.sub(r"\1", row["example"]), _MARKED.sub(r"\2", row["example"]), "light")


def read_pairs(data: Path, own: Path | None = None, extras: tuple[str, ...] = ()) -> list[Pair]:
    """gov-plain's training split, our own pairs, and the `extras` named: "phrases" and "paragraphs"."""
    rows = records(data / "gov-plain" / "train.jsonl") + (list(own_rows(own)) if own else [])
    pairs = list(_both_styles(rows))
    if "phrases" in extras:
        pairs += _phrase_examples()
    if "paragraphs" in extras:
        pairs += _paragraphs(rows, data)
    return pairs
