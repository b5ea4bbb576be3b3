"""Plain text and Markdown as blocks, and the same text again around rewritten blocks."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from operator import eq

from plainly.core import limits
from plainly.core.blocks import Block, Run
from plainly.core.lines import Break
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult
from plainly.formats.elements import says, with_declarations
from plainly.formats.lead_ins import with_lead_ins
from plainly.formats.markdown import Piece
from plainly.formats.textlines import Paragraph, read_lines

_ENDING = re.compile(r"\r\n?|\n")
_BROKEN_WORD = re.compile(r"(?<!\w)\w++(?>(?:[-\u2010\u00ad]\n\w++)+)")
_LINE_END = re.compile(r"((?<![-\u2010\u00ad])\n)")
# At the start of a line these would be read as a marker.
_BEFORE_MARKER = re.compile(r" (?=(?:[-*+>–—#]|\(?\w{1,3}[.)]) )")
_GLUE = "\udfff"
_PROSE_NEXT = re.compile(r"[ \t]*+(?:\r\n?|\n)[ \t>]*+(?![-*+] |\d+[.)] )\S")
_TICK_BOX = re.compile(r"[☐☑☒□]|\[[ xX]\]")
_OVERHANG = 1.15


class TextDocument:
    """Paragraphs, list items and headings. Markers, indents, blank lines and line endings are kept.

    `markdown` is told from the text unless it is given. `spans` holds where each block lies in `source`.
    """

    def __init__(self, text: str, *, markdown: bool | None = None) -> None:
        limits.at_most(len(text), limits.MAX_CHARACTERS, "characters of text")
        limits.at_most(max(map(text.count, "\n\r\v\f\x85\u2028\u2029")), limits.MAX_LINES, "lines")
        self.source = text
        self._ending = ending[0] if (ending := _ENDING.search(text)) else "\n"
        outline, self._paragraphs = read_lines(text, markdown)
        limits.at_most(len(self._paragraphs), limits.MAX_BLOCKS, "paragraphs and list items")
        self.markdown = outline.markdown
        self.spans = [(each.lines[0].start, each.lines[-1].end) for each in self._paragraphs]
        self._pieces = [
            _as_runs(list(outline.pieces("\n".join(line.text for line in each.lines))), each.wrapped)
            for each in self._paragraphs
        ]
        self.blocks = list(with_lead_ins(with_declarations(map(_block, self._paragraphs, self._pieces))))
        limits.check_blocks(self.blocks)

    def render(self, results: Sequence[BlockResult]) -> str:
        written, done = [], 0
        everything = zip(self._paragraphs, self._pieces, self.blocks, self.spans, results, strict=True)
        for paragraph, pieces, old, (start, end), result in everything:
            if result.breaks or result.block.text != old.text:
                written += [self.source[done:start], self._written(paragraph, list(_new_lines(pieces, result)))]
                done = end
        return "".join(written) + self.source[done:]

    def _written(self, paragraph: Paragraph, new_lines: Sequence["_NewLine"]) -> str:
        lines = paragraph.lines
        width = max(line.width for line in lines) if len(lines) > 1 and paragraph.wrapped else None
        if len(new_lines) == 1:
            texts = new_lines[0].text.split("\n")
            fits = width is None or all(len(lines[0].prefix + text) <= width * _OVERHANG for text in texts)
            if not paragraph.wrapped or (fits and len(texts) == len(lines)):
                gaps = [self.source[line.end : following.start] for line, following in pairwise(lines)]
                return texts[0] + "".join(gap + text for gap, text in zip(gaps, texts[1:], strict=False))
        return self._set_out(paragraph, new_lines, width)

    def _set_out(self, paragraph: Paragraph, new_lines: Sequence["_NewLine"], width: int | None) -> str:
        first = paragraph.lines[0]
        # Under the text of an item, and inside its quote.
        indent = re.sub(r"[^\s>]", " ", re.sub(r"\ufeff|\[[ xX]\]\s+$", "", first.prefix))
        if len(paragraph.lines) > 1 and (len(new_lines) == 1 or not first.marker):
            indent = paragraph.lines[1].prefix
        rows = _filled(new_lines[0].text, width, first.prefix, indent)
        for before, line in pairwise(new_lines):
            # Markdown would run a line on from the one before it, or from the last item.
            if line.kind == "paragraph" or (self.markdown and line.kind == "line" and before.kind == "item"):
                rows.append(indent.rstrip())
            elif self.markdown and line.kind == "line":
                rows[-1] += "  "
            bullet = "- " * (line.kind == "item")
            rows += _filled(line.text, width, indent + bullet, indent + " " * len(bullet))
        if self.markdown and new_lines[-1].kind == "item" and _PROSE_NEXT.match(self.source, paragraph.lines[-1].end):
            rows.append(indent.rstrip())
        return self._ending.join(rows).removeprefix(first.prefix)


@dataclass(frozen=True)
class _NewLine:
    kind: str
    text: str


def _block(paragraph: Paragraph, pieces: Sequence[Piece]) -> Block:
    first = paragraph.lines[0]
    kind = "item" if first.marker and first.kind == "paragraph" else first.kind
    if _TICK_BOX.search(first.marker) and says("ownLabel", first.text):
        kind = "quotation"
    # Tabs part the cells of a pasted table.
    return Block(tuple(piece.run for piece in pieces), kind, narrow=not paragraph.wrapped or "\t" in first.text)


def _as_runs(pieces: list[Piece], wrapped: bool) -> list[Piece]:
    """Lock the line ends that may mean something, and add a place for words beside each bare anchor."""
    if not wrapped:
        pieces = [part for piece in pieces for part in _cut_at_line_ends(piece)]
    if all(piece.marks for piece in pieces):
        pieces = [replace(piece, run=replace(piece.run, role="text")) for piece in pieces]
    placed = []
    for before, after in zip([None, *pieces], [*pieces, None], strict=True):
        sides = [piece for piece in (before, after) if piece]
        shared = before and after and _shared(before.marks, after.marks)
        if not shared and all(piece.run.is_anchor for piece in sides):
            placed.append(Piece(Run(""), ""))
        placed += [after] if after else []
    return placed


def _cut_at_line_ends(piece: Piece) -> list[Piece]:
    if piece.run.locked:
        return [piece]
    parts = (text for text in _LINE_END.split(piece.source) if text)
    return [Piece(replace(piece.run, text=text, locked=text == "\n"), text, piece.marks) for text in parts]


def _new_lines(pieces: Sequence[Piece], result: BlockResult) -> Iterator[_NewLine]:
    """The block's new text with its marks, cut at its breaks. Emphasis closes at a break, and opens again after it."""
    block, kind = result.block, "line"
    cuts: dict[int | None, list[Break]] = {}
    for each in result.breaks:
        cuts.setdefault(block.run_of(each.start, each.end), []).append(each)
    parts: list[tuple[str, tuple[str, ...]]] = []
    for index, (piece, run, start) in enumerate(zip(pieces, block.runs, block.starts, strict=True)):
        end = start + len(run.text)
        for each in cuts.get(index, ()):
            yield _NewLine(kind, _marked([*parts, (block.text[start : each.start], piece.marks)]) + ":" * each.colon)
            parts, kind, start = [], each.kind, each.end
        parts.append((piece.source if piece.run.locked else block.text[start:end], piece.marks))
    yield _NewLine(kind, _marked(parts))


def _shared(marks: Sequence[str], others: Sequence[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, marks, others)))


def _marked(parts: Sequence[tuple[str, tuple[str, ...]]]) -> str:
    written: list[str] = []
    opened: tuple[str, ...] = ()
    for text, marks in [*(part for part in parts if part[0]), ("", ())]:
        shared = _shared(opened, marks)
        written += [*reversed(opened[shared:]), *marks[shared:], text]
        opened = marks
    return "".join(written)


def _filled(text: str, width: int | None, first: str, rest: str) -> list[str]:
    text = _BROKEN_WORD.sub(lambda word: Reading(word[0]).text, text).replace("\n", " ")
    if width is None or not text.strip():
        return [first + text]
    rows = textwrap.wrap(
        _BEFORE_MARKER.sub(_GLUE, text),
        width,
        initial_indent=first,
        subsequent_indent=rest,
        expand_tabs=False,
        replace_whitespace=False,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [row.replace(_GLUE, " ") for row in rows]
