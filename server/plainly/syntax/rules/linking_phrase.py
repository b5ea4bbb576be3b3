"""A closing clause or phrase whose link can open a sentence: ", in which case", ", as set out in", "(known as"."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import brackets, finite_verbs, matches, words
from plainly.parsing import Doc
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splice, Splices, cut, end_of

_BEFORE_CLAUSE = {
    "in which case": "in that case,",
    "in which event": "in that case,",
    "at which point": "at that point,",
    "at which time": "at that time,",
    "after which": "after that,",
    "during which time": "during that time,",
    "whereupon": "then",
    **{
        f"{share} of {word}": f"{share} of {pointer}"
        for share in ("all", "some", "many", "most", "each", "both", "none", "one")
        for word, pointer in (("which", "these"), ("whom", "them"))
    },
}
_LINK = re.compile(rf"(?<=, )(?:{'|'.join(_BEFORE_CLAUSE)})\b")
_POINTER = re.compile(
    r"(?<=, )as(?= (?:set out|set forth|described|explained|shown|outlined|detailed|required) (?:in|by|on|at)\b)"
)
_EMPHASIS = re.compile(r"(?<=, )(?:especially|particularly)(?= (?:if|when|where|for|in|during)\b)")
_ALIAS = re.compile(r"(?:(?:also|sometimes|often|commonly) )?(?:known as|called|referred to as)\b")


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _LINK):
        tail = doc[join.end : -1]
        verbs = finite_verbs(tail)
        if not verbs or words(tail) < 3 or re.search(", (?:and|but|or) ", tail.text):
            continue
        disagrees = verbs[0].tag_ == "VBZ" and join[0].lower_ in {"all", "some", "many", "most", "both"}
        if scope.host_of(join) and not disagrees:
            yield [cut(join[0], doc[join.end + (doc[join.end].text == ",")], _BEFORE_CLAUSE[join.text])]
    for pattern, opener in ((_POINTER, "this is"), (_EMPHASIS, "this applies")):
        for join in matches(doc, pattern):
            host, tail = scope.host_of(join), doc[join.end : -1]
            if host is None or words(tail) < 4 or "," in tail.text or cues.CONDITION.search(tail[1:].text):
                continue
            if scope.is_plain_claim(doc[: join.start]) and not cues.CONDITION.search(doc[host.i : join.start].text):
                yield [cut(join[0], tail[0] if pattern is _POINTER else join[0], opener)]
    for aside in brackets(doc):
        if aside.end == len(doc) - 1 and doc[-1].text == "." and aside.start > 4 and _ALIAS.match(aside[1:].text):
            opener = "these are" if aside[0].nbor(-1).tag_ == aside[-2].tag_ == "NNS" else "this is"
            yield [cut(aside[0], aside[1], opener), Splice(aside[-1].idx, end_of(aside[-1]), "")]


PATTERN = Pattern(
    "relative",
    "A closing remark now has its own sentence, with words that keep the link.",
    find,
    examples={
        "We may refuse the claim, in which case we will write to you.": (
            "We may refuse the claim. In that case, we will write to you."
        ),
        "We run nine pools, many of which stay open until ten.": (
            "We run nine pools. Many of these stay open until ten."
        ),
        "You can ask us to look again (known as a review).": (
            "You can ask us to look again. This is known as a review."
        ),
    },
    leave_alone=("You must state the year in which the house was built.",),
)
