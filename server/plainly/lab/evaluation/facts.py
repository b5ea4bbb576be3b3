"""Scoring the key-facts box against letters whose facts are given as quotations."""

import json
from collections import Counter
from pathlib import Path

from plainly.formats.plaintext import TextDocument
from plainly.letters.facts import choose
from plainly.letters.parts import labelled_values


def _words(text: str) -> list[str]:
    """Without list markers, which the box writes in its own way."""
    return [word for word in text.split() if any(map(str.isalnum, word))]


def score(path: Path) -> dict[str, tuple[int, int]]:
    """Each figure as a count and its total. A fact is found when the box holds the whole of its quotation."""
    counts: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for letter in map(json.loads, path.read_text("utf-8-sig").splitlines()):
        document = TextDocument(letter["text"])
        choices = choose(document.blocks, labelled_values(document))
        entries = [" ".join(_words(choice.statement.text)) for choice in choices]
        for fact in letter["facts"]:
            quote = " ".join(_words(fact["quote"]))
            named = any(
                quote in entry and fact["kind"] in each.kinds for entry, each in zip(entries, choices, strict=True)
            )
            found = quote in " ".join(entries)
            counts.update({"facts found": found, "found under their kind": named, fact["kind"]: found})
            totals.update(["facts found", "found under their kind", fact["kind"]])
        counts["words kept"] += len(" ".join(entries).split())
        totals["words kept"] += len(_words(letter["text"]))
    return {name: (counts[name], total) for name, total in totals.items()}
