"""Results as JSON and as marked changes, the same for the HTTP API and the command line. Offsets count code points."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from typing import Any

from plainly.core.tasks import BlockResult
from plainly.edits import Edit
from plainly.english.readability import figures

Json = dict[str, Any]

SKIP_REASONS = {"too_long": "too long", "not_prose": "not prose", "not_english": "not English"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _Shift:
    """Where a place in a block's old text is in its new text."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._spans = [(edit.end, edit.start) for edit in edits]
        self.growth = [0, *accumulate(len(edit.replacement) - (edit.end - edit.start) for edit in edits)]

    def before_insertions(self, offset: int) -> int:
        return offset + self.growth[bisect_left(self._spans, (offset, offset))]

    def after_insertions(self, offset: int) -> int:
        return offset + self.growth[bisect_right(self._spans, (offset, offset))]


@dataclass(frozen=True)
class Piece:
    """A stretch of a block, before and after. Without an `edit`, the two are the same."""

    before: str
    after: str
    edit: Edit | None = None


def pieces(result: BlockResult) -> list[Piece]:
    """A block cut at its edits, for showing the changes."""
    text, done, found = result.source.text, 0, []
    for edit in result.edits:
        kept = text[done : edit.start]
        found += [Piece(kept, kept), Piece(edit.original, edit.replacement, edit)]
        done = edit.end
    return [*found, Piece(text[done:], text[done:])]


def printable(text: str) -> str:
    """Text that cannot give a terminal commands."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def report(results: Sequence[BlockResult], *, refused: bool = False) -> Json:
    """Everything in a reply but the rewritten document itself."""
    found: Json = {"edits": [], "sentences": [], "hard_words": [], "skipped": []} | ({"refused": []} if refused else {})
    for index, result in enumerate(results):
        shift = _Shift(result.edits)
        rows = {
            "edits": _edits(result, shift),
            "sentences": _sentences(result, shift),
            "hard_words": _hard_words(result, shift),
            "skipped": [{"reason": result.skipped}] if result.skipped else [],
            "refused": map(vars, result.refused),
        }
        for key, listed in found.items():
            listed.extend({"block": index} | row for row in rows[key])
    return found | {
        "before": asdict(figures(result.source.text for result in results)),
        "after": asdict(figures(result.block.text for result in results)),
    }


def _edits(result: BlockResult, shift: _Shift) -> Iterator[Json]:
    for edit, growth in zip(result.edits, shift.growth, strict=False):
        run = result.source.run_of(edit.start, edit.end)
        assert run is not None
        new_start = edit.start + growth - result.block.starts[run]
        places = {"run": run, "new_start": new_start, "new_end": new_start + len(edit.replacement)}
        yield vars(edit.shifted(-result.source.starts[run])) | places


def _sentences(result: BlockResult, shift: _Shift) -> Iterator[Json]:
    for sentence in result.sentences:
        places = {"new_start": shift.before_insertions(sentence.start), "new_end": shift.after_insertions(sentence.end)}
        yield vars(sentence) | places


def _hard_words(result: BlockResult, shift: _Shift) -> Iterator[Json]:
    for word in result.hard_words:
        start = shift.after_insertions(word.start)
        run = bisect_right(result.block.starts, start) - 1
        start -= result.block.starts[run]
        # A word that markup cuts in two is marked where it starts.
        end = min(start + word.end - word.start, len(result.block.runs[run].text))
        yield vars(word) | {"run": run, "start": start, "end": end}
