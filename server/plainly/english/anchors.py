"""Putting any new wording of a sentence into its block's runs.

Links, emphasis and live values are anchors: each must still be there, in its order. Any text may go between them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from plainly.core.blocks import Block
from plainly.core.errors import InputError
from plainly.core.reading import Reading
from plainly.edits import Edit, Proposer
from plainly.english.alignment import Change, align
from plainly.english.quotes import STRAIGHT_QUOTES

_MOST_PLACINGS = 200


class AnchorError(InputError):
    """A wording that cannot be shown. `keep` holds the words at fault, so the message stays safe to log."""

    def __init__(self, message: str, keep: Sequence[str]) -> None:
        super().__init__(message)
        self.keep = tuple(keep)


@dataclass(frozen=True)
class Anchor:
    """Its span is in the block's text, without the white space around its words."""

    start: int
    end: int
    text: str
    locked: bool


def anchors_in(block: Block, start: int, end: int) -> list[Anchor]:
    """The anchors of this span of the block, in order. Neighbouring runs of one kind are one anchor."""
    found = []
    placed = zip(block.starts, block.runs, strict=True)
    for (locked, anchored), runs in groupby(placed, lambda each: (each[1].locked, each[1].is_anchor)):
        listed = list(runs)
        first, last = max(start, listed[0][0]), min(end, listed[-1][0] + len(listed[-1][1].text))
        raw = block.text[first:last] if first < last else ""
        if anchored and raw.strip():
            first, last = first + len(raw) - len(raw.lstrip()), first + len(raw.rstrip())
            found.append(Anchor(first, last, Reading(raw).text.strip(), locked))
    return found


def reword(block: Block, start: int, end: int, wording: str, proposer: Proposer) -> tuple[Edit, ...]:
    """Edits, each inside one unlocked run, after which this span of the block reads `wording`."""
    anchors = anchors_in(block, start, end)
    placings = islice(_placings(anchors, wording, 0), _MOST_PLACINGS)
    # An anchor's words may stand more than once: it belongs where its neighbours still are.
    ranked = sorted(placings, key=lambda places: -_company(block.text, anchors, wording, places))
    for places in ranked:
        old = [start, *(at for anchor in anchors for at in (anchor.start, anchor.end)), end]
        new = [0, *(at for place in places for at in place), len(wording)]
        stretches = [
            _filled(block, old[at], old[at + 1], wording[new[at] : new[at + 1]], proposer)
            for at in range(len(old) - 1)
            if at % 2 == 0 or not anchors[at // 2].locked
        ]
        if None not in stretches:
            return tuple(edit for stretch in stretches for edit in stretch or ())
    if ranked:
        raise AnchorError("The page has no place for words right beside these.", [each.text for each in anchors])
    lost = [anchor.text for anchor in anchors if not next(_placings([anchor], wording, 0), None)]
    if lost:
        raise AnchorError("Links, emphasis and fixed text must stay, letter for letter.", lost)
    raise AnchorError("Links, emphasis and fixed text must stay in this order.", [each.text for each in anchors])


def _placings(anchors: Sequence[Anchor], wording: str, done: int) -> Iterator[list[tuple[int, int]]]:
    if not anchors:
        yield []
        return
    straight = wording.translate(STRAIGHT_QUOTES)
    rest = done
    for anchor in anchors:  # if the earliest places do not fit, none will
        if not (match := _pattern(anchor).search(straight, rest)):
            return
        rest = match.end()
    for match in _pattern(anchors[0]).finditer(straight, done):
        for later in _placings(anchors[1:], wording, match.end()):
            yield [match.span(), *later]


def _pattern(anchor: Anchor) -> re.Pattern[str]:
    """Emphasis may gain or lose its capital. A footnote's number may touch the word before it."""
    text = anchor.text.translate(STRAIGHT_QUOTES)
    before = r"(?<![^\W\d_])" if text[0].isalpha() else r"(?<!\d)" if text[0].isdigit() else ""
    after = r"(?![^\W\d_])" if text[-1].isalpha() else r"(?![.,]?\d)" if text[-1].isdigit() else ""
    first = re.escape(text[0]) if anchor.locked else f"(?i:{re.escape(text[0])})"
    return re.compile(before + first + re.escape(text[1:]) + after)


def _company(text: str, anchors: Sequence[Anchor], wording: str, places: Sequence[tuple[int, int]]) -> int:
    def beside(text: str, start: int, end: int) -> set[tuple[bool, str]]:
        sides = (
            re.findall(r"\w+", text[max(0, start - 60) : start])[-2:],
            re.findall(r"\w+", text[end : end + 60])[:2],
        )
        return {(bool(side), word.lower()) for side, words in enumerate(sides) for word in words}

    pairs = zip(anchors, places, strict=True)
    return sum(len(beside(text, anchor.start, anchor.end) & beside(wording, *place)) for anchor, place in pairs)


def _filled(block: Block, start: int, end: int, new: str, proposer: Proposer) -> list[Edit] | None:
    """Edits that make a stretch between anchors read `new`, or None if it has no run to write in."""
    reading = Reading(block.text[start:end])
    if reading.text == new:
        return []

    def edit(first: int, last: int, replacement: str) -> Edit:
        return Edit(first, last, block.text[first:last], replacement, "sentence", proposer)

    changes = sorted((each for group in align(reading.text, new) for each in group), key=lambda each: each.start)
    raw = (reading.raw_span(each.start, each.end) for each in changes)
    spans = [(start + first, start + last) for first, last in raw]
    if _gives(reading.text, new, changes) and all(_may_write(block, *span, start, end) for span in spans):
        return [edit(*span, new[each.new_start : each.new_end]) for span, each in zip(spans, changes, strict=True)]
    parts = [
        (max(start, at), min(end, at + len(run.text)), run)
        for at, run in zip(block.starts, block.runs, strict=True)
        if at <= end and start <= at + len(run.text)
    ]
    if any(run.locked and first < last for first, last, run in parts):
        # A locked line break stands for one of the new wording's spaces.
        first, last = next((first, last) for first, last, run in parts if run.locked and first < last)
        return _around(block, start, first, last, end, new, proposer)
    free = [(first, last) for first, last, run in parts if not run.locked and (first < last or not run.is_anchor)]
    if not free:
        return None
    # An empty run at the edge would take the words away from the run that has them now.
    free = [part for part in free if part[0] < part[1]] or free[:1]
    return [edit(*free[0], new), *(edit(*part, "") for part in free[1:])]


def _may_write(block: Block, first: int, last: int, start: int, end: int) -> bool:
    """New words beside emphasis must not go into it."""
    index = block.run_of(first, last)
    if index is None:
        return False
    at, run = block.starts[index], block.runs[index]
    return not run.is_anchor or (at < end and start < at + len(run.text))


def _around(
    block: Block, start: int, first: int, last: int, end: int, new: str, proposer: Proposer
) -> list[Edit] | None:
    share = len(new) * (first - start) / (end - start)
    spaces = sorted((at for at, each in enumerate(new) if each == " "), key=lambda at: abs(at - share))
    if not spaces:
        return None
    before = _filled(block, start, first, new[: spaces[0]], proposer)
    after = _filled(block, last, end, new[spaces[0] + 1 :], proposer)
    return None if before is None or after is None else before + after


def _gives(old: str, new: str, changes: Sequence[Change]) -> bool:
    """The aligner overlooks spacing, capitals inside words and the style of quote marks."""
    for each in reversed(changes):
        old = old[: each.start] + new[each.new_start : each.new_end] + old[each.end :]
    return old == new
