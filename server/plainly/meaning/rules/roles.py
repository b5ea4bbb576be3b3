from collections.abc import Iterator

from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.lexicon import are_two_parties, known_swap, lexicon
from plainly.meaning.rule import rule
from plainly.meaning.terms import Term
from plainly.parsing import Token

_PERSONS = dict.fromkeys(("you", "your", "yours", "yourself"), "you")
_PERSONS |= dict.fromkeys(("we", "us", "our", "ours", "ourselves"), "we")
_PERSONS |= dict.fromkeys(("they", "them", "their", "he", "him", "his", "she", "her"), "they")
_GIVING = {"pay", "give", "send", "sell", "lend", "provide", "submit", "issue"}
_GETTING = {"get", "receive", "buy", "borrow", "obtain"}


def person(term: Term) -> str | None:
    return _PERSONS.get(term.token.lower_) if term.token.pos_ == "PRON" else None


def _party(side: Side, verb: Token, doer: bool) -> list[Term]:
    """The words for who does `verb`, or else for who or what it is done to."""
    heads = []
    for child in verb.children:
        if child.dep_ in (("nsubj",) if doer else ("dobj", "nsubjpass", "dative")) and child.pos_ != "ADP":
            heads.append(child)
        elif child.dep_ == "agent" if doer else child.lower_ == "to" and child.pos_ == "ADP":
            heads += [noun for noun in child.children if noun.dep_ == "pobj"]
    tokens = [token for head in heads for noun in (head, *head.conjuncts) for token in (noun, *noun.lefts)]
    named = [t for t in tokens if t.dep_ in ("compound", "nmod") or t in heads or t.dep_ == "conj"]
    terms = [term for token in named if (term := side.at.get(token.i))]
    return [term for term in terms if term.sort == "word" or person(term) in ("you", "we")]


def _same_party(old: list[Term], new: list[Term]) -> bool:
    return any((person(a) and person(a) == person(b)) or known_swap(a, b) for a in old for b in new)


def _verb_pairs(both: Comparison) -> Iterator[tuple[Term, Term]]:
    """Each verb of the source with the same verb in the rewrite, or with its one synonym there."""
    new_verbs = [term for term in both.rewrite.changed if term.token.pos_ == "VERB" and term.sort == "word"]
    for verb in both.source.terms:
        if verb.token.pos_ == "VERB" and verb.sort == "word":
            found = [verb.twin] if verb.twin else [new for new in new_verbs if lexicon().swaps(verb, new) >= 2]
            if len(found) == 1 and found[0].token.pos_ == "VERB":
                yield verb, found[0]


def _doer_changed(both: Comparison) -> Iterator[Finding]:
    source, rewrite = both.source, both.rewrite
    for verb, match in _verb_pairs(both):
        old, new = _party(source, verb.token, True), _party(rewrite, match.token, True)
        if not (old and new) or _same_party(old, new):
            continue
        was_receiver = _same_party(_party(source, verb.token, False), new)
        is_receiver = _same_party(old, _party(rewrite, match.token, False))
        # The parser slips on long subjects, so the old doer must not stand before the verb in any role.
        before = [term for term in rewrite.terms[: match.index] if term.token.sent == match.token.sent]
        displaced = verb.twin and new[-1].key in source.keys and not _same_party(old, before)
        if was_receiver and is_receiver:
            yield both.finding("exchanged", old[-1], new[-1], "{old} and {new} have changed places.", after=0)
        elif displaced and _is_main(verb) and _is_main(match):
            yield both.finding("displaced", old[-1], new[-1], "what was said of {old} is now said of {new}.", after=0)


def _is_main(verb: Term) -> bool:
    return any(child.dep_ in ("aux", "auxpass") and child.tag_ != "TO" for child in verb.token.children)


def _person_changed(both: Comparison) -> Iterator[Finding]:
    """ "You" and "they" have changed over as the subject of one verb."""
    sides = both.source, both.rewrite
    for verb in both.source.terms:
        if verb.twin is None:
            continue
        subjects = [
            next((child for child in term.token.children if child.dep_ == "nsubj"), None) for term in (verb, verb.twin)
        ]
        old, new = (_PERSONS.get(subject.lower_) if subject else None for subject in subjects)
        if old and new and old != new:
            one, other = (side.at.get(word.i) if word else None for side, word in zip(sides, subjects, strict=True))
            yield both.finding("person", one, other)


