"""Every small difference that no rule is sure of, with the evidence on it. Most are harmless: the judge decides."""

from collections.abc import Iterator
from math import log1p

import numpy as np

from plainly.meaning.accounting import Accounts
from plainly.meaning.comparison import Finding, Side
from plainly.meaning.evidence import log_odds
from plainly.meaning.lexicon import known_swap, lexicon, same_family
from plainly.meaning.places import Place, words_of
from plainly.meaning.rules.bounds import BOUNDS
from plainly.meaning.rules.force import HEDGES, MODALS
from plainly.meaning.rules.roles import person
from plainly.meaning.terms import Term
from plainly.parsing import Token

LEAD = "lead"
"""The clue of every finding made here."""
Features = dict[str, float]
Lead = tuple[str, Finding, Features]
"""With the kind of reason that it would be."""

_KINDS = dict.fromkeys(BOUNDS, "bound") | dict.fromkeys(MODALS | HEDGES, "force") | {"not": "negation"}
_KINDS |= dict.fromkeys(("and", "or", "all", "some", "only"), "logic") | dict.fromkeys(("if", "except"), "condition")
_KINDS |= {"will": "force", "both": "logic", "either": "logic", "even if": "condition"}
_SLOTS = {"nsubj": "doer", "nsubjpass": "object", "dobj": "object", "dative": "object"}
_COMMON = 3000
"""A word up to this rank is met often enough to have a weight of its own."""


def _sense(term: Term) -> str:
    return person(term) or term.says or term.key


def _kind(term: Term) -> str | None:
    """The kind of reason that a change to this small word would be."""
    return "role" if person(term) else _KINDS.get(_sense(term))


def _sides(both: Accounts, place: Place) -> tuple[Side, Side]:
    return (both.source, both.rewrite) if place.in_source else (both.rewrite, both.source)


def _finding(place: Place, term: Term, both: Accounts) -> Finding:
    side, _ = _sides(both, place)
    own, facing = words_of(place.terms), words_of(place.facing)
    if own is None or len(own) > 5 or term.sort != "word":
        own = side.words(term, 2 * (term.sort != "word"))
    if facing is not None and (len(facing) > 5 or not place.closed):
        facing = None
    old, new = (own, facing) if place.in_source else (facing, own)
    return Finding(LEAD, old, new, terms=(term,))


def _similarity(token: Token, others: list[Term]) -> float:
    usable = (one.token for one in others if one.token.has_vector and token.has_vector)
    return max((float(token.similarity(one)) for one in usable), default=0)


def _word(both: Accounts, place: Place, term: Term) -> Features:
    side, other = _sides(both, place)
    token, words = term.token, lexicon()
    rivals = [one for one in place.facing if one.sort != "glue"]
    company = [one for one in place.terms if one.sort == "word"]
    spare = [one for one in other.changed if one.sort == "word"]
    head = side.at.get(token.head.i)
    features: Features = {
        token.pos_: 1,
        token.dep_: 1,
        "rarity": log1p(min(token.rank, 20_000)) / 2 - 3.5,
        "company": log1p(len(company) - 1),
        "rivals": log1p(len(rivals)),
        "closed": place.closed,
        "clean cut": place.closed and not rivals,
        "one for one": place.closed and len(rivals) == len(company) == 1,
        "swap here": log1p(max((words.swaps(term, one) for one in rivals), default=0)),
        "swap anywhere": log1p(max((words.swaps(term, one) for one in spare), default=0)),
        "family": any(same_family(term, one) for one in spare),
        "alike here": _similarity(token, rivals),
        "alike anywhere": _similarity(token, spare),
        "spare": log1p(sum(one.key not in side.keys for one in spare)) - 1,
        "head kept": bool(head and head.twin),
        "item": any((one := side.at.get(mate.i)) and one.twin for mate in token.conjuncts),
        f"“{term.key}”": token.rank < _COMMON,
    }
    if features["item"] and not rivals:
        mates = [one for mate in token.conjuncts if (one := side.at.get(mate.i))]
        features |= {"item cut": 1, "one of several": len(mates) > 1, "unlike the rest": 1 - _similarity(token, mates)}
    features["cut's length"] = log1p(len(company) - 1) * features["clean cut"]
    if term not in both.quick_doubts:
        return features | {"said elsewhere": 1, "repeated cut": features["clean cut"]}
    features["quick doubt"] = log_odds(both.quick_doubts[term]) / 2
    if both.inferences:
        features["doubt"] = log_odds(both.doubts[term]) / 2
        theirs = [both.states[one] for one in spare if one in both.states]
        features["alike in context"] = 2 * float(np.max(np.array(theirs) @ both.states[term])) - 1 if theirs else -0.5
        features["rivals' doubt"] = max((both.doubts.get(one, 0) for one in rivals), default=0)
    if answers := both.probes.get(place):
        features["probed"] = 1
        features["probe least"] = log_odds(min(answer.follows for answer in answers)) / 3
        features["probe most"] = log_odds(max(answer.follows for answer in answers)) / 3
        features["probe contradicts"] = log_odds(max(answer.contradicts for answer in answers)) / 3
    return features


