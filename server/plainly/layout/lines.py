"""Choosing where to break a stretch of words into lines."""

import math
from collections.abc import Sequence

LEAST_CHANCE = 0.02
_SHORTEST = 3
_WALL = 20
"""A stretch of more words than this is a wall, whoever reads it."""


def line_starts(chances: Sequence[float], line_words: int) -> list[int]:
    """The words that start a new line, given each word's chance of being a good place.

    A good place is used only where a line would be long, and a poor one only to break up a wall.
    """
    count = len(chances)
    if count <= line_words:
        return []
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for end in [*(word for word in range(1, count) if chances[word] >= LEAST_CHANCE), count]:
        price = 0.0 if end == count else 0.4 - math.log(chances[end])
        cost, starts = min((cost + _strain(end - start, line_words), starts) for start, (cost, starts) in best.items())
        best[end] = (cost + price, [*starts, end])
    return best[count][1][:-1]


def _strain(words: int, line_words: int) -> float:
    over = max(0, words - line_words)
    return 0.3 * over + 0.5 * (over > 0) + 2.0 * (words > max(_WALL, line_words)) + 3.0 * (words < _SHORTEST)
