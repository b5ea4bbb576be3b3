"""What public bodies mean exactly: fixed terms, and words that an everyday word does not always match."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass

from plainly.core.resources import DATA
from plainly.edits import Edit
from plainly.parsing import Doc
from plainly.runtime.cache import loaded_once
from plainly.words.forms import inflections, lemmas
from plainly.words.matching import PhraseIndex, words_of
from plainly.words.table import Contexts, any_holds, contexts_in

ANY = "*"


@dataclass(frozen=True)
class Distinction:
    word: str
    others: frozenset[str]
    when: Contexts
    """Empty if the words always differ."""
    because: str
    example: str


@loaded_once
def distinctions() -> dict[str, list[Distinction]]:
    found: dict[str, list[Distinction]] = {}
    with (DATA / "words" / "distinctions.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            others, when = frozenset(row["not"].split(",")), contexts_in(row["when"])
            found.setdefault(row["word"], []).append(
                Distinction(row["word"], others, when, row["because"], row["example"])
            )
    return found


@loaded_once
def _fixed_terms() -> PhraseIndex[str]:
    terms = (DATA / "words" / "fixed-terms.txt").read_text("utf-8").splitlines()
    return PhraseIndex((form, term) for term in terms for form in {term, *inflections(term, "NNS")})


def fixed_terms(text: str) -> set[str]:
    return {text[start:end] for start, end, _ in _fixed_terms().find(text)}


def _forms(text: str) -> set[str]:
    return {form for word in words_of(text) for form in (word, *lemmas(word))}


def lost_distinction(doc: Doc, edit: Edit) -> Iterator[str]:
    new = _forms(edit.replacement)
    added = {ANY, *(new - _forms(edit.original))}
    for token in (token for token in doc if edit.start <= token.idx < edit.end and token.lower_ not in new):
        rows = (row for form in sorted(_forms(token.text)) for row in distinctions().get(form, ()))
        for row in rows:
            if row.others & added and (not row.when or any_holds(row.when, doc[token.i : token.i + 1], token)):
                yield f"“{token.text}” must stay here: {row.because}."
