"""Writing a block's new words, lines, lists and standouts into the HTML that it came from.

A `ul` may not stand inside a paragraph or an inline element, and would miss the font that a page sets on its
paragraphs. So a list is made of spans with list roles. Where styles are stripped, its `br`s and bullets still show it.
"""

import re
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import takewhile

from plainly.core.blocks import Block
from plainly.core.lines import Break
from plainly.core.tasks import BlockResult
from plainly.formats.tags import MARKUP, REFERENCE, decoded
from plainly.formats.tree import Node

_CHARACTER = re.compile(f"{REFERENCE.pattern}|.", re.DOTALL)
_BLANK = re.compile(r"\s*")
# The space keeps words apart for programs that only strip the tags.
_LINE_END = " <br>"
_LIST = '<span role="list" class="plainly-list" style="display:block;margin:.4em 0">'
_ITEM = (
    '<span role="listitem" style="display:block;margin:.2em 0 .2em 1.5em;text-indent:0">'
    '<span aria-hidden="true" style="display:inline-block;width:1em;margin-left:-1em">&bull;&nbsp;</span>'
)


@dataclass(frozen=True, slots=True)
class Place:
    """Where a run stands in the source."""

    start: int
    end: int
    parent: Node
    may_mark: bool = False
    """Whether its words may be made to stand out."""


def splices(source: str, places: Sequence[Place], old: Block, result: BlockResult) -> Iterator[tuple[int, int, str]]:
    """Spans of the source, in order, and the HTML for each."""
    block = result.block
    runs = [block.run_of(each.start, each.end) for each in result.breaks]
    placed = [(each, run) for each, run in zip(result.breaks, runs, strict=True) if run is not None]
    last_list = list(takewhile(lambda cut: cut[0].kind == "item", reversed(placed)))
    end = _list_end(source, places[-1], [places[run].parent for _, run in last_list])
    *tags, closing = _tags([each for each, _ in placed], [*(places[run].parent for _, run in placed), end.parent])
    cuts: defaultdict[int, list[tuple[Break, str]]] = defaultdict(list)
    for (each, run), tag in zip(placed, tags, strict=True):
        cuts[run].append((each, tag))
    standouts = sorted(result.standouts)
    for index, (place, before, after) in enumerate(zip(places, old.runs, block.runs, strict=True)):
        start, stop = block.starts[index], block.starts[index] + len(after.text)
        marked = standouts if place.may_mark else []
        if (after.text != before.text and not before.locked) or cuts[index] or any(_within(marked, start, stop)):
            spelling, html = _Spelling(source[place.start : place.end]), ""
            for each, tag in cuts[index]:
                html += _marked(block.text, start, each.start, marked, spelling) + ":" * each.colon + tag
                start = each.end
            yield place.start, place.end, html + _marked(block.text, start, stop, marked, spelling)
    if closing:
        yield end.end, end.end, closing


def _list_end(source: str, last: Place, item_parents: Sequence[Node]) -> Place:
    """A list that ends its block ends outside the elements that began in its last item."""
    host = _common_ancestor([*item_parents, last.parent])
    while (node := last.parent) is not host and node.end_tag and node.parent is not None:
        if not _BLANK.fullmatch(source, last.end, node.end_tag.start):
            break
        last = Place(node.end_tag.end, node.end_tag.end, node.parent)
    return last


def _tags(breaks: Sequence[Break], parents: Sequence[Node]) -> list[str]:
    """The markup for each break, and for the block's end. `parents` holds the element open at each of those."""
    kinds = [*(each.kind for each in breaks), None]
    tags, host = [], None
    for index, kind in enumerate(kinds):
        if host is None and kind == "item":
            last = next(at for at in range(index, len(kinds)) if kinds[at] != "item")
            host = _common_ancestor(parents[index : last + 1])
            tags.append(_outside(parents[index], host, _LINE_END + _LIST + _ITEM))
        elif host is None:
            tags.append({"line": _LINE_END, "paragraph": _LINE_END + "<br>", None: ""}[kind])
        elif kind == "item":
            tags.append(_outside(parents[index], host, f"{_LINE_END}</span>{_ITEM}"))
        else:
            ending = f"{_LINE_END if kind else ''}</span></span>{'<br>' * (kind == 'paragraph')}"
            tags.append(_outside(parents[index], host, ending))
            host = None
    return tags


def _ancestry(node: Node | None) -> Iterator[Node]:
    while node is not None:
        yield node
        node = node.parent


def _common_ancestor(nodes: Sequence[Node]) -> Node:
    shared = set.intersection(*(set(_ancestry(node)) for node in set(nodes)))
    return next(node for node in _ancestry(nodes[0]) if node in shared)


def _outside(parent: Node, host: Node, markup: str) -> str:
    """`markup` as a child of `host`: the elements between are closed before it and opened again after it."""
    between = list(takewhile(lambda node: node is not host, _ancestry(parent)))
    return "".join([*(f"</{node.tag}>" for node in between), markup, *map(_start_tag, reversed(between))])


def _start_tag(node: Node) -> str:
    kept = (f' {name}="{escape(value)}"' for name, value in reversed(node.attrib.items()) if name not in ("id", "name"))
    return f"<{node.tag}{''.join(kept)}>"


def _within(spans: Sequence[tuple[int, int]], start: int, end: int) -> Iterator[tuple[int, int]]:
    """The parts of these sorted spans that lie between `start` and `end`, without overlap."""
    for first, last in spans[max(0, bisect_right(spans, (start, start)) - 1) : bisect_right(spans, (end, end))]:
        if max(first, start) < min(last, end):
            yield max(first, start), min(last, end)
            start = last


def _marked(text: str, start: int, end: int, standouts: Sequence[tuple[int, int]], spelling: "_Spelling") -> str:
    html = ""
    for first, last in _within(standouts, start, end):
        html += f"{spelling.of(text[start:first])}<strong>{spelling.of(text[first:last])}</strong>"
        start = last
    return html + spelling.of(text[start:end])


class _Spelling:
    """Writes text as HTML, with each character as the source wrote it, so that "&pound;" and "&nbsp;" stay."""

    def __init__(self, raw: str) -> None:
        self._left: defaultdict[str, deque[str]] = defaultdict(deque)
        for piece in _CHARACTER.findall(raw):
            meant = decoded(piece) if len(piece) > 1 else piece
            for character, spelling in [(meant, piece)] if len(meant) == 1 else zip(meant, meant, strict=True):
                self._left[character].append(spelling)

    def of(self, text: str) -> str:
        spelt = "".join(self._left[each].popleft() if self._left[each] else escape(each, quote=False) for each in text)
        # A bare "<" or "&" that was harmless before may now stand next to a letter.
        return spelt if decoded(spelt) == text and not MARKUP.search(spelt) else escape(text, quote=False)
