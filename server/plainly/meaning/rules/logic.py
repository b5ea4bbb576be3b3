from collections.abc import Iterator

from plainly.english.cues import any_of
from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.rule import rule
from plainly.meaning.terms import Term

_EVERY = {"all", "every", "each", "both", "any", "none"}
_PART = {"some", "certain", "either", "one", "several", "most", "many"}
_BOTH, _EITHER = any_of("both"), any_of("either")
_WHOLE, _SOME_OF = any_of("all|full|whole|entire"), any_of("(?:some|most|part) of")


def _same_place(both: Comparison, old: Term, new: Term) -> bool:
    def keys(side: Side, term: Term, step: int) -> list[str]:
        return [word.key for word in side.near(term, step, 1)]

    lost, added = both.gaps[old.gap]
    shared = sum(keys(both.source, old, step) == keys(both.rewrite, new, step) for step in (-1, 1))
    return shared == 2 or (old.gap == new.gap and (shared == 1 or len(lost + added) <= 6))


def _exchanged(both: Comparison, one: set[str], other: set[str]) -> Iterator[tuple[Term, Term]]:
    for olds, news in ((one, other), (other, one)):
        for old in (term for term in both.source.changed if term.key in olds):
            kept = any(term.key in olds and _same_place(both, old, term) for term in both.rewrite.changed)
            for new in both.rewrite.changed:
                if new.key in news and not kept and _same_place(both, old, new):
                    yield old, new


def _choice_became_list(both: Comparison, term: Term) -> bool:
    """ "May do A or B" and "not A or B" can be split with "also"; "must do A or B" cannot."""
    before = both.source.terms[: term.index]
    return both.is_split and any(
        one.says in ("may", "can", "could", "might", "not") or one.key == "includ" for one in before
    )


@rule(
    "logic",
    "“And”, “or”, “all”, “some” or “only” {}changed",
    catches=[
        ("You qualify if you are 66 or receive a pension.", "You qualify if you are 66 and get a pension."),
        ("reside here; and", "live here"),
        ("Bring a passport and a bill.", "Bring a passport or a bill."),
        ("You must phone us or write to us.", "You must phone us. You must write to us."),
        ("Certain costs are covered.", "All costs are covered."),
        ("You repay the full amount of the loan.", "You pay back some of the loan."),
        ("Unlock it with either a scan or a password.", "Use both of these to unlock it: a scan, a password."),
        ("Only residents can apply.", "Residents can apply."),
    ],
    passes=[
        ("reside here; and", "live here; and"),
        ("We check the form and we write to you.", "We check the form. We write to you."),
        ("You must phone us or write to us.", "You must phone us. Or you must write to us."),
        ("It is used solely for work.", "It is used only for work."),
    ],
)
def logic(both: Comparison) -> Iterator[Finding]:
    source, rewrite = both.source, both.rewrite
    exchanged = [*_exchanged(both, {"and"}, {"or"}), *_exchanged(both, _EVERY, _PART)]
    for old, new in exchanged:
        yield both.finding("exchanged", old, new)
    if exchanged:
        return
    if "not" not in source.said:
        for one, other in ((_BOTH, _EITHER), (_EITHER, _BOTH)):
            yield from both.traded(one, other, "traded")
    yield from both.traded(_WHOLE, _SOME_OF, "traded")
    lost = both.lost({"only"}) + [term for term in both.lost({"all", "some"}) if term.says not in rewrite.senses]
    lost += [term for term in both.lost({"or"}) if not _choice_became_list(both, term) and _joins_kept(source, term)]
    if source.terms and source.terms[-1].says == "and" and source.terms[-1].twin is None:
        lost.append(source.terms[-1])  # the "and" that ends a list item
    added = [term for term in both.added({"only", "all", "or"}) if term.says not in source.senses]
    yield from both.describe(lost, added)


def _joins_kept(side: Side, term: Term) -> bool:
    """False when two near synonyms, such as "alter or amend", became one word."""
    return all(word.twin for step in (-1, 1) for word in side.near(term, step, 1))
