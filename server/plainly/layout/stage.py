"""The layout stage: each block's lists, lines and paragraphs, for its reader."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, pairwise

from plainly.core.lines import Break, BreakKind
from plainly.core.tasks import BlockResult
from plainly.english.sentences import Sentence
from plainly.english.verbatim import is_verbatim
from plainly.layout.lines import heed_the_parse, line_starts
from plainly.layout.lists import Listing, admitted_lists
from plainly.layout.standouts import standouts
from plainly.layout.tagger import ITEM, LINE, Chances, tagger

_FEWEST_LIST_WORDS = 14
_JOINER = re.compile(r"\b(?:and|or)\b")
_LEANS_BACK = re.compile(r"(?:This|That|These|Those|It|They|Such|But|However|So|Or|And|If so|If not|For example)\b")


def set_out(
    results: Sequence[BlockResult],
    settled: Sequence[list[Sentence]],
    are_sound: Callable[[Sequence[Sentence]], list[bool]],
) -> list[BlockResult]:
    """The results with their `breaks` and `standouts`. `are_sound` judges the lists that are in each one's `breaks`."""
    asked = [
        sentence
        for result, sentences in zip(results, settled, strict=True)
        for sentence in sentences
        if _is_worth_tagging(sentence) and not _is_set_out(sentence, result)
    ]
    found = tagger().chances([sentence.text.split(" ") for sentence in asked]) if asked else []
    tagged = {sentence: chances for sentence, chances in zip(asked, found, strict=True) if chances is not None}
    lists: dict[Sentence, list[Listing]] = {}
    for sentence, chances in tagged.items():
        with sentence.contained():
            if some := _lists(sentence, chances):
                sentence.breaks, lists[sentence] = tuple(_inner_breaks(sentence, chances, some, lined=False)), some
    sound = set(compress(lists, are_sound(list(lists))))
    for sentence, chances in tagged.items():
        sentence.breaks, lined = (), sentence.task.profile.layout == "lines"
        with sentence.contained():
            sentence.breaks = tuple(
                _inner_breaks(sentence, chances, lists[sentence] if sentence in sound else [], lined=lined)
            )
    return [_finished(*each) for each in zip(results, settled, strict=True)]


def _is_ours(sentence: Sentence) -> bool:
    """An editor's wording is shown exactly, and a site may allow nothing else."""
    return sentence.has_room and sentence.skipped is None


def _is_worth_tagging(sentence: Sentence) -> bool:
    profile = sentence.task.profile
    long = profile.layout == "lines" and sentence.words > profile.line_words + 1
    return _is_ours(sentence) and (long or _may_hold_a_list(sentence))


def _may_hold_a_list(sentence: Sentence) -> bool:
    """A quotation keeps its punctuation, so it gets no colon."""
    return sentence.words >= _FEWEST_LIST_WORDS and bool(_JOINER.search(sentence.text)) and not is_verbatim(sentence)


def _is_set_out(sentence: Sentence, result: BlockResult) -> bool:
    """By the rewrite that it came from, or by the page's own line breaks."""
    start, end = sentence.span_in_block(0, len(sentence.text))
    return sentence.has_own_lines or any(start < each.start < end for each in result.breaks)


def _word_starts(sentence: Sentence) -> tuple[list[int], list[bool]]:
    """Where each word starts, and whether a break may stand before it."""
    starts = [word.start() for word in re.finditer("[^ ]+", sentence.text)]
    return starts, [at > 0 and _is_free(sentence, at - 1, at) for at in starts]


def _lists(sentence: Sentence, chances: Chances) -> list[Listing]:
    if not _may_hold_a_list(sentence):
        return []
    starts, free = _word_starts(sentence)
    lists = [
        listing
        for listing in admitted_lists(sentence.doc, starts, chances)
        if all(free[word] for word in (*listing.items, listing.end) if word < len(starts))
    ]
    # Straight after one list, a second has no lead-in of its own.
    return lists if all(one.end < other.items[0] for one, other in pairwise(lists)) else []


