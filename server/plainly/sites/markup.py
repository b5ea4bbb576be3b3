"""A source in the markup that a page gives it, and what readers would get there from a wording. No model is run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from plainly.core.blocks import Block, BlockKind, Run
from plainly.core.errors import InputError
from plainly.core.lines import Wording, written
from plainly.core.profiles import Profile
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult, Editorial, Task
from plainly.english.anchors import Anchor, AnchorError, anchors_in
from plainly.english.sentences import Sentence, as_sentence
from plainly.parsing import sentence_spans
from plainly.sites.tables import Runs
from plainly.sites.text import folded, one_line

_MOST_WHITE_SPACE = 10_000
_ONE_LINE_KINDS = ("heading", "label")


@dataclass(frozen=True)
class Line:
    """A line of a preview. `kind` says how it begins: as a "paragraph", a "line" or an "item"."""

    kind: str
    runs: list[Run]


def block_of(runs: Runs, kind: BlockKind = "paragraph") -> Block:
    return Block(tuple(Run(*run) for run in runs), kind)


def runs_of(block: Block, start: int = 0, end: int | None = None) -> Runs:
    """The runs of a span. One that only touches it stays, empty, if new words could go there."""
    end = len(block.text) if end is None else end
    cut = (
        (run.text[max(0, start - at) : end - at], run)
        for at, run in zip(block.starts, block.runs, strict=True)
        if at <= end and start <= at + len(run.text)
    )
    return [(_storable(text), run.locked, run.role) for text, run in cut if text or not run.is_anchor]


def _storable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()


def runs_in(blocks: Sequence[Block], source: str) -> Iterator[Runs]:
    """The runs of each sentence or paragraph that reads `source`."""
    for block in blocks:
        reading = Reading(block.text)
        spans = sentence_spans(reading.text) if source in reading.text else []
        for start, end in {*spans, (spans[0][0], spans[-1][1])} if spans else ():
            if reading.text[start:end] == source:
                yield runs_of(block, *reading.raw_span(start, end))


def checked(runs: Runs, source: str) -> Runs:
    block = block_of(runs)
    if one_line(block.text) != source or len(block.text) > _MOST_WHITE_SPACE + len(source):
        raise InputError("runs: their texts, joined, must read as the sentence does.")
    return runs_of(block)


def anchors_of(block: Block) -> list[Anchor]:
    return anchors_in(block, 0, len(block.text))


def under_rules(block: Block, rules: Editorial) -> BlockResult:
    """The block with the site's own wording, and none of Plainly's."""
    from plainly.admission import assembly, editorial

    task, reading = Task(block, Profile(), editorial=rules), Reading(block.text)
    spans = editorial.reviewed_spans(task, reading.text)
    sentences = [Sentence(task, reading, start, reading.text[start:end]) for start, end in spans]
    for sentence in sentences:
        editorial.apply_rules(sentence)
    return assembly.result(task, sentences, None)


def with_approved_sentences(paragraph: str, rules: Editorial) -> str:
    result = under_rules(Block.of(paragraph), replace(rules, approved_only=True))
    return written(result.block.text, result.breaks)


def worded(block: Block, text: str) -> BlockResult:
    """What readers would get for a block that is all one source. Raises AnchorError unless they would get just this."""
    from plainly.admission import assembly, editorial

    wording, sentence = Wording.read(text), as_sentence(block)
    if wording.breaks and block.kind in _ONE_LINE_KINDS:
        raise AnchorError(f"This is a {block.kind} on the page, so it must stay on one line.", [])
    editorial.give_wording(sentence, wording)
    result, anchors = assembly.result(Task(block, Profile()), [sentence], None), anchors_of(block)
    links = [anchor.text for anchor in anchors if anchor.locked]
    if folded(one_line(result.block.text)) != folded(one_line(wording.text)):
        raise AnchorError("The page has a space inside these, so no punctuation can touch them.", links)
    if _swallowed_by_emphasis(result):
        lost = [anchor.text for anchor in anchors if anchor.text not in wording.text]
        raise AnchorError("Bold or italic words must stay, or be reworded where they stand.", lost)
    if len(result.breaks) < len(wording.breaks):
        raise AnchorError("A new line cannot start inside these, or where the page has its own line break.", links)
    return result


def _swallowed_by_emphasis(result: BlockResult) -> bool:
    """Whether reworded emphasis has lost all its words, or taken in those around it."""
    pairs = list(zip(result.source.runs, result.block.runs, strict=True))
    emptied = any(old.text.strip() and not new.text.strip() for old, new in pairs)
    return emptied and any(old.is_anchor and old.text.lower().split() != new.text.lower().split() for old, new in pairs)


def fits(block: Block, text: str) -> bool:
    """Whether readers get these words here, even if not with all their emphasis."""
    from plainly.admission import editorial

    try:
        editorial.give_wording(as_sentence(block), Wording.read(text))
    except AnchorError:
        return False
    return True


def preview(result: BlockResult) -> list[list[Line]]:
    """The result's lines, in groups: the items of one list, or lines that are not items."""
    block = result.block
    starts = [(0, "paragraph"), *((each.end, each.kind) for each in result.breaks)]
    ends = [*(each.start for each in result.breaks), len(block.text)]
    lines = [
        Line(kind, _with_page_breaks(runs_of(block, start, end)))
        for (start, kind), end in zip(starts, ends, strict=True)
    ]
    return [list(group) for _, group in groupby(lines, lambda line: line.kind == "item")]


def _with_page_breaks(runs: Runs) -> list[Run]:
    """Only the page's own line breaks stay as "\\n"."""
    kept = (run for run in block_of(runs).runs if run.text)
    return [run if run == Run("\n", locked=True) else replace(run, text=Reading(run.text).text) for run in kept]
