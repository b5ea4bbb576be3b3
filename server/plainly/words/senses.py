"""Choosing the sense in which a sentence uses each of its dictionary words."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from plainly.core.resources import DATA
from plainly.parsing import Doc, Span, Token, nlp, parse
from plainly.runtime.cache import loaded_once
from plainly.words import countries, dictionary
from plainly.words.context import is_passive
from plainly.words.dictionary import Entry, Sense
from plainly.words.forms import lemmas, lemmas_by_pos
from plainly.words.lexicon import frequency
from plainly.words.likeness import Place, likeness
from plainly.words.matching import key_of, overlaps, words_of
from plainly.words.usage import capitals_allow, grammar_fit, is_out_of_place
from plainly.words.voice import is_someone_elses

# Scores are log odds. The weights were fitted on model-labelled uses: see models/senses/README.md.
GRAMMAR = 5.0
COMMONEST, LATER, OWN_COUNTRY, OWN_HEADWORD, PROPER = 0.5, 1.0, 2.5, 2.0, 6.0
CUE, EXAMPLE, LIKE_A_CUE, NEARBY = 1.2, 0.6, 1.0, 0.5
NETWORK = 19.0
CLOSE = 2.0
"""A second sense that scores within this of the best is shown too."""
SETTLED = 3.0
"""With this lead, the network is not asked."""
FITS = 0.3
"""Below this cosine, a word may well be used in a sense that the dictionary lacks."""
LETTERS_FIT = 0.52
"""What two or three capitals need, from their cosine and their cues together: most stand for many things."""
_UNRELATED = 0.35
_RARE = 3.0
_WINDOW = 25
_NEGATING = re.compile(r"(?:\bnon[- ]?|\b(?:un|anti|ex|pre|post|de|dis|mis|re|co|sub|semi)-)$", re.IGNORECASE)
_NON = re.compile(r"(?<![\w./@-])non-?([a-z]{4,})(?![\w/@-])", re.IGNORECASE)


class Setting(NamedTuple):
    """What is known of a sentence from outside it."""

    country: str | None = None
    heading: bool = False
    nearby: frozenset[str] = frozenset()
    """The words of its paragraph, in all their dictionary forms."""


class Use(NamedTuple):
    start: int
    end: int
    scores: dict[Sense, float]
    """Every sense that the grammar, the capitals and the country allow."""
    country_known: bool
    passive: bool
    theirs: bool
    """It belongs to someone other than the reader: "their employer"."""
    variant_of: str | None
    """The term that this is another form of: "habitual residence", for "habitually resident"."""
    fits: bool = True
    """False where its place, or the network, suggests a sense that the dictionary lacks."""

    @property
    def senses(self) -> tuple[Sense, ...]:
        """One, or two where the sentence does not tell them apart."""
        best, *others = sorted(self.scores, key=lambda sense: -self.scores[sense])
        for second in (each for each in others if each.pos == best.pos and not _say_the_same(each, best)):
            # Little but the country parts the US sense from the Irish one.
            abroad = not self.country_known and best.region and not second.is_used_in(best.region.split(","))
            if self.scores[best] - self.scores[second] < (SETTLED if abroad else CLOSE):
                return best, second
        return (best,)

    @property
    def is_term(self) -> bool:
        return any(sense.is_term for sense in self.senses)

    def allows(self, substitute: str) -> bool:
        return not self.is_term and all(_gives(sense, words_of(substitute)) for sense in self.senses)

    @property
    def is_open(self) -> bool:
        best, *others = sorted(self.scores.values(), reverse=True)
        return bool(others) and best - others[0] < SETTLED


def uses(sentence: Doc, setting: Setting | None = None) -> list[Use]:
    """In order, none overlapping: the longest term wins over its words."""
    known = sentence.user_data.setdefault("senses", {})
    if (setting := setting or Setting()) not in known:
        known[setting] = _uses(sentence, setting)
    return known[setting]


def words_in(text: str) -> frozenset[str]:
    """For `Setting.nearby`."""
    return frozenset(form for word in set(words_of(text)) for form in lemmas(word))


def read_closely(
    sentences: Sequence[tuple[Doc, Setting]],
    matters: Callable[[int, Use], bool],
    must_fit: Callable[[int, Use], bool] = lambda _index, _use: False,
) -> list[list[Use]]:
    """Each sentence's uses, weighed again by a network where the reader needs the meaning and it is in doubt.

    Both tests get the sentence's index. Under `must_fit`, a word with one clear sense is read too, to set `fits`.
    """

    def is_asked(index: int, use: Use) -> bool:
        if use.is_open or _is_mere_letters(use.senses[0]):
            return matters(index, use)
        return may_mean_more(use.senses[0]) and must_fit(index, use)

    found = [{use.start: use for use in uses(*sentence)} for sentence in sentences]
    asked = [(i, use) for i, some in enumerate(found) for use in some.values() if is_asked(i, use)]
    answers = likeness([(Place(sentences[i][0].text, use.start, use.end), list(use.scores)) for i, use in asked])
    for (i, use), cosines in zip(asked, answers, strict=True):
        cosine = dict(zip(use.scores, cosines, strict=True))
        if scores := {
            sense: score + NETWORK * cosine[sense] * use.is_open
            for sense, score in use.scores.items()
            if not _is_mere_letters(sense) or _letters_fit(sense, cosine[sense], use, *sentences[i])
        }:
            best = max(scores, key=scores.__getitem__)
            fits = use.fits and (not may_mean_more(best) or cosine[best] >= FITS)
            found[i][use.start] = use._replace(scores=scores, fits=fits)
        else:
            del found[i][use.start]
    return [list(some.values()) for some in found]


def may_mean_more(sense: Sense) -> bool:
    """Whether the headword could have a sense that the dictionary lacks. Phrases and rare words seldom do."""
    headword = sense.headword
    return _is_mere_letters(sense) or (headword.isalpha() and headword.islower() and frequency(headword) >= _RARE)


@loaded_once
def _unmistakable() -> frozenset[str]:
    lines = (DATA / "words" / "unmistakable.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _is_mere_letters(sense: Sense) -> bool:
    short = sense.pos == "abbr" and re.fullmatch("[A-Z]{2,3}", sense.headword)
    return bool(short) and sense.headword not in _unmistakable()


def _letters_fit(sense: Sense, cosine: float, use: Use, sentence: Doc, setting: Setting) -> bool:
    span = sentence.char_span(use.start, use.end, alignment_mode="expand") or sentence[:]
    spelt_out = words_in(sense.long_form) <= words_in(sentence.text) | setting.nearby
    return spelt_out or cosine + _evidence(sense, span, setting.nearby) / NETWORK >= LETTERS_FIT


def _say_the_same(one: Sense, other: Sense) -> bool:
    """As "condition" and "conditions" do, each a headword."""
    first, second = words_of(one.meaning), words_of(other.meaning)
    return len(first) == len(second) and all(lemmas(a) & lemmas(b) for a, b in zip(first, second, strict=True))


def holding(found: Sequence[Use], start: int, end: int) -> Use | None:
    return next((use for use in found if use.start <= start and end <= use.end), None)


def kept_terms(sentence: Doc) -> list[tuple[int, int]]:
    """The spans that no proposer may change: legal and medical terms, and the names of schemes."""
    return [(use.start, use.end) for use in uses(sentence) if use.is_term]


def is_term(sentence: Doc, start: int, end: int) -> bool:
    """Whether the span touches a term that is explained, never replaced."""
    return overlaps(start, end, kept_terms(sentence))


def vouches(sentence: Doc, start: int, end: int, substitute: str) -> bool | None:
    """Whether the dictionary gives `substitute`, in any form, for the sense used here. None if it lacks the word."""
    use = holding(uses(sentence), start, end)
    return use.allows(substitute) if use and (use.start, use.end) == (start, end) else None


def _gives(sense: Sense, words: list[str]) -> bool:
    return any(
        len(listed) == len(words) and all(one in lemmas(other) for one, other in zip(listed, words, strict=True))
        for listed in map(words_of, (*sense.easier_words, sense.meaning))
    )


def _uses(sentence: Doc, setting: Setting) -> list[Use]:
    text = sentence.text
    tagged = _without_headline_capitals(sentence) if setting.heading else sentence
    places = countries.mentioned(text) | ({setting.country} if setting.country else set())
    found: list[Use] = []
    covered: set[int] = set()
    for start, end, entries in sorted([*dictionary.find(text), *_negated(text)], key=lambda m: (m[0] - m[1], m[0])):
        span, written = (doc.char_span(start, end, alignment_mode="expand") for doc in (tagged, sentence))
        if span is None or written is None or not covered.isdisjoint(range(start, end)):
            continue
        if _NEGATING.search(text, max(0, start - 5), start):
            continue
        allowed = [
            entry
            for entry in _with_particle(entries, span)
            if _country_allows(entry.sense, places)
            and (entry.sense.kind != "rare" or _is_cued(entry.sense, text))
            and capitals_allow(entry.sense, written, heading=tagged is not sentence)
        ]
        # A form with a row of its own has a meaning worded for its part of speech.
        worded = [entry for entry in allowed if not entry.variant] or allowed
        if scores := _scores(worded, span, setting, places):
            passive = span[0].tag_ != "VBG" and is_passive(span[0])
            variant_of = next((entry.sense.headword for entry in allowed if entry.variant), None)
            fits = not is_out_of_place(max(scores, key=scores.__getitem__), span)
            found.append(Use(start, end, scores, bool(places), passive, is_someone_elses(span), variant_of, fits))
            covered.update(range(start, end))
    return sorted(found, key=lambda use: use.start)


def _without_headline_capitals(sentence: Doc) -> Doc:
    """The tagger takes every word of "Claiming Your Refund" for a name."""
    words = [token.text for token in sentence if token.is_alpha and len(token) > 3]
    lower = sentence.text.lower()
    in_capitals = words and all(word[0].isupper() for word in words)
    return parse(lower) if in_capitals and len(lower) == len(sentence.text) else sentence


def _negated(text: str) -> Iterator[tuple[int, int, list[Entry]]]:
    """ "Nonrefundable" is the opposite of "refundable"."""
    for word in _NON.finditer(text):
        senses = [entry.sense for entry in dictionary.entries(word[1]) if entry.sense.pos == "adj"]
        yield (
            *word.span(),
            [
                Entry(
                    Sense(key_of(word[0]), "adj", each.region, f"not {each.meaning}", "", "", "", each.cues, each.kind)
                )
                for each in senses
                if not re.search(r"\b(?:no|not|only|without|and|but)\b", each.meaning)
            ],
        )


def _with_particle(entries: list[Entry], span: Span) -> list[Entry]:
    """In "set the decision aside", the verb does not have its own meaning."""
    for child in span[0].rights if span[0].pos_ == "VERB" else ():
        if child.dep_ in ("prt", "advmod") and child not in span:
            phrasal = dictionary.entries(f"{span.text} {child.lower_}")
            if phrasal or child.dep_ == "prt":
                return phrasal
    return entries


def _country_allows(sense: Sense, places: frozenset[str]) -> bool:
    """ "Revenue" is the Irish tax office only where the text is known to be Irish."""
    everyday_word = sense.pos == "name" and sense.headword.istitle() and lemmas_by_pos(sense.headword.lower())
    return sense.is_used_in(places) and bool(places or not sense.region or not everyday_word)


def _is_cued(sense: Sense, sentence: str) -> bool:
    return not words_in(sense.cues).isdisjoint(words_in(sentence))


def _scores(entries: Sequence[Entry], span: Span, setting: Setting, places: frozenset[str]) -> dict[Sense, float]:
    fits = {entry.sense: GRAMMAR * fit for entry in entries if (fit := grammar_fit(entry, span))}
    if len(fits) < 2:
        return fits
    return {
        sense: fit + _prior(sense, list(fits), span, places) + _evidence(sense, span, setting.nearby)
        for sense, fit in fits.items()
    }


def _prior(sense: Sense, rivals: list[Sense], span: Span, places: frozenset[str]) -> float:
    rank = [other for other in rivals if other[:2] == sense[:2]].index(sense)
    prior = -LATER * min(rank, 2.5) if rank else COMMONEST
    if sense.pos in ("name", "abbr") and not span.text[1:].islower():
        prior += PROPER
    # "Entitled" or "savings", as a headword of its own, says more than "entitle" or "saving".
    if key_of(span.text) == sense.headword and sense.pos != "v" and len(lemmas(sense.headword)) > 1:
        prior += OWN_HEADWORD
    if sense.region and places and not sense.cues:
        prior += OWN_COUNTRY
    elif sense.region and (not places or (rank and not rivals[0].region)):
        prior -= LATER  # a country's special sense needs more evidence than the one that holds everywhere
    return prior


class _Signs(NamedTuple):
    weights: dict[str, float]
    """Words that stand near this sense."""
    vectors: np.ndarray


@lru_cache(maxsize=5_000)
def _signs(sense: Sense) -> _Signs:
    vocab, own = nlp().vocab, {form for word in words_of(sense.headword) for form in lemmas(word)}
    described = [word for word in words_of(f"{sense.example} {sense.long_form}") if not vocab[word].is_stop]
    weighted = dict.fromkeys(described, EXAMPLE) | dict.fromkeys(words_of(sense.cues), CUE)
    weights = {
        form: weight for word, weight in weighted.items() if own.isdisjoint(lemmas(word)) for form in lemmas(word)
    }
    content = [word for word in (*weights, *words_of(sense.meaning)) if not vocab[word].is_stop]
    return _Signs(weights, _unit_vectors(content))


def _evidence(sense: Sense, span: Span, nearby: frozenset[str]) -> float:
    """Cues in the sentence, the nearer the better; words like them; and cues elsewhere in the paragraph."""
    signs, (neighbours, vectors) = _signs(sense), _neighbours(span)
    cosines = (signs.vectors @ vectors.T).max(axis=0, initial=-1).tolist()
    found: dict[str, float] = {}
    for word, cosine in zip(neighbours, cosines, strict=True):
        weight = max(signs.weights.get(form, 0.0) for form in word.forms)
        if word.is_stop:
            weight *= 0.6 * (word.closeness > 1)
        else:
            weight = max(weight, LIKE_A_CUE * (cosine - _UNRELATED) / (1 - _UNRELATED))
        found[word.lemma] = max(found.get(word.lemma, 0.0), weight * word.closeness)
    vocab = span.doc.vocab
    elsewhere = sum(signs.weights[word] for word in nearby & signs.weights.keys() if not vocab[word].is_stop)
    return sum(sorted(found.values())[-4:]) + NEARBY * min(elsewhere, 3)


class _Neighbour(NamedTuple):
    lemma: str
    forms: Collection[str]
    is_stop: bool
    closeness: float


def _neighbours(span: Span) -> tuple[list[_Neighbour], np.ndarray]:
    """The words around a span, and their unit vectors. Every sense is weighed against the same ones."""
    known = span.doc.user_data.setdefault("neighbours", {})
    if (place := (span.start, span.end)) not in known:
        root, near = span.root, span.doc[max(0, span.start - _WINDOW) : span.end + _WINDOW]
        own = root.lemma_.lower()
        tokens = [token for token in near if token.is_alpha and token not in span and token.lemma_.lower() != own]
        words = [
            _Neighbour(token.lemma_.lower(), lemmas(token.lower_), token.is_stop, _closeness(token, span, root))
            for token in tokens
        ]
        known[place] = words, _unit_vectors([token.text for token in tokens])
    return known[place]


def _unit_vectors(words: Sequence[str]) -> np.ndarray:
    """Zeros for a word that has none."""
    table = nlp().vocab.vectors
    rows = np.asarray(table.find(keys=words), dtype=int)
    vectors = np.asarray(table.data)[rows] * (rows >= 0)[:, None]
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)


def _closeness(token: Token, span: Span, root: Token) -> float:
    if token.i in (span.start - 1, span.end) or token.head == root or root.head == token:
        return 2.0
    return 1.0 if min(abs(token.i - span.start), abs(token.i - span.end)) <= 6 else 0.7
