"""Slips that read well enough to get past the edit judge."""

from collections.abc import Iterator

from plainly.admission.distinctions import lost_distinction
from plainly.edits import Edit, Proposal
from plainly.parsing import Doc, Token
from plainly.words.context import repeats_neighbour
from plainly.words.forms import lemmas, lemmas_by_pos
from plainly.words.matching import words_of

# After "shall", these say what the law makes so. Nobody is told to do anything.
_OUTCOMES = frozenset(
    "mean apply affect constitute deem construe consider presume expire lapse cease terminate vest accrue become "  # noqa: SIM905
    "preclude prevent prohibit govern prevail supersede entitle eligible liable guilty exempt void subject".split()
)
_LIGHT_VERBS = frozenset(["give", "make", "take", "do"])
_OPENS_A_PHRASE = frozenset(["at", "as", "for", "in", "on", "by", "right", "straight"])
_UNCOUNTED = frozenset(["money", "help", "advice", "pay", "work", "land", "information", "proof", "paperwork"])


def slip(doc: Doc, proposal: Proposal) -> str | None:
    return next((found for edit in proposal.edits for check in _CHECKS for found in check(doc, edit)), None)


def _replaced(doc: Doc, edit: Edit) -> list[Token]:
    return [token for token in doc if edit.start <= token.idx < edit.end]


def _defining_participle(doc: Doc, edit: Edit) -> Iterator[str]:
    for word in _replaced(doc, edit):
        before_noun = word.dep_ == "amod" and word.head.i > word.i
        participle = word.tag_ == "VBN" or word.lower_.endswith("ed")
        if before_noun and participle and word.lower_ not in words_of(edit.replacement):
            yield f"“{doc[word.i : word.head.i + 1].text}” may be a term that the page defines."


def _duty_for_outcome(doc: Doc, edit: Edit) -> Iterator[str]:
    for modal in _replaced(doc, edit) if "must" in words_of(edit.replacement) else ():
        if modal.lower_ != "shall":
            continue
        verb = modal.head
        subject = next((child for child in verb.children if child.dep_.startswith("nsubj")), verb)
        said = {verb.lemma_, *(child.lemma_ for child in verb.children if child.dep_ == "acomp")}
        if subject.left_edge.lower_ in ("no", "nothing", "neither", "none"):
            yield "“No … must” can be read as “nobody has to”, where the text means a ban."
        elif said & _OUTCOMES or subject.lower_ == "term":
            yield "This “shall” gives an outcome, not a duty."


def _disagreement(doc: Doc, edit: Edit) -> Iterator[str]:
    old, new = _replaced(doc, edit), words_of(edit.replacement)
    if not old or not new:
        return
    noun = old[-1]
    if noun.tag_ == "NNS" and new[-1] in _UNCOUNTED:
        verbs = [noun.head, *noun.head.children] if noun.dep_.startswith("nsubj") else []
        plural_verb = any(verb.tag_ == "VBP" or verb.lower_ == "were" for verb in verbs)
        counted = any(word.lower_ in ("these", "those", "many", "few") for word in noun.lefts if word.idx < edit.start)
        if plural_verb or counted or any(word.lower_ in ("they", "them") for word in doc[noun.i :]):
            yield f"The words around it need a plural, and “{new[-1]}” is not one."
    if new == ["more"] and old[0].i and old[0].nbor(-1).lower_ in ("a", "an") and noun.dep_ == "amod":
        yield "“A more” cannot stand before a noun."


def _set_phrase(doc: Doc, edit: Edit) -> Iterator[str]:
    """Before a bare noun that is also a verb, a light verb means doing it: "give orders", "give evidence"."""
    old, new = _replaced(doc, edit), words_of(edit.replacement)
    if not old or not new or _LIGHT_VERBS.isdisjoint(lemmas(new[-1]) - lemmas(old[-1].lower_)):
        return
    for noun in (each for each in old[-1].rights if each.dep_ == "dobj" and each.i == old[-1].i + 1):
        if "VERB" in lemmas_by_pos(noun.lemma_):
            yield f"“{new[-1]} {noun.text}” could be read as a set phrase with another meaning."


def _repetition(doc: Doc, edit: Edit) -> Iterator[str]:
    old, new = _replaced(doc, edit), words_of(edit.replacement)
    if len(old) != 1 or not new or old[0].is_stop:
        return
    at = old[0].i
    near = [word for word in doc[max(0, at - 3) : at + 4] if word.i != at and not word.is_stop]
    echoes = any(lemmas(word.lower_) & (lemmas(new[0]) - lemmas(old[0].lower_)) for word in near)
    if echoes or (len(new) == 1 and repeats_neighbour(doc[at : at + 1], new[0])):
        yield f"“{new[0]}” would be said twice, where the text names two things."


def _misplaced_adverb(doc: Doc, edit: Edit) -> Iterator[str]:
    """One word may stand where a phrase may not: "it right away stopped", "is for this reason due"."""
    old, new = _replaced(doc, edit), words_of(edit.replacement)
    if len(old) != 1 or old[0].tag_ != "RB" or not old[0].i or not new:
        return
    before, after = old[0].nbor(-1), doc[old[0].i + 1 : old[0].i + 2]
    inside = before.pos_ not in ("PUNCT", "CCONJ", "SCONJ") and any(word.pos_ in ("VERB", "ADJ") for word in after)
    if (inside and new[0] in _OPENS_A_PHRASE and len(new) > 1) or (new == ["only"] and before.lower_ in ("a", "an")):
        yield f"“{edit.replacement}” cannot stand there."


_CHECKS = (
    lost_distinction,
    _defining_participle,
    _duty_for_outcome,
    _disagreement,
    _set_phrase,
    _repetition,
    _misplaced_adverb,
)
