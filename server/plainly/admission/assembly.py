"""Putting the chosen edits into their block, and reading the block again as it now stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from plainly.core.blocks import Block
from plainly.core.lines import Break
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult, SentenceResult, Task
from plainly.edits import Edit
from plainly.english.sentences import Sentence
from plainly.parsing import parse_all, sentence_spans

_UNREAD = ("too_long", "not_english", "error")


def result(task: Task, sentences: list[Sentence], skipped: str | None) -> BlockResult:
    edits: list[Edit] = []
    placed, growth = [], 0
    for each in sentences:
        start, end = each.span_in_block(0, len(each.text))
        own = sorted(piece for chosen in each.chosen for edit in chosen.edits for piece in each.placed(edit))
        new_start = start + growth
        growth += sum(len(edit.replacement) - (edit.end - edit.start) for edit in own)
        placed.append(
            SentenceResult(start, end, each.text, each.rewrite, each.operation, each.skipped, new_start, end + growth)
        )
        edits += own
    block = task.block.edited(edits)
    breaks = (each for pair in zip(sentences, placed, strict=True) for each in _breaks(block, *pair))
    refused = sorted(each.in_block(edit) for each in sentences for refusal in each.refused for edit in refusal.edits)
    return BlockResult(
        source=task.block,
        block=block,
        edits=tuple(edits),
        refused=tuple(refused),
        sentences=tuple(placed),
        skipped=None if edits else skipped,
        breaks=tuple(breaks),
        provisional=any(each.provisional for each in sentences),
    )


def _breaks(block: Block, sentence: Sentence, placed: SentenceResult) -> Iterator[Break]:
    for each in sentence.breaks:
        reading = Reading(block.text[placed.new_start : placed.new_end])
        moved = each.placed(reading.raw_span).shifted(placed.new_start)
        if span := block.free_part(moved.start, moved.end):
            yield replace(moved, start=span[0], end=span[1])
    # An item runs to the next break, so the next sentence would join the last one.
    if sentence.breaks and sentence.breaks[-1].kind == "item" and (gap := block.gap_at(placed.new_end)):
        yield Break(*gap, "paragraph" if block.kind == "paragraph" else "line")


def settled_sentences(
    tasks: Sequence[Task], paragraphs: Sequence[list[Sentence]], results: Sequence[BlockResult]
) -> list[list[Sentence]]:
    """For each result, the sentences of its new text, parsed. Each keeps the `skipped` of its source; those that
    Plainly may not read are left out."""
    settled = [list(_settled(*each)) for each in zip(tasks, paragraphs, results, strict=True)]
    docs = (doc for paragraph in paragraphs for each in paragraph for doc in (each.parsed, each.parsed_rewrite))
    parsed = {doc.text: doc for doc in docs if doc is not None}
    unparsed = list({each.text for paragraph in settled for each in paragraph} - parsed.keys())
    parsed |= zip(unparsed, parse_all(unparsed), strict=True)
    for paragraph in settled:
        for sentence in paragraph:
            sentence.parsed = parsed[sentence.text]
    return settled


def _settled(task: Task, sources: list[Sentence], worded: BlockResult) -> Iterator[Sentence]:
    task, reading = replace(task, block=worded.block), Reading(worded.block.text)
    for source, placed in zip(sources, worded.sentences, strict=True):
        if source.skipped not in _UNREAD and source.operation != "delete":
            first, last = reading.offset_of(placed.new_start), reading.offset_of(placed.new_end)
            text = reading.text[first:last]
            for start, end in sentence_spans(text):
                yield Sentence(task, reading, first + start, text[start:end], source.skipped)
