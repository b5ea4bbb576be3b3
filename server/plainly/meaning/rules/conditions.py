import re
from collections.abc import Iterator
from itertools import product

from plainly.english.cues import LINKS_BACK
from plainly.meaning.comparison import Comparison, Side
from plainly.meaning.rule import rule
from plainly.meaning.terms import Term
from plainly.parsing import Token

_LINK_BACK = re.compile(
    r"\b(?:if (?:so|not|that|this|it|they|you do|you are|you have)|in (?:that|this|these|those|such) (?:case|event)"
    r"|(?:this|that|these|it) (?:\w+ ){0,3}(?:appl|is |are |happen|count)"
    r"|then|but|otherwise|exception|first|second|one is)",
    re.IGNORECASE,
)
_TRUE_CONDITIONS = {"if", "when", "where", "whenever", "wherever", "whether", "who", "whose", "once", "while", "must"}
_TRUE_CONDITIONS |= {"cas", "only", "until", "depend", "should", "provid", "subject to", "condition"}


def _still_conditional(both: Comparison, term: Term) -> bool:
    """The little words that "allow" an "if" are common, so one counts only in the place of the condition."""
    return any(
        "if" in new.allows
        and (new.says == "if" or new.key in _TRUE_CONDITIONS | LINKS_BACK or abs(new.gap - term.gap) <= 1)
        for new in both.rewrite.changed
    )


def _clause_of(term: Term) -> Token:
    return term.token.head if term.token.dep_ in ("mark", "advmod") else term.token


def _reversed(both: Comparison) -> Iterator[str]:
    """ "Unless" is "if not", so one may become the other only as a "not" or an "only" comes or goes."""
    old, new = (sum(term.says in ("not", "only") for term in side.terms) for side in (both.source, both.rewrite))
    for lost, added in both.gaps if old == new else ():
        for one, other in product(lost, added):
            if {one.key, other.key} == {"if", "unless"}:
                yield f"{both.source.quote(one, 4)} became {both.rewrite.quote(other, 4)}."


def _result_of(side: Side, term: Term) -> list[Term]:
    """The verb that a condition limits, with what completes it."""
    clause = _clause_of(term)
    if clause.dep_ not in ("advcl", "prep"):
        return []
    verb = clause.head
    core = [verb, *(child for child in verb.children if child.dep_ in ("dobj", "attr", "acomp", "xcomp"))]
    return [word for token in core if (word := side.at.get(token.i)) and word.sort == "word" and word.twin]


def _detached(both: Comparison) -> Iterator[tuple[Term, str]]:
    """Conditions whose result now stands in a sentence with no condition, each with the sentence that has it."""
    if not both.is_split:
        return
    for term in both.source.terms:
        if term.says not in ("if", "except"):
            continue
        end = _clause_of(term).right_edge.i
        condition = [word.twin for word in both.source.near(term, 1, 3) if word.twin and word.token.i <= end]
        result = [word.twin for word in _result_of(both.source, term) if word.twin]
        homes = [word.token.sent for word in condition]
        if result and homes and not any(word.token.sent in homes for word in result):
            alone = result[0].token.sent
            if not any(new.says in ("if", "except") and new.token.sent == alone for new in both.rewrite.terms):
                yield term, max(alone, homes[0], key=lambda sentence: sentence.start).text


@rule(
    "condition",
    "A condition or exception changed",
    catches=[
        ("If you move house, you must tell us.", "You move house. You must tell us."),
        ("You can park here unless it is market day.", "You can park here if it is market day."),
        ("The pass is free provided that you live here.", "The pass is free and you live here."),
        ("We open every day except Sunday.", "We open every day and Sunday."),
        ("If you pay late, we will close your account.", "We will close your account. If you pay late, call."),
    ],
    passes=[
        ("Where a tenant leaves, the lease ends.", "If a tenant leaves, the lease ends."),
        ("The pass is free provided that you live here.", "The pass is free as long as you live here."),
        ("Should you move house, tell us.", "If you move house, tell us."),
        ("You can appeal if we refuse your claim.", "You can appeal. This applies if we refuse your claim."),
    ],
)
def conditions(both: Comparison) -> Iterator[str]:
    lost = both.lost({"except"}) + [
        t for t in both.source.changed if t.says == "if" and not _still_conditional(both, t)
    ]
    added = [
        t for t in both.added({"except", "if"}) if t.says not in both.source.senses and t.key not in ("when", "where")
    ]
    yield from list(both.describe(lost, added, after=4)) or _reversed(both)
    if not lost:
        for term, later in _detached(both):
            if not _LINK_BACK.search(later):
                yield f"{both.source.quote(term, 4)} is no longer tied to its result."


@rule(
    "standalone",
    "A sentence is not true when read alone",
    catches=[
        ("You can appeal if we refuse your claim.", "You can appeal. This applies if we refuse your claim."),
        ("If you show an old permit, you will be fined.", "You may show an old permit. If so, you will be fined."),
    ],
    passes=[
        (
            "You can appeal if we refuse your claim, and the appeal is free.",
            "You can appeal if we refuse your claim. The appeal is free.",
        )
    ],
)
def standalone(both: Comparison) -> Iterator[str]:
    for term, _ in _detached(both):
        yield f"{both.source.quote(term, 4)} and its result are now in different sentences."
