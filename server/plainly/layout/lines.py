"""Choosing where to break a stretch of words into lines."""

import math
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from plainly.english.cues import SUBORDINATORS
from plainly.parsing import Doc

LEAST_CHANCE = 0.02
_SHORTEST = 3
_TAIL, _SURE = 6, 0.875
_DOUBTED = 1.4
"""What a place costs more where the tagger is not sure of it. About one in six of those reads badly."""
_WALL = 20
"""A stretch of more words than this is a wall, whoever reads it."""


def heed_the_parse(chances: np.ndarray, doc: Doc, starts: Sequence[int]) -> None:
    """No line parts a word from the noun that it opens, or joins the end of an opening condition to its result."""
    for word in doc[:-1]:
        describes = word.dep_ == "amod" and word.head.i == word.i + 1
        opens = word.dep_ == "det" or any(each.dep_ == "pobj" for each in word.rights)
        if (describes or opens) and word.whitespace_:
            chances[bisect_left(starts, word.nbor().idx)] = 0
    clause = doc[0].head
    if doc[0].lower_ in SUBORDINATORS and clause.dep_ == "advcl" and clause.head.dep_ == "ROOT":
        rest = [word for word in doc[clause.right_edge.i + 1 : clause.head.i + 1] if not word.is_punct]
        goes_on = not rest or "CCONJ" in (rest[0].pos_, rest[0].nbor(-1).pos_)
        if not goes_on and rest[0].idx in starts and (end := starts.index(rest[0].idx)) >= _TAIL:
            chances[end - _TAIL + 1 : end], chances[end] = 0, max(chances[end], _SURE)


def line_starts(chances: Sequence[float], line_words: int) -> list[int]:
    """The words that start a new line, given each word's chance of being a good place.

    A good place is used only where a line would be long, and a poor one only to break up a wall.
    """
    count = len(chances)
    if count <= line_words:
        return []
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for end in [*(word for word in range(1, count) if chances[word] >= LEAST_CHANCE), count]:
        price = 0.0 if end == count else 0.4 - math.log(chances[end]) + _DOUBTED * (chances[end] < _SURE)
        cost, starts = min((cost + _strain(end - start, line_words), starts) for start, (cost, starts) in best.items())
        best[end] = (cost + price, [*starts, end])
    return best[count][1][:-1]


def _strain(words: int, line_words: int) -> float:
    over = max(0, words - line_words)
    return 0.3 * over + 0.5 * (over > 0) + 2.0 * (words > max(_WALL, line_words)) + 3.0 * (words < _SHORTEST)
