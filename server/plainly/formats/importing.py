"""Any document as Markdown, for a writer to work on."""

import re
from itertools import pairwise
from string import ascii_lowercase

from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from plainly.formats.markup import HtmlDocument
from plainly.formats.opening import Document
from plainly.formats.outline import OutlineDocument

_NOT_CONTENT = "head, script, style, template, noscript, nav, svg, [hidden]"


def markdown_of(document: Document) -> str:
    """Of a whole web page, only the main part."""
    if not isinstance(document, HtmlDocument | OutlineDocument):
        return document.source
    soup = BeautifulSoup(document.source if isinstance(document, HtmlDocument) else document.html(), "html5lib")
    for element in soup.select(_NOT_CONTENT):
        element.decompose()
    _mend_pasted(soup)
    _keep_markers(soup)
    converter = MarkdownConverter(heading_style="atx", bullets="-", table_infer_header=True, wrap=True, wrap_width=None)
    written = converter.convert_soup(soup.select_one("main, [role=main]") or soup)
    return re.sub(r"\n\s*\n", "\n\n", written).strip()


def _keep_markers(soup: BeautifulSoup) -> None:
    """Other text may refer to an item by its number or letter, and Markdown has only numbers that count on."""
    for listing in soup.select("ol"):
        items = listing.find_all("li", recursive=False)
        numbers, number = [], _number(listing.get("start"), 1) - 1
        for item in items:
            numbers.append(number := _number(item.get("value"), number + 1))
        lettered = listing.get("type") in ("a", "A") and all(0 < each <= len(ascii_lowercase) for each in numbers)
        if (
            lettered
            or any(item.get("type") == "none" for item in items)
            or any(b != a + 1 for a, b in pairwise(numbers))
        ):
            listing.name = "ul"
            for item, number in zip(items, numbers, strict=True):
                if item.get("type") != "none":
                    item.insert(0, f"({chr(ord(str(listing['type'])) + number - 1) if lettered else number}) ")
        elif numbers:
            listing["start"] = str(numbers[0])


def _number(attribute: object, otherwise: int) -> int:
    return int(str(attribute)) if re.fullmatch("[0-9]{1,9}", str(attribute)) else otherwise


def _mend_pasted(soup: BeautifulSoup) -> None:
    """Google Docs wraps all that is copied in a <b> that is not bold, and writes its real emphasis as styles."""
    for element in soup.select("b[style], span[style]"):
        style = str(element["style"]).replace(" ", "")
        if re.search(r"font-weight:(?:bold|[6-9]00)", style):
            element.name = "b"
        elif "font-style:italic" in style:
            element.name = "i"
        elif re.search(r"font-weight:(?:normal|400)", style):
            element.name = "span"
    # Word indents the text of an item with these.
    for text in soup.find_all(string=re.compile("\xa0{2,}")):
        text.replace_with(re.sub(r"\s{2,}", " ", str(text)))
