"""A Word (.docx) file as an outline. It reads as it prints, with tracked changes accepted."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from lxml import etree

from plainly.core import limits
from plainly.core.errors import InputError, PlainlyError
from plainly.formats.outline import BULLET, MARKER, SENTENCE_END, Part, marker_of, reads_as_heading, rescued

Element = Any

_DAMAGED = "This Word file is damaged, or was only partly downloaded. Download it again, or ask for a new copy."
_NOT_WORD = "This is a zip file or another kind of office file, not a Word document. Save it as .docx or as a PDF."
_NO_TEXT = (
    "This Word file has no text. If it holds a picture of a letter, use text recognition (OCR), such as your "
    "phone's “copy text from a photo”, and paste the text."
)
_MAIN = re.compile(r"word/document\d*\.xml")
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NOT_SHOWN = {qn("w:del"), qn("w:moveFrom"), qn("w:pPr"), qn("w:rPr"), qn("w:sdtPr"), _FALLBACK}
_CHARACTERS = {qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOTES = {qn("w:footnoteReference"): "footnote", qn("w:endnoteReference"): "endnote"}
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_BODY_TEXT_LEVEL = "9"
_DEEPEST_STYLE = 20


def read_word(data: bytes) -> list[Part[str]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            # Pictures are never unpacked, and zipfile reads no more than a member declares.
            size = sum(member.file_size for member in package.infolist() if member.filename.endswith(".xml"))
            limits.at_most(size, limits.MAX_UNPACKED_BYTES, "bytes once it is unpacked")
            parts = _Reader(package).parts()
    except PlainlyError:
        raise
    except Exception:  # a damaged file can make zipfile, zlib and lxml raise anything
        raise InputError(_DAMAGED) from None
    if not parts:
        raise InputError(_NO_TEXT)
    return parts


def _all(element: Element, path: str) -> list[Any]:
    return [] if element is None else etree.ElementBase.xpath(element, path, namespaces={"w": nsmap["w"]})


def _first(element: Element, path: str) -> Any:
    return next(iter(_all(element, path)), None)


def _is_on(element: Element, path: str) -> bool:
    return bool(_all(element, f"{path}[not(@w:val='0' or @w:val='false' or @w:val='off')]"))


def _children(element: Element, *names: str) -> Iterator[Element]:
    """Its children of these names, through any content controls and insertions around them."""
    tags = set(map(qn, names))
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN:
            yield from _children(child, *names)


def _numeral(number: int, style: str) -> str:
    if style.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * min((number - 1) // 26 + 1, 10)
    elif style.endswith("Roman") and number < 400:
        text = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            text += letters * times
    else:
        return f"{number:02}" if style == "decimalZero" else str(number)
    return text.upper() if style.startswith("upper") else text


class _Numbering:
    """Word stores no list numbers. They are counted, as it counts them."""

    def __init__(self, definitions: Element) -> None:
        abstract = {each.get(qn("w:abstractNumId")): each for each in _all(definitions, "w:abstractNum")}
        self._lists = {
            each.get(qn("w:numId")): (each, abstract.get(_first(each, "w:abstractNumId/@w:val")))
            for each in _all(definitions, "w:num")
        }
        self._counts: defaultdict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next_marker(self, list_id: str, depth: int) -> str:
        if list_id not in self._lists:
            return ""
        instance, abstract = self._lists[list_id]

        def setting(level: int, name: str) -> str:
            path = f"w:lvl[@w:ilvl={level}]/w:{name}/@w:val"
            return _first(instance, f"w:lvlOverride/{path}") or _first(abstract, path) or ""

        if setting(depth, "numFmt") == "bullet":
            return BULLET
        counts = self._counts[abstract]
        restart = _first(instance, f"w:lvlOverride[@w:ilvl={depth}]/w:startOverride/@w:val")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else int(setting(depth, "start") or 1)
        self._begun.add((list_id, depth))
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]

        def numeral(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            style = setting(level, "numFmt")
            return "" if style == "none" else _numeral(counts.get(level, int(setting(level, "start") or 1)), style)

        return re.sub(r"%(\d)", numeral, setting(depth, "lvlText")).strip()


class _Reader:
    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        self._styles = {each.get(qn("w:styleId")): each for each in _all(self._xml("word/styles.xml"), "w:style")}
        self._numbering = _Numbering(self._xml("word/numbering.xml"))
        self._notes: list[tuple[str, int]] = []
        self._paragraphs = 0

    def _xml(self, name: str) -> Element:
        return parse_xml(self._package.read(name)) if name in self._package.namelist() else None

    def parts(self) -> list[Part[str]]:
        names = self._package.namelist()
        main = next(filter(_MAIN.fullmatch, names), None)
        body = _first(self._xml(main), "w:body") if main else None
        if body is None:
            raise InputError(_NOT_WORD)
        parts = list(self._content(body))
        sources = {kind: self._xml(f"word/{kind}s.xml") for kind in _NOTES.values()}
        for number, (kind, note) in enumerate(list(self._notes), 1):
            for element in _all(sources[kind], f"w:{kind}[@w:id={note}]"):
                text = " ".join(line for part in self._content(element) for line in part.lines)
                parts.append(Part.of("paragraph", f"{str(number).translate(_SUPERSCRIPT)} {text}"))
        margins = [self._xml(name) for name in sorted(names) if re.fullmatch(r"word/(?:head|foot)er\d*\.xml", name)]
        running = (" ".join(part.lines) for margin in margins for part in self._content(margin))
        return parts + rescued((line for line in running if not re.fullmatch(r"[-– ]*\d{1,3}[-– ]*", line)), parts)

    def _content(self, parent: Element) -> Iterator[Part[str]]:
        lines: list[str] = []  # people type an address as a paragraph for each line
        for element in _children(parent, "w:p", "w:tbl"):
            parts = list(self._paragraph(element) if element.tag == qn("w:p") else self._table(element))
            if len(parts) == 1 and _is_short_line(parts[0]):
                lines += parts[0].lines
            else:
                yield from [Part.of("paragraph", *lines)] * bool(lines) + parts
                lines = []
        yield from [Part.of("paragraph", *lines)] * bool(lines)

    def _table(self, table: Element) -> Iterator[Part[str]]:
        rows = [row for row in _children(table, "w:tr") if not _all(row, "w:trPr/w:del")]
        grid: list[list[list[Part[str]]]] = []
        for row in rows:
            grid.append([[]] * min(int(_first(row, "w:trPr/w:gridBefore/@w:val") or 0), 63))
            for cell in _children(row, "w:tc"):
                spanned = min(int(_first(cell, "w:tcPr/w:gridSpan/@w:val") or 1), 63)
                grid[-1] += [list(self._content(cell)), *[[]] * (spanned - 1)]
        width = max(map(len, grid), default=0)
        crowded = any(sum(len(part.lines) for part in cell) > 2 for cells in grid for cell in cells)
        if width == 1 or (len(rows) == 1 and crowded):  # a box, or two addresses side by side
            yield from (part for cells in grid for cell in cells for part in cell)
            return
        for row, cells in zip(rows, grid, strict=True):
            lines = tuple(tuple(line for part in cell for line in _cell_lines(part)) for cell in cells)
            bold = row is rows[0] and len(rows) > 1 and all(part.kind == "heading" for cell in cells for part in cell)
            kind = "header_row" if bold or _is_on(row, "w:trPr/w:tblHeader") else "row"
            if any(lines):
                yield Part(kind, lines + ((),) * (width - len(lines)))  # type: ignore[arg-type]

    def _lineage(self, paragraph: Element) -> list[Element]:
        """The paragraph, its style, and the styles that this is based on."""
        lineage, name = [paragraph], _first(paragraph, "w:pPr/w:pStyle/@w:val")
        while name in self._styles and len(lineage) < _DEEPEST_STYLE:
            lineage.append(self._styles[name])
            name = _first(lineage[-1], "w:basedOn/@w:val")
        return lineage

    def _paragraph(self, paragraph: Element) -> Iterator[Part[str]]:
        self._paragraphs += 1
        limits.at_most(self._paragraphs, limits.MAX_LINES, "paragraphs")
        boxes: list[Element] = []
        text = "".join(self._characters(paragraph, boxes)).replace("\xad", "")
        for box in boxes:
            yield from self._content(box)
        if not text.strip():
            return
        lineage = self._lineage(paragraph)

        def setting(path: str) -> str:
            return next((value for each in lineage if (value := _first(each, f"{path}/@w:val"))), "")

        depth = min(int(setting("w:pPr/w:numPr/w:ilvl") or 0), 8)
        marker = self._numbering.next_marker(setting("w:pPr/w:numPr/w:numId"), depth)
        whole, outline = " ".join(text.split()), setting("w:pPr/w:outlineLvl") or _BODY_TEXT_LEVEL
        named = re.fullmatch(r"title|heading (\d)", setting("w:name").lower())
        if named or outline != _BODY_TEXT_LEVEL:
            level = int(named[1] or 1) if named else int(outline) + 1
            yield Part.of("heading", f"{marker} {whole}".removeprefix(BULLET).strip(), level=max(level, 1))
        elif marker:
            yield Part.of("item", *(" ".join(line.split()) for line in _lines(text)), level=depth, marker=marker)
        elif not re.search(r"[\t\n]", text.strip()) and reads_as_heading(whole) and _is_bold(lineage):
            yield Part.of("heading", whole, level=2)
        else:
            yield from _typed(_lines(text))

    def _characters(self, element: Element, boxes: list[Element]) -> Iterator[str]:
        for child in element:
            if child.tag == qn("w:t"):
                raised = _first(element, "w:rPr/w:vertAlign/@w:val") == "superscript"
                yield (child.text or "").translate(_SUPERSCRIPT if raised else {})
            elif child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif child.tag in _NOTES:
                self._notes.append((_NOTES[child.tag], int(child.get(qn("w:id")))))
                yield str(len(self._notes)).translate(_SUPERSCRIPT)
            elif child.tag == qn("w:txbxContent"):
                boxes.append(child)
            elif child.tag not in _NOT_SHOWN and not (child.tag == qn("w:r") and _is_on(child, "w:rPr/w:vanish")):
                yield from self._characters(child, boxes)


def _is_bold(lineage: list[Element]) -> bool:
    runs = _all(lineage[0], ".//w:r[normalize-space(w:t)]")
    by_style = any(_is_on(style, "w:rPr/w:b") for style in lineage[1:])
    return by_style or all(_is_on(run, "w:rPr/w:b") or _all(run, "w:rPr/w:rStyle[@w:val='Strong']") for run in runs)


def _lines(text: str) -> list[str]:
    """A line break in mid-sentence was typed for the look of the page."""
    lines: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        goes_on = line[0].islower() and " " in line and not MARKER.match(line)
        if lines and goes_on and not SENTENCE_END.search(lines[-1]):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _typed(lines: list[str]) -> Iterator[Part[str]]:
    """Lists typed with their markers, and tables typed with tabs."""
    plain: list[str] = []
    for line in lines:
        marker, cells = MARKER.match(line), [" ".join(cell.split()) for cell in line.split("\t") if cell.strip()]
        if not marker and (len(cells) == 1 or (len(cells) == 2 and len(cells[1].split()) > 12)):
            plain.append(" ".join(cells))
            continue
        yield from [Part.of("paragraph", *plain)] * bool(plain)
        plain = []
        if marker:
            yield Part.of("item", " ".join(line[marker.end() :].split()), marker=marker_of(marker))
        else:
            yield Part("row", tuple((cell,) for cell in cells))
    yield from [Part.of("paragraph", *plain)] * bool(plain)


def _is_short_line(part: Part[str]) -> bool:
    if part.kind != "paragraph" or len(part.lines) > 1:
        return False
    line = part.lines[0]
    return len(line.split()) <= 7 and not SENTENCE_END.search(line) and not line.startswith("Dear ")


def _cell_lines(part: Part[str]) -> list[str]:
    first, *rest = [" | ".join(map(" ".join, part.cells))] if part.group == "table" else part.lines
    return [f"{part.marker} {first}".strip(), *rest]
