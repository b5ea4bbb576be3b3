"""The passages of a draft that differ from its original, each beside the words that it replaces."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from plainly.core.tasks import Editorial
from plainly.desk.drafts import ENDS_SENTENCE, Draft, DraftSentence
from plainly.desk.results import Change, Replacement
from plainly.english.alignment import stretches
from plainly.english.sentences import lost_terms
from plainly.meaning.pieces import paired
from plainly.runtime.library import spacy

_LINK = re.compile(r"(?<=\]\()[^\s)]+|(?<=<)https?://[^\s>]+")


def changes_between(original: Draft, draft: Draft, rules: Editorial) -> list[Change]:
    return [_change(original, draft, here, there, rules) for here, there in _differing(original, draft)]


def _written(draft: Draft) -> list[str]:
    return [" ".join(draft.source[each.start : each.end].split()) for each in draft.sentences]


def _differing(original: Draft, draft: Draft) -> Iterator[tuple[slice, slice]]:
    old, new = _written(original), _written(draft)
    unequal = [(here, there) for same, here, there in stretches(old, new) if not same]
    taken_out = {text for here, there in unequal if not new[there] for text in old[here]}
    moved = taken_out & {text for here, there in unequal if not old[here] for text in new[there]}
    for here, there in unequal:
        if old[here] and new[there]:
            for was, now in _pairs(original.sentences[here], draft.sentences[there]):
                yield _within(here, was), _within(there, now)
        elif not moved.issuperset(old[here] + new[there]):
            yield here, there


def _pairs(old: Sequence[DraftSentence], new: Sequence[DraftSentence]) -> Iterator[tuple[slice, slice]]:
    old_edges, new_edges = _edges(old), _edges(new)
    ones, others = (
        [_stems(_plain(sentences[start:end])) for start, end in pairwise(edges)]
        for sentences, edges in ((old, old_edges), (new, new_edges))
    )
    for was, now in _paired_stems(ones, others):
        yield slice(old_edges[was.start], old_edges[was.stop]), slice(new_edges[now.start], new_edges[now.stop])


def _edges(sentences: Sequence[DraftSentence]) -> list[int]:
    """Where whole sentences start, and the last ends. One that is set out in lines or as a list is still one."""
    starts = (
        index
        for index, (before, sentence) in enumerate(pairwise(sentences), 1)
        if ENDS_SENTENCE.search(before.text) or not (sentence.opens_item or sentence.text[:1].islower())
    )
    return [0, *starts, len(sentences)]


def _paired_stems(ones: Sequence[set[str]], others: Sequence[set[str]]) -> Iterator[tuple[slice, slice]]:
    """A sentence that was rewritten in quite other words is a change of its own, and not part of the one before."""
    for was, now in paired([" ".join(each) for each in ones], [" ".join(each) for each in others]):
        here, there = _past_shared(ones, was, others[now]), _past_shared(others, now, ones[was])
        if was.start < here < was.stop and now.start < there < now.stop:
            yield slice(was.start, here), slice(now.start, there)
            was, now = slice(here, was.stop), slice(there, now.stop)
        yield was, now


def _stems(text: str) -> set[str]:
    common = spacy.util.get_lang_class("en").Defaults.stop_words
    return {word[:5] for word in re.findall(r"\w+", text.lower()) if word not in common}


def _past_shared(stems: Sequence[set[str]], some: slice, others: Sequence[set[str]]) -> int:
    """Just past the last of these sentences that shares a word with the others."""
    shared = (index + 1 for index in range(some.start, some.stop) if any(stems[index] & each for each in others))
    return max(shared, default=some.start)


def _within(outer: slice, inner: slice) -> slice:
    return slice(outer.start + inner.start, outer.start + inner.stop)


def _change(original: Draft, draft: Draft, here: slice, there: slice, rules: Editorial) -> Change:
    source, rewrite = _plain(original.sentences[here]), _plain(draft.sentences[there])
    (start, end), written = _with_gaps(draft, there), original.source[slice(*_with_gaps(original, here))]
    gone = [link for link in dict.fromkeys(_LINK.findall(written)) if link not in _LINK.findall(draft.source)]
    lost = [*(f"The link to {link} is gone." for link in gone), *lost_terms(source, rewrite, rules)]
    now = draft.sentences[there]
    span = (now[0].start, now[-1].end) if now else (end, end)
    return Change(*span, source, rewrite, lost, Replacement(start, end, written))


def _with_gaps(draft: Draft, some: slice) -> tuple[int, int]:
    """From the sentence before to the one after, since bullets and paragraph breaks lie between sentences."""
    start = draft.sentences[some.start - 1].end if some.start else 0
    return start, draft.sentences[some.stop].start if some.stop < len(draft.sentences) else len(draft.source)


def _plain(sentences: Sequence[DraftSentence]) -> str:
    """A line for each block, and "- " before each item."""
    written, block = "", None
    for sentence in sentences:
        same_block = sentence.block is not None and sentence.block == block
        if written:
            written += " " if same_block else "\n- " if sentence.opens_item else "\n"
        written, block = written + " ".join(sentence.text.split()), sentence.block
    return written
