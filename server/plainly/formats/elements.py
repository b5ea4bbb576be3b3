"""Applies the table of elements, extension/page/elements.js, as the page's treatment.js does in a browser."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from cssselect2 import ElementWrapper, Matcher, compile_selector_list

from plainly.core.blocks import Block
from plainly.core.resources import EXTENSION
from plainly.formats.tree import Node, Tree

_LEADS_IN = re.compile(r"(?::|\bthat)$")


@cache
def table() -> dict[str, Any]:
    module = (EXTENSION / "page" / "elements.js").read_text("utf-8")
    found: dict[str, Any] = json.loads(module.partition("export default")[2].rstrip().removesuffix(";"))
    return found


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(table()["patterns"][name]["any"]), re.IGNORECASE)


def says(pattern: str, text: str) -> bool:
    return bool(_pattern(pattern).search(" ".join(text.split())))


@cache
def _matcher() -> Matcher:
    """Gives a row's number, or a pattern's name."""
    matcher = Matcher()
    for key, row in [*enumerate(table()["rows"]), *table()["patterns"].items()]:
        for selector in compile_selector_list(row["selector"]) if "selector" in row else ():
            matcher.add_selector(selector, key)
    return matcher


class Treatments:
    """What the table says of each element of a page."""

    def __init__(self, tree: Tree) -> None:
        self._rows: dict[Node, list[int]] = {}
        self._changeable: set[Node] = set()
        self._answers_from = len(tree.source)
        for element in ElementWrapper.from_html_root(tree.root).iter_subtree():
            node, keys = element.etree_element, {key for *_, key in _matcher().match(element)}
            self._rows[node] = sorted(key for key in keys if isinstance(key, int))
            if "answersHeading" in keys and says("answersHeading", tree.opening_words(node)):
                self._answers_from = min(self._answers_from, node.start)
            if "changeLink" in keys and says("changeLink", tree.opening_words(node)):
                while (node := node.parent) is not None and node not in self._changeable:
                    self._changeable.add(node)

    def effects_of(self, node: Node) -> list[str]:
        """In the table's order."""
        holds = {None: True, "among answers": node.start > self._answers_from}
        holds["with a change link"] = node in self._changeable
        rows = (table()["rows"][number] for number in self._rows[node])
        return [row["effect"] for row in rows if holds[row.get("when")]]

    def may_be_an_answer(self, block: Block, start: int) -> bool:
        among_answers = start > self._answers_from and block.kind not in ("heading", "label")
        return among_answers and not says("toTheReader", block.text)


def with_declarations(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks of any document, with what the reader signs or ticks made a quotation."""
    in_declaration = False
    for block in blocks:
        own_label = block.kind == "label" and says("ownLabel", block.text)
        declared = block.kind != "heading" and (own_label or says("declaration", block.text))
        listed = in_declaration and block.kind == "item"
        in_declaration = listed or (declared and bool(_LEADS_IN.search(block.text.rstrip())))
        yield replace(block, kind="quotation") if declared or listed else block
