"""Opening a file as the kind of document that it is."""

import re
from pathlib import Path
from typing import Literal

from plainly.formats.files import read_text
from plainly.formats.markup import HtmlDocument
from plainly.formats.plaintext import TextDocument

Document = TextDocument | HtmlDocument
Format = Literal["text", "html"]

_FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".xhtml": "html", ".txt": "text", ".md": "text"}
_STARTS_AS_HTML = re.compile(r"\s*<(?:!doctype|!--|\?xml|[a-z][a-z0-9-]*(?:\s[^<>]*+)?/?>)", re.IGNORECASE)


def read_document(path: str | Path, format: Format | None = None, encoding: str | None = None) -> Document:
    """Unless `format` says, a file is HTML when its name ends so, or else when it starts with a tag."""
    format = format or _FORMATS.get(Path(path).suffix.lower())
    text = read_text(path, encoding, html=format != "text")
    is_html = format == "html" if format else _STARTS_AS_HTML.match(text)
    return HtmlDocument(text) if is_html else TextDocument(text)
