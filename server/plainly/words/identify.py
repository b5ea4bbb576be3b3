"""Finding the words and phrases of a sentence that are hard for one reader."""

from collections.abc import Iterator

from plainly.core.profiles import Profile
from plainly.core.tasks import HardWord, Page
from plainly.parsing import Doc, Span
from plainly.words import table
from plainly.words.abbreviations import abbreviations_in
from plainly.words.context import is_name
from plainly.words.forms import lemmas_by_pos
from plainly.words.glossary import find_terms
from plainly.words.matching import WORD, key_of, overlaps, words_of
from plainly.words.reader import Reader, confusables, reader_of
from plainly.words.strings import strings_in

# Both were chosen on the CWI 2018 dev sets, where a word is hard if one reader in twenty marks it.
HARD_FOR_SOME = 3.15
VERB_SURCHARGE = 0.4
_DEFAULT_LIMIT = 4.5
_NOT_LITERAL = ("idiom", "figurative", "phrasal")


def hard_words(sentence: Doc, profile: Profile, page: Page | None = None) -> list[HardWord]:
    """In order, none overlapping. Terms, figures of speech and the page's abbreviations come with a definition."""
    reader, text = reader_of(profile), sentence.text
    found: list[HardWord] = []
    taken: list[tuple[int, int]] = []
    for start, end, definition in _candidates(sentence, reader, page or Page()):
        if not overlaps(start, end, taken):
            taken.append((start, end))
            if not reader.knows(text[start:end]):
                found.append(HardWord(start, end, text[start:end], definition))
    return sorted(found, key=lambda word: word.start)


def _candidates(sentence: Doc, reader: Reader, page: Page) -> Iterator[tuple[int, int, str | None]]:
    """Where two overlap, the earlier one wins."""
    yield from find_terms(sentence)
    for span, long in abbreviations_in(sentence, page):
        yield span.start_char, span.end_char, f"Short for {long}."
    for span, row in table.uses(sentence):
        if row.kind in _NOT_LITERAL and row.kind in reader.barriers and not is_name(span):
            yield span.start_char, span.end_char, f"Here this means “{row.plain[0]}”."
    for start, end, _ in reader.hard_phrases.find(sentence.text):
        yield start, end, None
    for string in strings_in(sentence) if "string" in reader.barriers else ():
        yield string.start_char, string.end_char, f"These words name one thing. The main word is “{string[-1].text}”."
    for word in WORD.finditer(sentence.text):
        tokens = sentence.char_span(*word.span(), alignment_mode="expand")
        if tokens is not None and _is_marked(key_of(word[0]), tokens, reader):
            yield *word.span(), _unlike(key_of(word[0]), reader)


def _is_marked(word: str, span: Span, reader: Reader) -> bool:
    return reader.finds_hard(word) or (reader.burden(word) > 0 and not _is_name(span))


def _is_name(span: Span) -> bool:
    return is_name(span) or (span[0].pos_ == "PROPN" and span[0].is_title and not lemmas_by_pos(span[0].lower_))


def _unlike(word: str, reader: Reader) -> str | None:
    if not reader.confuses(word):
        return None
    return "Not the same word as " + " or ".join(f"“{other}”" for other in confusables()[word]) + "."


def is_hard(span: Span, reader: Reader) -> bool:
    """Whether the reader may stumble here. Wider than what `hard_words` marks, for a profile that serves anyone."""
    words = words_of(span.text)
    if reader.finds_hard(span.text) or any(map(reader.finds_hard, words)):
        return True
    if reader.knows(span.text) or (len(words) == 1 and _is_name(span)):
        return False
    if any(map(reader.burden, words)):
        return True
    if "official" not in reader.barriers:
        return False
    # In a phrase, every word adds to the load.
    load = sum(reader.level_of(word) for word in words if not reader.knows(word))
    verb = VERB_SURCHARGE * (span.root.pos_ == "VERB")
    return load + verb > HARD_FOR_SOME + max(0.0, reader.limit - _DEFAULT_LIMIT)
