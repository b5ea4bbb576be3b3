import re
from collections.abc import Iterator

from plainly.english.cues import LINKS_BACK, any_of
from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.rule import rule
from plainly.meaning.terms import Term

MODALS = {"must", "must-not", "need-not", "shall", "should", "may", "can", "might", "could"}
HEDGES = {"usually", "often", "sometimes", "always", "roughly", "likely"}
_NO_DUTY = any_of(r"need not|(?:not|\w+n['’]t) (?:need|have|required|obliged) to|no need to")
_BAN = any_of(r"must not|mustn['’]t|cannot|can['’]t|not allowed to")
_ADVICE = any_of("encouraged|advised|recommended|urged|invited")
_DUTY = any_of("must|required|ha(?:ve|s) to")
_EFFORT = any_of("(?:will|shall|we) (?:endeavou?r|aim|try|seek|strive|attempt|hope|make every effort) to")
_UNPROMISED = any_of(r"endeavou?r|aims?|tr(?:y|ies)|seek|strive|attempt|hope|effort|best|all we can|usually|want|work")
_STATES = {"be", "mean", "include", "apply", "have", "constitute", "consist", "remain", "become"}


def _states_a_fact(term: Term) -> bool:
    """The "shall" of "shall mean" or "if the court shall find" is no duty, and may go."""
    verb = term.token.head
    passive = any(child.dep_ == "auxpass" for child in verb.children)
    return term.says == "shall" and (verb.lemma_ in _STATES or passive or verb.dep_ not in ("ROOT", "conj"))


def _became_order(both: Comparison, term: Term) -> bool:
    """ "You must tell us" may become "Tell us"."""
    if term.says not in ("must", "must-not") or both.source.neighbour(term, -1) != "you":
        return False
    for new in both.gaps[term.gap][1] or [word.twin for word in both.source.near(term, 1, 1) if word.twin]:
        verb = new.token.head if new.token.dep_ in ("aux", "neg") else new.token
        if verb.tag_ == "VB" and verb.dep_ == "ROOT" and not any(c.dep_.startswith("nsubj") for c in verb.children):
            return True
    return False


def _time_shifted(both: Comparison) -> Iterator[Finding]:
    for old in both.source.terms:
        if old.twin and old.token.dep_ == old.twin.token.dep_ == "ROOT":
            for past, future, side in ((old, old.twin, both.rewrite), (old.twin, old, both.source)):
                modal = _modal_of(side, future)
                if past.token.tag_ == "VBD" and modal and modal.key == "will" and modal.twin is None:
                    terms = (old, modal) if past is old else (modal, old.twin)
                    yield both.finding("time", *terms, "{old} and {new} are not about the same time.", after=1)


def _modal_of(side: Side, word: Term) -> Term | None:
    """The modal that governs a verb, also through "and" and "or"."""
    verb = word.token
    while True:
        modals = [side.at.get(child.i) for child in verb.children if child.tag_ == "MD"]
        if modals or verb.dep_ != "conj":
            return modals[0] if modals else None
        verb = verb.head


def _repeats(both: Comparison, term: Term) -> bool:
    """A split may repeat a modal of the source, but not on a verb that had another."""
    verb = both.rewrite.at.get(term.token.head.i)
    before = _modal_of(both.source, verb.twin) if verb and verb.twin and term.token.tag_ == "MD" else None
    if before:
        return term.says in before.allows
    if both.is_split and (both.source.said & {"if", "except", "until"} or both.source.keys & {"where", "when"}):
        # A list of conditions may become "You must also ...", and one condition "You may ... If so".
        linked = any(new.key in LINKS_BACK for new in both.rewrite.changed)
        if term.says == "must" or (linked and term.says in ("may", "might")):
            return True
    return both.is_split and term.says in both.source.senses


