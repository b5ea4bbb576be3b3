"""Plain text as blocks, and the same text again around rewritten blocks."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from plainly.core import limits
from plainly.core.blocks import Block, BlockKind, Run
from plainly.core.tasks import BlockResult

_LINE = re.compile(r"([^\r\n]*+)(\r\n?|\n|\Z)")
_PREFIX = re.compile(
    r"(?P<indent>[\s\ufeff>]*+)"
    r"(?:(?P<heading>#{1,6}\s+)"
    r"|(?P<item>(?:[-*+–—]\s+|[•◦▪‣·●]\s*"
    r"|\(?(?:\d{1,3}(?:\.\d{1,3}){0,4}|[a-zA-Z]|[ivx]{2,5})[.)]\s+)(?:\[[ x]\]\s+)?))?"
)
_FENCE = re.compile(r"\s*(?:```|~~~)")
_FRONT_MATTER = re.compile(r"---\r?\n[\w-]+:.*?\n---\r?\n", re.DOTALL)
_UNDERLINE = re.compile(r"[=-]{3,}")
_CODE_OR_LINK = re.compile(r"(`[^`]++`|!?\[[^\[\]]*+\]\([^()]*+\))")
_LETTER = re.compile(r"[^\W\d_]")
_CLOSED = re.compile(r"[.!?:][\"'”’)\]]*$")
_UNFINISHED = re.compile(r" (?:an?|the|of|to|in|on|at|by|for|from|with|that|your|is|are)$")

# A shorter line without end punctuation is more likely a heading or part of an address than a wrapped line.
_NARROWEST_WRAP = 30


@dataclass(frozen=True)
class _Line:
    start: int
    """Where `text` starts in the document, after `prefix`."""
    prefix: str
    text: str
    ending: str
    kind: BlockKind
    marker: str
    """The end of `prefix`, for a list item."""

    @property
    def width(self) -> int:
        return len(self.prefix) + len(self.text)

    def width_with(self, following: "_Line") -> int:
        return self.width + 1 + len(following.text.split(maxsplit=1)[0])


class TextDocument:
    """Paragraphs, list items and Markdown headings. Markers, indents, blank lines and line endings are kept."""

    def __init__(self, text: str) -> None:
        limits.at_most(len(text), limits.MAX_CHARACTERS, "characters of text")
        limits.at_most(max(text.count("\n"), text.count("\r")), limits.MAX_LINES, "lines")
        self.source = text
        stanzas = [[line for line in lines if line] for prose, lines in groupby(_lines(text), bool) if prose]
        self._paragraphs = _paragraphs([_without_false_marker(lines) for lines in stanzas])
        limits.at_most(len(self._paragraphs), limits.MAX_BLOCKS, "paragraphs and list items")
        self.blocks = [_block(lines) for lines in self._paragraphs]
        limits.check_blocks(self.blocks)

    def render(self, results: Sequence[BlockResult]) -> str:
        blocks = [result.block for result in results]
        pieces, done = [], 0
        for lines, old, new in zip(self._paragraphs, self.blocks, blocks, strict=True):
            if new.text != old.text:
                pieces += [self.source[done : lines[0].start], _wrapped_like(lines, new.text)]
                done = lines[-1].start + len(lines[-1].text)
        return "".join(pieces) + self.source[done:]


def _lines(text: str) -> Iterator[_Line | None]:
    """None stands for a line that parts paragraphs: a blank, a rule, a table row or code."""
    fenced = False
    front_matter = _FRONT_MATTER.match(text)
    for line in _LINE.finditer(text, front_matter.end() if front_matter else 0):
        fence = bool(_FENCE.match(line[1]))
        fenced ^= fence
        prefix = _PREFIX.match(line[1])
        assert prefix
        rest = line[1][prefix.end() :].rstrip()
        if fenced or fence or not rest or rest.startswith("|") or _UNDERLINE.fullmatch(rest):
            yield None
        else:
            kind: BlockKind = "heading" if prefix["heading"] else "item" if prefix["item"] else "paragraph"
            yield _Line(line.start() + prefix.end(), prefix[0], rest, line[2], kind, prefix["item"] or "")


def _without_false_marker(lines: list[_Line]) -> list[_Line]:
    """A wrap can put "s. 12" or a dash at the start of a line. One such line in mid-sentence is no list."""
    items = [index for index, line in enumerate(lines) if line.marker]
    if len(items) != 1 or items[0] == 0:
        return lines
    before, line = lines[items[0] - 1], lines[items[0]]
    if before.width < _NARROWEST_WRAP or _CLOSED.search(before.text[-12:]):
        return lines
    indent = line.prefix.removesuffix(line.marker)
    whole = _Line(line.start - len(line.marker), indent, line.marker + line.text, line.ending, "paragraph", "")
    return [whole if each is line else each for each in lines]


def _paragraphs(stanzas: list[list[_Line]]) -> list[list[_Line]]:
    """Join the lines that only a hard wrap has parted."""
    widths = [max(line.width for line in lines) for lines in stanzas]
    broken = [
        [_breaks_a_sentence(line, following, width) for line, following in pairwise(lines)]
        for lines, width in zip(stanzas, widths, strict=True)
    ]
    # A break between sentences is a wrap only in a text that is known to be wrapped, and only near its margin.
    margin = max((width for width, breaks in zip(widths, broken, strict=True) if any(breaks)), default=0)
    paragraphs = []
    for lines, breaks in zip(stanzas, broken, strict=True):
        paragraphs.append([lines[0]])
        for (line, following), inside in zip(pairwise(lines), breaks, strict=True):
            at_margin = line.width <= 1.2 * margin and margin < line.width_with(following)
            if inside or (at_margin and line.kind != "heading" and following.kind == "paragraph"):
                paragraphs[-1].append(following)
            else:
                paragraphs.append([following])
    return [lines for lines in paragraphs if any(_LETTER.search(line.text) for line in lines)]


def _breaks_a_sentence(line: _Line, following: _Line, width: int) -> bool:
    if line.kind == "heading" or following.kind != "paragraph":
        return False
    tail, goes_on = line.text[-12:], following.text[0].islower()
    if _CLOSED.search(tail):
        return False
    full = line.width_with(following) > 0.8 * width
    if _UNFINISHED.search(tail) or (goes_on and tail.endswith(",")):
        return True
    if goes_on:
        return line.width >= _NARROWEST_WRAP or (full and line.width >= _NARROWEST_WRAP // 2 + 5)
    return full and line.width >= _NARROWEST_WRAP and not (line.text.istitle() or line.text.isupper())


def _block(lines: list[_Line]) -> Block:
    pieces = _CODE_OR_LINK.split(" ".join(line.text for line in lines))
    return Block(tuple(Run(piece, locked=index % 2 == 1) for index, piece in enumerate(pieces) if piece), lines[0].kind)


def _wrapped_like(lines: list[_Line], text: str) -> str:
    if len(lines) == 1:
        return text
    wrapped = textwrap.wrap(
        text,
        max(line.width for line in lines),
        initial_indent=lines[0].prefix,
        subsequent_indent=lines[1].prefix,
        expand_tabs=False,
        replace_whitespace=False,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines[0].ending.join(wrapped).removeprefix(lines[0].prefix)
