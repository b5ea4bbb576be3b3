"""Printed lines as headings, paragraphs, list items and rows again."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from plainly.core.reading import Reading
from plainly.formats.outline import MARKER, SENTENCE_END, Part, marker_of, reads_as_heading
from plainly.formats.pdf.order import Column, Table
from plainly.formats.pdf.strips import SUPERSCRIPT, Strip
from plainly.formats.textlines import UNFINISHED

_WEB_ADDRESS = re.compile(r"\S*(?:@|www\.|://|\.gov)\S*")
_BREAK_IN_A_TOKEN = re.compile(r"(?<=\d[-–])\n|(?<=\w/)\n(?=\w)|(?<=[£$€])\n(?=\d)")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_JOINED_MARK = re.compile(r"\d{1,2}(?=[A-Z][a-z])")
_SURELY_WRAPPED_CHARACTERS = 60


@dataclass
class _Paragraph:
    lines: list[list[Strip]]
    """The printed lines that make each line of the text."""
    marker: str = ""
    full: bool = False
    """Its last printed line reaches the margin."""

    @property
    def first(self) -> Strip:
        return self.lines[0][0]

    @property
    def last(self) -> Strip:
        return self.lines[-1][-1]


def parts(regions: Sequence[Column | Table | Part[str]]) -> list[Part[str]]:
    columns = [region for region in regions if isinstance(region, Column)]
    leading = _leading(columns)
    found: list[_Paragraph | Part[str]] = []
    for region in regions:
        if isinstance(region, Column):
            _add_column(found, region.lines, leading)
        else:
            found += _rows(region) if isinstance(region, Table) else [region]
    sizes: Counter[int] = Counter()
    for line in (line for column in columns for line in column.lines):
        sizes[round(line.size)] += len(line.text)
    return _with_footnotes(_named(found, max(sizes, key=sizes.__getitem__, default=0)))


def _with_footnotes(named: Iterable[Part[str]]) -> list[Part[str]]:
    """A footnote gets its raised mark back, and does not part a heading at a page's foot from its text."""
    found: list[Part[str]] = []
    marks: set[str] = set()

    def marked(line: str) -> str:
        joined = _JOINED_MARK.match(line)
        mark = joined[0].translate(SUPERSCRIPT) if joined else ""
        return f"{mark} {line[len(mark) :]}" if mark in marks else line

    for part in named:
        part, at = part.map(marked), len(found)
        while at and found[at - 1].kind == "heading" and part.kind == "paragraph" and _RAISED.match(part.lines[0]):
            at -= 1
        found.insert(at, part)
        marks.update(_RAISED.findall(" ".join(part.lines)))
    return found


def _runs_on(line: Strip, following: Strip) -> bool:
    goes_on = following.text[0].islower() and not _WEB_ADDRESS.fullmatch(following.text)
    goes_on |= len(line.text) >= _SURELY_WRAPPED_CHARACTERS and bool(UNFINISHED.search(line.text))
    return goes_on and not SENTENCE_END.search(line.text) and not MARKER.match(following.text)


def _leading(columns: Iterable[Column]) -> float:
    """How far apart a paragraph's lines are, in ems."""
    pairs = (pair for column in columns for pair in pairwise(column.lines) if _runs_on(*pair))
    return median([(below.top - above.top) / max(above.size, 1) for above, below in pairs] or [1.25])


def _margin(lines: Sequence[Strip]) -> float:
    """Where lines wrap. In an address, none does."""
    wrapped = [line for line, following in pairwise(lines) if _runs_on(line, following) and " " in line.text]
    wrapped += [line for line in lines if len(line.text) >= _SURELY_WRAPPED_CHARACTERS]
    return max((line.right for line in wrapped), default=float("inf"))


def _fills(line: Strip, next_word: str, margin: float) -> bool:
    width = (line.right - line.left) / len(line.text)
    return line.right + (len(next_word) + 2) * width * 1.1 > margin and len(line.text) >= 20


def _same_size(one: Strip, other: Strip) -> bool:
    return abs(one.size - other.size) < 0.08 * one.size


def _add_column(found: list[_Paragraph | Part[str]], lines: Sequence[Strip], leading: float) -> None:
    margin, current = _margin(lines), _interrupted(found, lines[0])
    if current:
        current.lines[-1].append(lines[0])
    for line in lines[bool(current) :]:
        marker = MARKER.match(line.text)
        above = current.last if current else line
        slack = 0.7 if _runs_on(above, line) else 0.2  # a superscript makes its line taller
        close = _same_size(above, line) and line.top - above.top < (leading + slack) * line.size
        if current and close and _wraps(current, line, margin):
            current.lines[-1].append(line)
        elif current and close and not marker and not current.marker and _is_next_line(above, line):
            current.lines.append([line])
        else:
            current = _Paragraph([[line]], marker_of(marker) if marker else "")
            found.append(current)
    assert current
    current.full = _fills(current.last, "x" * 12, margin)


