"""The wishes that a training pair fulfils, measured from its two sides."""

import random
import re

from plainly.rewriter.controls import Wishes
from plainly.words import lexicon

_WORD = re.compile(r"\b[a-z]+\b")
_PASSIVE = re.compile(r"\b(?:is|are|be|been|was|were) (?:not |\w+ly )?(?:\w+(?:ed|en)|made|paid|sent|held|told)\b")
_STRETCH_END = re.compile(r"[.?!:] |[•¶]")
_ABOVE_A2, _LONG_WORD, _SHORT_SENTENCE = 2.5, 9, 17
_CLEAR_FALL = 0.8
_ASKED = 0.7
"""A pair that fulfils a wish is sometimes shown without it, so that no wish means "either way"."""


def wishes_of(source: str, target: str, rng: random.Random) -> Wishes:
    counts = zip(_counts(source), _counts(target), strict=True)
    common, short, active = (after <= _CLEAR_FALL * before and rng.random() < _ASKED for before, after in counts)
    brief = max(len(stretch.split()) for stretch in _STRETCH_END.split(target)) <= _SHORT_SENTENCE
    # Lists are allowed, never demanded: many sentences hold none.
    return Wishes(common, short, brief and rng.random() < _ASKED, active, "•" in target or rng.random() < _ASKED)


def _counts(text: str) -> tuple[int, int, int]:
    words = _WORD.findall(text)
    rare, long = sum(lexicon.level(word) > _ABOVE_A2 for word in words), sum(len(word) >= _LONG_WORD for word in words)
    return rare, long, len(_PASSIVE.findall(text))