def _cue(both: Accounts, place: Place, term: Term) -> Features:
    side, other = _sides(both, place)
    sense = _sense(term)
    rivals = [one for one in place.facing if _kind(one)]
    answered = any(_sense(one) == sense or (sense in one.allows and one.sort != "glue") for one in place.facing)
    ours, theirs = (sum(sense == _sense(one) for one in text.terms) for text in (side, other))
    features: Features = {
        "answered here": answered,
        "answered anywhere": any(sense in one.allows for one in other.changed),
        "fewer there": theirs < ours,
        "none there": theirs == 0,
        "closed": place.closed and not answered,
        "clean cut": place.closed and not place.facing and len(place.terms) == 1,
        "company": log1p(len(place.terms) - 1),
        "split": both.is_split,
    }
    features |= {f"{_kind(term)} {name}": value for name, value in features.items()}
    features |= {sense: 1, f"“{term.key}”": 1, f"{sense} fewer there": theirs < ours}
    opposed = [_sense(one) for one in rivals if sense not in one.allows and sense != _sense(one)]
    features["opposed"] = any(_kind(one) == _kind(term) and _sense(one) in opposed for one in rivals)
    return features | {f"{sense} for {rival}": 1 for rival in opposed}


def _slots(side: Side) -> Iterator[tuple[Term, str, Term]]:
    """Each verb, a part that someone plays in it, and who."""
    for term in side.terms:
        token = term.token
        slot, verb = _SLOTS.get(token.dep_), token.head
        if token.dep_ == "pobj":
            slot, verb = "doer" if verb.dep_ == "agent" else verb.lower_, verb.head
        governor = side.at.get(verb.i)
        if slot and governor and (term.sort == "word" or person(term)):
            yield governor, slot, term


def _is_done_to(term: Term | None) -> bool:
    return term is not None and term.token.dep_ in ("dobj", "dative", "pobj") and term.token.head.dep_ != "agent"


def _roles(both: Accounts) -> Iterator[Lead]:
    """Someone else now plays a part."""
    old, new = list(_slots(both.source)), list(_slots(both.rewrite))
    changes = [
        (verb, slot, one, other)
        for verb, slot, one in old
        for match, part, other in new
        if slot == part and (match is verb.twin or (not verb.twin and not match.twin and known_swap(verb, match)))
        if not any(m is match and p == slot and (person(o) or o.key) == (person(one) or one.key) for m, p, o in new)
    ]
    for verb, slot, one, other in changes:
        if one in both.excused and other in both.excused:
            continue
        features: Features = {
            slot if slot in ("doer", "object", "to") else "phrase": 1,
            f"{person(one)} for {person(other)}": 1,
            "verb kept": bool(verb.twin),
            "old stays": one.key in both.rewrite.keys and not person(one),
            "new was there": other.key in both.source.keys and not person(other),
            "exchanged": any((a.key, b.key) == (other.key, one.key) for _, _, a, b in changes),
            "crossed": slot == "doer" and _is_done_to(one.twin) and _is_done_to(other.twin),
            "same thing": known_swap(one, other),
            "addressed": one in both.excused,
            "same phrase": bool(one.twin and other.token in (*one.twin.token.ancestors, *one.twin.token.subtree)),
            "main": verb.token.dep_ == "ROOT",
        }
        found = both.finding(LEAD, one, other, "what was said of {old} is now said of {new}.", after=0)
        yield "role", found, {f"part: {name}": value for name, value in features.items()}


def _stands_in(term: Term) -> bool:
    """The "do" of "if it does" or "do this" repeats a verb, and says nothing of its own."""
    objects = {child.lower_ for child in term.token.children if child.dep_ == "dobj"}
    return term.sort == "word" and term.token.lemma_.lower() == "do" and objects <= {"this", "that", "it", "so"}


def leads(both: Accounts) -> Iterator[Lead]:
    for place in both.places:
        way = "lost" if place.in_source else "added"
        for term in place.terms:
            if term in both.excused or _stands_in(term):
                continue
            kind, found = _kind(term), _finding(place, term, both)
            if term.sort == "word":
                kind = "word" if found.old and found.new else "omission" if place.in_source else "addition"
                evidence, groups = _word(both, place, term), ("word", f"{way} word")
            elif kind:
                evidence, groups = _cue(both, place, term), ("cue", f"{way} cue")
            else:
                continue
            evidence["bias"] = 1
            yield kind, found, {f"{group}: {name}": value for group in groups for name, value in evidence.items()}
    yield from _roles(both)
