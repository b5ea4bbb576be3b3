"""Which meanings show on the page itself. A note costs the reader attention, so few do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from plainly.core.blocks import Block
from plainly.core.profiles import Profile
from plainly.core.tasks import BlockResult, HardWord, Note, Page
from plainly.parsing import sentence_spans
from plainly.words.forms import lemmas
from plainly.words.matching import words_of
from plainly.words.senses import words_in

WORTH_A_NOTE = 0.55
"""The least burden."""
OUR_OWN = 1.0
"""The least for a word that a rewrite brought in: it was chosen as the easier one."""
ROOM = (3, 12)
"""The words that a sentence needs to carry each note."""


def with_notes(results: Sequence[BlockResult], profile: Profile, page: Page) -> list[BlockResult]:
    """Runs after the cache, since a note depends on what the page has shown before."""
    if profile.explain != "notes":
        return list(results)
    noted = dict.fromkeys(page.noted)
    annotated = [replace(result, notes=tuple(_notes(result, noted))) for result in results]
    page.noted = list(noted)
    return annotated


def has_room_for_notes(block: Block) -> bool:
    return block.kind not in ("heading", "label") and not block.narrow


def _notes(result: BlockResult, noted: dict[str, None]) -> Iterator[Note]:
    block = result.block
    if not has_room_for_notes(block) or not result.hard_words:
        return
    written = words_in(result.source.text)
    for start, end in sentence_spans(block.text):
        sentence = " ".join(block.text[start:end].lower().split())
        room = sum(len(sentence.split()) >= enough for enough in ROOM)
        chosen: dict[str, HardWord] = {}
        for word in sorted((each for each in result.hard_words if start <= each.start < end), key=lambda w: -w.burden):
            headword = word.headword.lower()
            is_ours = any(written.isdisjoint(lemmas(each)) for each in words_of(word.text))
            if not word.meaning or word.burden < (OUR_OWN if is_ours else WORTH_A_NOTE) or headword in noted:
                continue
            if word.meaning in chosen:  # an abbreviation, beside its long form
                noted[headword] = None
            elif len(chosen) < room and word.meaning.lower() not in sentence:
                chosen[word.meaning], noted[headword] = word, None
        for meaning, word in sorted(chosen.items(), key=lambda pair: pair[1].start):
            yield Note(word.start, word.end, end, word.text, meaning, word.translation, word.headword)
