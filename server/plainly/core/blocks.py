"""Blocks of runs: a page's text, cut where its markup cuts it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal

from plainly.edits import Edit, apply_edits

BlockKind = Literal["paragraph", "item", "cell", "heading"]

_SPACE = re.compile(r"[\s\ufeff\u200b]+")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Run:
    """The text of one text node. A locked run is read for context and never changed."""

    text: str
    locked: bool = False


@dataclass(frozen=True)
class Block:
    """A paragraph, list item, table cell or heading."""

    runs: tuple[Run, ...]
    kind: BlockKind = "paragraph"
    lang: str | None = None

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
        # An insertion between two runs may go into either.
        for index in (last, last - 1):
            if index >= 0 and not self.runs[index].locked and end <= self.starts[index] + len(self.runs[index].text):
                return index
        return None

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


class Reading:
    """Text as a reader sees it, with white space collapsed, and the way back to the raw offsets."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self._offsets: list[int] = []
        done = 0
        for gap in _SPACE.finditer(raw):
            self._offsets += range(done, gap.start() + 1)
            done = gap.end()
        self._offsets += range(done, len(raw) + 1)
        # Lone surrogates are legal in JSON and in the DOM, but no tokeniser takes them.
        self.text = _SURROGATE.sub("\ufffd", _SPACE.sub(" ", raw))

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        return self._offsets[start], self._offsets[end]

    def raw_edit(self, edit: Edit) -> Edit:
        start, end = self.raw_span(edit.start, edit.end)
        return replace(edit, start=start, end=end, original=self.raw[start:end])
