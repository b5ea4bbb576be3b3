"""Two conditions, either of which is enough: "... if A, or if B"."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import finite_verbs, matches, words
from plainly.parsing import Doc
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splices, cut

_QUESTION = cues.any_of(
    "(?:ask|check|know|see|determine|decide|tell|note|show|state|indicate|say|confirm|consider)s?|find out|even|example"
)
_SECOND = re.compile(r"\bor(?= (?:if|when|where)\b)")


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _SECOND):
        host, word = scope.host_of(join), doc[join.end]
        if host is None or words(doc[join.end :]) < 6 or not finite_verbs(doc[join.end :]):
            continue
        twins = [token for token in doc[host.i + 1 : join.start] if token.lower_ == word.lower_]
        # "Ask if A or if B" is a question, and "only if" would be false of each alone.
        if len(twins) != 1 or twins[0].head.dep_ != "advcl" or cues.FOCUS.search(doc[: join.start].text):
            continue
        result, first = doc[: twins[0].i], doc[twins[0].i + 1 : join.start]
        asks = _QUESTION.search(result.text)
        if asks or cues.CONDITION.search(f"{result[host.i :].text} {first.text} {doc[join.end + 1 :].text}"):
            continue
        if finite_verbs(first) and not scope.has_inner_clause(result[host.i + 1 :]):
            yield [cut(join[0], word, "the same applies")]


PATTERN = Pattern(
    "clauses",
    "Either of two conditions is enough. Each now has its own sentence.",
    find,
    examples={
        "You can get a refund if the train is cancelled or if it arrives an hour late.": (
            "You can get a refund if the train is cancelled. The same applies if it arrives an hour late."
        ),
    },
    leave_alone=(
        "You can get a refund only if the train is cancelled or if it arrives an hour late.",
        "We will ask if the train was cancelled or if it arrived an hour late.",
    ),
)
