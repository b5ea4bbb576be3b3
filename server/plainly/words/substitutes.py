"""Substitutes for a word in its sentence: generated, selected for sense and grammar, and ranked for one reader."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from plainly.core.profiles import Profile
from plainly.meaning.entailment import Claim, infer
from plainly.parsing import Span, nlp
from plainly.words import table
from plainly.words.context import is_bound, repeats_neighbour
from plainly.words.fitting import Fit, fit, placed
from plainly.words.forms import lemmas, lemmas_by_pos
from plainly.words.masked import masked_model, surroundings
from plainly.words.proposer import table_fits
from plainly.words.reader import Reader, reader_of

# Ranking weights, chosen on BenchLS.
IN_PLACE, AS_GLOSS, LIKENESS, FREQUENCY, LISTED, ENTAILED = 0.35, 0.3, 8.0, 0.7, 2.0, 0.6
BURDEN = 0.5
"""Taken off for each unit of the reader's burden."""
CHECKED = 6
"""How many candidates the entailment model reads."""
DOUBTFUL, LIKELY = 0.1, 0.6
"""The least entailment for the best substitute, and for the others."""
CLOSE = 4.0
"""How far the others' scores may fall below the best one's."""

_CONSIDERED = 30
_ENTAILMENT_CONTEXT = 8
_LEAST_LOG_PROBABILITY = -20


class Candidate(NamedTuple):
    fitted: Fit
    score: float
    likeness: float
    listed: bool
    entailment: float = 0.0


def listed_fits(span: Span) -> list[Fit]:
    uses = (use for use in table.uses(span.doc) if (use.span.start, use.span.end) == (span.start, span.end))
    return [fitted for use in uses for fitted, _ in table_fits(use)]


def substitutes(spans: Sequence[Span], profile: Profile) -> list[list[str]]:
    """For each single word, those that keep its sense here, best first. Some may be no easier for this reader."""
    found = candidates(spans, [reader_of(profile)] * len(spans), gloss=True)
    ranked = []
    for some in checked(spans, [some[:CHECKED] for some in found]):
        possible = [each for each in some if each.listed or each.entailment >= DOUBTFUL]
        close = (each for each in possible[1:] if each.entailment >= LIKELY and each.score > possible[0].score - CLOSE)
        ranked.append([each.fitted.text for each in (*possible[:1], *close)])
    return ranked


def checked(spans: Sequence[Span], found: Sequence[Sequence[Candidate]]) -> list[list[Candidate]]:
    """Ranked again, by whether the words around each span say the same with the candidate in its place."""
    claims = []
    for span, some in zip(spans, found, strict=True):
        before, after = surroundings(span, _ENTAILMENT_CONTEXT)
        for candidate in some:
            old, new = before + span.text + after, before + candidate.fitted.text + after
            claims += [Claim(old, new), Claim(new, old)]
    follows = iter(answer.follows if answer else 0.0 for answer in (infer(claims) if claims else ()))

    def rescored(candidate: Candidate) -> Candidate:
        both = np.clip([next(follows), next(follows)], 1e-4, 1 - 1e-4)
        score = candidate.score + ENTAILED * np.log(both / (1 - both)).mean()
        return candidate._replace(score=score, entailment=both.min())

    return [sorted(map(rescored, some), key=lambda each: -each.score) for some in found]


def candidates(spans: Sequence[Span], readers: Sequence[Reader], *, gloss: bool) -> list[list[Candidate]]:
    if not spans:
        return []
    model = masked_model()
    in_place = np.maximum(model.in_place(spans), _LEAST_LOG_PROBABILITY)
    glossed = np.maximum(model.as_gloss(spans), _LEAST_LOG_PROBABILITY) if gloss else in_place
    likeness = model.likeness([span.text.lower() for span in spans])
    scores = (
        IN_PLACE * in_place + AS_GLOSS * glossed + LIKENESS * likeness + FREQUENCY * np.minimum(model.frequencies, 5.5)
    )
    found = []
    for span, reader, score, alike in zip(spans, readers, scores, likeness, strict=True):
        best: dict[str, Candidate] = {}
        for row in np.argsort(-score)[:_CONSIDERED]:
            for fitted in _fits(span, model.words[row]):
                best.setdefault(fitted.text, Candidate(fitted, float(score[row]), float(alike[row]), False))
        # A listed phrase, or a word that the model does not have, starts level with the model's third choice.
        third = sorted((each.score for each in best.values()), reverse=True)[2:3] or [0.0]
        for place, fitted in enumerate(listed_fits(span)):
            own = best[fitted.text].score if fitted.text in best else -math.inf
            best[fitted.text] = Candidate(fitted, max(own, third[0] - 1) + LISTED - place / 4, 1.0, True)
        usable = (each for each in best.values() if not reader.avoids(each.fitted.text))
        eased = (each._replace(score=each.score - BURDEN * reader.burden_of(each.fitted.text)) for each in usable)
        found.append(sorted(eased, key=lambda each: -each.score))
    return found


def _fits(span: Span, word: str) -> Iterator[Fit]:
    """`word` in the span's form, if it has the same part of speech and is not the same word again."""
    token, own = span.root, span.text.lower()
    if _related(own, word):
        return
    if own == "subject" and is_bound(token) and token.pos_ != "NOUN":
        return
    theirs, ours = lemmas_by_pos(word), lemmas_by_pos(own)
    adjectival = token.dep_ in ("amod", "acomp", "compound") or token.pos_ == "ADJ"
    if token.pos_ in ("NOUN", "VERB") and token.pos_ in theirs and token.pos_ in ours and not adjectival:
        lemma = token.lemma_.lower() if token.lemma_.lower() in ours[token.pos_] else ours[token.pos_][0]
        fitted = fit(span, token.pos_, lemma, theirs[token.pos_][0])
    elif (
        token.pos_ in theirs
        or (ours and token.pos_ not in ours)
        or token.pos_ == "PROPN"
        or (adjectival and _can_modify(word) and not nlp().vocab[word].is_stop)
    ):
        fitted = None if repeats_neighbour(span, word) else placed(span, word)
    else:
        return
    if fitted:
        yield fitted


def _related(one: str, other: str) -> bool:
    """Forms, spellings, clippings and opposites of one word: "licence" and "license", "able" and "unable"."""
    short, long = sorted((re.sub("[zc]", "s", word).replace("our", "or") for word in (one, other)), key=len)
    shared = max(4, len(short) - 3)
    return bool(lemmas(one) & lemmas(other)) or long.startswith(short[:shared]) or long.endswith(short)


def _can_modify(word: str) -> bool:
    return word.endswith(("ed", "ing", "en")) or not {"NOUN", "ADJ"}.isdisjoint(lemmas_by_pos(word))
