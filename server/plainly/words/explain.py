"""The last stage: the hard words of the text as it now stands, with their meanings."""

from collections.abc import Sequence
from dataclasses import replace

from plainly.core.blocks import Block
from plainly.core.profiles import Profile
from plainly.core.tasks import BlockResult, HardWord, Page
from plainly.english.sentences import Sentence
from plainly.words.identify import hard_words
from plainly.words.matching import overlaps


def survey(blocks: Sequence[Block], page: Page) -> None:
    """Learn the page's country and the terms that it defines, before any of these blocks is rewritten."""


def explain(results: Sequence[BlockResult], settled: Sequence[list[Sentence]]) -> list[BlockResult]:
    return [
        replace(result, hard_words=tuple(word for sentence in sentences for word in _hard_words(sentence)))
        for result, sentences in zip(results, settled, strict=True)
    ]


def with_notes(results: Sequence[BlockResult], profile: Profile, page: Page) -> list[BlockResult]:
    """Runs after the cache, since a note depends on what the page has shown before."""
    return list(results)


def _hard_words(sentence: Sentence) -> list[HardWord]:
    """The site's definitions come before ours."""
    ours = [] if sentence.skipped else hard_words(sentence.doc, sentence.task.profile, sentence.task.page)
    taken: list[tuple[int, int]] = []
    left = []
    for word in _sites_terms(sentence) + ours:
        if not overlaps(word.start, word.end, taken):
            taken.append((word.start, word.end))
            start, end = sentence.span_in_block(word.start, word.end)
            left.append(replace(word, start=start, end=end))
    return sorted(left, key=lambda word: word.start)


def _sites_terms(sentence: Sentence) -> list[HardWord]:
    definitions = sentence.task.editorial.definitions.items()
    return [
        HardWord(*match.span(), match[0], definition)
        for term, definition in definitions
        for match in sentence.find(term, plural=True)
    ]
