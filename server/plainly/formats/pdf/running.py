"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from plainly.formats.outline import PAGE_NUMBER
from plainly.formats.pdf.order import Band, bands
from plainly.formats.pdf.strips import Sheet, Strip

_INTEGER = re.compile(r"(?<![\d£$€.,])\d{1,4}(?![\d%]|[.,]\d)")
_MARGIN = 0.13
_MOST_LINES = 4
_LARGEST_NUMBERED = 12.1


def without_running(sheets: Sequence[Sheet]) -> tuple[list[list[Strip]], list[str]]:
    """Each page's own strips, and the running text."""
    margins = [_margins(sheet) for sheet in sheets]
    seen = Counter(
        form
        for page, edges in enumerate(margins, 1)
        for form in {form for band in chain(*edges) for strip in band for form in _forms(strip, page)}
    )
    bodies, running = [], []
    for page, (sheet, edges) in enumerate(zip(sheets, margins, strict=True), 1):
        own_number = re.compile(rf"[-– ]*{page}(?: ?(?:of|/) ?{len(sheets)})?[-– ]*")
        dropped: list[Strip] = []
        for edge in edges:
            for band in edge:
                repeated = all(any(seen[form] > 1 for form in _forms(strip, page)) for strip in band)
                numbered = [strip for strip in band if own_number.fullmatch(strip.text) or _is_page_line(strip.text)]
                if not (repeated or (numbered and band is edge[0])):
                    break
                dropped += band
                running += [
                    strip.text for strip in band if not own_number.fullmatch(strip.text) and _is_fixed(strip, seen)
                ]
        bodies.append([strip for strip in sheet.strips if not any(_covers(each, strip) for each in dropped)])
    return bodies, running


def _margins(sheet: Sheet) -> tuple[list[Band], list[Band]]:
    """The bands at the top and at the foot, outermost first, up to the last gap that parts them from the rest."""
    rows = bands(sheet.strips)

    def edge(inwards: list[Band]) -> list[Band]:
        count = 0
        for index, (band, following) in enumerate(zip(inwards[:_MOST_LINES], [*inwards[1:], None], strict=False)):
            if abs(band[0].top - inwards[0][0].top) > _MARGIN * sheet.height:
                break
            if _MARGIN < (band[0].top + band[0].bottom) / 2 / sheet.height < 1 - _MARGIN:
                break
            if following is None or abs(following[0].top - band[0].top) > 1.6 * band[0].size:
                count = index + 1
        return inwards[:count]

    return edge(rows), edge(rows[::-1])


def _forms(strip: Strip, page: int) -> list[tuple[str, int]]:
    """What stays the same from page to page: the text and its height, with any one number counted from the page."""
    texts = [
        f"{strip.text[: number.start()]}\0{int(number[0]) - page}\0{strip.text[number.end() :]}"
        for number in _INTEGER.finditer(strip.text)
        if strip.size <= _LARGEST_NUMBERED  # or headings such as "Step 2" on page 2 would go
    ]
    return [(text, round(strip.top / 4)) for text in [strip.text, *texts]]


def _is_fixed(strip: Strip, seen: Counter[tuple[str, int]]) -> bool:
    """False for a bare page number, wherever its count began."""
    return any(map(str.isalpha, strip.text)) or seen[_forms(strip, 0)[0]] > 1 or not _INTEGER.fullmatch(strip.text)


def _is_page_line(text: str) -> bool:
    """Whether it names its own page, and is no sentence about another."""
    named = PAGE_NUMBER.search(text)
    return bool(named and (named[0] == text or (named[0][0] == "P" and not text.endswith("."))))


def _covers(line: Strip, strip: Strip) -> bool:
    return line.left <= strip.left <= line.right and abs(line.bottom - strip.bottom) < 0.4 * max(line.size, 1)
