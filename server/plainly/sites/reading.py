"""A site's page, PDF or Word file, as HTML."""

from plainly.formats.files import decode
from plainly.formats.markup import HtmlDocument
from plainly.formats.opening import is_packed, open_document
from plainly.formats.outline import OutlineDocument


def html_of(data: bytes, name: str, encoding: str | None = None) -> str:
    if is_packed(data) and isinstance(document := open_document(data), OutlineDocument):
        return f'<!doctype html>\n<meta charset="utf-8">\n{document.html()}\n'
    return decode(data, encoding, html=True, name=name)


def read(data: bytes, name: str, encoding: str | None = None) -> HtmlDocument:
    return HtmlDocument(html_of(data, name, encoding))
