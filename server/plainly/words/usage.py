"""Which of a headword's senses the grammar and the capitals of its sentence allow."""

import re

from plainly.parsing import Span, Token
from plainly.words.context import acts_as, is_name
from plainly.words.dictionary import Entry, Sense
from plainly.words.forms import PREPOSITIONS, lemmas_by_pos
from plainly.words.lexicon import frequency
from plainly.words.matching import words_of

SURE, POSSIBLE = 1.0, 0.5
_SCHEME = re.compile(r"\w \w*(?:credit|allowance|benefit|pension|payment|supplement|insurance|tax|pay|grant|scheme)s?$")
_PEOPLE_AND_PLACES = ("PERSON", "GPE", "LOC", "FAC")
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "sir", "lord", "lady", "professor", "st"})
_SUBJECTS = ("they", "he", "she", "we", "there")
_FUNCTION = ("ADP", "SCONJ", "CCONJ")


def grammar_fit(entry: Entry, span: Span) -> float:
    """SURE, POSSIBLE where the tagger may have slipped, or 0."""
    sense, token = entry.sense, span[0]
    if len(span) > 1 and _runs_on(sense, span):
        return 0
    if entry.variant or sense.pos in ("name", "abbr", "phrase"):
        return SURE
    if " " in sense.headword.replace("-", " ") or len(span) > 1:
        return _phrase_fit(sense, span)
    if _sets_a_condition(token):
        return SURE * (sense.pos == "conj")
    match sense.pos:
        case "n":
            return _noun_fit(token)
        case "v":
            return _verb_fit(token)
        case "adj":
            return _adjective_fit(token)
        case "adv":
            return SURE if token.pos_ == "ADV" else POSSIBLE * acts_as(token, "ADV")
    joins = token.pos_ in _FUNCTION or token.dep_ in ("prep", "mark") or _is_like_preposition(token)
    return SURE if joins else POSSIBLE * (token.pos_ == "ADV" or not lemmas_by_pos(token.lower_))


def is_out_of_place(sense: Sense, span: Span) -> bool:
    """An ordinary word with a capital may be part of a title, and a verb before a noun has a sense of its own."""
    titled = span.start > 0 and span[-1].is_title and not span[0].is_sent_start and sense.headword.islower()
    return (titled and not sense.is_term) or (sense.pos == "v" and span.root.dep_ == "amod")


def _runs_on(sense: Sense, span: Span) -> bool:
    """The last word belongs with what follows: "in full compliance", "set up to 5 accounts"."""
    last = span[-1]
    describes = last.dep_ in ("amod", "compound") and last.head.i >= span.end and "-" not in span.text
    return (describes and sense.pos != "n" and span[0].lower_ in PREPOSITIONS) or opens_a_limit(last)


def opens_a_limit(token: Token) -> bool:
    """As "up" does in "take up to 52 weeks"."""
    after = token.doc[token.i + 1 : token.i + 3]
    is_up_to = token.lower_ == "up" and len(after) == 2 and after[0].lower_ == "to"
    return is_up_to and (after[1].like_num or after[1].is_currency or after[1].lower_ in ("a", "an", "half"))


def _sets_a_condition(token: Token) -> bool:
    """The tagger takes the first word of "provided they are registered" for a verb."""
    if token.lower_ not in ("provided", "providing"):
        return False
    after = token.doc[token.i + 1 : token.i + 2]
    clause = any(each.dep_ == "ccomp" for each in token.rights) and not _has_subject(token)
    return after.text in _SUBJECTS or clause


def _is_like_preposition(token: Token) -> bool:
    """As in "letters regarding your case"."""
    return token.tag_ == "VBG" and token.dep_ in ("acl", "advcl") and not _has_subject(token)


def _phrase_fit(sense: Sense, span: Span) -> float:
    verbal = span[0].pos_ in ("VERB", "AUX") and span[0].dep_ not in ("amod", "compound")
    if "-" in span.text:
        verbal = span.root.pos_ == "VERB" and span.root.dep_ != "amod"
    if sense.pos == "v":
        return SURE if verbal else POSSIBLE * (span[0].pos_ != "NOUN" or "-" in sense.headword)
    if sense.pos == "n":
        # In "we tax returns" and "the tax returns to normal", the words only happen to meet.
        finite = any(token.tag_ in ("VB", "VBP", "VBZ") and _has_subject(token) for token in (span[0], span[-1]))
        return POSSIBLE * (not finite or "-" in span.text) if verbal or finite else SURE
    return POSSIBLE if verbal else SURE


def _has_subject(verb: Token) -> bool:
    return any(child.dep_ in ("nsubj", "aux") for child in verb.children)


