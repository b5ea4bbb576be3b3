"""Blocks of runs: a page's text, cut where its markup cuts it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, takewhile
from typing import Literal

from plainly.edits import Edit, apply_edits

BlockKind = Literal["paragraph", "item", "cell", "heading", "label", "quotation"]
"""A label names a form's field. A quotation's words are explained and never changed."""
RunRole = Literal["text", "emphasis", "term"]
"""A term is one that the page defines here."""

_GAP = re.compile(r"\s++(?=\S)")


@dataclass(frozen=True)
class Run:
    """The text of one text node. A locked run is read for context and never changed.

    An empty run is a place where a rewrite may add words, such as before a link that starts its block.
    """

    text: str
    locked: bool = False
    role: RunRole = "text"

    @property
    def is_anchor(self) -> bool:
        return self.locked or self.role != "text"


@dataclass(frozen=True)
class Block:
    """A paragraph, list item, table cell or heading."""

    runs: tuple[Run, ...]
    kind: BlockKind = "paragraph"
    lang: str | None = None
    narrow: bool = False
    """There is no room for lines and lists."""
    lead_in: str = ""
    """For a list item, the text before its list. It is read for context."""

    @classmethod
    def of(cls, text: str) -> "Block":
        return cls((Run(text),))

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(len(run.text) for run in self.runs)][:-1]

    def run_of(self, start: int, end: int) -> int | None:
        """The unlocked run that holds this span of `text`, if one does."""
        last = bisect_right(self.starts, start) - 1
        # An insertion between runs may go into any that touches it, and belongs outside emphasis.
        touching = takewhile(lambda index: end <= self.starts[index] + len(self.runs[index].text), range(last, -1, -1))
        free = (index for index in touching if not self.runs[index].locked)
        return min(free, key=lambda index: self.runs[index].is_anchor, default=None)

    def free_part(self, start: int, end: int) -> tuple[int, int] | None:
        """As much of this span as one unlocked run holds."""
        for index in range(max(0, bisect_right(self.starts, start) - 1), bisect_left(self.starts, end)):
            run, at = self.runs[index], self.starts[index]
            if run.text and not run.locked:
                return max(start, at), min(end, at + len(run.text))
        return None

    def gap_at(self, offset: int) -> tuple[int, int] | None:
        """The white space that starts here, if more text follows and a break may take its place."""
        gap = _GAP.match(self.text, offset)
        return self.free_part(*gap.span()) if gap else None

    def edited(self, edits: Iterable[Edit]) -> "Block":
        """The same runs with new text."""
        by_run: dict[int, list[Edit]] = {}
        for edit in edits:
            index = self.run_of(edit.start, edit.end)
            if index is None:
                raise ValueError("an edit must lie inside one unlocked run")
            by_run.setdefault(index, []).append(edit.shifted(-self.starts[index]))
        runs = (replace(run, text=apply_edits(run.text, by_run.get(index, ()))) for index, run in enumerate(self.runs))
        return replace(self, runs=tuple(runs))
