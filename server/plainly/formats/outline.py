"""A document that is read for its words and structure, and cannot be written back: a PDF or a Word file."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import count, groupby
from typing import Generic, Literal, TypeVar

from plainly.core import limits
from plainly.core.blocks import Block, BlockKind, Run
from plainly.core.lines import written
from plainly.core.tasks import BlockResult
from plainly.formats.elements import with_declarations
from plainly.formats.lead_ins import with_lead_ins

PartKind = Literal["heading", "paragraph", "item", "row", "header_row", "notice"]
"""A notice is Plainly's own, and stands where something could not be read."""
Line = TypeVar("Line")
Other = TypeVar("Other")

BULLET = "-"
MARKER = re.compile(
    r"(?:(?P<bullet>[•◦▪▫■□‣·●○➢►✓\uf000-\uf8ff])\s*|(?P<dash>[-–*])\s+(?![\d£$€])"
    r"|(?P<number>\(?(?:\d{1,3}(?:\.\d{1,3}){0,3}|[a-z]|[ivx]{2,5})[.)])\s+)(?=\S)"
)
"""The start of a list item, as it is typed or printed. A dash before a number may be a minus sign."""
SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]*$")
PAGE_NUMBER = re.compile(r"\bpage \d+(?: ?(?:of|/) ?\d+)?", re.IGNORECASE)

_NUMBER = re.compile(r"\d+(?:[.,/:-]\d+)*")
_BLOCK_KINDS: dict[PartKind, BlockKind] = {"heading": "heading", "item": "item", "row": "cell", "header_row": "label"}
_ROOMY_COLUMNS = 2
_LONGEST_HEADING = 20


@dataclass(frozen=True)
class Part(Generic[Line]):
    """A heading, paragraph, list item or table row."""

    kind: PartKind
    cells: tuple[tuple[Line, ...], ...]
    """One, except in a row. A cell has several lines where they must stay apart, as in an address."""
    level: int = 0
    """A heading's level, from 1, or an item's depth, from 0."""
    marker: str = ""

    @classmethod
    def of(cls, kind: PartKind, *lines: Line, level: int = 0, marker: str = "") -> "Part[Line]":
        return cls(kind, (lines,), level, marker)

    @property
    def lines(self) -> list[Line]:
        return [line for cell in self.cells for line in cell]

    @property
    def group(self) -> Literal["list", "table"] | None:
        return "list" if self.kind == "item" else "table" if self.kind in ("row", "header_row") else None

    def map(self, change: Callable[[Line], Other]) -> "Part[Other]":
        return Part(self.kind, tuple(tuple(map(change, cell)) for cell in self.cells), self.level, self.marker)


def marker_of(match: re.Match[str]) -> str:
    """An asterisk stays, because it may answer one in the text."""
    return match["number"] or ("*" if match["dash"] == "*" else BULLET)


def reads_as_heading(text: str) -> bool:
    """Whether a line in bold or large type is a heading, and not a sentence or greeting that is stressed."""
    return len(text.split()) <= _LONGEST_HEADING and not text.endswith((".", ",", ";")) and any(map(str.isalpha, text))


def rescued(running: Iterable[str], parts: Iterable[Part[str]]) -> list[Part[str]]:
    """The lines of headers and footers with a number found nowhere else, such as a reference or a phone number."""
    known, kept = set(_NUMBER.findall("\n".join(line for part in parts for line in part.lines))), []
    for line in running:
        line = PAGE_NUMBER.sub("", line).strip(" -–|·,")
        if new := set(_NUMBER.findall(line)) - known:
            known |= new
            kept.append(line)
    return [Part.of("paragraph", *kept)] if kept else []


def grouped(parts: Iterable[Part[Line]]) -> Iterator[list[Part[Line]]]:
    """Each list, each table, and each other part alone."""
    for (group, _), run in groupby(parts, lambda part: (part.group, len(part.cells))):
        members = list(run)
        yield from [members] if group else ([part] for part in members)


