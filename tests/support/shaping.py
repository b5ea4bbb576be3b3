"""Giving a block breaks without the layout model."""

import re

from plainly.core.lines import Break
from plainly.core.tasks import BlockResult


def set_out(block, shape, standouts=()):
    """`shape` is the block's text with {line}, {item}, {paragraph} or {list}, an item after a colon, at each break."""
    first, *rest = re.split(r"\{(line|item|paragraph|list)\}", shape)
    done, breaks = block.text.index(first) + len(first), []
    for kind, text in zip(rest[::2], rest[1::2], strict=True):
        start = block.text.index(text, done)
        breaks.append(Break(done, start, "item" if kind == "list" else kind, kind == "list"))
        done = start + len(text)
    spans = tuple((block.text.index(text), block.text.index(text) + len(text)) for text in standouts)
    return BlockResult(block, block, breaks=tuple(breaks), standouts=spans)
