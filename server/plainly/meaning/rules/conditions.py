from collections.abc import Iterator
from itertools import product

from plainly.english.cues import IF_WORDS, LINKS_BACK, any_of
from plainly.meaning.comparison import Comparison, Finding
from plainly.meaning.rule import rule
from plainly.meaning.splits.conditions import only_linked, untied
from plainly.meaning.splits.faults import lone_choices
from plainly.meaning.splits.parts import Split
from plainly.meaning.terms import Term

_TRUE_CONDITIONS = IF_WORDS | LINKS_BACK | {"whether", "who", "whose", "while", "must", "only", "should"}
_TRUE_CONDITIONS |= {"cas", "depend", "provid", "subject to", "condition"}
_EXCEPTION = any_of("unless|except|provided that|as long as|only if|(?<!even )if")
_REGARDLESS = any_of("even (?:if|when|where|though)|whether or not|regardless|no matter")
_CONCEDED = any_of("even|whether|regardless|irrespective|notwithstanding|despite|(?:al)?though|while|spite")


def _still_conditional(both: Comparison, term: Term) -> bool:
    """The little words that "allow" an "if" are common, so one counts only in the place of the condition."""
    return any(
        "if" in new.allows and (new.says == "if" or new.key in _TRUE_CONDITIONS or abs(new.gap - term.gap) <= 1)
        for new in both.rewrite.changed
    )


def _reversed(both: Comparison) -> Iterator[Finding]:
    """ "Unless" is "if not", so one may become the other only as a "not" or an "only" comes or goes."""
    old, new = (sum(term.says in ("not", "only") for term in side.terms) for side in (both.source, both.rewrite))
    for lost, added in both.gaps if old == new else ():
        for one, other in product(lost, added):
            if {one.key, other.key} == {"if", "unless"}:
                yield both.finding("reversed", one, other, after=4)


@rule(
    "condition",
    "A condition or exception {}changed",
    catches=[
        ("If you move house, you must tell us.", "You move house. You must tell us."),
        ("You can park here unless it is market day.", "You can park here if it is market day."),
        ("The pass is free provided that you live here.", "The pass is free and you live here."),
        ("A fee is due except where the pupil is in care.", "A fee is due even if the pupil is in care."),
        ("You get a refund if you cancel.", "You get a refund whether or not you cancel."),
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
def conditions(both: Comparison) -> Iterator[Finding]:
    lost = both.lost({"except"}) + [
        t for t in both.source.changed if t.says == "if" and not _still_conditional(both, t)
    ]
    added = [
        t for t in both.added({"except", "if"}) if t.says not in both.source.senses and t.key not in ("when", "where")
    ]
    waived = [] if _CONCEDED.search(both.source.text) else list(both.traded(_EXCEPTION, _REGARDLESS, "traded"))
    yield from waived or list(both.describe(lost, added, after=4)) or _reversed(both)
    if not lost:
        yield from untied(both)


@rule(
    "standalone",
    "A sentence is {}not true when read alone",
    catches=[
        ("You can appeal if we refuse your claim.", "You can appeal. This applies if we refuse your claim."),
        ("If you show an old permit, you will be fined.", "You may show an old permit. If so, you will be fined."),
        ("You must pay the fine or attend a course.", "You must pay the fine. Or you must attend a course."),
    ],
    passes=[
        (
            "You can appeal if we refuse your claim; the appeal is free.",
            "You can appeal if we refuse your claim. The appeal is free.",
        )
    ],
)
def standalone(both: Comparison) -> Iterator[Finding]:
    if both.is_split:
        yield from only_linked(both)
        yield from lone_choices(Split(both))