class OutlineDocument:
    """A block for each line of each part, numbers too. It is written out as plain text or HTML."""

    def __init__(self, parts: Iterable[Part[str]]) -> None:
        read, numbers = list(parts), count()
        self.blocks = list(with_lead_ins(with_declarations(_block(line, part) for part in read for line in part.lines)))
        limits.check_blocks(self.blocks)
        self.parts = [part.map(lambda _: next(numbers)) for part in read]
        """Each line is an index into `blocks`."""
        self.source = _as_text(read)

    def render(self, results: Sequence[BlockResult]) -> str:
        return _as_text(self._filled([written(result.block.text, result.breaks) for result in results]))

    def html(self) -> str:
        """The source, as a fragment."""
        return as_html(self._filled([escape(block.text, quote=False) for block in self.blocks]))

    def _filled(self, texts: Sequence[str]) -> list[Part[str]]:
        return [part.map(texts.__getitem__) for part in self.parts]


def _block(line: str, part: Part[str]) -> Block:
    run = Run(line, locked=part.kind == "notice")
    in_address = len(part.lines) > 1 and part.kind == "paragraph" and not SENTENCE_END.search(line)
    narrow = len(part.cells) > _ROOMY_COLUMNS or in_address
    return Block((run,), _BLOCK_KINDS.get(part.kind, "paragraph"), narrow=narrow)


def _as_text(parts: Iterable[Part[str]]) -> str:
    return "\n".join("".join(f"{_part_as_text(part)}\n" for part in group) for group in grouped(parts))


def _part_as_text(part: Part[str]) -> str:
    if part.group == "table":
        return " | ".join(" ".join(cell).replace("\n- ", " - ").replace("\n", " ") for cell in part.cells).rstrip()
    text = "\n".join(part.lines)
    if part.kind != "item":
        return text
    opening = f"{'  ' * part.level}{part.marker} "
    return opening + re.sub(r"\n(?=.)", "\n" + " " * len(opening), text)


def as_html(parts: Iterable[Part[str]], *, top_heading: int | None = 1, paragraph: str = "p") -> str:
    """Parts whose lines are already HTML. With no `top_heading`, headings only have the class "heading"."""
    pieces = []
    for group in grouped(parts):
        first = group[0]
        if first.group == "list":
            pieces.append(_list_as_html(group))
        elif first.group == "table":
            pieces.append(f"<table>{''.join(map(_row_as_html, group))}</table>")
        elif first.kind != "heading":
            pieces.append(f"<{paragraph}>{'<br>'.join(first.lines)}</{paragraph}>")
        elif top_heading is None:
            pieces.append(f'<div class="heading">{" ".join(first.lines)}</div>')
        else:
            tag = f"h{min(6, top_heading + first.level - 1)}"
            pieces.append(f"<{tag}>{' '.join(first.lines)}</{tag}>")
    return "\n".join(pieces)


def _row_as_html(row: Part[str]) -> str:
    tags = ["th" if row.kind == "header_row" and cell else "td" for cell in row.cells]
    cells = (f"<{tag}>{'<br>'.join(cell)}</{tag}>" for tag, cell in zip(tags, row.cells, strict=True))
    return f"<tr>{''.join(cells)}</tr>"


def _list_as_html(items: Sequence[Part[str]]) -> str:
    """An item keeps its own number or letter, since other text may refer to it."""
    outermost = min(items[0].level, *(item.level for item in items))
    starts = [index for index, item in enumerate(items) if index == 0 or item.level == outermost]
    lists: list[tuple[str, str]] = []
    for start, end in zip(starts, [*starts[1:], len(items)], strict=True):
        item, inner = items[start], items[start + 1 : end]
        content = "<br>".join(item.lines) + (_list_as_html(inner) if inner else "")
        if item.marker == BULLET:
            lists.append(("ul", f"<li>{content}</li>"))
        elif number := re.fullmatch(r"(\d+)\.", item.marker):
            lists.append(("ol", f'<li value="{number[1]}">{content}</li>'))
        else:
            lists.append(("ol", f'<li type="none">{escape(item.marker)} {content}</li>'))
    runs = groupby(lists, lambda pair: pair[0])
    return "".join(f"<{tag}>{''.join(item for _, item in run)}</{tag}>" for tag, run in runs)
