"""The lists that the tagger is sure of and the parse agrees with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from plainly.core.lines import Break
from plainly.layout.structure import objection
from plainly.layout.tagger import ITEM, LINE, NOTHING, Chances
from plainly.parsing import Doc, parse

SURE = 0.6


@dataclass(frozen=True)
class Listing:
    """Indexes of words: where each item starts, and where the last one ends."""

    items: tuple[int, ...]
    end: int


def admitted_lists(doc: Doc, starts: Sequence[int], chances: Chances) -> list[Listing]:
    """`starts` holds each word's offset in the sentence."""
    offsets = [*starts, len(doc.text)]
    sure = (listing for listing in tagged_lists(chances) if is_sure(listing, chances))
    return [each for each in sure if _holds(doc, [offsets[word] for word in (*each.items, each.end)])]


def admitted_breaks(doc: Doc, breaks: Sequence[Break]) -> tuple[Break, ...]:
    """The breaks that a draft came with, if every list among them passes the structural test."""
    ends = [*(each.end for each in breaks), len(doc.text)]
    for is_item, some in groupby(range(len(breaks)), lambda at: breaks[at].kind == "item"):
        listed = list(some)
        sentence = next(each for each in doc.sents if ends[listed[0]] < each.end_char)
        edges = [ends[at] - sentence.start_char for at in (*listed, listed[-1] + 1)]
        if is_item and (edges[-1] > len(sentence.text) + 1 or not _holds(parse(sentence.text), edges)):
            return ()
    return tuple(breaks)


def _holds(doc: Doc, edges: Sequence[int]) -> bool:
    items = [doc.char_span(start, len(doc.text[:end].rstrip())) for start, end in pairwise(edges)]
    return None not in items and not objection([item for item in items if item])


def tagged_lists(chances: Chances) -> Iterator[Listing]:
    items: list[int] = []
    for word, label in enumerate([*chances.argmax(axis=1), LINE]):
        if label == ITEM:
            items.append(word)
        elif label == LINE and items and not _more_items_follow(chances, word, items):
            yield Listing(tuple(items), word)
            items = []


def _more_items_follow(chances: Chances, word: int, items: list[int]) -> bool:
    """A list has two items at least, so a line after the first is one inside it."""
    return len(items) == 1 and bool((chances[word:, ITEM] > 0.5).any())


def is_sure(listing: Listing, chances: Chances) -> bool:
    """Of every item's start, that no other word starts one, and of where the last one ends."""
    inside = [word for word in range(listing.items[0], listing.end) if word not in listing.items]
    last = [word for word in inside if word > listing.items[-1]]
    return bool(
        chances[list(listing.items), ITEM].min() >= SURE
        and (chances[inside, ITEM] <= 1 - SURE).all()
        and (chances[last, NOTHING] >= SURE).all()
        and (listing.end == len(chances) or chances[listing.end, LINE] >= SURE)
    )