def _noun_fit(token: Token) -> float:
    if token.pos_ in ("NOUN", "PROPN") or _stands_for_a_noun(token):
        return SURE
    possible = set(lemmas_by_pos(token.lower_))
    if token.pos_ in ("VERB", "AUX"):
        return POSSIBLE * ("VERB" not in possible or (token.tag_ != "VBN" and not acts_as(token, "VERB")))
    return POSSIBLE * (token.pos_ not in _FUNCTION and token.pos_ not in possible)


def _stands_for_a_noun(token: Token) -> bool:
    """The tagger calls it an adjective in "from patient to patient" and "by a relative or friend"."""
    beside_noun = any(each.pos_ == "NOUN" and each.i > token.i for each in token.conjuncts) and token.dep_ != "amod"
    return token.pos_ == "ADJ" and (token.dep_ in ("pobj", "dobj", "nsubj", "nsubjpass", "poss") or beside_noun)


def _verb_fit(token: Token) -> float:
    if token.pos_ == "VERB":
        return SURE * acts_as(token, "VERB") if token.dep_ not in ("amod", "prep") else POSSIBLE
    participle = token.lower_.endswith(("ed", "ing", "en")) and token.pos_ in ("ADJ", "NOUN", "PROPN")
    return POSSIBLE * (participle or acts_as(token, "VERB"))


def _adjective_fit(token: Token) -> float:
    if token.pos_ == "ADJ" or token.dep_ == "amod":
        return POSSIBLE if _stands_for_a_noun(token) else SURE
    if token.tag_ == "VBN":
        helpers = {child.lemma_ for child in token.children if child.dep_ in ("aux", "auxpass")}
        active = "have" in helpers and "be" not in helpers
        return 0 if active or not acts_as(token, "ADJ") else POSSIBLE if helpers - {"be"} else SURE
    describes = token.dep_ in ("compound", "nmod", "acomp", "oprd")
    conjoined = token.dep_ == "conj" and token.head.pos_ == "ADJ"
    return POSSIBLE * (describes or conjoined or (token.tag_ != "VBG" and acts_as(token, "ADJ")))


def capitals_allow(sense: Sense, span: Span, *, heading: bool) -> bool:
    """A name needs its capitals, and an ordinary word must not be part of a name. `span` is as the page wrote it."""
    text = span.text
    if sense.pos == "abbr":
        shouted = span.doc.text.isupper() and len(span.doc) > 1 and frequency(text.lower()) > 4 and len(text) > 1
        written = text.replace(".", "").removesuffix("s") == sense.headword.replace(".", "").removesuffix("s")
        return written and not (shouted and lemmas_by_pos(text.lower())) and not _stands_for_another(sense, span)
    if re.match("A[ -]", sense.headword) and (text[0] == "a" or (span.start == 0 and text[1:3] != sense.headword[1:3])):
        return False  # "a number" is no A-Number
    if sense.pos == "name":
        lone = sense.headword.isalpha()
        if lone and sense.headword.isupper():
            return text.isupper()
        return text[0].isupper() == sense.headword[0].isupper() if lone else _is_proper(text)
    if text[0].islower() or not sense.headword.islower():
        return sense.headword.islower() or not text.islower() or " " in text
    if text.isupper() and len(text) <= 5 and not span.doc.text.isupper():
        return False
    if " " in text or not is_name(span):
        return True
    return not _names_someone(span) and (heading or not _has_capital_neighbour(span))


def _stands_for_another(sense: Sense, span: Span) -> bool:
    """As in "primary threshold (PT)", where the dictionary has "part time"."""
    text = span.doc.text
    before = text[: span.start_char]
    if not (before.endswith("(") and text.startswith(")", span.end_char)):
        return False
    known = {word[:4] for word in re.findall(r"\w{3,}", f"{sense.long_form} {sense.meaning}".lower())}
    known -= {"the", "and", "for", "you", "your", "that", "with"}
    return known.isdisjoint(word[:4] for word in words_of(before.replace("-", " "))[-8:])


def _is_proper(text: str) -> bool:
    return not text[1:].islower() or any(map(str.isdigit, text)) or bool(_SCHEME.search(text))


def _names_someone(span: Span) -> bool:
    before = span.doc[max(0, span.start - 1) : span.start]
    return span[0].ent_type_ in _PEOPLE_AND_PLACES or before.text.lower().removesuffix(".") in _TITLES


def _has_capital_neighbour(span: Span) -> bool:
    """As in "Hefty Removals" or "Department of Health", but not "The Tenant must"."""
    doc = span.doc
    for step, place in ((-1, span.start - 1), (1, span.end)):
        while 0 <= place < len(doc) and doc[place].lower_ in ("of", "for", "&", "-", "'s", "’s"):
            place += step
        capital = 0 <= place < len(doc) and doc[place].text[0].isupper() and doc[place].text != "I"
        if capital and (place > 0 or doc[place].pos_ in ("PROPN", "NOUN", "ADJ")):
            return True
    return False
