"""The phrase table: official words and phrases, their plain equivalents, and where those do not apply."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from plainly.core.resources import DATA
from plainly.parsing import Doc, Span, Token
from plainly.runtime.cache import loaded_once
from plainly.words.context import acts_as, has_object, is_modifier, is_passive, opens_clause
from plainly.words.forms import VERB_TAGS, inflections, verb_place
from plainly.words.matching import PhraseIndex, key_of, words_of

_TAGS = {"VERB": VERB_TAGS, "NOUN": ("NN", "NNS")}

Contexts = tuple[tuple[str, frozenset[str]], ...]


@dataclass(frozen=True)
class Row:
    phrase: str
    pos: str
    plain: tuple[str, ...]
    automatic: bool
    kind: str
    unless: Contexts
    example: str
    counterexample: str

    def forms(self) -> set[str]:
        return {self.phrase, *(form for tag in _TAGS.get(self.pos, ()) for form in inflections(self.phrase, tag))}


class Use(NamedTuple):
    """A row that applies to a span of a sentence."""

    span: Span
    row: Row


def contexts_in(cell: str) -> Contexts:
    contexts = (context.partition(":") for context in cell.split(";") if context != "-")
    return tuple((name, frozenset(words.lower().split(","))) for name, _, words in contexts)


def _row(cells: dict[str, str]) -> Row:
    return Row(
        cells["phrase"],
        cells["pos"],
        tuple(cells["plain"].split("|")),
        cells["use"] == "auto",
        cells["kind"],
        contexts_in(cells["unless"]),
        cells["example"],
        cells["counterexample"],
    )


@loaded_once
def rows() -> list[Row]:
    found = []
    for path in sorted((DATA / "phrases").glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            found += [_row(cells) for cells in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    return found


@loaded_once
def index() -> PhraseIndex[Row]:
    return PhraseIndex((form, row) for row in rows() for form in row.forms())


def listed(sentence: Doc) -> Iterator[Use]:
    """Every row whose phrase is in the sentence with the right part of speech, whatever the context."""
    for start, end, candidates in index().find(sentence.text):
        if (span := sentence.char_span(start, end)) is not None:
            yield from (Use(span, row) for row in candidates if _same_pos(span, row))


def uses(sentence: Doc) -> list[Use]:
    """The rows that apply. A phrase may overlap a longer one."""
    return [use for use in listed(sentence) if not ruled_out(*use)]


def _same_pos(span: Span, row: Row) -> bool:
    if row.pos == "FIXED":
        return True
    if row.pos == "CONJ":
        return opens_clause(span)
    return acts_as(_head(span, row), row.pos) or (row.pos in ("ADJ", "ADV") and len(span) > 1)


def _head(span: Span, row: Row) -> Token:
    words = row.phrase.split()
    return span[verb_place(words)] if row.pos == "VERB" and len(words) > 1 else span[-1]


def ruled_out(span: Span, row: Row) -> bool:
    return any_holds(row.unless, span, _head(span, row))


def any_holds(contexts: Contexts, span: Span, head: Token) -> bool:
    return any(_holds(name, words, span, head) for name, words in contexts)


def _holds(context: str, words: frozenset[str], span: Span, head: Token) -> bool:
    doc = span.doc
    match context:
        case "next" | "prev":
            place = span.end if context == "next" else span.start - 1
            if not 0 <= place < len(doc):
                return False
            whole = words_of(doc[place : place + 3].text)[:1] if context == "next" and doc[place].is_alpha else []
            return not words.isdisjoint([key_of(doc[place].text), doc[place].norm_, doc[place].lemma_, *whole])
        case "near":
            others = (token for token in doc if not span.start <= token.i < span.end)
            return any(token.lower_ in words or token.lemma_.lower() in words for token in others)
        case "object":
            return any(child.dep_ == "dobj" and child.lemma_.lower() in words for child in head.children)
        case "passive":
            return is_passive(head)
        case "no-object":
            return not has_object(span) and not is_passive(head)
        case "modifier":
            return is_modifier(span)
    raise ValueError(f"unknown context in the phrase table: {context}")
