"""How HTML is laid out, as far as that can be told without loading its style sheets."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from plainly.formats.tags import ENDS_PARAGRAPH, names

_BLOCKS = ENDS_PARAGRAPH | names("html body caption legend tbody thead tfoot tr td th")
_DISPLAY = re.compile(r"(?<![\w-])display\s*+:\s*+([a-z-]++)", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_WIDTH = re.compile(r"(?<![\w-])(?:max-)?width\s*+:\s*+(\d{1,5})(?:\.\d++)?\s*+(%|px|r?em|ch)", re.IGNORECASE)
_WIDTH_ATTRIBUTE = re.compile(r"\s*+(\d{1,5})(?:\.\d++)?\s*+(%?)")
_NO_WRAP = re.compile(r"white-space\s*+:\s*+nowrap", re.IGNORECASE)
# About 30 characters, on a page of the usual width.
_LEAST_WIDTH = {"%": 30, "px": 240, "em": 15, "rem": 15, "ch": 30}


def is_narrow(cell: Element, columns: int) -> bool:
    """Whether a cell has no room for lines and lists: by its stated width, else by its share of the row."""
    style = cell.get("style", "")
    if "nowrap" in cell.attrib or _NO_WRAP.search(style):
        return True
    if width := _WIDTH.search(style) or _WIDTH_ATTRIBUTE.match(cell.get("width", "")):
        return int(width[1]) < _LEAST_WIDTH[width[2].lower() or "px"]
    return 100 * columns_of(cell) < _LEAST_WIDTH["%"] * columns


def lines_up(row: Element) -> bool:
    """Cells with their own line breaks may be read across, so one more line would pair the wrong ones."""
    return sum(cell.find(".//br") is not None for cell in row) > 1


def columns_of(cell: Element) -> int:
    span = re.match(r"\s*([1-9][0-9]{0,3})", cell.get("colspan", ""))
    return int(span[1]) if span else 1


class Displays:
    """Each element's `display`, as far as its own style and the page's simplest style rules tell."""

    def __init__(self, style_sheets: Iterable[str]) -> None:
        self._displays: dict[str, str] = {}
        for sheet in style_sheets:
            for rule in _COMMENT.sub("", sheet).split("}"):
                selectors, _, declarations = rule.rpartition("{")
                if "{" not in selectors and (declared := _DISPLAY.search(declarations)):
                    self._displays |= {selector.strip(): declared[1] for selector in selectors.split(",")}

    def of(self, element: Element, parent: str) -> str:
        """One of "block", "flex" (a block whose children are blocks), "inline" and "none"."""
        declared, natural = self._declared(element).lower(), "block" if element.tag in _BLOCKS else "inline"
        if declared == "none" or "hidden" in element.attrib:
            # A hidden panel is shown later; hidden words inside a sentence are not part of it.
            return "block" if natural == "block" else "none"
        if declared in ("flex", "grid"):
            return "flex"
        stacked = declared in ("block", "list-item", "flow-root") or declared.startswith("table")
        return "block" if stacked or parent == "flex" else natural

    def _declared(self, element: Element) -> str:
        if inline := _DISPLAY.search(element.get("style", "")):
            return inline[1]
        if not self._displays:
            return ""
        own = [
            f"#{element.get('id')}",
            *(f".{name}" for name in element.get("class", "").split()),
        ]
        selectors = (*(tag + selector for selector in own for tag in (element.tag, "")), element.tag)
        return next((self._displays[selector] for selector in selectors if selector in self._displays), "")
