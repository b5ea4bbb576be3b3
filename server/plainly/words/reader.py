"""One reader's vocabulary: their profile, with their marks and quiz answers taken into account."""

from functools import lru_cache

import numpy as np

from plainly.core.profiles import LEVELS, Profile
from plainly.core.resources import DATA
from plainly.runtime.cache import loaded_once
from plainly.words import lexicon
from plainly.words.cognates import is_cognate
from plainly.words.dictionary import Sense
from plainly.words.forms import lemmas
from plainly.words.matching import PhraseIndex, key_of, words_of

STRENGTH_SHIFT = {"gentle": 0.75, "normal": 0.0, "strong": -0.75}
COGNATE_DISCOUNT = 2.0
"""Levels taken off a word that the reader can guess from their first language."""
MARKED_HARD = 2.0
TERM = 0.5
"""Added to the need for a term's meaning: its words seldom say what it is."""

_DECODING = 0.5
"""What a long word adds for a reader whose trouble is making words out."""
_FLUENT = 4.0
_FAMILIAR_ABBREVIATION = 4.7
_OUTGROWN_AT = {"official": 0.7, "formal": 1.2}
_GRID = np.linspace(0.5, 6.5, 121)
_PRIOR_SPREAD = 1.0
_SLOPE = 1.8
_SLIP = 0.05
# A reader marks the words that surprise them, so a mark says less about their level than a quiz answer.
_MARK_WEIGHT = 0.3


