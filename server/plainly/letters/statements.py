"""A text cut into the smallest pieces that can be read alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from plainly.core.blocks import Block
from plainly.core.reading import Reading
from plainly.english import cues
from plainly.formats.outline import SENTENCE_END
from plainly.parsing import sentence_spans

_LONGEST_HEADING = 8
_FIGURE = re.compile(r"[£$€]\s?\d|\b\d{1,2} [A-Z][a-z]{2,8}\b|\b[A-Z][a-z]{2,8} \d{1,2}\b|\d (?:days|weeks)")


@dataclass(frozen=True)
class Excerpt:
    """A place in a block's source text."""

    block: int
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Statement:
    """A sentence, with the list that completes it, or a label with its value."""

    sentence: Excerpt
    items: tuple[Excerpt, ...] = ()
    value: str = ""
    heading: str = ""

    def written(self, sentence: str, items: Sequence[str]) -> str:
        opening = f"{sentence.rstrip(':')}: {self.value}" if self.value else sentence
        return "\n- ".join([opening, *items])

    @property
    def text(self) -> str:
        return self.written(self.sentence.text, [item.text for item in self.items])

    @property
    def words(self) -> int:
        return len(self.text.split())


def statements(blocks: Sequence[Block], values: Mapping[int, str]) -> list[Statement]:
    found: list[Statement] = []
    heading, index = "", 0
    while index < len(blocks):
        own = [Statement(each, heading=heading) for each in _sentences(blocks[index], index)]
        if own and index in values:
            own[-1] = replace(own[-1], value=values[index])
            index += index + 1 < len(blocks) and blocks[index + 1].text == values[index]
        elif len(own) == 1 and _is_heading(blocks[index], own[0].text):
            heading, own = own[0].text, own if _FIGURE.search(own[0].text) else []
        elif own and (items := _completion(own[-1].text, blocks, index + 1)):
            own[-1] = replace(own[-1], items=items)
            index += len(items)
        found += own
        index += 1
    return found


def _sentences(block: Block, index: int) -> Iterator[Excerpt]:
    reading = Reading(block.text)
    for start, end in sentence_spans(reading.text):
        yield Excerpt(index, *reading.raw_span(start, end), reading.text[start:end])


def _is_heading(block: Block, text: str) -> bool:
    """In plain text, a heading is a short line with no full stop."""
    bare = len(text.split()) <= _LONGEST_HEADING and not re.search(r"[.,:;\d]", text)
    return block.kind == "heading" or (block.kind == "paragraph" and bare)


def _completion(lead_in: str, blocks: Sequence[Block], first: int) -> tuple[Excerpt, ...]:
    """The list's items, unless each is a whole sentence that holds without its lead-in."""
    items: list[Excerpt] = []
    for index in range(first, len(blocks)):
        if blocks[index].kind != "item":
            break
        items.append(Excerpt(index, 0, len(blocks[index].text), Reading(blocks[index].text).text.strip()))
    whole = all(item.text[:1].isupper() and SENTENCE_END.search(item.text) for item in items)
    conditional = cues.CONDITION.search(lead_in) or re.search(r"\b(?:not|one of|any of|either|may)\b", lead_in)
    leads_in = not lead_in.endswith((".", "?", "!")) or re.search(r"\b(?:following|these|below)\b", lead_in)
    return tuple(items) if (leads_in and (conditional or not whole)) or (items and items[0].text[:1].islower()) else ()
