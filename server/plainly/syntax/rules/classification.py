"""What a particular thing is, and then what it does: "The Trust is a charity that runs ..."."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    children,
    is_plural,
    matches,
    modal_of,
    opening,
    subject_of,
    tensed,
    words,
)
from plainly.parsing import Doc
from plainly.syntax import scope
from plainly.syntax.nouns import is_definite
from plainly.syntax.pattern import Pattern, Splices, cut, word_before

_CLAUSE = re.compile(r"\b(?:that|which)\b")
# "The result is a fee that ..." says which fee. It does not say what the result does.
_ABSTRACT = cues.any_of("aim|result|purpose|example|exception|term|effect|problem|reason|question|answer|following")


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _CLAUSE):
        host, word, tail = scope.host_of(join), join[0], doc[join.end : -1]
        if host is None or host.lower_ not in {"is", "are", "was"} or modal_of(host) or opening(host):
            continue
        subject, kinds = subject_of(host), children(host, "attr")
        if (
            subject is None
            or len(kinds) != 1
            or words(tail) < 6
            or not tail[0].is_alpha
            or not scope.is_plain_claim(doc[: join.start])
        ):
            continue
        kind, verb = kinds[0], word.head
        if verb.head != kind or verb.dep_ != "relcl" or verb.right_edge.i < len(doc) - 2:
            continue
        if word.dep_ not in {"nsubj", "nsubjpass"} or cues.CONDITION.search(doc[: join.start].text):
            continue
        if kind.conjuncts or kind.left_edge.lower_ in {"the", "any", "those"} or word_before(word).i - kind.i > 4:
            continue
        plural = is_plural(kind)
        if tensed(verb).tag_ == ("VBZ" if plural else "VBP"):
            continue
        if is_definite(subject) and not _ABSTRACT.fullmatch(subject.lemma_) and plural == is_plural(subject):
            yield [cut(word, tail[0], "they" if plural else "it")]


PATTERN = Pattern(
    "relative",
    "One sentence now says what the thing is, and the next says what it does.",
    find,
    examples={
        "The Harbour Trust is a small charity that looks after the piers and the lighthouse.": (
            "The Harbour Trust is a small charity. It looks after the piers and the lighthouse."
        ),
    },
    leave_alone=(
        "The Harbour Trust is a small charity that’s run by the people who moor their boats here.",
        "A houseboat is a vessel that someone uses as a home for most of the year.",
        "The Harbour Trust is not a body that looks after the piers and the lighthouse.",
        "The only exception is a boat that stays in the harbour for less than a day.",
    ),
)
