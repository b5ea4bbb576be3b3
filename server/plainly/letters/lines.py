"""A block's result as the lines that a reader sees, for every view of a whole document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from plainly.core.lines import Break, BreakKind
from plainly.core.tasks import BlockResult, Note

LineKind = BreakKind | Literal["note"]


@dataclass(frozen=True)
class Stretch:
    text: str
    changed: bool = False
    strong: bool = False


@dataclass(frozen=True)
class Line:
    kind: LineKind
    stretches: tuple[Stretch, ...] = ()
    note: Note | None = None
    start: int = 0
    """Where it starts in the block's text."""


def source_line(result: BlockResult) -> Line:
    text = result.source.text
    marks = _marks(len(text), [(edit.start, edit.end) for edit in result.edits], _emphasised(result, new=False))
    return Line("line", _stretches(text, marks))


def new_lines(result: BlockResult) -> Iterator[Line]:
    """A sentence's notes come straight after it."""
    text, changed, growth = result.block.text, [], 0
    for edit in result.edits:
        changed.append((edit.start + growth, edit.start + growth + len(edit.replacement)))
        growth += len(edit.replacement) - (edit.end - edit.start)
    marks = _marks(len(text), changed, [*result.standouts, *_emphasised(result, new=True)])
    waiting = sorted(result.notes, key=lambda note: note.after)
    cuts = [*result.breaks, Break(len(text), len(text), "line")]
    for after in {note.after for note in waiting}:
        if all(text[min(after, cut.start) : max(after, cut.start)].strip() for cut in cuts):
            cuts.append(Break(after, after, "line"))
    done = 0
    kind: LineKind = "line"
    for cut in sorted(cuts):
        stretches = _stretches(text[done : cut.start], marks[done : cut.start]) + (Stretch(":"),) * cut.colon
        if any(stretch.text.strip() for stretch in stretches):
            yield Line(kind, stretches, start=done)
        while waiting and not text[cut.end : waiting[0].after].strip():
            yield Line("note", note=waiting.pop(0))
        done, kind = cut.end, cut.kind


def written_lines(text: str) -> list[Line]:
    """From text with "- " before each item."""
    return [
        Line("item" if index and line.startswith("- ") else "line", (Stretch(line.removeprefix("- " * bool(index))),))
        for index, line in enumerate(text.split("\n"))
    ]


def _emphasised(result: BlockResult, *, new: bool) -> list[tuple[int, int]]:
    block = result.block if new else result.source
    runs = zip(block.starts, block.runs, strict=True)
    return [(start, start + len(run.text)) for start, run in runs if run.role != "text"]


def _marks(
    length: int, changed: Sequence[tuple[int, int]], strong: Sequence[tuple[int, int]]
) -> list[tuple[bool, bool]]:
    """For each character."""
    flags = [[False] * length, [False] * length]
    for own, spans in zip(flags, (changed, strong), strict=True):
        for start, end in spans:
            own[start:end] = [True] * (end - start)
    return list(zip(*flags, strict=True))


def _stretches(text: str, marks: Sequence[tuple[bool, bool]]) -> tuple[Stretch, ...]:
    runs = groupby(zip(text, marks, strict=True), lambda pair: pair[1])
    texts = [(re.sub(r"\s+", " ", "".join(character for character, _ in run)), mark) for mark, run in runs]
    return tuple(Stretch(words if index else words.lstrip(), *mark) for index, (words, mark) in enumerate(texts))
