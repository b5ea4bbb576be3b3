"""Blocks as parsed sentences, and the runs of sentences that are read as one passage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from plainly.core.blocks import Block
from plainly.core.reading import Reading
from plainly.document.faults import Unit
from plainly.english.screening import sentence_skip_reason, skip_reason
from plainly.parsing import parse_all, sentence_spans

_AT_ONCE = 64
"""Sentences parsed in one call. The parser is shared, and other requests get their turn between calls."""


@dataclass(frozen=True)
class Placed:
    """A sentence, and where it stands."""

    unit: Unit
    block: int
    kind: str
    reading: Reading
    start: int

    def span(self, start: int, end: int) -> tuple[int, int]:
        """From offsets in the sentence to offsets in its block."""
        return self.reading.raw_span(self.start + start, self.start + end)


def read_blocks(blocks: Sequence[Block]) -> list[Placed]:
    """The sentences of English prose. A block is not left out for its length: nothing here is generated."""
    found = []
    for index, block in enumerate(blocks):
        if skip_reason(block) not in ("not_english", "not_prose"):
            reading = Reading(block.text)
            for start, end in sentence_spans(reading.text):
                text = reading.text[start:end]
                reason = sentence_skip_reason(text)
                # "Yes." is too short to rewrite, but it is how an answer starts.
                if not reason or (reason == "not_prose" and text.endswith((".", "!", "?"))):
                    found.append((text, index, block.kind, reading, start))
    texts = [text for text, *_ in found]
    docs = [doc for start in range(0, len(texts), _AT_ONCE) for doc in parse_all(texts[start : start + _AT_ONCE])]
    return [Placed(Unit(doc), *place[1:]) for doc, place in zip(docs, found, strict=True)]


def passages(sentences: Sequence[Placed]) -> Iterator[list[Placed]]:
    """Each block's sentences. Paragraphs of one sentence that follow each other make one passage."""
    run: list[Placed] = []
    for _, some in groupby(sentences, lambda sentence: sentence.block):
        block = list(some)
        lone = len(block) == 1 and block[0].kind == "paragraph"
        if run and not (lone and block[0].block == run[-1].block + 1):
            yield run
            run = []
        if lone:
            run += block
        else:
            yield block
    if run:
        yield run
