"""Results as JSON and as marked changes, the same for the HTTP API and the command line. Offsets count code points."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from plainly.core.blocks import Block
from plainly.core.lines import Break
from plainly.core.settings import settings
from plainly.core.tasks import BlockResult, Page
from plainly.edits import Edit
from plainly.english.readability import figures

if TYPE_CHECKING:
    from plainly.letters.facts import KeyFact

Json = dict[str, Any]

NOTHING_LEFT_OUT = "Nothing was left out: no sentence is clearly just background."
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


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


def left_out(results: Sequence[BlockResult]) -> int:
    """How many sentences key points left out."""
    return sum(sentence.operation == "delete" for result in results for sentence in result.sentences)


def report(
    results: Sequence[BlockResult],
    page: Page | None = None,
    key_facts: Sequence["KeyFact"] | None = None,
    *,
    refused: bool = False,
    key_points: bool = False,
) -> Json:
    """Everything in a reply but the rewritten document itself."""
    keys = ["edits", "sentences", "layout", "standouts", "hard_words", "notes", "skipped", *["refused"] * refused]
    found: Json = {key: [] for key in keys}
    for index, result in enumerate(results):
        block = result.block
        rows: dict[str, Iterable[Json]] = {
            "edits": _edits(result),
            "sentences": map(vars, result.sentences),
            "layout": (_placed_break(block, each) for each in result.breaks),
            "standouts": (_place(block, *span) for span in result.standouts),
            "hard_words": (vars(word) | _place(block, word.start, word.end) for word in result.hard_words),
            "notes": (vars(note) | _place(block, note.start, note.end) for note in result.notes),
            "skipped": [{"reason": result.skipped}] if result.skipped else [],
            "refused": map(vars, result.refused),
        }
        for key, listed in found.items():
            listed.extend({"block": index} | row for row in rows[key])
    if key_facts is not None:
        found["key_facts"] = list(map(vars, key_facts))
    return found | {
        "left_out": left_out(results) if key_points else None,
        "sent_to": settings().sent_to,
        "page": vars(page or Page()),
        "before": asdict(figures(result.source.text for result in results)),
        "after": asdict(figures(result.block.text for result in results)),
    }


def _edits(result: BlockResult) -> Iterator[Json]:
    growth = 0
    for edit in result.edits:
        run = result.source.run_of(edit.start, edit.end)
        assert run is not None
        new_start = edit.start + growth - result.block.starts[run]
        places = {"run": run, "new_start": new_start, "new_end": new_start + len(edit.replacement)}
        yield vars(edit.shifted(-result.source.starts[run])) | places
        growth += len(edit.replacement) - (edit.end - edit.start)


def _place(block: Block, start: int, end: int) -> Json:
    """A span that markup cuts in two is placed where it starts."""
    run = bisect_right(block.starts, start) - 1
    offset = block.starts[run]
    return {"run": run, "start": start - offset, "end": min(end - offset, len(block.runs[run].text))}


def _placed_break(block: Block, each: Break) -> Json:
    run = block.run_of(each.start, each.end)
    assert run is not None
    return vars(each.shifted(-block.starts[run])) | {"run": run}
