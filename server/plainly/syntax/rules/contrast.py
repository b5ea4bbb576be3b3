"""A contrast at the end of a sentence: ", although", ", whereas", "even if", "regardless of"."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import is_clause, matches, words
from plainly.parsing import Doc
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splices, cut

_CONTRAST = re.compile(r"\b(?:although|whereas)\b|(?<=, )(?:though|while|whilst)\b")
_REGARDLESS = re.compile(
    r"\b(?:even (?:if|though|when|where)|regardless of|irrespective of|no matter)\b|(?<=, )whether or not\b"
)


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
    for join in matches(doc, _REGARDLESS):
        host, tail = scope.host_of(join), doc[join.end : -1]
        if host is None or words(tail) < 4 or re.search(rf", (?:but|and|so|{cues.CONDITION.pattern})", tail.text):
            continue
        reported = any(token.dep_ == "ccomp" for token in doc[host.i + 1 : join.start])
        if not reported and not cues.any_of("unless|provided|as long as|except").search(tail.text):
            yield [cut(join[0], join[0], "this is" if join.text == "even though" else "this applies")]


PATTERN = Pattern(
    "discourse",
    "The contrast now has its own sentence. The first sentence is true without it.",
    find,
    examples={
        "The service is free for residents, although you may have to pay for parts.": (
            "The service is free for residents. But you may have to pay for parts."
        ),
        "You must send a tax return even if you have no tax to pay.": (
            "You must send a tax return. This applies even if you have no tax to pay."
        ),
    },
    leave_alone=(
        "You must not use a phone, while you are driving a lorry.",
        "You can keep the badge even if you move house, provided that you tell us.",
        "Any tenant, even if the rent is paid, can be asked to leave.",
    ),
)
