"""The stretches of text on each page of a PDF, with their places."""

import io
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from plainly.core import limits
from plainly.core.errors import InputError, PlainlyError

Glyph = dict[str, Any]

DAMAGED = "This PDF is damaged, or was only partly downloaded. Download it again, or ask the sender for a new copy."
TOO_COMPLEX = "This PDF is too complex to read. Print the pages that you need to a new PDF, or paste their text."
UNKNOWN = "\ufffd"
_LOCKED = (
    "This PDF is locked with a password. Open it with its password, print it to a new PDF and use that, "
    "or paste its text."
)
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BOLD = re.compile(r"bold|black|heavy|demi", re.IGNORECASE)

# Gaps, in ems. Justified text stretches its spaces, so a gap with a space in it must be wider to part two cells.
_WORD_GAP = 0.15
_CELL_GAP = 0.7
_SPACED_CELL_GAP = 2.2


@dataclass
class Strip:
    """Words that were drawn one after another on one line. Places are in points from the page's top left."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    bold: bool = False
    order: int = 0
    """Programs draw a column, or a table's cell, to its end before they start the next."""


@dataclass
class Sheet:
    height: float
    strips: list[Strip]
    pictured: bool = False
    """A picture covers much of the page."""
    slanted: list[str] = field(default_factory=list)
    """Text up the margin or across the page."""


def sheets(data: bytes) -> list[Sheet]:
    import pdfplumber
    from pdfminer.pdfdocument import PDFEncryptionError

    _check_unpacked_size(data)
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            limits.at_most(len(pdf.pages), limits.MAX_PAGES, "pages")
            found, characters = [], 0
            for page in pdf.pages:
                found.append(_sheet(page))
                characters += len(page.chars)
                limits.at_most(characters, limits.MAX_CHARACTERS, "characters of text")
                page.close()
    except PlainlyError:
        raise
    except Exception as error:  # a parser of damaged files can raise anything
        cause = error.__context__ or error
        if isinstance(cause, MemoryError):
            raise InputError(TOO_COMPLEX) from None
        raise InputError(_LOCKED if isinstance(cause, PDFEncryptionError) else DAMAGED) from None
    # The parser makes what it can of a file that was cut short, and says nothing of the pages that are gone.
    if not found or b"%%EOF" not in data[data.rfind(b"endobj") :]:
        raise InputError(DAMAGED)
    return found


def _check_unpacked_size(data: bytes) -> None:
    size, done, view = 0, 0, memoryview(data)
    while stream := _STREAM.search(data, done):
        about = data[max(done, stream.start() - 1000) : stream.start()]
        done = end if (end := data.find(b"endstream", stream.end())) > 0 else len(data)
        if not re.search(rb"/Subtype\s*/Image", about):
            with suppress(zlib.error):
                room = limits.MAX_UNPACKED_BYTES - size
                size += len(zlib.decompressobj().decompress(view[stream.end() : done], room + 1))
            limits.at_most(size, limits.MAX_UNPACKED_BYTES, "bytes once it is unpacked")


def _sheet(page: Any) -> Sheet:
    level = [glyph for glyph in page.chars if _is_level(glyph)]
    slanted = "".join(_text(glyph) for glyph in page.chars if not _is_level(glyph)).strip()
    strips = [*_strips(level), *_filled_fields(page)]
    strips += _drawn_bullets([*page.curves, *page.rects], strips)
    covered = sum(image["width"] * image["height"] for image in page.images)
    return Sheet(page.height, strips, covered > 0.3 * page.width * page.height, [slanted] * bool(slanted))


def _is_level(glyph: Glyph) -> bool:
    across, up = glyph["matrix"][:2]
    return bool(abs(up) < 0.1 * abs(across))


def _text(glyph: Glyph) -> str:
    text: str = glyph["text"]
    if text.startswith("(cid:") or "\0" in text:
        return UNKNOWN
    return unicodedata.normalize("NFKC", text) if "\ufb00" <= text <= "\ufb06" else text


def _strips(glyphs: Iterable[Glyph]) -> list[Strip]:
    strips: list[Strip] = []
    drawn, spaced = set(), False
    for glyph in glyphs:
        text, size, bold = _text(glyph), glyph["size"], bool(_BOLD.search(str(glyph["fontname"])))
        place = (text, round(glyph["x0"]), round(glyph["top"]))
        if not text.strip():
            spaced = True
        elif place not in drawn:  # some programs make bold by drawing twice
            drawn.add(place)
            strip = Strip(text, glyph["x0"], glyph["x1"], glyph["top"], glyph["bottom"], size, bold, len(strips))
            if not (strips and _extend(strips[-1], strip, spaced)):
                strips.append(strip)
            spaced = False
    return strips


def _extend(strip: Strip, glyph: Strip, spaced: bool) -> bool:
    em = max(strip.size, glyph.size)
    gap, overlap = glyph.left - strip.right, min(strip.bottom, glyph.bottom) - max(strip.top, glyph.top)
    if overlap < 0.3 * min(strip.size, glyph.size) or not -em < gap < em * (_SPACED_CELL_GAP if spaced else _CELL_GAP):
        return False
    # A footnote's number must not join the amount before it.
    raised = glyph.size < 0.9 * strip.size and strip.bottom - glyph.bottom > 0.2 * strip.size
    if glyph.size > strip.size / 0.9 and glyph.bottom - strip.bottom > 0.2 * glyph.size:
        strip.text = strip.text.translate(SUPERSCRIPT)
    # Chromium draws an unused soft hyphen as a space of no width.
    strip.text += " " * (gap > em * _WORD_GAP / (3 if spaced else 1))
    strip.text += glyph.text.translate(SUPERSCRIPT) if raised else glyph.text
    strip.right = max(strip.right, glyph.right)
    if glyph.size > strip.size:
        strip.top, strip.bottom, strip.size = glyph.top, glyph.bottom, glyph.size
    strip.bold &= glyph.bold or not glyph.text.isalnum()
    return True


def _drawn_bullets(shapes: Iterable[Glyph], strips: list[Strip]) -> list[Strip]:
    """Browsers draw a bullet as a small shape, not as a character."""
    bullets = {}
    for shape in shapes:
        if 2 < shape["width"] < 8 and abs(shape["width"] - shape["height"]) < 1:
            middle = (shape["top"] + shape["bottom"]) / 2
            for strip in strips:
                if strip.top < middle < strip.bottom and 0 < strip.left - shape["x1"] < 1.5 * strip.size:
                    bullets[strip.order] = Strip("•", shape["x0"], shape["x1"], strip.top, strip.bottom, strip.size)
                    bullets[strip.order].order = strip.order
    return list(bullets.values())


def _filled_fields(page: Any) -> Iterator[Strip]:
    """What was typed into a form is not among the page's glyphs."""
    from pdfminer.pdftypes import resolve1
    from pdfminer.utils import decode_text

    for annotation in map(resolve1, resolve1(page.page_obj.annots) or ()):
        named = annotation if "V" in annotation else resolve1(annotation.get("Parent")) or {}
        if isinstance(value := resolve1(named.get("V")), bytes) and (text := " ".join(decode_text(value).split())):
            left, low, right, high = map(resolve1, resolve1(annotation["Rect"]))
            middle, size = page.height - (low + high) / 2, 10
            yield Strip(text, left, right, middle - size / 2, middle + size / 2, size, order=len(page.chars))
