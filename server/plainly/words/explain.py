"""The last stage: the hard words of the text as it now stands, with their meanings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from plainly.core.blocks import Block
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult, HardWord, Page
from plainly.english.screening import MAX_BLOCK_CHARACTERS
from plainly.english.sentences import Sentence
from plainly.words import dictionary
from plainly.words.countries import country_of
from plainly.words.defined import learn_definitions
from plainly.words.identify import IN_DOUBT, hard_words, own_term
from plainly.words.matching import overlaps
from plainly.words.notes import WORTH_A_NOTE, has_room_for_notes
from plainly.words.reader import MARKED_HARD, reader_of
from plainly.words.senses import Setting, Use, read_closely, words_in

NoteJudge = Callable[[Sequence[tuple[Sentence, Sequence[HardWord]]]], list[list[bool]]]
"""For each of a sentence's hard words, whether its meaning is sure enough to show on the page."""

_FEW_WORDS = 8


def survey(blocks: Sequence[Block], page: Page) -> None:
    """Learn the page's country and the terms that it defines, before any of these blocks is rewritten."""
    blocks = [block for block in blocks if len(block.text) <= MAX_BLOCK_CHARACTERS]
    page.country = page.country or country_of(Reading(" ".join(block.text for block in blocks)).text)
    for block in blocks:
        learn_definitions(block, page)


def explain(
    results: Sequence[BlockResult], settled: Sequence[list[Sentence]], are_sound: NoteJudge
) -> list[BlockResult]:
    read = {sentence: setting for sentences in settled for sentence, setting in _settings(sentences)}
    ours = list(read)

    def need(index: int, use: Use) -> float:
        reader, text = reader_of(ours[index].task.profile), ours[index].text[use.start : use.end]
        return max(reader.need(text, sense) for sense in use.scores)

    def may_be_noted(index: int, use: Use) -> bool:
        return ours[index].task.profile.explain == "notes" and need(index, use) >= WORTH_A_NOTE

    close = read_closely([(each.doc, read[each]) for each in ours], lambda *use: need(*use) > 0, may_be_noted)
    found = {
        each: hard_words(each.doc, each.task.profile, each.task.page, uses)
        for each, uses in zip(ours, close, strict=True)
    }
    asked = [
        (sentence, some)
        for sentence in ours
        if (some := [word for word in found[sentence] if _needs_judging(sentence, word)])
    ]
    for (sentence, some), verdicts in zip(asked, are_sound(asked), strict=True):
        doubted = {word for word, is_sound in zip(some, verdicts, strict=True) if not is_sound}
        found[sentence] = [replace(word, burden=IN_DOUBT) if word in doubted else word for word in found[sentence]]
    return [
        replace(result, hard_words=tuple(word for each in sentences for word in _hard_words(each, found.get(each, []))))
        for result, sentences in zip(results, settled, strict=True)
    ]


def _settings(sentences: list[Sentence]) -> Iterator[tuple[Sentence, Setting]]:
    nearby = words_in(" ".join(sentence.text for sentence in sentences))
    for sentence in filter(_may_explain, sentences):
        task = sentence.task
        yield sentence, Setting(task.page.country, task.block.kind in ("heading", "label"), nearby)


def _needs_judging(sentence: Sentence, word: HardWord) -> bool:
    """A meaning of ours that may become a note. A reader who has asked about a word gets its note in any case."""
    profile, page = sentence.task.profile, sentence.task.page
    is_pages_own = word.headword in page.abbreviations or bool(page.defined.get(word.headword))
    may_show = profile.explain == "notes" and has_room_for_notes(sentence.task.block) and bool(word.meaning)
    is_optional = WORTH_A_NOTE <= word.burden <= MARKED_HARD + 1
    return may_show and is_optional and not is_pages_own and not _names_one_thing(word.text)


def _names_one_thing(text: str) -> bool:
    """A term of several words with a single sense is seldom wrong, and the judge cannot tell when it is."""
    listed = dictionary.entries(text)
    is_term = any(entry.sense.is_term for entry in listed)
    return " " in text and is_term and sum(not entry.variant for entry in listed) <= 1


def _hard_words(sentence: Sentence, ours: list[HardWord]) -> list[HardWord]:
    """The site's definitions come before ours. A word that we cannot help with is not marked."""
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
