"""Which words can stand for which, and which come and go without changing what a sentence says."""

import csv
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from plainly.core.resources import DATA, MODELS
from plainly.meaning.terms import Term, word_key
from plainly.runtime.cache import loaded_once

FOLDER = MODELS / "meaning"
TABLE_WEIGHT = 2.0
"""A row of the phrase tables counts as much as this many rewrites."""
_JOINERS = {"a", "an", "the", "of", "to", "be"}


@dataclass(frozen=True)
class Lexicon:
    equivalents: dict[str, dict[str, float]]
    """For the key of a source word, how often faithful rewrites put each other key in its place."""
    in_sources: dict[str, list[float]]
    in_rewrites: dict[str, list[float]]
    """For a key: how often it was seen, was missing from the other text, and had nothing in its place."""

    @classmethod
    def with_tables(cls, learnt: dict[str, Any]) -> "Lexicon":
        equivalents = defaultdict(dict, {old: dict(new) for old, new in learnt["equivalents"].items()})
        for old, new in _table_swaps():
            equivalents[old][new] = equivalents[old].get(new, 0) + TABLE_WEIGHT
        return cls(dict(equivalents), learnt["in_sources"], learnt["in_rewrites"])

    def swaps(self, one: Term, other: Term) -> float:
        """How often either has been seen in the other's place."""
        return sum(self.equivalents.get(a.key, {}).get(b.key, 0) for a, b in ((one, other), (other, one)))


def _table_swaps() -> set[tuple[str, str]]:
    found = set()
    for path in (DATA / "phrases").glob("*.tsv"):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                old, new = ({*map(word_key, re.findall(r"\w+", row[side]))} - _JOINERS for side in ("phrase", "plain"))
                found |= {(one, other) for one in old for other in new}
    return found


@loaded_once
def lexicon() -> Lexicon:
    return Lexicon.with_tables(json.loads((FOLDER / "words.json").read_text("utf-8")))


def are_two_parties(one: Term, other: Term) -> bool:
    """As "employer" and "employee"."""
    endings = {one.token.lemma_[-2:], other.token.lemma_[-2:]}
    return one.key[:4] == other.key[:4] and endings in ({"er", "ee"}, {"or", "ee"})


def same_family(one: Term, other: Term) -> bool:
    """As "pay" and "payment"."""
    if one.key[:3] != other.key[:3]:
        return one.text.lower() == other.text.lower()
    shorter = min(len(one.key), len(other.key))
    shared = next((at for at in range(shorter) if one.key[at] != other.key[at]), shorter)
    long_enough = shared == shorter or shared >= max(4, min(shorter - 1, 6), shorter - 3)
    return long_enough and not are_two_parties(one, other)


def known_swap(old: Term, new: Term) -> bool:
    return lexicon().swaps(old, new) > 0 or same_family(old, new)
