from collections.abc import Iterator
from itertools import pairwise

from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.rule import rule
from plainly.meaning.terms import Term


def _denied(side: Side, term: Term) -> Term | None:
    """The word that a negation is about."""
    return term if term.sort == "word" else next(iter(side.near(term, 1, 1)), None)


def _is_denied(side: Side, word: Term) -> bool:
    """Whether a negation stands shortly before `word`, or governs it, in its own clause."""
    for term in reversed(side.terms[max(0, word.index - 8) : word.index + 1]):
        if "not" in term.allows and (term.says or term is not word):
            return True
        if term.key in ("and", "but", ".", ";"):
            break
    for head in (word.token, *word.token.ancestors):
        relations = {child.dep_ for child in head.children}
        if "neg" in relations or (head.dep_ == "conj" and relations & {"nsubj", "nsubjpass"}):
            return "neg" in relations
    return False


def _moved(side: Side, other: Side, term: Term, match: Term) -> bool:
    """A "not" left one word, which is still there, for another, which was there already."""
    one, another = _denied(side, term), _denied(other, match)
    if not (one and one.twin and another and another.twin) or match.says != "not":
        return False
    return not _is_denied(other, one.twin) and not _is_denied(side, another.twin)


def _unanswered(side: Side, other: Side) -> list[Term]:
    """Each negation needs one of its own in the other text: two of them cancel out."""
    spare = [term for term in other.changed if "not" in term.allows]
    bounds = {sense for term in other.changed for sense in term.allows if sense.startswith("not-")}
    found = []
    for term in side.changed:
        if term.says != "not":
            continue
        if any(f"not-{one.says}" in bounds for one in side.terms[term.index + 1 : term.index + 6]):
            continue
        # A word that only might be negative must stand in the negation's own place.
        usable = [one for one in spare if not _moved(side, other, term, one) and _can_answer(side, term, other, one)]
        if usable:
            spare.remove(min(usable, key=lambda one: abs(one.gap - term.gap)))
        else:
            found.append(term)
    # "Not ineligible" may become "eligible".
    cancelled = [(a, b) for a, b in pairwise(found) if a.key == "not" and b.sort == "word" and b.index == a.index + 1]
    return [term for term in found if not any(term in pair for pair in cancelled)]


def _can_answer(side: Side, term: Term, other: Side, one: Term) -> bool:
    if term.sort == "word" and term.token.lower_.endswith(one.token.lower_) and term.key != one.key:
        return False
    return bool(one.says) or abs(one.gap - term.gap) <= 1 or bool(side.context(term) & other.context(one))


def _repeated(side: Side, other: Side, term: Term) -> bool:
    """As when "does not cover A or B" becomes two sentences, each with its "not"."""
    word = _denied(side, term)
    denied = {found.key for one in other.terms if one.says == "not" and (found := _denied(other, one))}
    if word is None or not denied or not other.keys & {"or", "nor", "and"}:
        return False
    return word.key in denied or any(one.twin and _is_denied(other, one.twin) for one in side.near(term, 1))


@rule(
    "negation",
    "A “not” was {}lost, added or moved",
    catches=[
        ("These claimants are ineligible.", "These claimants are eligible."),
        ("These claimants are ineligible.", "These claimants qualify."),
        ("You are not ineligible unless you fail to notify us.", "You are not eligible unless you fail to tell us."),
        ("You are not ineligible unless you fail to notify us.", "You are not ineligible unless you tell us."),
        ("You can’t park here.", "You can park here."),
        ("We repay it with interest.", "We repay it without interest."),
        ("Rent is counted and savings are not ignored.", "Rent is not counted and savings are ignored."),
    ],
    passes=[
        ("These claimants are ineligible.", "These claimants are not eligible."),
        ("If a tenant fails to pay, we will write.", "If a tenant does not pay, we will write."),
        ("Smoking is prohibited.", "Smoking is not allowed."),
        ("The pass does not cover trains or ferries.", "The pass does not cover trains. It does not cover ferries."),
    ],
)
def negation(both: Comparison) -> Iterator[Finding]:
    source, rewrite = both.source, both.rewrite
    added = [term for term in _unanswered(rewrite, source) if not (both.is_split and _repeated(rewrite, source, term))]
    yield from both.describe(_unanswered(source, rewrite), added)
