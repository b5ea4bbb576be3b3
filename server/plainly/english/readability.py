"""Readability figures that need no parse."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from plainly.parsing import sentence_spans

_LETTERS = r"(?>(?:[^\W_][\u0300-\u036f]*+)+)"  # an accent may be saved as a character of its own
WORD = re.compile(rf"{_LETTERS}(?>(?:['’.,-]{_LETTERS})*)")
_LONGEST_WORD = 64

_VOWELS = re.compile(r"[aeiouy]+")
_SILENT = re.compile(
    r"[^aeiouy]e$|[^aeiouytd]ed$|[^aeiouyscxzgh]es$|thes$|[gq]ues?$"
    r"|[aeiouy][^aeiouy]{1,2}(?<![^aeiouy][lr])e(?:ly|ments?|ful|fully|less|ness)$"
    r"|^(?:some|there|where|home|house|time|life|fire|safe|care)[^aeiouynrsd]|^every|^business"
)
_SOUNDED = re.compile(
    r"[^aeiouylr]le[sd]?$|[^aeiouyr]red$|(?<![ctgs])ia|[ct]iat|(?<![ctgsxhln])io|iu|(?<![qg])ua|uou|eo(?![pu])"
    r"|[aeiouy]ings?$|[aeiou]y[aeiou](?![ds]?$|ngs?$)|ie(?:rs?|st|ty|ties)$|[^ct]ien[ct]|isms?$|creat[ei]|[aeiou].*[^aeiou]eas?$"
    r"|[^aeiou]n't$"
)


@dataclass(frozen=True)
class Figures:
    words: int
    sentences: int
    words_per_sentence: float
    syllables_per_word: float
    grade: float
    """Flesch-Kincaid grade level: the years of US schooling that the text asks for."""
    reading_ease: float
    """Flesch reading ease: higher is easier, and 60 is plain English."""


def syllables(word: str) -> int:
    """An estimate from the spelling; at least 1."""
    return _syllables(word.lower()[:_LONGEST_WORD].replace("’", "'"))


@lru_cache(maxsize=50_000)
def _syllables(word: str) -> int:
    return sum(
        max(1, len(_VOWELS.findall(part)) - len(_SILENT.findall(part)) + len(_SOUNDED.findall(part)))
        for part in word.removesuffix("'s").split("-")
    )


def figures(paragraphs: str | Iterable[str]) -> Figures:
    """The figures of one paragraph or several. No sentence runs from one into the next."""
    words = sentences = beats = 0
    for text in [paragraphs] if isinstance(paragraphs, str) else paragraphs:
        if found := WORD.findall(text):
            words += len(found)
            sentences += len(sentence_spans(text))
            beats += sum(map(syllables, found))
    if not words:
        return Figures(0, 0, 0.0, 0.0, 0.0, 0.0)
    length, weight = words / sentences, beats / words
    grade = 0.39 * length + 11.8 * weight - 15.59
    ease = 206.835 - 1.015 * length - 84.6 * weight
    return Figures(words, sentences, round(length, 1), round(weight, 2), round(grade, 1), round(ease, 1))
