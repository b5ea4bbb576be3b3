"""Terms that a reader will meet again on forms. They are explained, never replaced."""

import csv
from typing import NamedTuple

from plainly.core.resources import DATA
from plainly.parsing import Doc, Token
from plainly.runtime.cache import loaded_once
from plainly.words.context import acts_as
from plainly.words.forms import inflections
from plainly.words.matching import PhraseIndex

_ALSO_EVERYDAY = frozenset(
    {"Head Start", "Healthy Start", "Right to Buy", "Access to Work", "Help to Save", "Direct Provision", "REAL ID"}
)


class Term(NamedTuple):
    term: str
    region: str
    definition: str


class TermUse(NamedTuple):
    start: int
    end: int
    definition: str


@loaded_once
def terms() -> list[Term]:
    with (DATA / "glossary" / "terms.tsv").open(encoding="utf-8", newline="") as file:
        return [Term(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


@loaded_once
def _index() -> PhraseIndex[Term]:
    return PhraseIndex(
        (form, term) for term in terms() for form in dict.fromkeys([term.term, *inflections(term.term.lower(), "NNS")])
    )


def define(phrase: str) -> str | None:
    return next((term.definition for term in _index().get(phrase)), None)


def find_terms(sentence: Doc) -> list[TermUse]:
    found: list[TermUse] = []
    text = sentence.text
    for start, end, (term, *_) in _index().find(text):
        span = sentence.char_span(start, end, alignment_mode="expand")
        if span is None or (found and start < found[-1].end):
            continue
        # "A cobra", "a head start" and "she summons help" hold no term.
        everyday = text[start:end].islower() and (term.term.isupper() or term.term in _ALSO_EVERYDAY)
        if not everyday and not (len(span) == 1 and _is_not_noun(span[0])):
            found.append(TermUse(start, end + (text[end : end + 1] == term.term[-1] == ")"), term.definition))
    return found


def _is_not_noun(token: Token) -> bool:
    return token.dep_ == "acomp" or (token.tag_ != "VBG" and acts_as(token, "VERB") and token.pos_ == "VERB")


def kept_terms(sentence: Doc) -> list[tuple[int, int]]:
    """The spans that no proposer may change."""
    return [(use.start, use.end) for use in find_terms(sentence)]