def _in_same_role(old: Term, new: Term) -> bool:
    """Not so when a passive became active, or the word belongs to another verb."""
    one, other = old.token, new.token
    if one.dep_.startswith("nsubj") or other.dep_.startswith("nsubj"):
        return one.dep_ == other.dep_ and (one.dep_ == "nsubj" or one.head.lemma_ == other.head.lemma_)
    return True


def _party_replaced(both: Comparison) -> Iterator[Finding]:
    """One party stands exactly where another stood."""

    def parties(terms: list[Term]) -> list[Term]:
        found = [term for term in terms if person(term) or term.token.pos_ in ("NOUN", "PROPN")]
        # "Your landlord" is not "you".
        subjects = [term.token for term in found if term.token.dep_ == "nsubj"]
        return [term for term in found if not (term.token.dep_ == "poss" and term.token.head in subjects)]

    for lost, added in both.gaps:
        old, new = parties(lost), parties(added)
        others = [term for term in lost + added if term.sort != "glue" and term not in old + new]
        if not (old and new) or len(lost + added) > 7 or any(term.key == "." for term in lost + added):
            continue
        persons = person(old[-1]), person(new[-1])
        if all(persons):
            changed = not {*map(person, old)} & {*map(person, new)}
        elif "they" in persons or others:
            changed = False
        else:
            changed = not _same_party(old, new) and (any(persons) or new[-1].key in both.source.keys)
            changed = changed and _in_same_role(old[-1], new[-1])
        if changed:
            yield both.finding("replaced", old[-1], new[-1], after=1)


def _places_exchanged(both: Comparison) -> Iterator[Finding]:
    """Two nouns have each taken the other's preposition, as in "from A to B" and "from B to A"."""
    moves: dict[tuple[str, str], Term] = {}
    for term in both.source.terms:
        if term.twin and term.sort == "word" and term.token.dep_ == term.twin.token.dep_ == "pobj":
            move = term.token.head.lower_, term.twin.token.head.lower_
            if move[0] != move[1] and move[::-1] in moves:
                yield both.finding("places", moves[move[::-1]], term.twin, "{old} and {new} have changed places.", 0)
            moves[move] = term


def _turned_round(both: Comparison) -> Iterator[Finding]:
    for lost, added in both.gaps:
        if (
            sorted(term.key for term in lost + added) == ["from", "to"]
            and lost
            and added
            and not _verb_replaced(both, lost[0])
        ):
            yield both.finding("direction", lost[0], added[0])
        yield from (
            both.finding("converse", a, b, after=0)
            for a in lost
            for b in added
            if are_two_parties(a, b) or _are_converse(both, a, b)
        )


def _are_converse(both: Comparison, old: Term, new: Term) -> bool:
    """As "pays" and "gets", both active, with no other verb near to explain the change."""
    lemmas = {old.token.lemma_, new.token.lemma_}
    verbs = [term for side in both.gaps[old.gap] for term in side if term.token.pos_ in ("VERB", "AUX")]
    passive = any(term.token.tag_ == "VBN" for term in (old, new))
    subjects = [
        term
        for side in both.gaps[old.gap]
        for term in side
        if term.token.dep_.startswith("nsubj") and term.token.tag_ not in ("WP", "WDT")
    ]
    return bool(lemmas & _GIVING and lemmas & _GETTING) and verbs == [old, new] and not (passive or subjects)


def _verb_replaced(both: Comparison, preposition: Term) -> bool:
    """As from "available to" to "get from"."""
    head = both.source.at.get(preposition.token.head.i)
    return head is not None and head.twin is None and head.token.pos_ == "ADJ"


@rule(
    "role",
    "Who does what {}changed",
    catches=[
        ("The landlord must notify the tenant.", "The tenant must tell the landlord."),
        ("The fee is paid by the employer.", "The fee is paid by the employee."),
        ("The council will be informed by the school.", "The council will inform the school."),
        ("We will send the form.", "You will send the form."),
        ("Your landlord must sign the form.", "You must sign the form."),
        ("The parent who pays it can appeal.", "The parent who gets it can appeal."),
        ("The office moved from Leeds to York.", "The office moved from York to Leeds."),
        ("It is a payment to the school.", "It is a payment from the school."),
    ],
    passes=[
        ("The tenant will be notified by the landlord.", "The landlord will tell the tenant."),
        ("Tenants must pay when tenants move in.", "Tenants must pay when they move in."),
    ],
)
def roles(both: Comparison) -> Iterator[Finding]:
    yield from list(_doer_changed(both)) or list(_party_replaced(both)) or _person_changed(both)
    yield from _turned_round(both)
    yield from _places_exchanged(both)