def _inner_breaks(sentence: Sentence, chances: Chances, lists: Sequence[Listing], *, lined: bool) -> Iterator[Break]:
    """With offsets into the sentence."""
    starts, free = _word_starts(sentence)
    # A list that was refused must not come back as lines that suggest the same grouping.
    good = chances[:, LINE] + 0.1 * chances[:, ITEM]
    for word, text in enumerate(sentence.text.split(" ")[:-1]):
        if text in ("and", "or"):  # it starts the new line, where the reader will see it
            good[word], good[word + 1] = max(good[word : word + 2]), 0
    heed_the_parse(good, sentence.doc, starts)
    good *= free
    done, profile = 0, sentence.task.profile
    for listing in [*lists, Listing((len(starts),), len(starts))]:
        lines = line_starts(good[done : listing.items[0]], profile.line_words) if lined else []
        for word in [0, *lines] if 0 < done < len(starts) else lines:
            yield Break(starts[done + word] - 1, starts[done + word], "line")
        if listing in lists:
            yield _first_item(sentence, starts[listing.items[0]])
            yield from (Break(starts[word] - 1, starts[word], "item") for word in listing.items[1:])
        done = listing.end


def _is_free(sentence: Sentence, start: int, end: int) -> bool:
    """Not inside a link, or at a space that the page says must not break."""
    first, last = sentence.span_in_block(start, end)
    return sentence.task.block.run_of(first, last) is not None and "\xa0" not in sentence.reading.raw[first:last]


def _first_item(sentence: Sentence, start: int) -> Break:
    ending = sentence.text[start - 2]
    if ending == "," and _is_free(sentence, start - 2, start):
        return Break(start - 2, start, "item", colon=True)
    return Break(start - 1, start, "item", colon=ending not in ",:;–—-")


def _finished(result: BlockResult, sentences: list[Sentence]) -> BlockResult:
    if not sentences:
        return result
    inner = (each.placed(sentence.span_in_block) for sentence in sentences for each in sentence.breaks)
    breaks = sorted([*result.breaks, *inner])
    breaks = sorted([*breaks, *_between_sentences(sentences, breaks)])
    stressed = (span for sentence in sentences for span in _standouts(sentence, breaks))
    return replace(result, breaks=tuple(breaks), standouts=tuple(sorted(stressed)))


def _between_sentences(sentences: list[Sentence], breaks: list[Break]) -> Iterator[Break]:
    profile, block = sentences[0].task.profile, sentences[0].task.block
    spans = [sentence.span_in_block(0, len(sentence.text)) for sentence in sentences]
    left = sum(sentence.words for sentence in sentences)
    lined = profile.layout == "lines" and left > profile.line_words + 1
    words = 0
    for (before, (start, end)), (after, (following, _)) in pairwise(zip(sentences, spans, strict=True)):
        words, left = words + before.words, left - before.words
        own = [each for each in breaks if start <= each.start < following]
        gap = block.gap_at(end)
        if gap is None or (own and own[-1].end > end):
            continue
        ends_list = bool(own) and own[-1].kind == "item"
        shaped = _is_ours(before) and _is_ours(after) and after.start == before.start + len(before.text) + 1
        limit = profile.paragraph_words
        due = words + after.words > limit and min(words, left) >= limit // 4
        kind: BreakKind | None = "line" if ends_list or (shaped and lined) else None
        if shaped and (ends_list or (due and (words > limit or not _LEANS_BACK.match(after.text)))):
            kind, words = ("paragraph" if block.kind in ("paragraph", "quotation") else "line"), 0
        if kind:
            yield Break(*gap, kind)


def _standouts(sentence: Sentence, breaks: list[Break]) -> Iterator[tuple[int, int]]:
    if sentence.task.profile.stand_out and sentence.task.block.kind != "heading":
        items = {sentence.reading.offset_of(each.end) - sentence.start for each in breaks if each.kind == "item"}
        yield from (sentence.span_in_block(*span) for span in standouts(sentence.doc, items))