def _interrupted(found: Sequence[_Paragraph | Part[str]], line: Strip) -> _Paragraph | None:
    """The sentence that the end of a column or page cut short. Footnotes may lie between."""
    for earlier in reversed(found[-5:]):
        if not isinstance(earlier, _Paragraph):
            return None
        if _same_size(earlier.last, line):
            cut = earlier.full and not SENTENCE_END.search(earlier.last.text) and earlier.last.bold == line.bold
            goes_on = _runs_on(earlier.last, line) and len(earlier.last.text.split()) > 3
            return earlier if goes_on or (cut and not MARKER.match(line.text)) else None
        if earlier.last.size > line.size:
            return None
    return None


def _wraps(paragraph: _Paragraph, line: Strip, margin: float) -> bool:
    above = paragraph.last
    full, ended = _fills(above, line.text.split()[0], margin), SENTENCE_END.search(above.text)
    if marker := MARKER.match(line.text):
        # A wrap can put "12." or a dash at the start of a line.
        hangs = line.left > paragraph.first.left + 1 if paragraph.marker else line.left <= above.left + 1
        in_sentence = not (ended or marker["bullet"] or re.search(r"(?:[,;]|\b(?:and|or))$", above.text))
        return full and in_sentence and hangs and not (paragraph.marker and above is paragraph.first)
    if _runs_on(above, line) and (full or (len(above.text.split()) > 3 and not paragraph.marker)):
        return True
    if paragraph.marker:
        return line.left > paragraph.first.left + 0.4 * line.size or (full and not ended)
    if above.bold != line.bold and (ended or above is paragraph.first) and not (full and line.bold and not ended):
        return full and not ended and not reads_as_heading(above.text)
    centred = abs(line.left + line.right - above.left - above.right) < 2 and abs(line.left - above.left) > 1
    indent = (above.left - line.left) / max(line.size, 1)
    return full and (-0.3 < indent < 0.3 or centred or (0 < indent < 4 and above is paragraph.lines[-1][0]))


def _is_next_line(above: Strip, line: Strip) -> bool:
    return above.bold == line.bold and not (SENTENCE_END.search(above.text) and len(above.text.split()) > 5)


def _text(lines: Iterable[Strip]) -> str:
    return Reading(_BREAK_IN_A_TOKEN.sub("", "\n".join(line.text for line in lines))).text


def _rows(table: Table) -> list[Part[str]]:
    rows = [Part("row", tuple((_text(cell),) * bool(cell) for cell in row)) for row in table.rows]
    bold = [all(line.bold for cell in row for line in cell) for row in table.rows]
    if len(rows) > 1 and bold[0] and not bold[1]:
        rows[0] = Part("header_row", rows[0].cells)
    return rows


def _named(found: Sequence[_Paragraph | Part[str]], body_size: int) -> list[Part[str]]:
    def is_heading(paragraph: _Paragraph) -> bool:
        stands_out = paragraph.first.size > 1.12 * body_size or all(line.bold for line in paragraph.lines[0])
        numbered_at_most = not paragraph.marker or paragraph.marker[0].isdigit()
        alone = len(paragraph.lines) == 1 or paragraph.first.size > 1.3 * body_size
        return stands_out and numbered_at_most and alone and reads_as_heading(whole(paragraph))

    def whole(paragraph: _Paragraph) -> str:
        return _text(line for lines in paragraph.lines for line in lines)

    sizes = {round(each.first.size) for each in found if isinstance(each, _Paragraph) and is_heading(each)}
    named: list[Part[str]] = []
    indents: list[float] = []
    for each in found:
        if not isinstance(each, _Paragraph):
            named.append(each)
        elif is_heading(each):
            named.append(Part.of("heading", whole(each), level=sum(size >= round(each.first.size) for size in sizes)))
        elif each.marker:
            indents = indents if named and named[-1].kind == "item" else []
            indents = [*(left for left in indents if left < each.first.left - each.first.size), each.first.left]
            # Further right than any indent, the list has gone on in the next column.
            indents = indents[-1:] if indents[-1] - indents[0] > 12 * each.first.size else indents
            text = MARKER.sub("", whole(each), count=1)
            named.append(Part.of("item", text, level=len(indents) - 1, marker=each.marker))
        else:
            named.append(Part.of("paragraph", *map(_text, each.lines)))
    return named
