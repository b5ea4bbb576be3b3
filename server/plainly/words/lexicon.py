"""What is known about a word out of context: its frequency, its dictionary form and its predicted level."""

import re
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyphen
from wordfreq import zipf_frequency

from plainly.core.errors import SetupError
from plainly.core.resources import MODELS
from plainly.runtime.cache import loaded_once
from plainly.words.forms import lemmas

FORMAT = 1

# Common words that official English uses in a sense that learners meet late.
_OFFICIAL_SENSE = {"shall": 3.8, "persons": 3.0, "upon": 3.0, "issued": 3.2, "granted": 3.2}
_LETTERS = re.compile(r"[^\W\d_]+")
_DERIVED = [("ly", ""), ("ment", ""), ("ness", ""), ("er", ""), ("er", "e"), ("ion", ""), ("ion", "e"), ("al", "")]
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT_ENDING = re.compile(r"(?:[^aeiouyl]e|[aeiouy]le|[^aeiouytd]ed|[^aeiouyscxzghl]es|[aeiouy]les)$")


@lru_cache(maxsize=50_000)
def frequency(word: str) -> float:
    """On the Zipf scale: 3 is once in a million words, 6 once in a thousand."""
    return zipf_frequency(word, "en")


def spelling_features(word: str) -> list[float]:
    forms = lemmas(word)
    family = {form[: -len(suffix)] + end for form in forms for suffix, end in _DERIVED if form.endswith(suffix)}
    commonest = max(map(frequency, forms))
    root = max((frequency(form) for form in family if len(form) > 3), default=0)
    shortest = min(forms, key=len) if len(set(map(len, forms))) > 1 else word
    return [
        frequency(word),
        commonest,
        max(root, commonest),
        min(len(word), 16),
        min(len(shortest), 16),
        syllable_count(word),
    ]


def load_weights(path: Path) -> dict[str, np.ndarray]:
    with np.load(path) as stored:
        if stored["format"] != FORMAT:
            raise SetupError(f"{path} was written by another version of Plainly.")
        return dict(stored)


class Lexicon:
    """The word-level model's predictions for common words, and a linear model for the rest."""

    def __init__(self, path: Path) -> None:
        stored = load_weights(path)
        self._rows = {word: row for row, word in enumerate(stored["words"].tobytes().decode().split())}
        self._values, self._unlisted = stored["twentieths"] / 20, stored["unlisted"]

    def level_and_rating(self, word: str) -> tuple[float, float]:
        if word in self._rows:
            level, rating = self._values[self._rows[word]]
        elif len(parts := _LETTERS.findall(word)) != 1 or parts[0] != word:
            # A compound is as hard as its hardest part; "don't" and "£20" are easy.
            return max((self.level_and_rating(part) for part in parts if len(part) > 3), default=(1.0, 1.0))
        else:
            level, rating = np.clip(np.array([*spelling_features(word), 1]) @ self._unlisted, 1, 6)
        return float(level), float(rating)


@loaded_once
def shipped() -> Lexicon:
    return Lexicon(MODELS / "difficulty" / "lexicon.npz")


@lru_cache(maxsize=50_000)
def level(word: str) -> float:
    """How hard a lower-case word is, on the CEFR scale from 1 (A1) to 6 (C2).

    A syllabus puts "additional" at A2, so the predicted CEFR level is blended with three other signs.
    """
    if word in _OFFICIAL_SENSE:
        return _OFFICIAL_SENSE[word]
    cefr, rating = shipped().level_and_rating(word)
    hardest = max(_LETTERS.findall(word), key=len, default="a")
    blend = 0.75 + 0.4 * cefr + 0.7 * rating + 0.1 * min(len(hardest), 14) - 0.25 * max(2, frequency(word))
    return min(6.5, max(1.0, blend))


@loaded_once
def _childhood() -> dict[str, tuple[float, float]]:
    stored = load_weights(MODELS / "difficulty" / "childhood.npz")
    return dict(zip(stored["words"].tobytes().decode().split(), (stored["twentieths"] / 20).tolist(), strict=True))


@lru_cache(maxsize=50_000)
def childhood_level(word: str) -> float:
    """On the scale of `level`, for a reader who grew up with English: late and abstract words are hard."""
    if word in _OFFICIAL_SENSE or word not in _childhood():
        return level(word)
    # Both run from 1 to 7. An age of 4 is seven or eight years, and becomes A2.
    age, concreteness = _childhood()[word]
    return min(6.5, max(1.0, 0.65 * (age - 1.7) + 0.35 * level(word) + 0.1 * (4.3 - concreteness)))


def syllable_count(word: str) -> int:
    return max(1, len(_VOWELS.findall(word)) - bool(_SILENT_ENDING.search(word)))


@loaded_once
def _hyphenator() -> pyphen.Pyphen:
    return pyphen.Pyphen(lang="en_US")


def syllables(text: str) -> list[str]:
    """Pieces to read one at a time: the words of `text`, cut where a dictionary would hyphenate them."""
    return [piece for word in text.split() for piece in _hyphenator().inserted(word).split("-") if piece]