def _offers_example(both: Comparison, term: Term) -> bool:
    """The "could" of "For example, this could be ..." says only what the source's own "for example" said."""
    marks = re.compile(r"\b(?:for example|for instance|such as|e\.g\.|eg\b)|(?:\(|, )like ", re.IGNORECASE)
    offered = re.search(r"For example, this could be\b|could be, for example,", term.token.sent.text)
    added = term.key == "could" and term.token.head.lower_ == "be"
    return bool(both.is_split and offered and added and marks.search(both.source.text))


def _made_certain(both: Comparison) -> Iterator[Finding]:
    """ "May" became "will" in the same place, whatever other "may" the rewrite has gained."""
    for term in both.source.changed:
        if term.says in ("may", "might", "could", "can"):
            modals = [new for new in both.gaps[term.gap][1] if new.token.tag_ == "MD"]
            others = [old for old in both.gaps[term.gap][0] if old.token.tag_ == "MD" and old is not term]
            if [new.key for new in modals] == ["will"] and not others:
                yield both.finding("made certain", term, modals[0])
            elif modal := _will_on_same_verb(both, term):
                yield both.finding("made certain", term, modal)


def _will_on_same_verb(both: Comparison, term: Term) -> Term | None:
    verb = both.source.at.get(term.token.head.i)
    modal = _modal_of(both.rewrite, verb.twin) if verb and verb.twin else None
    return modal if modal and modal.key == "will" and not modal.twin and not both.rewrite.said & MODALS else None


def _duty_in_condition(both: Comparison) -> Iterator[Finding]:
    for term in both.rewrite.changed:
        clause = term.token.head
        opens = any(child.lower_ in ("if", "unless") for child in clause.children)
        if (
            term.key == "must"
            and opens
            and any(old.says == "shall" and old.gap == term.gap for old in both.source.changed)
        ):
            yield both.finding("duty in condition", None, term, "{new} turns a condition into a duty.")


@rule(
    "force",
    "How firm or certain it is {}changed",
    catches=[
        ("We aim to reply within a week.", "We reply within a week."),
        ("You must send the form.", "You can send the form."),
        ("You should send the form.", "You must send the form."),
        ("You may be eligible for a grant.", "You can get a grant."),
        ("Your rent may increase.", "Your rent will go up."),
        ("We paid the grant.", "We will pay the grant."),
        ("You need not attend.", "You must not attend."),
        ("You do not have to make them sign it.", "You cannot make them sign it."),
        ("Parents are encouraged to attend.", "Parents have to attend."),
        ("Asthma can be caused by dust.", "Dust will cause asthma."),
        ("We aim to visit within a week.", "We will visit within a week."),
        ("We normally reply by post.", "We reply by post."),
        ("If the court shall find a fault, it ends the lease.", "If the court must find a fault, it ends the lease."),
    ],
    passes=[
        ("The landlord shall repair the roof.", "The landlord must fix the roof."),
        ("You are required to attend.", "You must attend."),
        ("You are not required to attend.", "You do not have to attend."),
        ("You must notify us prior to moving.", "Tell us before moving."),
        ("You may appeal.", "You can appeal."),
        ("You must tell us, for example by post.", "You must tell us. For example, this could be by post."),
        ("You must sign the form and return it.", "You must sign the form. You must also send it back."),
    ],
)
def force(both: Comparison) -> Iterator[Finding]:
    lost = [term for term in both.lost(MODALS | HEDGES) if not (_states_a_fact(term) or _became_order(both, term))]
    added = [term for term in both.added(MODALS | HEDGES) if not (_repeats(both, term) or _offers_example(both, term))]
    traded = [*both.traded(_NO_DUTY, _BAN, "traded"), *both.traded(_ADVICE, _DUTY, "traded")]
    yield from traded or list(both.describe(lost, added)) or _made_certain(both)
    if not _UNPROMISED.search(both.rewrite.text):
        yield from (Finding("effort", words) for words in both.source.phrases(_EFFORT))
    yield from _duty_in_condition(both)
    yield from _time_shifted(both)
