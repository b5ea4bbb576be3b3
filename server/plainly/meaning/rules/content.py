from collections.abc import Iterator, Sequence
from itertools import groupby

from plainly.meaning.accounting import Accounts
from plainly.meaning.comparison import Finding, Side
from plainly.meaning.rule import rule
from plainly.meaning.terms import Term
from plainly.parsing import Span

MIN_ENTAILMENT = 0.3


def _phrase(side: Side, terms: Sequence[Term]) -> Span:
    words = [term for term in terms if term.sort != "glue"]
    return side.words(words[0], words[-1].index - words[0].index, across_stops=True)


def _runs(terms: list[Term]) -> Iterator[tuple[Term, ...]]:
    return (tuple(run) for _, run in groupby(terms, lambda term: term.gap))


@rule(
    "omission",
    "Something was {}left out",
    catches=[
        ("Bring your passport, a photograph and the fee.", "Bring your passport and the fee."),
        ("The grant is for small businesses.", "The grant is for businesses."),
    ],
    passes=[
        ("In order to obtain assistance, telephone us.", "To get help, call us."),
        ("We will carry out an inspection of the property.", "We will inspect the property."),
    ],
)
def omissions(both: Accounts) -> Iterator[Finding]:
    for run in _runs(both.account.dropped):
        yield Finding("lost", _phrase(both.source, run), None, "nothing in the rewrite stands for {old}.", run)


@rule(
    "addition",
    "Something was {}added",
    catches=[
        ("Bring the form.", "Bring the form and your passport."),
        ("You can appeal to the tribunal.", "You can appeal to the tribunal through a lawyer."),
    ],
    passes=[("The fee, which is £5, covers postage.", "The fee covers postage. This fee is £5.")],
)
def additions(both: Accounts) -> Iterator[Finding]:
    for run in _runs(both.account.invented):
        yield Finding("added", None, _phrase(both.rewrite, run), "nothing in the source stands for {new}.", run)


@rule(
    "word",
    "A word was {}replaced by one that does not mean the same",
    catches=[
        ("You can refinance your mortgage.", "You can cancel your mortgage."),
    ],
    passes=[("You can purchase additional permits.", "You can buy extra permits.")],
)
def swaps(both: Accounts) -> Iterator[Finding]:
    for run in _runs(sorted(both.account.swapped, key=lambda term: term.gap)):
        old, new = both.gaps[run[0].gap]
        yield Finding("replaced", _phrase(both.source, old), _phrase(both.rewrite, new), terms=run)


@rule(
    "entailment",
    "The two texts {}do not say the same",
    catches=[("The office is open in the morning.", "The office is closed in the morning.")],
    passes=[("The office relocated from Leeds to York.", "The office moved from Leeds to York.")],
)
def entailed(both: Accounts) -> Iterator[Finding]:
    if both.inferences is None:
        return
    backward, forward = both.inferences
    if forward.follows < MIN_ENTAILMENT:
        yield Finding("added", None, both.rewrite.doc[:], "the source does not support all of {new}.")
    elif backward.follows < MIN_ENTAILMENT:
        yield Finding("lost", both.source.doc[:], None, "the rewrite does not cover all of {old}.")
