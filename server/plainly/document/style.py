"""Faults of plain-language style in one sentence, each with advice for its writer."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from plainly.core.resources import DATA
from plainly.parsing import Doc
from plainly.syntax.rules import nominal
from plainly.words import table
from plainly.words.context import is_name
from plainly.words.matching import overlaps
from plainly.words.strings import strings_in

Advice = tuple[int, int, str]

_LONG_STRING = 4
_ADDRESS = re.compile(r"\S+@\S+|\S*://\S+|[\w.-]+\.[a-z]{2,}\b\S*")


@dataclass(frozen=True)
class Pattern:
    pattern: str
    advice: str
    example: str
    counterexample: str


@cache
def patterns() -> list[Pattern]:
    return [Pattern(**row) for row in tomllib.loads((DATA / "style.toml").read_text("utf-8"))["fault"]]


def faults(sentence: Doc) -> list[Advice]:
    """In order, none overlapping."""
    taken, found = [match.span() for match in _ADDRESS.finditer(sentence.text)], []
    for start, end, advice in _candidates(sentence):
        if not overlaps(start, end, taken):
            taken.append((start, end))
            found.append((start, end, advice))
    return sorted(found)


def _candidates(sentence: Doc) -> Iterator[Advice]:
    """Where two overlap, the earlier one wins."""
    for each in patterns():
        yield from ((*match.span(), each.advice) for match in re.finditer(each.pattern, sentence.text))
    for splices in nominal.find(sentence):
        yield from ((start, end, f"A noun hides the action. Try “{verb}”.") for start, end, verb in splices)
    for span, row in sorted(table.uses(sentence), key=lambda use: -len(use.span)):
        if row.automatic and row.kind in ("wordy", "formal") and not is_name(span):
            plain = " or ".join(f"“{words}”" for words in row.plain)
            yield span.start_char, span.end_char, f"{row.kind.capitalize()}. Try {plain}."
    for string in strings_in(sentence):
        if sum(token.pos_ == "NOUN" for token in string) >= _LONG_STRING:
            yield string.start_char, string.end_char, "A string of nouns. Show how they relate, with “of” or “for”."
