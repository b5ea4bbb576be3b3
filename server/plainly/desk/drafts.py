"""A writer's draft: Markdown or plain text whose sentences know their places in it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from markdown_it import MarkdownIt

from plainly.core import limits
from plainly.formats.plaintext import TextDocument
from plainly.parsing import sentence_spans

MAX_CHARACTERS = 50_000

_BULLET = re.compile(r"(?:[^\w\s(*+>-]|[oØü])\s*|[*+-]\t\s*")
ENDS_SENTENCE = re.compile(r"[.!?][\"'”’)*_]*$")


@dataclass(frozen=True)
class DraftSentence:
    """`start` and `end` are in the draft, and hold its marks of emphasis and its links whole."""

    start: int
    end: int
    text: str
    """Without those marks."""
    block: int | None
    """None for a line that is not prose, such as a table's row or an amount."""
    opens_item: bool = False


class Draft(TextDocument):
    def __init__(self, text: str) -> None:
        limits.at_most(len(text), MAX_CHARACTERS, "characters in a draft")
        super().__init__(text)

    @cached_property
    def sentences(self) -> list[DraftSentence]:
        found, done = list[DraftSentence](), 0
        for index, (start, end) in enumerate(self.spans):
            found += self._other_lines(done, start - len(self.prefix(index)))
            found += self._sentences_of(index)
            done = end
        return [*found, *self._other_lines(done, len(self.source))]

    def prefix(self, block: int) -> str:
        """What stands before the block on its line: an indent, a bullet, or the marks of a heading or a quotation."""
        return self._paragraphs[block].lines[0].prefix

    def span_of(self, block: int, start: int, end: int) -> tuple[int, int]:
        """From offsets in a block's text to offsets in the draft."""
        places = self._places[block]
        return places[start], places[end - 1] + 1

    @cached_property
    def _places(self) -> list[list[int]]:
        """For each block, where each character of its text stands in the draft."""
        found = []
        for paragraph, pieces in zip(self._paragraphs, self._pieces, strict=True):
            joined, done, places = "\n".join(line.text for line in paragraph.lines), 0, list[int]()
            in_draft = [at for line in paragraph.lines for at in range(line.start, line.end + 1)]
            for piece in pieces:
                start = max(done, joined.find(piece.source, done))
                done, first = start + len(piece.source), start + max(0, piece.source.find(piece.run.text))
                places += (in_draft[min(first + at, done - 1)] for at in range(len(piece.run.text)))
            found.append(places)
        return found

    def _sentences_of(self, index: int) -> Iterator[DraftSentence]:
        """Sentences that share one link or one stretch of emphasis are one, since neither could be replaced alone."""
        block, (start, last), done = self.blocks[index], self.spans[index], 0
        is_item = block.kind == "item"
        for (_, end), (following, _) in pairwise(sentence_spans(block.text)):
            piece = self._pieces[index][bisect_right(block.starts, end) - 1]
            if not piece.marks and (not piece.run.locked or piece.source == "\n"):
                gap = self.span_of(index, end, following)
                yield DraftSentence(start, gap[0], block.text[done:end], index, is_item and not done)
                start, done = gap[1] + len(re.split(r"[^\s>]", self.source[gap[1] : last], maxsplit=1)[0]), following
        yield DraftSentence(start, last, block.text[done:], index, is_item and not done)

    def _other_lines(self, start: int, end: int) -> Iterator[DraftSentence]:
        for line in re.compile(r"\S(?:.*\S)?").finditer(self.source, start, end):
            if re.search(r"\w", line[0]):
                yield DraftSentence(*line.span(), line[0], None)

    def as_markdown(self) -> str:
        """Markdown that shows what the draft shows: a typed bullet is an item, and only a hard wrap is run on."""
        text = self._unwrapped()
        lines, indents = text.split("\n"), 0
        for token in _renderer().parse(text):
            indents += token.nesting * (token.tag == "li")
            for number in range(token.map[0], token.map[1] - 1) if token.type == "paragraph_open" and token.map else ():
                line, at_margin = lines[number], not re.match(r"[\s>]", lines[number + 1])
                if at_margin and (indents or ENDS_SENTENCE.search(line)):
                    lines[number] += "\n"
                elif not line.endswith("\\"):
                    lines[number] = f"{line.rstrip()}  "
        return "\n".join(lines).strip("\n") + "\n"

    def as_html(self) -> str:
        """A fragment. HTML that was typed in the draft stays text."""
        return str(_renderer().render(self.as_markdown()))

    def _unwrapped(self) -> str:
        written, done, in_list = [], 0, False
        for paragraph, (start, end) in zip(self._paragraphs, self.spans, strict=True):
            first = paragraph.lines[0]
            indent = first.prefix.removesuffix(first.marker)
            marker = "- " if _BULLET.fullmatch(first.marker) else first.marker
            if not (self.markdown or in_list or indent.strip()):
                indent = ""  # or an indented paragraph would become code
            words = " ".join(line.text for line in paragraph.lines) if paragraph.wrapped else self.source[start:end]
            written += [self.source[done : start - len(first.prefix)], indent, marker, words]
            done, in_list = end, bool(indent or (marker and not first.prefix.startswith((" ", "\t"))))
        return re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", "".join(written) + self.source[done:])


def _renderer() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False, "xhtmlOut": False}).enable("table")
