"""What an HTML element means for the text inside it."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto

from plainly.core.blocks import BlockKind
from plainly.formats.tags import ENDS_PARAGRAPH, HEADINGS, Start, names


class Treatment(IntEnum):
    """From the freest to the strictest. An element's text is treated at least as strictly as its parent's."""

    REWRITE = auto()
    LOCK = auto()
    """Read as part of the sentence, and never changed."""
    OMIT = auto()
    """Not read, but it takes up room, so no edit may reach across it."""
    UNSEEN = auto()


_BY_NAME = {
    # Never shown.
    **dict.fromkeys(names("script style template title noscript noembed noframes datalist rp rt"), Treatment.UNSEEN),
    # What a form submits, or the reader typed.
    **dict.fromkeys(names("input textarea select option output"), Treatment.OMIT),
    # Not prose.
    **dict.fromkeys(names("svg img canvas video audio iframe object embed pre xmp"), Treatment.OMIT),
    # Laid out to fit, and known to readers by its words.
    **dict.fromkeys(names("nav menu"), Treatment.OMIT),
    # Exact words: code, quotations, titles of works, defined terms, the label of a control.
    **dict.fromkeys(names("code kbd samp var tt math sub sup q cite dfn abbr time data del s"), Treatment.LOCK),
    **dict.fromkeys(names("address button"), Treatment.LOCK),
}
_CONTROL_ROLES = names("navigation menu menubar tablist toolbar textbox searchbox combobox listbox math img")
_LABEL_ROLES = names("button link tab code")
_EXACT_CLASS = re.compile(r"notranslate|sr-only|visually-?hidden")
_SYMBOL_CLASS = re.compile(r"material-(?:icons|symbols)|glyphicon|katex|mathjax|(?:^|\s)(?:fa[srb]?|icon)(?:\s|$)")

_BLOCKS = ENDS_PARAGRAPH | names("html body caption legend tbody thead tfoot tr td th")
KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(HEADINGS | names("summary legend caption dt"), "heading"),
    **dict.fromkeys(names("td th"), "cell"),
    "li": "item",
}

_DISPLAY = re.compile(r"(?<![\w-])display\s*+:\s*+([a-z-]++)", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)


def treatment(element: Start, display: str) -> Treatment:
    given = {key: value.strip().lower() for key, value in element.attributes.items()}
    by_name, classes, role = _BY_NAME.get(element.name), given.get("class", ""), given.get("role")
    if by_name is Treatment.UNSEEN or display == "none":
        return Treatment.UNSEEN
    editable = given.get("contenteditable", "false") != "false"
    symbol = display == "inline" and (given.get("aria-hidden") == "true" or _SYMBOL_CLASS.search(classes))
    if by_name is Treatment.OMIT or editable or symbol or role in _CONTROL_ROLES:
        return Treatment.OMIT
    link = element.name == "a" and "href" in given
    # On the root these marks only keep translators from breaking a framework.
    exact = (given.get("translate") == "no" or _EXACT_CLASS.search(classes)) and element.name not in ("html", "body")
    kept = exact or given.get("data-plainly") == "off"
    foreign = display == "inline" and given.get("lang", "").partition("-")[0] not in ("", "en")
    return Treatment.LOCK if by_name or link or kept or foreign or role in _LABEL_ROLES else Treatment.REWRITE


class Layout:
    """Each element's `display`, as far as its own style and the page's simplest style rules tell."""

    def __init__(self, style_sheets: Iterable[str]) -> None:
        self._displays: dict[str, str] = {}
        for sheet in style_sheets:
            for rule in _COMMENT.sub("", sheet).split("}"):
                selectors, _, declarations = rule.rpartition("{")
                if "{" not in selectors and (declared := _DISPLAY.search(declarations)):
                    self._displays |= {selector.strip(): declared[1] for selector in selectors.split(",")}

    def display(self, element: Start, parent: str) -> str:
        """One of "block", "flex" (a block whose children are blocks), "inline" and "none"."""
        declared, natural = self._declared(element).lower(), "block" if element.name in _BLOCKS else "inline"
        if declared == "none" or "hidden" in element.attributes:
            # A hidden panel is shown later; hidden words inside a sentence are not part of it.
            return "block" if natural == "block" else "none"
        if declared in ("flex", "grid"):
            return "flex"
        stacked = declared in ("block", "list-item", "flow-root") or declared.startswith("table")
        return "block" if stacked or parent == "flex" else natural

    def _declared(self, element: Start) -> str:
        if inline := _DISPLAY.search(element.attributes.get("style", "")):
            return inline[1]
        if not self._displays:
            return ""
        own = [
            f"#{element.attributes.get('id')}",
            *(f".{name}" for name in element.attributes.get("class", "").split()),
        ]
        selectors = (*(tag + selector for selector in own for tag in (element.name, "")), element.name)
        return next((self._displays[selector] for selector in selectors if selector in self._displays), "")
