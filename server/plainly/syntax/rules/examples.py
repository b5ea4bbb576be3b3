"""Examples at the end of a sentence, after a comma or in brackets."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import brackets, clause_in, is_dash, is_imperative, main_verbs, matches, tensed, words
from plainly.parsing import Doc, Span
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splice, Splices, cut, end_of

_MARKER = r"(?:including|such as|for example|for instance|e\.g\.|eg\b|like\b)"
_AFTER_COMMA = re.compile(rf"(?:(?<=, )|(?<=[-–] )|(?<=—)){_MARKER}|\bincluding\b|\bsuch as\b")
_IN_BRACKETS = re.compile(_MARKER)
_GOES_ON = re.compile(r"\b(?:and|or) (?:for|in|on|with|by|at|from|of)\b")
# After a comma, these show that the main sentence has resumed.
_RESUMES = {"ADP", "AUX", "SCONJ", "PART"}


def _opener(marker: Span, items: Span) -> str | None:
    doc = marker.doc
    if words(items) < 4 or items[0].is_punct:
        return None
    if marker.text.startswith(("for", "e")) and clause_in(items) is not None:
        return None
    if any(mark.text == "," and mark.nbor().pos_ in _RESUMES for mark in items):
        return None
    if any(
        mark.text == "," and mark.nbor().tag_ in {"VB", "VBN", "VBZ", "WDT"} and mark.nbor().dep_ != "amod"
        for mark in items
    ):
        return None
    if re.search(r"\b(?:and|or|but) (?:to|shall|must|may|will|should|can|is|are)\b", items.text):
        return None
    if any(token.pos_ in {"VERB", "AUX"} and token.dep_ == "conj" and token.head.i < marker.start for token in items):
        return None
    if re.search(r", (?:and|or) (?:after|before|by|in|on|with|for|upon|at)\b", items.text):
        return None
    if cues.CONDITION.search(items[1:].text) or not scope.is_phrase(items):
        return None
    past = any(tensed(verb).tag_ == "VBD" for verb in main_verbs(doc))
    if marker.text == "including":
        if items[0].pos_ in {"ADP", "PART"} or items[0].lower_ == "but":
            return None
        return "this included" if past else "this includes"
    if items[0].pos_ in {"ADP", "SCONJ", "PART"} or items[0].tag_ in {"WRB", "VBG"}:
        return "for example, this could be"
    return "examples include" if re.search(r"\b(?:and|or)\b|,", items.text) else "one example is"


def _is_report(span: Span) -> bool:
    rules = any(token.tag_ == "MD" or token.lower_ in {"any", "all", "every"} for token in span)
    return not (rules or is_imperative(span.doc[:].root) or cues.CONDITION.search(span.text)) and scope.is_plain_claim(
        span
    )


def find(doc: Doc) -> Iterator[Splices]:
    for marker in matches(doc, _AFTER_COMMA):
        items = doc[marker.end + (doc[marker.end].text == ",") : -1]
        separated = marker[0].nbor(-1).text == "," or is_dash(marker[0].nbor(-1))
        if scope.host_of(marker) is None or (not separated and marker[0].nbor(-1).pos_ != "NOUN"):
            continue
        # With no comma, "such as" says which kind is meant, and a rule about that kind would grow without it.
        if (
            marker.text == "such as"
            and not separated
            and (not _is_report(doc[: marker.start]) or _GOES_ON.search(items.text))
        ):
            continue
        if opener := _opener(marker, items):
            yield [cut(marker[0], items[0], opener)]
    for aside in brackets(doc):
        found = _IN_BRACKETS.match(aside[1:].text)
        lead = doc.char_span(aside[1].idx, aside[1].idx + found.end()) if found else None
        if lead is None or aside.end != len(doc) - 1 or doc[-1].text != "." or words(doc[: aside.start]) < 5:
            continue
        items = doc[lead.end + (doc[lead.end].text in {",", ":"}) : aside.end - 1]
        if opener := _opener(lead, items):
            yield [cut(aside[0], items[0], opener), Splice(aside[-1].idx, end_of(aside[-1]), "")]


PATTERN = Pattern(
    "appositive",
    "The examples now have their own sentence.",
    find,
    examples={
        "We collect most garden waste, including leaves, grass and small branches.": (
            "We collect most garden waste. This includes leaves, grass and small branches."
        ),
        "You need to show proof of address (such as a gas bill or a bank statement).": (
            "You need to show proof of address. Examples include a gas bill or a bank statement."
        ),
    },
    leave_alone=(
        "You must not bring animals such as snakes, lizards or large spiders.",
        "It is vital that the full address including the postcode and the county is on the form.",
        "You can claim your travel costs, including bus and train fares, if you have a receipt.",
        "You must send all your documents, including the signed form, to the office.",
    ),
)