@loaded_once
def confusables() -> frozenset[str]:
    """The words that look or sound like others."""
    lines = (DATA / "words" / "confusables.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def estimate_level(profile: Profile) -> float:
    """The reader's level, from 1 (A1) to 6 (C2): the mean of a posterior whose prior is the profile's level."""
    prior = LEVELS.index(profile.level) + 1
    answers = [
        *((word, knew, 1.0) for word, knew in profile.quiz),
        *((word, True, _MARK_WEIGHT) for word in profile.known),
        *((word, False, _MARK_WEIGHT) for word in profile.hard),
    ]
    # Phrases, names and misspellings have no level to learn from.
    answers = [answer for answer in answers if answer[0].isalpha() and lexicon.frequency(answer[0]) > 1.5]
    if not answers:
        return prior
    levels = np.array([[_level_for(word, profile)] for word, _, _ in answers])
    knew, weights = (np.array([[answer[column]] for answer in answers]) for column in (1, 2))
    knows = _SLIP + (1 - 2 * _SLIP) / (1 + np.exp(-_SLOPE * (_GRID + 0.5 - levels)))
    evidence = (weights * np.log(np.where(knew, knows, 1 - knows))).sum(axis=0)
    belief = evidence - (_GRID - prior) ** 2 / (2 * _PRIOR_SPREAD**2)
    return float(np.clip(np.average(_GRID, weights=np.exp(belief - belief.max())), 1, 6))


@loaded_once
def quiz_words() -> list[str]:
    """From easy to hard."""
    return (DATA / "words" / "quiz.txt").read_text("utf-8").split()


def level_name(level: float) -> str:
    return LEVELS[min(5, max(0, round(level) - 1))]


def _level_for(word: str, profile: Profile) -> float:
    level = lexicon.childhood_level(word) if profile.vocabulary == "childhood" else lexicon.level(word)
    return level - _discount(word, profile.first_language)


def _discount(word: str, language: str | None) -> float:
    return COGNATE_DISCOUNT if language and is_cognate(word, language) else 0.0


class Reader:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.limit = max(1.5, estimate_level(profile) + 0.5 + STRENGTH_SHIFT[profile.strength])
        """Words of a higher level than this are hard."""
        # Strength and the reader's own answers both move the limit. Above it, help with mere style falls away.
        rise = self.limit - (LEVELS.index(profile.level) + 1.5)
        self.barriers = frozenset(barrier for barrier in profile.barriers if rise < _OUTGROWN_AT.get(barrier, 9))
        self.wants_masked = rise < STRENGTH_SHIFT.get(profile.masked_from, -9) + 0.35
        self.long_word = profile.long_word and profile.long_word + round(STRENGTH_SHIFT[profile.strength])
        hard = {*profile.hard, *(word for word, knew in profile.quiz if not knew and word not in profile.known)}
        known = {*profile.known, *(word for word, knew in profile.quiz if knew)} - hard
        self._hard, self._known = (
            frozenset(form for word in marked for form in lemmas(key_of(word))) for marked in (hard, known)
        )
        self.hard_phrases = PhraseIndex((phrase, phrase) for phrase in hard if " " in phrase)
        self.known_phrases = PhraseIndex((phrase, phrase) for phrase in known if " " in phrase)

    def finds_hard(self, phrase: str) -> bool:
        """Whether the reader has marked this word or phrase, in any of its forms, as hard."""
        return bool(self._hard) and not self._hard.isdisjoint(lemmas(key_of(phrase)))

    def knows(self, phrase: str) -> bool:
        return bool(self._known) and not self._known.isdisjoint(lemmas(key_of(phrase))) and not self.finds_hard(phrase)

    def level_of(self, word: str) -> float:
        return _level_for(word, self.profile)

    def confuses(self, word: str) -> bool:
        return "confusable" in self.barriers and word in confusables() and not self.knows(word)

    def avoids(self, phrase: str) -> bool:
        """Whether offering this as a substitute would trip the reader up."""
        return any(self.finds_hard(word) or self.confuses(word) for word in [key_of(phrase), *words_of(phrase)])

    def burden(self, word: str) -> float:
        """How much a lower-case word costs this reader: 0 if it is easy, about 1 if it is hard."""
        if self.finds_hard(word):
            return MARKED_HARD
        if self.knows(word) or not word.replace("-", "").replace("'", "").isalpha():
            return 0.0
        parts = word.split("-")
        above = max(self.level_of(part) for part in parts if part) - self.limit
        burden = min(1.2, 0.3 + 0.45 * above) if above > 0 else 0.0
        if self.long_word and (extra := max(map(len, parts)) - self.long_word) >= 0:
            burden += min(1.0, 0.35 + 0.15 * extra) + _DECODING * ("confusable" in self.barriers)
        return burden + 0.25 * self.confuses(word)

    def need(self, text: str, sense: Sense) -> float:
        """How much the reader needs to be told this sense of `text`: 0 if not at all, about 1 for a hard word."""
        if self.finds_hard(text) or self.finds_hard(sense.headword):
            return 2 * MARKED_HARD
        if sense.pos == "abbr":
            return 0.0 if lexicon.frequency(key_of(text)) > _FAMILIAR_ABBREVIATION else 1.0
        words = [part for word in words_of(text) for part in word.split("-") if part.isalpha()]
        need = max(map(self._need_for, words), default=0.0)
        several = len(words) > 1
        if sense.pos == "name" or (sense.kind == "term" and (need or sense.fuller or several)):
            return max(need, 0.5) + TERM
        # The words of "carry out" or "credit card" may each be easy, and still not add up.
        return max(need, 0.4) + 0.1 if several and (need or self.limit < _FLUENT) else need

    def _need_for(self, word: str) -> float:
        """Wider than `burden`: a common word that the syllabus teaches late is worth a meaning, if not an edit."""
        burden = self.burden(word)
        if burden or self.knows(word) or self.profile.vocabulary == "childhood":
            return burden + 0.1 * max(0.0, self.level_of(word) - self.limit) * (burden > 0)
        taught = lexicon.shipped().level_and_rating(word)[0] - _discount(word, self.profile.first_language)
        return 0.2 if taught > self.limit else 0.0

    def burden_of(self, phrase: str) -> float:
        return max(map(self.burden, words_of(phrase)), default=0.0)


@lru_cache(maxsize=256)
def reader_of(profile: Profile) -> Reader:
    return Reader(profile)
