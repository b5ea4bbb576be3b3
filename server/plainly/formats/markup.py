"""HTML as blocks of runs, and the same HTML again around their new words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast, get_args

from plainly.core import limits
from plainly.core.blocks import Block, BlockKind, Run, RunRole
from plainly.core.tasks import BlockResult
from plainly.formats.display import Displays, columns_of, is_narrow, lines_up
from plainly.formats.elements import Treatments, says, with_declarations
from plainly.formats.lead_ins import with_lead_ins
from plainly.formats.splicing import Place, splices
from plainly.formats.tags import End, Text, decoded
from plainly.formats.tree import Node, Tree

_LETTER = re.compile(r"[^\W\d_]")
_BREAK = Run("\n", locked=True)
_KINDS = get_args(BlockKind)


class HtmlDocument:
    """The prose of a page or a fragment: a block for each paragraph, item, cell or heading, a run for each text."""

    def __init__(self, html: str) -> None:
        self.source = html
        reader = _Reader(Tree(html))
        reader.read()
        self.blocks = list(with_lead_ins(with_declarations(reader.blocks)))
        self._places = reader.places
        limits.check_blocks(self.blocks)

    def render(self, results: Sequence[BlockResult]) -> str:
        pieces, done = [], 0
        for places, old, result in zip(self._places, self.blocks, results, strict=True):
            for start, end, new in splices(self.source, places, old, result):
                pieces += [self.source[done:start], new]
                done = end
        return "".join(pieces) + self.source[done:]


@dataclass(frozen=True, slots=True)
class _Context:
    """What holds for the text directly inside an element."""

    node: Node
    display: str = "block"
    kind: BlockKind = "paragraph"
    lang: str | None = None
    included: bool = True
    skipped: bool = False
    narrow: bool = False
    role: RunRole = "text"
    lock: Node | None = None
    """The outermost element that locks it."""
    anchor: Node | None = None
    """The outermost element that locks it or gives it a role."""


@dataclass(frozen=True, slots=True)
class _Found:
    run: Run
    place: Place
    context: _Context


class _Reader:
    def __init__(self, tree: Tree) -> None:
        self.blocks: list[Block] = []
        self.places: list[tuple[Place, ...]] = []
        self._tree = tree
        self._treatments = Treatments(tree)
        self._displays = Displays(tree.raw(text) for n in tree.nodes if n.tag == "style" for text in tree.texts_in(n))
        self._columns = {row: sum(map(columns_of, row)) for row in tree.nodes if row.tag == "tr"}
        self._lined_up = set(filter(lines_up, self._columns))
        self._open: list[_Found] = []
        self._opened_at = 0

    def read(self) -> None:
        if any(map(_opts_out, self._tree.nodes)):
            return
        stack = [_Context(self._tree.root, included=not any(map(_opts_in, self._tree.nodes)))]
        for event in self._tree.events:
            if isinstance(event, Node):
                stack.append(stack[-1] if stack[-1].skipped else self._enter(event, stack[-1]))
            elif isinstance(event, Text):
                self._add_text(event, stack[-1])
            elif (left := stack.pop()).display != "inline" and not left.skipped:
                self._end_block(left, event.start)
        self._end_block(stack[-1], len(self._tree.source))

    def _enter(self, node: Node, parent: _Context) -> _Context:
        effects, display = self._treatments.effects_of(node), self._displays.of(node, parent.display)
        if "unseen" in effects or "symbol" in effects or display == "none":
            return _Context(node, skipped=True)
        # A frame is a page of its own.
        if "unread" in effects or node.tag == "iframe":
            self._end_block(parent, node.start)
            return _Context(node, skipped=True)
        if node.tag == "br":
            self._add_break(node, parent)
            return _Context(node, skipped=True)
        kinds = [cast(BlockKind, effect) for effect in effects if effect in _KINDS]
        lang = node.get("lang", node.get("xml:lang", parent.lang)) or None
        inline = display == "inline" and not kinds
        locks = "locked" in effects or (inline and _language(lang) != _language(parent.lang))
        role: RunRole = "term" if "term" in effects else "emphasis" if "emphasis" in effects else parent.role
        if not inline:
            self._end_block(parent, node.start)
        narrow = node.parent in self._columns and is_narrow(node, self._columns[cast(Node, node.parent)])
        return _Context(
            node,
            "block" if display == "inline" and kinds else display,
            kinds[-1] if kinds and parent.kind != "quotation" else parent.kind,
            parent.lang if inline else lang,
            included=parent.included or _opts_in(node),
            narrow=parent.narrow or narrow or node in self._lined_up,
            role="term" if parent.role == "term" else role,
            lock=node if locks and parent.lock is None else parent.lock,
            anchor=node if (locks or role != "text") and parent.anchor is None else parent.anchor,
        )

    def _add_text(self, place: Text, context: _Context) -> None:
        if context.skipped:
            return
        text = decoded(self._tree.raw(place))
        if not context.included:
            self._end_block(context, place.start)
        elif text.strip() or self._open:
            run = Run(text, context.lock is not None or says("liveValue", text), context.role)
            # In a flex box, an element of ours would become a column.
            may_mark = context.lock is None and context.display != "flex"
            self._open.append(_Found(run, Place(*place, context.node, may_mark), context))

    def _add_break(self, node: Node, context: _Context) -> None:
        """Two line breaks together part paragraphs."""
        last = next((each.run for each in reversed(self._open) if each.run is _BREAK or each.run.text.strip()), _BREAK)
        if last is _BREAK:
            self._end_block(context, node.start)
        else:
            self._open.append(_Found(_BREAK, Place(node.start, node.start, context.node), context))

    def _end_block(self, context: _Context, end: int) -> None:
        found, start, self._open, self._opened_at = self._open, self._opened_at, [], end
        if not any(not each.run.locked and _LETTER.search(each.run.text) for each in found):
            return
        if all(each.run.role == "emphasis" for each in found if each.run.text.strip()):
            found = [_without_emphasis(each) for each in found]
        found = list(_with_empty_runs(found, start, end))
        # A list could not be closed inside a link that runs on into the next block.
        cramped = found[-1].context.lock is not None or any(each.context.display == "flex" for each in found)
        block = Block(tuple(each.run for each in found), context.kind, context.lang, context.narrow or cramped)
        if not self._treatments.may_be_an_answer(block, found[0].place.start):
            self.blocks.append(block)
            self.places.append(tuple(each.place for each in found))
            limits.at_most(len(self.blocks), limits.MAX_BLOCKS, "blocks (paragraphs, list items and cells)")


def _without_emphasis(found: _Found) -> _Found:
    run = found.run if found.run is _BREAK else replace(found.run, role="text")
    return _Found(run, found.place, replace(found.context, anchor=found.context.lock))


def _with_empty_runs(found: list[_Found], start: int, end: int) -> Iterator[_Found]:
    """Add a place for words wherever an anchor has no free text beside it, in the block from `start` to `end`."""
    for before, after in zip([None, *found], [*found, None], strict=True):
        sides = [each for each in (before, after) if each]
        anchors = [each for each in sides if each.run is not _BREAK]
        shared = before and after and before.context.anchor is after.context.anchor is not None
        if anchors and not shared and all(each.run.is_anchor for each in sides):
            place = _beside(anchors[0], is_before=anchors[0] is after)
            if place and start <= place.start <= end:
                yield _Found(Run(""), place, _Context(place.parent))
        if after:
            yield after


def _beside(found: _Found, *, is_before: bool) -> Place | None:
    """The place just outside an anchor, unless its end tag is missing."""
    node = found.context.anchor
    if node is None:
        at = found.place.start if is_before else found.place.end
        return Place(at, at, found.place.parent)
    tag = End(node.start, node.start) if is_before else node.end_tag
    return Place(tag.end, tag.end, node.parent) if tag and node.parent is not None else None


def _language(tag: str | None) -> str:
    return (tag or "en").partition("-")[0].lower()


def _opts_out(node: Node) -> bool:
    said = node.attrib if node.tag == "meta" else {}
    return said.get("name", "").strip().lower() == "plainly" and said.get("content", "").strip().lower() == "off"


def _opts_in(node: Node) -> bool:
    return node.get("data-plainly", "").lower() == "on"
