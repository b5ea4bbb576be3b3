"""A contrast at the end of a sentence: ", although", ", whereas"."""

import re
from collections.abc import Iterator

from plainly.english.tree import is_clause, matches, words
from plainly.parsing import Doc
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splices, cut

_CONTRAST = re.compile(r"\b(?:although|whereas)\b|(?<=, )(?:though|while|whilst)\b")


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _CONTRAST):
        host, verb = scope.host_of(join), join[0].head
        if host is None or not is_clause(verb) or verb.right_edge.i < len(doc) - 2 or words(doc[join.end :]) < 4:
            continue
        if join.text.startswith("whil"):
            # "While" is a contrast, not a time, only between parallel statements about different things.
            parallel = verb.lemma_ == host.lemma_ or doc[join.end].lower_ in {"other", "others"}
            if not parallel or doc[join.end].lower_ in {"you", "they", "we", "it", "he", "she"}:
                continue
        yield [cut(join[0], doc[join.end], "but in that case," if scope.opens_with_condition(host) else "but")]


PATTERN = Pattern(
    "discourse",
    "The contrast now has its own sentence. The first sentence is true without it.",
    find,
    examples={
        "The service is free for residents, although you may have to pay for parts.": (
            "The service is free for residents. But you may have to pay for parts."
        ),
    },
    leave_alone=(
        "You must not use a phone, while you are driving a lorry.",
        "You must send a tax return even if you have no tax to pay.",
    ),
)
