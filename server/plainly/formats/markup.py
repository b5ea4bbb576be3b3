"""HTML as blocks of runs, and the same HTML again, with nothing changed but the rewritten words."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from plainly.core import limits
from plainly.core.blocks import Block, BlockKind, Run
from plainly.core.tasks import BlockResult
from plainly.formats.elements import KINDS, Layout, Treatment, treatment
from plainly.formats.tags import MARKUP, REFERENCE, Start, Text, decoded, events

_LETTER = re.compile(r"[^\W\d_]")
_CHARACTER = re.compile(f"{REFERENCE.pattern}|.", re.DOTALL)
_BREAK = Run("\n", locked=True)
_GAP = Run(" ", locked=True)


@dataclass(frozen=True, slots=True)
class _Context:
    """What holds for the text directly inside an element."""

    display: str = "block"
    treatment: Treatment = Treatment.REWRITE
    kind: BlockKind = "paragraph"
    lang: str | None = None
    included: bool = True


class HtmlDocument:
    """The prose of a page or a fragment: a block for each paragraph, item, cell or heading, a run for each text."""

    def __init__(self, html: str) -> None:
        self.source = html
        self.blocks: list[Block] = []
        self._places: list[tuple[Text | None, ...]] = []
        self._open: list[tuple[Run, Text | None]] = []
        self._read()
        limits.check_blocks(self.blocks)

    def render(self, results: Sequence[BlockResult]) -> str:
        blocks = [result.block for result in results]
        pieces, done = [], 0
        for places, old, new in zip(self._places, self.blocks, blocks, strict=True):
            for place, before, after in zip(places, old.runs, new.runs, strict=True):
                if place and not before.locked and after.text != before.text:
                    raw = self.source[place.start : place.end]
                    pieces += [self.source[done : place.start], _spelt_like(raw, after.text)]
                    done = place.end
        return "".join(pieces) + self.source[done:]

    def _read(self) -> None:
        found = list(events(self.source))
        elements = [event for event in found if isinstance(event, Start)]
        if any(map(_opts_out, elements)):
            return
        layout = Layout(
            self.source[text.start : text.end]
            for element, text in pairwise(found)
            if isinstance(element, Start) and element.name == "style" and isinstance(text, Text)
        )
        stack = [_Context(included=not any(map(_opts_in, elements)))]
        for event in found:
            if isinstance(event, Start):
                stack.append(self._enter(event, stack[-1], layout))
            elif isinstance(event, Text):
                self._add_text(event, stack[-1])
            elif (left := stack.pop()).display in ("block", "flex") and stack[-1].treatment <= Treatment.LOCK:
                self._end_block(left)
        self._end_block(stack[-1])

    def _enter(self, element: Start, parent: _Context, layout: Layout) -> _Context:
        if parent.treatment > Treatment.LOCK:
            return parent
        display = layout.display(element, parent.display)
        treated = max(parent.treatment, treatment(element, display))
        included = parent.included or _opts_in(element)
        if display in ("block", "flex") and treated is not Treatment.UNSEEN:
            self._end_block(parent)
            lang = element.attributes.get("lang", element.attributes.get("xml:lang", parent.lang)) or None
            return _Context(display, treated, KINDS.get(element.name, parent.kind), lang, included)
        if element.name == "br":
            self._add_break(parent)
        elif treated is Treatment.OMIT:
            self._open.append((_GAP, None))
        return _Context("inline", treated, parent.kind, parent.lang, included)

    def _add_text(self, place: Text, context: _Context) -> None:
        if context.treatment <= Treatment.LOCK:
            locked = context.treatment is Treatment.LOCK or not context.included
            self._open.append((Run(decoded(self.source[place.start : place.end]), locked), place))

    def _add_break(self, context: _Context) -> None:
        """Two line breaks together part paragraphs."""
        if any(run is _BREAK for run, _ in self._open[-2:]) and not self._open[-1][0].text.strip():
            self._end_block(context)
        else:
            self._open.append((_BREAK, None))

    def _end_block(self, context: _Context) -> None:
        if any(not run.locked and _LETTER.search(run.text) for run, _ in self._open):
            runs, places = zip(*self._open, strict=True)
            self.blocks.append(Block(runs, context.kind, context.lang))
            self._places.append(places)
            limits.at_most(len(self.blocks), limits.MAX_BLOCKS, "blocks (paragraphs, list items and cells)")
        self._open.clear()


def _opts_out(element: Start) -> bool:
    said = element.attributes if element.name == "meta" else {}
    return said.get("name", "").strip().lower() == "plainly" and said.get("content", "").strip().lower() == "off"


def _opts_in(element: Start) -> bool:
    return element.attributes.get("data-plainly", "").strip().lower() == "on"


def _spelt_like(raw: str, text: str) -> str:
    """`text` as HTML, with each character written as `raw` wrote it, so that "&pound;" and "&nbsp;" stay."""
    spellings: defaultdict[str, deque[str]] = defaultdict(deque)
    for piece in _CHARACTER.findall(raw):
        meant = decoded(piece) if len(piece) > 1 else piece
        for character, spelling in [(meant, piece)] if len(meant) == 1 else zip(meant, meant, strict=True):
            spellings[character].append(spelling)
    spelt = "".join(spellings[each].popleft() if spellings[each] else escape(each, quote=False) for each in text)
    # A bare "<" or "&" that was harmless before may now stand next to a letter.
    return spelt if decoded(spelt) == text and not MARKUP.search(spelt) else escape(text, quote=False)
