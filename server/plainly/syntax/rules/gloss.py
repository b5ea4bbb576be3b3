"""A bracket that says what a term means: "back pay (money that you are owed)", "(in other words, ...)"."""

import re
from collections.abc import Iterator

from plainly.english.tree import brackets, words
from plainly.parsing import Doc, Span
from plainly.syntax import scope
from plainly.syntax.nouns import core
from plainly.syntax.pattern import Pattern, Splices, mid_sentence, move_to_end
from plainly.syntax.rules import description

_MARKER = re.compile(r"(?:i\.?e\.?|that is|meaning),? (.+)")


def _term(aside: Span) -> Span | None:
    """The noun before the bracket with its adjectives, unless a longer phrase may be what is explained."""
    noun = aside[0].nbor(-1)
    if noun.pos_ != "NOUN" or noun.dep_ == "conj":
        return None
    start = core(noun).start
    while start and aside.doc[start - 1].dep_ == "amod":
        start -= 1
    return aside.doc[start : aside.start] if aside.start - start > 1 else None


def _meaning(inner: Span) -> str | None:
    if marked := _MARKER.fullmatch(inner.text):
        after = next(token for token in inner if token.idx >= inner.start_char + marked.start(1))
        return (
            marked[1]
            if after.pos_ in {"NOUN", "DET", "ADJ"} and scope.is_phrase(inner[after.i - inner.start :])
            else None
        )
    # A general noun and a clause that narrows it is the shape of a definition.
    noun = next((token for token in inner[:4] if token.pos_ == "NOUN"), None)
    if noun is None or inner[0].pos_ not in {"NOUN", "DET"} or inner[0].lower_ in {"this", "these", "each", "every"}:
        return None
    narrowed = noun.nbor().lower_ in {"you", "that", "who"} or (noun.nbor().tag_ == "VBN" and inner[0].lower_ == "a")
    return inner.text if narrowed else None


def find(doc: Doc) -> Iterator[Splices]:
    if doc[-1].text != "." or any(description.find(doc)):
        return
    for aside in brackets(doc):
        term = _term(aside)
        if term is not None and words(aside) >= 6 and (meaning := _meaning(aside[1:-1])):
            yield move_to_end(aside, f"here, “{mid_sentence(term)}” means {meaning}")


PATTERN = Pattern(
    "appositive",
    "A bracket explained a term. The explanation now has its own sentence.",
    find,
    examples={
        "If you get an enforcement notice (ie a letter that orders you to stop work), you can appeal.": (
            "If you get an enforcement notice, you can appeal. "
            "Here, “enforcement notice” means a letter that orders you to stop work."
        ),
    },
    leave_alone=("If you get an enforcement notice (if it comes by post on a weekday), you can appeal.",),
)
