"""A reason or result at the end of a sentence: "because", ", as", ", so"."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    clause_in,
    clause_start,
    is_clause,
    is_imperative,
    matches,
    modal_of,
    root_of,
    words,
)
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splices, cut, word_before

_REASON = re.compile(r"\b(?:because|as|since)\b")
_RESULT = re.compile(r"(?<=, )so\b(?! (?:that|as|long|far|much|many)\b)")
# Nobody writes "you need not pay because ..." to deny the reason.
_EXEMPT = cues.any_of("(?:do|does) not need to|(?:is|are) not required to|need not")
_REPORTS = {"say", "see", "know", "expect", "determine", "deem", "consider", "require", "think", "direct", "appear"}


def _gives_reason(join: Span, host: Token) -> bool:
    doc, word, verb = join.doc, join[0], join[0].head
    before, comma = doc[: join.start], word.nbor(-1).text == ","
    if word.dep_ != "mark" or not is_clause(verb) or verb.right_edge.i < len(doc) - 2 or words(doc[join.end :]) < 5:
        return False
    if (word.nbor(-1).pos_ == "ADV" and not comma) or word_before(word).lower_ in {"example", "instance"}:
        return False
    # "You cannot be evicted because you complained" denies the reason, not the eviction.
    claim = doc[clause_start(host) : join.start]
    if (
        word.lower_ == "because"
        and not comma
        and ((not scope.is_plain_claim(claim) and not _EXEMPT.search(claim.text)) or modal_of(host) in {"may", "might"})
    ):
        return False
    # With no comma, the reason may be part of a requirement, or belong to a nearer verb.
    nearer = any(token.tag_ == "VBG" and token.dep_ == "acl" for token in before[host.i + 1 :])
    if not comma and (nearer or modal_of(host) in {"must", "shall"}):
        return False
    if cues.CONDITION.search(doc[host.i : join.start].text) or (
        scope.has_inner_clause(before[host.i + 1 :]) and not comma
    ):
        return False
    if word.lower_ == "because":
        return True
    # "As" and "since" also mean "in the way that", "while" and "from the time that".
    stative = (
        modal_of(verb) or verb.lemma_ in {"be", "have", "need"} or cues.NEGATION.search(doc[join.end : verb.i].text)
    )
    explains = (
        doc[join.end].lower_ == "this" and verb.i == join.end + 1 and verb.tag_ == "VBZ" and verb.lemma_ != "mean"
    )
    complete = any(child.dep_ in {"dobj", "attr", "acomp", "prep", "xcomp", "ccomp", "advcl"} for child in verb.rights)
    near = before[-4:] if comma else before
    compared = cues.any_of("as|same|such|so|just").search(near.text) or word.nbor().lower_ in {"if", "though"}
    timed = word.lower_ == "since" and not comma
    return bool((stative or explains) and complete and not (compared or timed)) and verb.lemma_ not in _REPORTS


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _REASON):
        host = scope.host_of(join)
        if host is not None and _gives_reason(join, host) and not re.search(", (?:and|but) ", doc[join.end :].text):
            yield [cut(join[0], doc[join.end], "this is because")]
    for join in matches(doc, _RESULT):
        before, after = doc[: join.start - 1], doc[join.end : -1]
        first, second = clause_in(before), clause_in(after)
        if first is None or second is None or min(words(before), words(after)) < 4:
            continue
        # "Bring ID, so we can check it" gives a purpose.
        wished = modal_of(second) in {"can", "could"} or (not modal_of(second) and not is_imperative(second))
        purpose = wished and (is_imperative(first) or modal_of(first) or after.text.startswith("we can "))
        if not purpose and root_of(doc) in {first, second}:
            yield [cut(join[0], after[0], "so")]


PATTERN = Pattern(
    "discourse",
    "The reason or result now has its own sentence, with a word that keeps the link.",
    find,
    examples={
        "You do not need to book a place because the hall has plenty of seats.": (
            "You do not need to book a place. This is because the hall has plenty of seats."
        ),
        "The bridge will close in May because the deck needs urgent repairs.": (
            "The bridge will close in May. This is because the deck needs urgent repairs."
        ),
        "Keep your receipt in a safe place, as you will need it for a refund.": (
            "Keep your receipt in a safe place. This is because you will need it for a refund."
        ),
        "The car park is small, so you should come by bus.": "The car park is small. So you should come by bus.",
    },
    leave_alone=(
        "We do not refuse claims for small faults, for example, because the form is in pencil.",
        "Your employer cannot dismiss you because you have joined a union.",
        "You can claim the grant if you left work because you were caring for a child.",
        "Schools may read the paper early, so they know which tools to put out.",
        "You will not lose your job or be punished because you have made a complaint.",
        "The rent has gone up twice since the tenant moved into the flat.",
        "Write your name on the form as it appears in your passport.",
    ),
)
