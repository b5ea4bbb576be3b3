"""English words that a reader can guess from their first language."""

import re
import unicodedata
from functools import cache, lru_cache

from wordfreq import get_frequency_list

from plainly.core.profiles import first_languages
from plainly.words.forms import lemmas
from plainly.words.lexicon import frequency

SHORTEST = 6
"""Shorter words match by chance."""
_SPELLINGS = (("ph", "f"), ("th", "t"), ("y", "i"), ("k", "c"), ("qu", "cu"), ("w", "v"), ("nm", "m"))
_DOUBLED = re.compile(r"(.)\1")


def _skeleton(word: str) -> str:
    word = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
    for spelling, sound in _SPELLINGS:
        word = word.replace(spelling, sound)
    return re.sub(r"^es(?=[cpt])", "s", _DOUBLED.sub(r"\1", word))


@cache
def _common_words(language: str) -> dict[str, float]:
    """The Zipf frequency of every word that occurs once in a million, by its skeleton."""
    bands = list(enumerate(get_frequency_list(language, "small")))
    return {_skeleton(word): 9 - band / 100 for band, words in reversed(bands) for word in words if len(word) > 4}


@lru_cache(maxsize=20_000)
def is_cognate(word: str, language: str) -> bool:
    rules = first_languages()[language]
    if "endings" not in rules:
        return False
    forms = lemmas(word) | {word.removesuffix("ly")}
    if not forms.isdisjoint(rules["false_friends"].split()):
        return False
    endings = [rule.split(">") for rule in [">", *rules["endings"].split()]]
    for form in forms:
        for english, foreign in endings if len(form) >= SHORTEST else ():
            if form.endswith(english):
                found = _common_words(language).get(_skeleton(form.removesuffix(english) + foreign), 0)
                # English words turn up in every language's text, though far less often than in English.
                if found >= max(3.3, frequency(form) - (1.0 if foreign else 0.5)):
                    return True
    return False
