"""The last stage: the hard words of the text as it now stands, with their meanings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from plainly.core.blocks import Block
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult, HardWord, Page
from plainly.english.screening import MAX_BLOCK_CHARACTERS
from plainly.english.sentences import Sentence
from plainly.words.countries import country_of
from plainly.words.defined import learn_definitions
from plainly.words.identify import hard_words, own_term
from plainly.words.matching import overlaps
from plainly.words.notes import WORTH_A_NOTE
from plainly.words.reader import reader_of
from plainly.words.senses import Setting, Use, read_closely, words_in

_FEW_WORDS = 8


def survey(blocks: Sequence[Block], page: Page) -> None:
    """Learn the page's country and the terms that it defines, before any of these blocks is rewritten."""
    blocks = [block for block in blocks if len(block.text) <= MAX_BLOCK_CHARACTERS]
    page.country = page.country or country_of(Reading(" ".join(block.text for block in blocks)).text)
    for block in blocks:
        learn_definitions(block, page)


def explain(results: Sequence[BlockResult], settled: Sequence[list[Sentence]]) -> list[BlockResult]:
    read = {sentence: setting for sentences in settled for sentence, setting in _settings(sentences)}
    ours = list(read)

    def need(index: int, use: Use) -> float:
        reader, text = reader_of(ours[index].task.profile), ours[index].text[use.start : use.end]
        return max(reader.need(text, sense) for sense in use.scores)

    def may_be_noted(index: int, use: Use) -> bool:
        return ours[index].task.profile.explain == "notes" and need(index, use) >= WORTH_A_NOTE

    close = read_closely([(each.doc, read[each]) for each in ours], lambda *use: need(*use) > 0, may_be_noted)
    uses = dict(zip(ours, close, strict=True))
    return [
        replace(result, hard_words=tuple(word for each in sentences for word in _hard_words(each, uses.get(each))))
        for result, sentences in zip(results, settled, strict=True)
    ]


def _settings(sentences: list[Sentence]) -> Iterator[tuple[Sentence, Setting]]:
    nearby = words_in(" ".join(sentence.text for sentence in sentences))
    for sentence in filter(_may_explain, sentences):
        task = sentence.task
        yield sentence, Setting(task.page.country, task.block.kind in ("heading", "label"), nearby)


def _hard_words(sentence: Sentence, uses: list[Use] | None) -> list[HardWord]:
    """The site's definitions come before ours. A word that we cannot help with is not marked."""
    task = sentence.task
    ours = [] if uses is None else hard_words(sentence.doc, task.profile, task.page, uses)
    taken: list[tuple[int, int]] = []
    left = []
    for word in _sites_terms(sentence) + ours:
        if word.definition and not overlaps(word.start, word.end, taken):
            taken.append((word.start, word.end))
            start, end = sentence.span_in_block(word.start, word.end)
            left.append(replace(word, start=start, end=end))
    return sorted(left, key=lambda word: word.start)


def _may_explain(sentence: Sentence) -> bool:
    """A heading or a short item is no prose to rewrite, but its words can be as hard as any."""
    task = sentence.task
    if sentence.skipped != "not_prose":
        return not sentence.skipped
    is_words = all(character.isalnum() or character in " ,.:;?!'’()-–&/" for character in sentence.text)
    short = task.block.kind == "heading" or sentence.words <= _FEW_WORDS
    locked = all(run.locked or not run.text.strip() for run in task.block.runs)
    return is_words and short and not locked and not task.editorial.approved_only


def _sites_terms(sentence: Sentence) -> list[HardWord]:
    reader = reader_of(sentence.task.profile)
    found = [
        own_term(sentence.text, *match.span(), term, definition)
        for term, definition in sentence.task.editorial.definitions.items()
        if not reader.knows(term)
        for match in sentence.find(term, plural=True)
    ]
    return sorted(found, key=lambda word: word.start - word.end)
