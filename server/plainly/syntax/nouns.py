"""How a new sentence names something from the sentence before it, and how its verb agrees."""

from plainly.english.cues import any_of
from plainly.english.tree import children, is_plural, phrase, words
from plainly.parsing import Span, Token
from plainly.syntax.pattern import mid_sentence

# "No driver must stop and wait" says nothing about a driver whom a second sentence could name.
QUANTIFIER = any_of(
    "no|none|not|neither|either|nothing|nobody|few|some|many|most|several|only|one|half|percent|per cent|majority"
)
_PRONOUNS = {"i", "you", "we", "they", "he", "she", "it", "this", "these"}
_DEFINITE = {"the", "this", "these", "your", "our", "their", "its", "such"}
# These say little without their "of" phrase.
_VAGUE = any_of("number|amount|part|type|kind|sort|range|variety|use|rest|purpose|aim|level|lot|series|set|example")


def inflect(lemma: str, tag: str) -> str:
    from lemminflect import getInflection

    return str(getInflection(lemma, tag)[0])


def core(noun: Token) -> Span:
    """The noun with the nouns that are joined on before it: "hearing officer"."""
    start = noun.i
    while start and (noun.doc[start - 1].dep_ == "compound" or noun.doc[start - 1].tag_ == "HYPH"):
        start -= 2 if noun.doc[start - 1].tag_ == "HYPH" and start > 1 else 1
    return noun.doc[start : noun.i + 1]


def is_definite(noun: Token) -> bool:
    first = noun.left_edge.lower_
    return first in _DEFINITE or (noun.pos_ == "PROPN" and not children(noun, "det"))


def refer_back(noun: Token) -> str | None:
    """Words that name the subject again, or None if none are sure to mean the same thing."""
    whole = phrase(noun)
    if noun.lower_ in _PRONOUNS and len(whole) == 1:
        return mid_sentence(whole)
    if noun.pos_ not in {"NOUN", "PROPN"} or children(noun, "nummod"):
        return None
    if any(token.tag_[0] == "W" and token.head.dep_ == "prep" for token in whole[:5]):
        return None
    if QUANTIFIER.search(noun.doc[whole.start : noun.i + 1].text):
        return None
    simple = not any(token.is_punct and token.tag_ != "HYPH" for token in whole)
    if noun.conjuncts:
        return mid_sentence(whole) if simple and words(whole) <= 6 and whole[0].lower_ not in {"a", "an"} else None
    named = noun.pos_ == "PROPN" and all(token.is_title or token.is_stop or token.is_upper for token in whole)
    if simple and words(whole) <= (8 if named else 5) and not children(noun, "relcl", "acl"):
        if "such" in (token.lower_ for token in whole):
            return f"{'these' if is_plural(noun) else 'that'} {mid_sentence(core(noun))}"
        if whole[0].lower_ in {"a", "an", "any"}:
            return f"the {whole[1:].text}"
        return mid_sentence(whole)
    if _VAGUE.fullmatch(noun.lemma_):
        return None
    if is_plural(noun):
        return f"these {mid_sentence(core(noun))}"
    return f"{'the' if is_definite(noun) and not children(noun, 'relcl', 'acl') else 'that'} {mid_sentence(core(noun))}"


def noun_before(mark: Token) -> Span | None:
    """The short noun phrase that ends at `mark`, if an aside there can be about no other noun."""
    noun = mark.nbor(-1)
    if noun.pos_ not in {"NOUN", "PROPN"}:
        return None
    while noun.dep_ == "pobj" and noun.pos_ == noun.head.head.pos_ == "PROPN" and noun.head.lower_ in {"of", "for"}:
        noun = noun.head.head
    found = mark.doc[noun.left_edge.i : mark.i]
    if noun.dep_ == "pobj":
        before = noun.head.nbor(-1) if noun.head.i else noun.head
        # In "send the form to your doctor", the phrase belongs to the verb and not to "form".
        of_verb = noun.head.lower_ in {"to", "from", "by"} and noun.head.head.pos_ == "VERB"
        if before.pos_ == "CCONJ" or (before.pos_ in {"NOUN", "PROPN", "NUM", "PUNCT"} and not of_verb):
            return None
    elif noun.dep_ not in {"nsubj", "nsubjpass", "dobj", "attr"}:
        return None
    return found if 0 < words(found) <= 7 and "," not in found.text else None
