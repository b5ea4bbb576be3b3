"""Opening a file as the kind of document that it is."""

import re
from pathlib import Path, PurePath
from typing import Literal

from plainly.core import limits
from plainly.core.errors import InputError
from plainly.formats import files
from plainly.formats.markup import HtmlDocument
from plainly.formats.outline import OutlineDocument
from plainly.formats.plaintext import TextDocument

Document = TextDocument | HtmlDocument | OutlineDocument
Format = Literal["text", "html"]

_FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".xhtml": "html", ".txt": "text", ".md": "text"}
_STARTS_AS_HTML = re.compile(r"\s*<(?:!doctype|!--|\?xml|[a-z][a-z0-9-]*(?:\s[^<>]*+)?/?>)", re.IGNORECASE)
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-")
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""Word also wraps a .docx in this when it has a password."""
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|mif|avif)", re.DOTALL)


def is_packed(data: bytes) -> bool:
    """Whether these are the bytes of a PDF or a Word file."""
    return bool(_PDF.match(data)) or data.startswith((_ZIP, _OLD_OFFICE))


def read_document(path: str | Path, format: Format | None = None, encoding: str | None = None) -> Document:
    """A file, or standard input for "-"."""
    return open_document(files.read_bytes(path, limits.MAX_FILE_BYTES), str(path), format, encoding)


def open_document(data: bytes, name: str = "", format: Format | None = None, encoding: str | None = None) -> Document:
    """PDF and Word are known by their bytes. Other files go by `format`, else the name's ending, else their start."""
    suffix = PurePath(name).suffix.lower()
    if is_packed(data):
        return _unpacked(data)
    if _PICTURE.match(data):
        raise InputError(
            "This is a picture, with no text that Plainly can read. Use text recognition (OCR), such as your "
            "phone's “copy text from a photo”, and paste the text."
        )
    if suffix in (".pdf", ".docx") and not format:
        raise InputError(
            f"This file is named {suffix}, but it is empty, damaged or of another kind. "
            "Download it again, or ask the sender for a new copy."
        )
    limits.at_most(len(data), limits.MAX_BYTES, "bytes")
    format = format or _FORMATS.get(suffix)
    text = files.decode(data, encoding, html=format != "text", name="The file")
    is_html = format == "html" if format else _STARTS_AS_HTML.match(text)
    return HtmlDocument(text) if is_html else TextDocument(text, markdown=suffix == ".md" or None)


def _unpacked(data: bytes) -> OutlineDocument:
    limits.at_most(len(data), limits.MAX_FILE_BYTES, "bytes")
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            "This Word file is locked with a password. Open it, save a copy with no password, and use that."
            if "EncryptedPackage".encode("utf-16-le") in data
            else "This is an old Word file (.doc). Open it, save it as .docx or as a PDF, and use that."
        )
    if data.startswith(_ZIP):
        from plainly.formats.word import read_word

        return OutlineDocument(read_word(data))
    from plainly.formats.pdf.reading import read_pdf

    return OutlineDocument(read_pdf(data))
