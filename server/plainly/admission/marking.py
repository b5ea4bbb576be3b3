"""How changes are shown to the judge's network, in training and in serving: `You must { furnish | give } proof.`"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from plainly.english.alignment import Change, align
from plainly.english.quotes import STRAIGHT_QUOTES

VERDICTS = ("ok", "minor", "major")
_BEGIN, _END = 0, 2  # <s> and </s> in the RoBERTa family
_CONTEXT_TOKENS = 12

Replacement = tuple[int, int, str]
"""Start, end and replacement."""


@dataclass(frozen=True)
class Marked:
    ids: list[int]
    markers: dict[int, list[int]]
    """For each group of edits shown, by its index, the positions that hold its verdict."""


def mark(text: str, groups: Sequence[Sequence[Replacement]], encode: Callable[[str], list[int]]) -> list[Marked]:
    """Inputs that show every group once. Simple edits that are apart share an input, which saves most of the time."""
    packs: list[list[int]] = []
    for index, group in enumerate(groups):
        for pack in packs:
            if all(_can_share(group, groups[other]) for other in pack):
                pack.append(index)
                break
        else:
            packs.append([index])
    return [_render(text, {index: groups[index] for index in pack}, encode) for pack in packs]


def mark_rewrite(source: str, rewrite: str, encode: Callable[[str], list[int]]) -> tuple[Marked, list[list[Change]]]:
    """One input with all of a rewrite's changes, and the changes. Its two ends hold the verdict on the whole."""
    groups = align(source, rewrite)
    spans = [[(each.start, each.end, rewrite[each.new_start : each.new_end]) for each in group] for group in groups]
    return _render(source, dict(enumerate(spans)), encode, whole=True), groups


def as_note(start: int, end: int, meaning: str) -> tuple[Replacement]:
    return ((start, end, f"= {meaning.replace('.', '')}"),)


def _can_share(one: Sequence[Replacement], other: Sequence[Replacement]) -> bool:
    if len(one) > 1 and len(other) > 1:
        return False
    return all(a[1] < b[0] or b[1] < a[0] for a in one for b in other)


def _render(
    text: str, groups: dict[int, Sequence[Replacement]], encode: Callable[[str], list[int]], whole: bool = False
) -> Marked:
    def words(piece: str) -> list[int]:
        piece = piece.translate(STRAIGHT_QUOTES).strip()
        return encode(piece if piece[:1] in ".,;:)" else " " + piece)

    spans = sorted((span, index) for index in groups for span in groups[index])
    # A split is true or false of the whole sentence. A word's sense shows in the words near it.
    context = len(text) if whole or any("." in span[2] for span, _ in spans) else _CONTEXT_TOKENS
    ids, markers, done = [_BEGIN], {index: list[int]() for index in groups}, 0
    for (start, end, replacement), index in spans:
        ids += words(text[done:start]) if len(ids) > 1 else words(text[:start])[-context:]
        # Square brackets tie the parts of a group together.
        opening, closing = "[]" if len(groups[index]) > 1 else "{}"
        # With its capital, a sentence's first word looks like part of a name.
        old, new = (each if start else each[:1].lower() + each[1:] for each in (text[start:end], replacement))
        for marker, piece in ((opening, old), ("|", new), (closing, "")):
            markers[index].append(len(ids))
            ids += encode(" " + marker) + words(piece)
        done = end
    return Marked([*ids, *words(text[done:])[:context], _END], markers)
