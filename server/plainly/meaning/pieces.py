"""Cutting a source and its rewrite into short passages that answer to each other."""

import re
from collections import Counter

from plainly.core.reading import Reading
from plainly.meaning.terms import word_key
from plainly.parsing import sentence_spans

REACH = 40
"""How many sentences from its expected place a sentence's counterpart is looked for."""
_BREAK = re.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*•]|\d+[.)])\s)")


def _sentences(text: str) -> list[str]:
    parts = (Reading(part).text.strip() for part in _BREAK.split(text))
    return [part[start:end] for part in parts for start, end in sentence_spans(part)]


def _closest(ones: list[set[str]], others: list[set[str]]) -> list[int | None]:
    """For each sentence, the one in the other text that shares most of its rarer words, if any does."""
    spread = Counter(word for words in others for word in words)
    found: list[int | None] = []
    for index, words in enumerate(ones):
        expected = int((index + 0.5) * len(others) / len(ones))
        nearby = range(max(0, expected - REACH), min(len(others), expected + REACH + 1))
        shared = {at: sum(1 / spread[word] for word in sorted(words & others[at])) for at in nearby}
        best = max(nearby, key=lambda at: shared[at] / (1 + 0.1 * abs(at - expected)))
        found.append(best if shared[best] else None)
    return found


def aligned_pieces(source: str, rewrite: str) -> list[tuple[str, str]]:
    """Both texts, whole and in order, cut wherever no sentence has its counterpart on the other side of the cut.
    A sentence with no counterpart stays with the one before it. Neither text may be blank."""
    old, new = _sentences(source), _sentences(rewrite)
    old_words, new_words = (
        [{word_key(word) for word in re.findall(r"\w{3,}|\d+", sentence)} for sentence in text] for text in (old, new)
    )
    links = {(at, to) for at, to in enumerate(_closest(old_words, new_words)) if to is not None}
    links |= {(at, to) for to, at in enumerate(_closest(new_words, old_words)) if at is not None}
    ordered = sorted(links)
    lowest_ahead = [to for _, to in ordered]
    for index in reversed(range(len(ordered) - 1)):
        lowest_ahead[index] = min(lowest_ahead[index], lowest_ahead[index + 1])

    cuts, highest = [(0, 0)], -1
    for index, (at, to) in enumerate(ordered):
        if index and at > ordered[index - 1][0] and lowest_ahead[index] > highest:
            cuts.append((at, lowest_ahead[index]))
        highest = max(highest, to)
    ends = [*cuts[1:], (len(old), len(new))]
    return [(" ".join(old[a:c]), " ".join(new[b:d])) for (a, b), (c, d) in zip(cuts, ends, strict=True)]
