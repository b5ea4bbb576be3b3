"""How a sentence is shown to the layout tagger, in training and in serving."""

from collections.abc import Callable, Sequence

from plainly.english.quotes import STRAIGHT_QUOTES

MARKERS = ("", "¶", "•")
"""What may stand before a word, in the order of the tagger's labels: nothing, a new line, or a list item."""
_BEGIN, _END = 0, 2  # <s> and </s> in the RoBERTa family


def encode_words(words: Sequence[str], encode: Callable[[str], list[int]]) -> tuple[list[int], list[int]]:
    """The token ids, and the position of each word's first token, which holds its label."""
    ids, firsts = [_BEGIN], []
    for word in words:
        firsts.append(len(ids))
        ids += encode(" " + word.translate(STRAIGHT_QUOTES))
    return [*ids, _END], firsts
