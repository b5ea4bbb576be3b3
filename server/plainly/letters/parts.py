"""A whole document as the parts that a view shows, with the lines that hold no prose."""

import re
from collections.abc import Iterator
from dataclasses import replace

from plainly.core.errors import InputError
from plainly.formats.markup import HtmlDocument
from plainly.formats.opening import Document
from plainly.formats.outline import BULLET, MARKER, OutlineDocument, Part
from plainly.formats.plaintext import TextDocument

Shown = Part[int | str]
"""A line is the index of a block, or text that is shown as it stands."""

_RULE = re.compile(r"[-=*_|:\s]{3,}|(?:```|~~~).*")
_NEW_LINE = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_LONGEST_VALUE = 8


def parts_of(document: Document) -> list[Shown]:
    if isinstance(document, HtmlDocument):
        raise InputError("This is a web page. Paste its text, print it to a PDF, or use the extension on it.")
    if isinstance(document, OutlineDocument):
        return [part.map(lambda index: index) for part in document.parts]
    parts: list[Shown] = []
    parted = True
    for part in _lines(document):
        if part and not parted and part.kind == parts[-1].kind == "paragraph":
            parts[-1] = replace(part, cells=(parts[-1].cells[0] + part.cells[0],))
        elif part:
            parts.append(part)
        parted = part is None
    return parts


def _lines(document: TextDocument) -> Iterator[Shown | None]:
    """None is a blank line."""
    done = 0
    for index, ((start, end), block) in enumerate(zip(document.spans, document.blocks, strict=True)):
        *between, prefix = _NEW_LINE.split(document.source[done:start])
        yield from map(_literal, between[bool(index) :])
        marker = prefix.strip(" \t>\ufeff")
        if block.kind == "heading":
            number = [marker.strip("# ")] if marker.strip("# ") else []
            yield Part.of("heading", *number, index, level=max(prefix.count("#"), 1))
        elif marker:
            typed, depth = MARKER.match(f"{marker} x"), len(prefix.expandtabs(2)) - len(prefix.expandtabs(2).lstrip())
            shown = (typed["number"] or BULLET) if typed else BULLET if len(marker) == 1 else marker
            yield Part.of("item", index, level=depth // 2, marker=shown)
        else:
            yield Part.of("paragraph", index)
        done = end
    yield from map(_literal, _NEW_LINE.split(document.source[done:])[bool(document.blocks) :])


def _literal(line: str) -> Shown | None:
    line = line.strip(" \t>\ufeff") if not re.match(r"\s*>\s*[\d£$€]", line) else line.strip()
    if not line or _RULE.fullmatch(line):
        return None
    if line.startswith("|"):
        return Part("row", tuple((cell.strip(),) for cell in line.strip("|").split("|")))
    return Part.of("paragraph", line)


def labelled_values(document: Document) -> dict[int, str]:
    """Each block that labels a short value, such as "Amount due" beside or above "£120", and that value."""
    if isinstance(document, HtmlDocument):
        return {}

    def text(line: int | str) -> str:
        return document.blocks[line].text if isinstance(line, int) else line

    values: dict[int, str] = {}
    previous: int | str = ""
    for part in parts_of(document):
        if part.kind == "row" and len(part.lines) == 2:
            label, value = part.lines
            if isinstance(label, int) and len(text(value).split()) <= _LONGEST_VALUE:
                values[label] = text(value)
        for line in part.lines if part.group is None else [""]:
            if isinstance(previous, int) and text(previous).endswith(":") and re.fullmatch(r"[\W\d]+", text(line)):
                values[previous] = text(line)
            previous = line
    return values
