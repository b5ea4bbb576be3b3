"""The lines of a pasted text, and which of them only a hard wrap has parted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby, pairwise

from plainly.formats.markdown import LineKind, Outline

# Word's manual line break is a vertical tab.
_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*+)(\r\n|.|\Z)", re.DOTALL)
# Word's bullets arrive as letters of a symbol font, or as characters for private use.
_MARKER = (
    r"[-*+–—]\s++|[•◦▪▫‣⁃·●○■□◆❖➢➤►▶→✓✔☐☑☒\uf020-\uf0ff]\s*+|(?:[^\s>]|\d{1,3}(?:\.\d{1,3}){0,4})\t\s*+"
    r"|[o§Øü](?: {2,}+| (?=[A-Z]))|\(?(?:\d{1,3}(?:\.\d{1,3}){0,4}|[a-zA-Z]|[ivx]{2,5})[.)]\s++"
)
_PREFIX = re.compile(
    rf"[\s\ufeff>]*+(?:(?P<heading>#{{1,6}}\s++)|(?P<item>(?:{_MARKER})(?>(?:[-*+>]\s++)*)(?:\[[ xX]\]\s++)?))?"
)
_NOT_PROSE = re.compile(r"\|.*|[=_-]+")
_LETTER = re.compile(r"[^\W\d_]")
_CLOSED = re.compile(r"[.!?:][\"'”’)\]*_]*$")
UNFINISHED = re.compile(r" (?:an?|the|of|to|in|on|at|by|for|from|with|that|your|is|be|must|may|will|not)$")
_BROKEN_WORD = re.compile(r"[^\W\d_][-\u2010\u00ad]$")
_ENDS_ITEM = re.compile(r";(?: and| or)?$")
_FIELD = re.compile(r"[A-Z][\w'’ ]{0,24}:(?:\s|$)")
_STARTS_SENTENCE = re.compile(r"(?:The|This|A|An|You|Yours?|We|It|If|Do|Please|Take|Dear|Thank|Kind|Best)\b")
_NAME_OR_NUMBER = re.compile(r"[\d£$€(]|I\b|[A-Z]{2}|[A-Z]\w* [A-Z\d]")
_IN_A_NAME = re.compile(r"(?:[A-Z][\w’']*,?(?: and| or)?|\d)$")

# A shorter line without end punctuation is more likely a heading or part of an address than a wrapped line.
_NARROWEST_WRAP = 30
# From this width on, lines that happen to be equally long are rare.
_USUAL_WRAP = 50


@dataclass(frozen=True)
class Line:
    start: int
    """Where `text` starts in the document, after `prefix`."""
    prefix: str
    text: str
    kind: LineKind
    marker: str
    """The end of `prefix`, for a list item."""
    hard_break: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def width(self) -> int:
        return len(self.prefix) + len(self.text)

    def width_with(self, following: "Line") -> int:
        return self.width + 1 + len(following.text.split(maxsplit=1)[0])

    def ends(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.text[-24:]))


@dataclass(frozen=True)
class Paragraph:
    lines: tuple[Line, ...]
    wrapped: bool = True
    """Its line ends surely mean nothing. Otherwise they may, so words must stay on their lines."""


class _Join(Enum):
    NONE = auto()
    DOUBTFUL = auto()
    LIKELY = auto()
    SURE = auto()
    """The sentence plainly goes on, whatever the margin."""


def read_lines(text: str, markdown: bool | None) -> tuple[Outline, list[Paragraph]]:
    found = list(_LINE.finditer(text))
    outline = Outline([line[1] for line in found], markdown)
    lines = (_line(line, outline.kinds.get(number), outline.markdown) for number, line in enumerate(found))
    stanzas = [_without_false_marker([line for line in some if line]) for prose, some in groupby(lines, bool) if prose]
    paragraphs = [list(_paragraphs(stanza)) for stanza in stanzas]
    wraps = (each.lines for some in paragraphs for each in some if each.wrapped and len(each.lines) > 1)
    margin = max((line.width for some in wraps for line in some), default=0)
    joined = (each for some in paragraphs for each in _joined_between_sentences(some, margin))
    return outline, [each for each in joined if any(_LETTER.search(line.text) for line in each.lines)]


def _line(line: re.Match[str], kind: LineKind | None, markdown: bool) -> Line | None:
    prefix = _PREFIX.match(line[1])
    assert prefix
    rest = line[1][prefix.end() :]
    text = rest.rstrip().removesuffix("\\").rstrip()
    if kind is None or not text or _NOT_PROSE.fullmatch(text):
        return None
    hard_break = rest.endswith("\\") or (markdown and rest.endswith("  ")) or line[2] in ("\v", "\u2028", "\u2029")
    return Line(line.start() + prefix.end(), prefix[0], text, kind, prefix["item"] or "", hard_break)


def _without_false_marker(lines: list[Line]) -> list[Line]:
    """A wrap can put "s. 12" or a dash at the start of a line. One such line in mid-sentence is no list."""
    items = [index for index, line in enumerate(lines) if line.marker]
    if len(items) != 1 or items[0] == 0:
        return lines
    before, line = lines[items[0] - 1], lines[items[0]]
    if before.width < _NARROWEST_WRAP or before.ends(_CLOSED) or not re.fullmatch(r"[\w(.)–—-]+ ", line.marker):
        return lines
    if line.marker == "- " and line.text[0].isupper():
        return lines
    indent = line.prefix.removesuffix(line.marker)
    whole = replace(line, start=line.start - len(line.marker), prefix=indent, text=line.marker + line.text, marker="")
    return [whole if each is line else each for each in lines]


def _may_join(line: Line, following: Line) -> bool:
    same = line.kind == following.kind != "heading" and line.prefix.count(">") >= following.prefix.count(">")
    return same and not following.marker and "\t" not in line.text + following.text


def _join(line: Line, following: Line, width: int) -> _Join:
    if not _may_join(line, following) or line.ends(_CLOSED):
        return _Join.NONE
    goes_on = following.text.lstrip("*_[\"'“‘")[:1].islower()
    full = line.width_with(following) > 0.8 * width
    if line.ends(_BROKEN_WORD) or (line.ends(UNFINISHED) and (goes_on or full)):
        return _Join.SURE
    at_margin = line.width_with(following) > (0.88 * width if width >= _USUAL_WRAP else width)
    if goes_on:
        if at_margin and line.width >= 20 and not line.ends(_ENDS_ITEM):
            return _Join.LIKELY
        return _Join.DOUBTFUL if line.width >= _NARROWEST_WRAP or line.text.endswith(",") else _Join.NONE
    titled = line.text.istitle() or (line.text.isupper() and not following.text.isupper())
    last_words = following.width < 0.7 * width and not re.search(r"[.!?]|:$", following.text)
    starts_anew = _STARTS_SENTENCE.match(following.text) or _FIELD.match(following.text)
    if not full or line.width < _NARROWEST_WRAP or titled or last_words or starts_anew:
        return _Join.NONE
    named = _NAME_OR_NUMBER.match(following.text) or line.ends(_IN_A_NAME)
    return _Join.LIKELY if named and at_margin else _Join.DOUBTFUL


def _paragraphs(stanza: Sequence[Line]) -> Iterator[Paragraph]:
    width = max(line.width for line in stanza)
    joins = [_join(line, following, width) for line, following in pairwise(stanza)]
    first = 0
    for last, join in enumerate([*joins, _Join.NONE]):
        if join is _Join.NONE:
            listed = first > 0 and stanza[first - 1].text.endswith(":") and stanza[first].text[0].islower()
            yield from _weighed(stanza[first : last + 1], joins[first:last], listed and not stanza[first].marker)
            first = last + 1


def _weighed(lines: Sequence[Line], joins: Sequence[_Join], listed: bool) -> Iterator[Paragraph]:
    """Lines that might be one paragraph: as one, if the signs agree, and else parted wherever they may be."""
    doubtful, closed = joins.count(_Join.DOUBTFUL), lines[-1].ends(_CLOSED)
    wide = max(line.width for line in lines) >= _USUAL_WRAP
    hung = bool(lines[0].marker) and all(line.prefix for line in lines)
    few_doubts = doubtful * (2 if wide else 4) <= len(joins)
    likely = few_doubts if closed else wide and not doubtful and len(joins) > 1
    plain = all(join is _Join.SURE for join in joins) and (closed or not joins or lines[-1].text[0].islower())
    surely = hung or plain or (likely and not listed)
    if surely and not any(line.hard_break for line in lines[:-1]):
        yield Paragraph(tuple(lines))
        return
    first = 0
    for last, join in enumerate([*joins, _Join.NONE]):
        one_sentence = closed and not listed and join is not _Join.NONE and lines[last + 1].text[0].islower()
        if join is not _Join.SURE and not one_sentence:
            yield Paragraph(tuple(lines[first : last + 1]), wrapped=first == last)
            first = last + 1


def _joined_between_sentences(paragraphs: Sequence[Paragraph], margin: int) -> Iterator[Paragraph]:
    """A line end between sentences is a wrap only in a text that is known to be wrapped, and only near its margin."""
    lines = list(paragraphs[0].lines)
    wrapped = paragraphs[0].wrapped
    for following in paragraphs[1:]:
        line, first = lines[-1], following.lines[0]
        at_margin = line.width <= 1.2 * margin and margin < line.width_with(first) and not line.hard_break
        sentences = line.ends(_CLOSED) and following.lines[-1].ends(_CLOSED) and not _FIELD.match(first.text)
        if at_margin and sentences and wrapped and following.wrapped and _may_join(line, first):
            lines += following.lines
        else:
            yield Paragraph(tuple(lines), wrapped)
            lines, wrapped = list(following.lines), following.wrapped
    yield Paragraph(tuple(lines), wrapped)
