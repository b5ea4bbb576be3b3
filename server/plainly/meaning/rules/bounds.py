from collections.abc import Iterator

from plainly.english.cues import any_of
from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.rule import rule
from plainly.meaning.terms import Term

BOUNDS = {"more", "less", "at-least", "at-most", "before", "after", "within", "until", "by", "from"}
# These words are bounds only when one takes the place of its opposite: "under" is also in "under the Act".
_OPPOSITES = [
    ({"above", "over", "more", "higher", "maximum", "most", "exceed"}, {"below", "under", "less", "lower", "minimum"}),
    ({"exceed", "above", "over", "more than"}, {"up to"}),
    ({"before", "prior to", "earlier", "previous", "preceding"}, {"after", "once", "later", "next", "following"}),
    ({"within", "inside"}, {"outside", "after", "beyond"}),
]
_URGENT = any_of("immediately(?! before| after| following| preceding| prior)|straight away|right away|without delay")
_SOON = any_of(f"{_URGENT.pattern}|at once|now|urgent\\w*|prompt\\w*|as soon as|immediate|instant\\w*|forthwith")


def _negated_away(term: Term, other: Side) -> bool:
    """As "no later than", when the other text says "by"."""
    return any(f"not-{term.says}" in one.allows and one.allows & term.allows for one in other.changed)


def _reversed(both: Comparison) -> Iterator[tuple[Term, Term]]:
    for lost, added in both.gaps:
        if any(term.says == "not" for term in lost + added) or len(lost + added) > 8:
            continue
        for old in lost:
            for new in added:
                words = old.text.lower(), new.text.lower()
                if any(a in one and b in other for one, other in _OPPOSITES for a, b in (words, words[::-1])):
                    yield old, new


@rule(
    "bound",
    "A limit or deadline {}changed",
    catches=[
        ("Your capital exceeds £16,000.", "Your capital is at least £16,000."),
        ("Apply within 28 days.", "Apply after 28 days."),
        ("Pay prior to arrival.", "Pay after you arrive."),
        ("Apply by 5 June.", "Apply on 5 June."),
        ("You must be 66 or over.", "You must be over 66."),
        ("Contact your lender immediately.", "Contact your lender."),
        ("Report the leak to us without delay.", "Report the leak to us."),
        ("Immediately tell your lender.", "Tell your lender."),
        ("You can get up to £500.", "You can get £500."),
        ("We tax income above the threshold.", "We tax income below the threshold."),
    ],
    passes=[
        ("Your capital exceeds £16,000.", "Your capital is more than £16,000."),
        ("Contact your lender immediately.", "Contact your lender at once."),
        ("Pay prior to arrival.", "Pay before you arrive."),
        ("Apply no later than 5 June.", "Apply by 5 June."),
        ("We lend a sum not exceeding £500.", "We lend a sum of up to £500."),
    ],
)
def bounds(both: Comparison) -> Iterator[Finding]:
    lost = [term for term in both.lost(BOUNDS) if not _negated_away(term, both.rewrite)]
    added = [
        term
        for term in both.added(BOUNDS)
        if not _negated_away(term, both.source) and not (both.is_split and term.says in both.source.said)
    ]
    yield from both.describe(lost, added)
    if not _SOON.search(both.rewrite.text):
        yield from (Finding("urgency", words) for words in both.source.phrases(_URGENT))
    if not (lost or added):
        for old, new in _reversed(both):
            yield both.finding("reversed", old, new)
