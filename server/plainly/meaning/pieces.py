"""Cutting a source and its rewrite into short passages that answer to each other."""

import re
from collections.abc import Sequence

from plainly.english.alignment import counterparts
from plainly.meaning.terms import word_key
from plainly.meaning.traced import Traced
from plainly.parsing import sentence_spans

_BREAK = re.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*•]|\d+[.)])\s)")


def _sentences(whole: Traced) -> list[Traced]:
    edges = [0, *(edge for gap in _BREAK.finditer(whole.text) for edge in gap.span()), len(whole.text)]
    parts = (whole.part(start, end).as_read() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part.part(start, end) for part in parts for start, end in sentence_spans(part.text)]


def paired(old: Sequence[str], new: Sequence[str]) -> list[tuple[slice, slice]]:
    """Both lists of sentences, whole and in order, cut wherever no sentence has its counterpart on the other side of
    the cut. A sentence with no counterpart stays with the one before it. Neither list may be empty."""
    old_words, new_words = (
        [{word_key(word) for word in re.findall(r"\w{3,}|\d+", sentence)} for sentence in text] for text in (old, new)
    )
    links = {(at, to) for at, to in enumerate(counterparts(old_words, new_words)) if to is not None}
    links |= {(at, to) for to, at in enumerate(counterparts(new_words, old_words)) if at is not None}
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
    return [(slice(a, c), slice(b, d)) for (a, b), (c, d) in zip(cuts, ends, strict=True)]


def aligned_pieces(source: Traced, rewrite: Traced) -> list[tuple[Traced, Traced]]:
    old, new = _sentences(source), _sentences(rewrite)
    pairs = paired([sentence.text for sentence in old], [sentence.text for sentence in new])
    return [(Traced.joined(old[here]), Traced.joined(new[there])) for here, there in pairs]
