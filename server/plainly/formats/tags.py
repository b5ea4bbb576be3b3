"""HTML cut into tags and text, with their places in the source.

Tree builders forget where each text came from, so they cannot give a page back byte for byte, and `html.parser` takes
quadratic time on broken markup. This follows the HTML standard's tokeniser and its commonest implied end tags.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from plainly.core import limits

MARKUP = re.compile(
    r"""<!--(?:-?>|.*?(?:--!?>|\Z))
    | <(?:[!?]|/(?![a-z]))[^>]*+>?
    | <(?P<closing>/?)(?P<name>[a-z][^\s/>]*+)
      (?P<attributes>(?>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))*))>?""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.ASCII,
)
# Digits are bounded because int() refuses very long numbers.
REFERENCE = re.compile(r"&(?:#[0-9]{1,32};?|#[xX][0-9a-fA-F]{1,32};?|[a-zA-Z][a-zA-Z0-9]{0,31};?)")
_ATTRIBUTE = re.compile(r"""([^\s/=]++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|(\S*+)))?""")
_meaning = lru_cache(maxsize=1024)(unescape)


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_PARAGRAPH, _FOREIGN = names("p"), names("svg math")
HEADINGS = names("h1 h2 h3 h4 h5 h6")
_VOID = names("area base br col embed hr img input link meta param source track wbr")
_RAW_TEXT = {
    name: re.compile(rf"</{name}[\s/>]|\Z", re.IGNORECASE | re.ASCII)
    for name in names("script style textarea title xmp iframe noembed noframes noscript")
}
ENDS_PARAGRAPH = HEADINGS | names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form "
    "header hgroup hr li main menu nav ol p pre search section summary table ul xmp"
)
_SCOPE = names("table td th caption template object")
_PARAGRAPH_SCOPE = _SCOPE | {"button"}
_TABLE_PARTS = names("table tbody thead tfoot tr td th caption")
# A start tag ends the nearest open element of the first set, unless one of the second set lies between.
_IMPLIED_ENDS = {
    "li": (names("li"), _SCOPE | names("ul ol menu")),
    "a": (names("a"), _SCOPE),
    "button": (names("button"), _SCOPE),
    "option": (names("option"), names("select")),
    "tr": (names("tr"), names("table")),
    **dict.fromkeys(("dt", "dd"), (names("dt dd"), _SCOPE | names("dl"))),
    **dict.fromkeys(("td", "th"), (names("td th"), names("table"))),
    **dict.fromkeys(("tbody", "thead", "tfoot"), (names("tbody thead tfoot caption"), names("table"))),
}


class Start(NamedTuple):
    name: str
    attributes: dict[str, str]
    start: int
    end: int


class End(NamedTuple):
    """Ends the innermost element that has started. Its span is empty unless the source has its end tag."""

    start: int
    end: int


class Text(NamedTuple):
    start: int
    end: int


def decoded(raw: str) -> str:
    return REFERENCE.sub(lambda reference: _meaning(reference[0]), raw)


class _OpenElements:
    def __init__(self) -> None:
        self.stack: list[str] = []
        self.depths: defaultdict[str, list[int]] = defaultdict(list)

    def push(self, name: str) -> None:
        self.depths[name].append(len(self.stack))
        self.stack.append(name)
        limits.at_most(len(self.stack), limits.MAX_DEPTH, "levels of nested elements")

    def innermost(self, among: frozenset[str]) -> int:
        return max([-1] + [self.depths[name][-1] for name in self.depths.keys() & among if self.depths[name]])

    def end(self, tag: re.Match[str], among: frozenset[str], unless_inside: frozenset[str]) -> Iterator[End]:
        depth = self.innermost(among)
        if depth >= 0 and depth >= self.innermost(unless_inside):
            while len(self.stack) > depth:
                self.depths[self.stack.pop()].pop()
                yield End(tag.start(), tag.end() if tag["closing"] and len(self.stack) == depth else tag.start())


def events(html: str) -> Iterator[Start | End | Text]:
    """The document in order. Every End has its Start, and void elements get both."""
    limits.at_most(len(html), limits.MAX_BYTES, "characters")
    limits.at_most(html.count("<"), limits.MAX_TAGS, "tags")
    opened, done = _OpenElements(), 0
    while tag := MARKUP.search(html, done):
        if tag.start() > done:
            yield Text(done, tag.start())
        done = tag.end()
        name = (tag["name"] or "").lower()
        # The head's end tag is optional, and what it holds is known by name.
        if name in ("", "head"):
            continue
        if tag["closing"] and name != "br":
            yield from _end_tag(name, tag, opened)
            continue
        yield from _start_tag(name, tag, opened)
        if name in _RAW_TEXT and opened.stack[-1:] == [name] and (raw := _RAW_TEXT[name].search(html, done)):
            yield Text(done, raw.start())
            done = raw.start()
    if done < len(html):
        yield Text(done, len(html))


def _start_tag(name: str, tag: re.Match[str], opened: _OpenElements) -> Iterator[Start | End]:
    attributes = tag["attributes"]
    if name in _IMPLIED_ENDS:
        yield from opened.end(tag, *_IMPLIED_ENDS[name])
    if name in ENDS_PARAGRAPH:
        yield from opened.end(tag, _PARAGRAPH, _PARAGRAPH_SCOPE)
    found = reversed(_ATTRIBUTE.findall(attributes))  # the first of two attributes of one name counts
    yield Start(name, {key.lower(): decoded("".join(value)) for key, *value in found}, *tag.span())
    if name in _VOID or (attributes.endswith("/") and (name in _FOREIGN or opened.innermost(_FOREIGN) >= 0)):
        yield End(tag.end(), tag.end())
    else:
        opened.push(name)


def _end_tag(name: str, tag: re.Match[str], opened: _OpenElements) -> Iterator[Start | End]:
    if name == "p" and not opened.depths["p"]:
        yield from (Start("p", {}, *tag.span()), End(tag.end(), tag.end()))
    elif name not in ("body", "html"):
        barrier = names("table") if name in _TABLE_PARTS else _SCOPE
        yield from opened.end(tag, HEADINGS if name in HEADINGS else frozenset([name]), barrier)
