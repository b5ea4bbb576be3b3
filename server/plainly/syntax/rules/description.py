"""A phrase that says who or what a name is: "Ofsted, the schools inspector, ..."."""

import re
from collections.abc import Iterator

from plainly.english.tree import is_plural, matches, root_of, tensed, words
from plainly.parsing import Doc, Span
from plainly.syntax import scope
from plainly.syntax.asides import asides
from plainly.syntax.nouns import is_definite, noun_before
from plainly.syntax.pattern import Pattern, Splices, cut, mid_sentence, move_to_end

_ARTICLE = re.compile(r"(?<=, )(?:an?|the)\b")
_ALIAS = re.compile(r"(?:also|sometimes|often|commonly) (?:known as|called|referred to as)\b")


def _describes(noun: Span, description: Span) -> bool:
    """It is a noun phrase about the name, and not the next item of a list."""
    head = description.root
    listed = head.conjuncts or noun.root.conjuncts or "," in description.text
    if description[0].lower_ not in {"a", "an", "the"} or head.dep_ != "appos" or listed or words(description) < 3:
        return False
    return noun.root.pos_ == "PROPN" and head.pos_ == "NOUN" and head.head in noun and is_definite(noun.root)


def find(doc: Doc) -> Iterator[Splices]:
    past = tensed(root_of(doc)).tag_ == "VBD"
    for noun, aside in asides(doc):
        inner = aside[1:-1]
        if _ALIAS.match(inner.text) and not noun.root.conjuncts and noun[0].lower_ not in {"any", "no", "each"}:
            yield move_to_end(aside, f"{mid_sentence(noun)} {'are' if is_plural(noun.root) else 'is'} {inner.text}")
        elif _describes(noun, inner):
            yield move_to_end(aside, f"{mid_sentence(noun)} {'was' if past else 'is'} {inner.text}")
    for article in matches(doc, _ARTICLE):
        named = noun_before(article[0].nbor(-1)) if article.start > 1 else None
        if named is not None and scope.host_of(article) and _describes(named, doc[article.start : -1]):
            yield [cut(article[0], article[0], f"{mid_sentence(named)} {'was' if past else 'is'}")]


PATTERN = Pattern(
    "appositive",
    "The description of a name now has its own sentence.",
    find,
    examples={
        "The Housing Ombudsman, an independent service, looks at complaints.": (
            "The Housing Ombudsman looks at complaints. The Housing Ombudsman is an independent service."
        ),
        "You can get free advice from Age UK, a charity for older people.": (
            "You can get free advice from Age UK. Age UK is a charity for older people."
        ),
    },
    leave_alone=(
        "You can get free advice from Shelter, a solicitor or a law centre.",
        "The Mayor, the city clerk, and the treasurer must sign the order.",
    ),
)
