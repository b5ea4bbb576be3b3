"""A "which" or "who" clause that adds a fact at the end of a sentence."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import brackets, children, is_clause, is_passive, is_plural, matches, modal_of, tensed, words
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.nouns import core, is_definite, noun_before
from plainly.syntax.pattern import Pattern, Splice, Splices, cut, end_of, mid_sentence, word_before

# "Shall" lays down a rule, so its clause adds a fact even without a comma.
_RELATIVE = re.compile(r"(?<=, )(?:which|who|where)\b|\b(?:which|who|that)(?= shall\b)|\b(?:which|who)\b")
_OPEN_CLASS = {"any", "all", "every", "each", "no", "those", "anyone", "anything", "someone", "people", "person"}


def _adds_fact(word: Token) -> bool:
    """It does not say which one is meant. Without a comma, that is sure only after a name."""
    if word.nbor(-1).text == "," or word.nbor().lower_ in {"shall", "means"}:
        return True
    named = noun_before(word)
    return named is not None and named.root.tag_ == word.nbor(-1).tag_ == "NNP" and is_definite(named.root)


def _subject_for(word: Token, verb: Token) -> str | None:
    noun = verb.head if verb.dep_ == "relcl" else word_before(word)
    named = noun_before(word_before(word).nbor())
    if word.lower_ == "who" or (word.nbor(-1).text not in {",", "("} and verb.lemma_ != "mean"):
        if named is None:
            return "they" if word.lower_ == "who" and tensed(verb).tag_ == "VBP" and is_definite(noun) else None
        if is_definite(named.root) and (word.lower_ == "who" or word.head.head in named):
            return mid_sentence(named)
        return (
            f"the {named[1:].text}" if named[0].lower_ in {"a", "an"} and modal_of(verb) in {"shall", "will"} else None
        )
    acts = verb.lemma_ != "mean" and not is_passive(verb) and noun.ent_type_ not in {"GPE", "DATE"}
    if named is not None and named.root == noun and noun.pos_ == "PROPN" and acts:
        return mid_sentence(named)
    if modal_of(verb) == "shall" and not is_passive(verb) and verb.lemma_ not in {"be", "include", "contain"}:
        return None
    lead = tensed(verb)
    if lead.tag_ == "VBP" or lead.lower_ == "were":
        return "these"
    if lead.tag_ == "VBZ" or lead.lower_ == "was":
        return "this"
    # After a modal the verb shows no number, and "this" can stand for a thing or for the whole statement.
    describes = is_passive(verb) or verb.lemma_ == "be"
    return "these" if describes and is_plural(noun) and is_plural(word_before(word)) else "this"


def _changes(word: Token, clause: Span) -> Splices | None:
    verb, doc = word.head, word.doc
    if words(clause) < 5 or not is_clause(verb) or re.search(r", (?:and|but|or|so)\b|\b(?:and|but|or) wh", clause.text):
        return None
    if verb.right_edge.i < clause.end - 1 or re.search(rf", {cues.CONDITION.pattern}", clause.text):
        return None
    # Writers put a comma before defining clauses too: "any vehicle, which is untaxed".
    noun = verb.head
    if {noun.lower_, noun.left_edge.lower_} & _OPEN_CLASS:
        return None
    if word.dep_ in {"nsubj", "nsubjpass"}:
        subject = _subject_for(word, verb)
        direct = all(token.pos_ == "ADV" for token in doc[word.i + 1 : tensed(verb).i])
        return [cut(word, word.nbor(), subject)] if subject and direct else None
    if word.lower_ == "where":
        place = word_before(word)
        is_place = place.ent_type_ in {"FAC", "GPE", "LOC"} or place.lower_ in {"website", "page", "office", "centre"}
        return [cut(word, word.nbor(), "there,")] if is_place and modal_of(verb) in {"can", "will"} else None
    # An object relative: "..., which you can use" becomes "You can use this".
    gap_follows = verb.nbor().pos_ in {"ADP", "PART", "PUNCT", "ADV", "SCONJ"} and verb.nbor().tag_ != "RP"
    if (
        children(verb, "dobj") == [word]
        and gap_follows
        and verb.dep_ == "relcl"
        and not children(verb, "ccomp", "conj")
    ):
        pointer = "these" if is_plural(noun) else "this"
        pointer += f" {core(noun).text}" if noun == word_before(word) and noun.pos_ == "NOUN" else ""
        return [cut(word, word.nbor()), Splice(end_of(verb), end_of(verb), f" {pointer}")]
    return None


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _RELATIVE):
        host = scope.host_of(join)
        if host is None or cues.CONDITION.search(doc[host.i : join.start].text):
            continue
        if ", which" in doc[host.i : join.start].text or not _adds_fact(join[0]):
            continue
        if changes := _changes(join[0], doc[join.start : -1]):
            yield changes
    for aside in brackets(doc):
        closing = aside.end == len(doc) - 1 and doc[-1].text == "." and aside[1].lower_ == "which"
        if closing and (changes := _changes(aside[1], aside[1:-1])):
            yield [*changes, Splice(aside[-1].idx, end_of(aside[-1]), "")]


PATTERN = Pattern(
    "relative",
    'A "which" or "who" clause added a separate fact. It now has its own sentence.',
    find,
    examples={
        "We will send you a letter, which explains how to appeal.": (
            "We will send you a letter. This explains how to appeal."
        ),
        "The road is private, which means that we do not repair it.": (
            "The road is private. This means that we do not repair it."
        ),
        "We will give you a code, which you can use at any library.": (
            "We will give you a code. You can use this code at any library."
        ),
        "Send the form to your doctor, who will check the details.": (
            "Send the form to your doctor. Your doctor will check the details."
        ),
    },
    leave_alone=(
        "We will remove vehicles which are parked on the pavement.",
        "We will remove any vehicle, which is parked on the pavement.",
        "You can get help if you rent a flat, which is unfit to live in.",
    ),
)
