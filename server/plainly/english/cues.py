"""The small words that carry a sentence's logic. What each says is in cues.tsv."""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_LINES = Path(__file__).with_name("cues.tsv").read_text("utf-8").splitlines()
_ROWS = list(csv.DictReader((line for line in _LINES if not line.startswith("#")), delimiter="\t"))


def any_of(alternatives: str) -> re.Pattern[str]:
    """Whole words, in any letter case."""
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


def _saying(*senses: str) -> list[str]:
    return [phrase for row in _ROWS if row["says"] in senses for phrase in row["phrases"].split(", ")]


IF_WORDS = frozenset({"if", "unless", "until", "when", "whenever", "where", "wherever", "once", "provided"})
"""Single words that open a conditional clause. For "when", "where", "once" and "provided", ask the parse too."""
SUBORDINATORS = IF_WORDS | {"because", "although", "though", "while", "whilst", "whereas"}
"""Single words that open a clause which cannot stand alone."""
CONDITION = any_of(
    "|".join([*_saying("if", "except"), *sorted(IF_WORDS - {"provided"})])
    + "|provid(?:ed(?=,| the)|(?:ed|ing)(?= you| they| it))|subject to|excluding|to the extent|insofar as"
)
"""Any word or phrase that may open a condition or an exception."""
LINKS_BACK = frozenset({"if so", "if not", "in that case", "in this case", "in these cases", "in those cases"})
"""Cues that point to a condition in an earlier sentence."""
NEGATION = re.compile(r"\b(?:not|no|never|cannot|neither|nor|none|nothing|nobody|unable)\b|n[’']t\b", re.IGNORECASE)
FOCUS = any_of("only|solely|exclusively|merely|just|either|neither|nor|whether")
HEDGE = any_of(
    "usually|normally|generally|typically|often|sometimes|ordinarily|occasionally|probably|possibly|perhaps|"
    "rarely|seldom|mainly|mostly|(?:un)?likely"
)
PERMISSIONS = {"can", "may", "could", "might"}
DUTIES = {"must", "shall", "should"}
REPORTING = {"say", "claim", "allege", "believe", "think", "suggest", "argue", "expect", "estimate", "assume", "hope"}
REPORTING |= {"ensure", "certify", "show", "prove", "find", "determine", "decide", "recommend", "require", "suspect"}
"""Verbs whose "that" clause is someone's claim or aim, and no fact."""


@dataclass(frozen=True)
class Cue:
    words: tuple[str, ...]
    before_number: bool
    says: str | None
    allows: frozenset[str]


@cache
def _by_first_word() -> dict[str, list[Cue]]:
    says: dict[str, str] = {}
    allows: defaultdict[str, set[str]] = defaultdict(set)
    for row in _ROWS:
        for phrase in row["phrases"].split(", "):
            allows[phrase] |= {row["says"], *row["allows"].split()} - {"-"}
            if row["says"] != "-":
                says[phrase] = row["says"]
    index = defaultdict(list)
    for phrase in sorted(allows, key=lambda phrase: -len(phrase.split())):
        words = tuple(phrase.removesuffix(" #").split())
        index[words[0]].append(Cue(words, phrase.endswith(" #"), says.get(phrase), frozenset(allows[phrase])))
    return dict(index)


def cue_at(forms: Sequence[tuple[str, str]], start: int, number_ahead: Sequence[bool]) -> Cue | None:
    """The longest cue at `start`. `forms` holds each token as written and as a lemma."""
    index = _by_first_word()
    found = None
    for first in dict.fromkeys(forms[start]):
        for cue in index.get(first, ()):
            end = start + len(cue.words)
            matches = end <= len(forms) and all(word in forms[start + at] for at, word in enumerate(cue.words))
            if matches and (not cue.before_number or number_ahead[end]):
                if found is None or (len(cue.words), bool(cue.says)) > (len(found.words), bool(found.says)):
                    found = cue
                break
    return found
