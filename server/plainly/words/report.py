"""A text's hard words, with everything that a reader can ask about them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from plainly.core import limits
from plainly.core.errors import InputError
from plainly.core.profiles import Profile, ProfileSpec, load_profile
from plainly.core.reading import Reading
from plainly.core.tasks import Page
from plainly.english.screening import sentence_skip_reason
from plainly.parsing import Doc, Span, parse_all, sentence_spans
from plainly.words import table
from plainly.words.abbreviations import learn_abbreviations
from plainly.words.benefit import gain
from plainly.words.context import is_name
from plainly.words.difficulty import difficulty
from plainly.words.forms import lemmas_by_pos
from plainly.words.glossary import find_terms
from plainly.words.identify import hard_words, is_hard
from plainly.words.lexicon import syllables
from plainly.words.matching import WORD, overlaps
from plainly.words.reader import reader_of
from plainly.words.substitutes import listed_fits, substitutes

MAX_CHARACTERS = 100_000
MAX_WORD_LENGTH = 200
MAX_MODEL_WORDS = 40
"""The language model is asked about this many words of one text, the hardest first."""
OFFERED = 3
_OPEN_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_PIECE = re.compile(r"\S.{0,998}(?: |$)|\S{1,1000}")


@dataclass
class Word:
    """`start` and `end` count code points in the text that was given."""

    text: str
    start: int
    end: int
    hard: bool
    difficulty: float
    """For readers in general, from 0 to 1."""
    substitutes: list[str] = field(default_factory=list)
    definition: str | None = None
    syllables: list[str] = field(default_factory=list)


def find_words(text: str, profile: ProfileSpec = "plain", word: str | None = None) -> list[Word]:
    """The words and phrases that are hard for this reader or, given `word`, each use of it, hard or not."""
    limits.at_most(len(text), MAX_CHARACTERS, "characters of text")
    reader, reading, page = load_profile(profile), Reading(text), Page()
    learn_abbreviations(reading.text, page)
    wanted = None if word is None else _pattern(word)
    pieces = [(start, piece) for start, piece in _sentences(text, reading) if _is_read(piece, wanted)]
    if wanted and not pieces:
        raise InputError("`word` is not in the text.")
    found: list[tuple[Word, Span]] = []
    for (offset, piece), doc in zip(pieces, parse_all(piece for _, piece in pieces), strict=True):
        marked = {(each.start, each.end): each.definition for each in hard_words(doc, reader, page)}
        places = [use.span() for use in wanted.finditer(piece)] if wanted else _hard_places(doc, reader, list(marked))
        for start, end in places:
            span = doc.char_span(start, end, alignment_mode="expand") or doc[:]
            first, last = reading.raw_span(offset + start, offset + end)
            hard = not wanted or (start, end) in marked or is_hard(span, reader_of(reader))
            each = Word(piece[start:end], first, last, hard, round(difficulty(span), 3))
            each.definition = marked.get((start, end)) or _term_definition(span)
            each.syllables = syllables(each.text)
            found.append((each, span))
    _add_substitutes(found, reader, asked=wanted is not None)
    return [each for each, _ in found]


def _pattern(word: str) -> re.Pattern[str]:
    limits.at_most(len(word), MAX_WORD_LENGTH, "characters in `word`")
    if not (collapsed := Reading(word).text.strip()):
        raise InputError("`word` is empty.")
    return re.compile(r"(?<!\w)" + re.sub("['’]", "['’]", re.escape(collapsed)) + r"(?!\w)", re.IGNORECASE)


def _sentences(text: str, reading: Reading) -> Iterator[tuple[int, str]]:
    """A blank line also ends one, and one that runs on is cut, so that the work stays linear."""
    breaks = {gap.start() for gap in re.finditer(r"\s+", text) if gap[0].count("\n") > 1}
    lines = "".join("\n" if c == " " and reading.raw_span(i, i)[0] in breaks else c for i, c in enumerate(reading.text))
    for paragraph in re.finditer(r".+", lines):
        for start, end in sentence_spans(paragraph[0]):
            for piece in _PIECE.finditer(paragraph[0][start:end]):
                yield paragraph.start() + start + piece.start(), piece[0].rstrip()


def _is_read(sentence: str, wanted: re.Pattern[str] | None) -> bool:
    return bool(wanted.search(sentence)) if wanted else sentence_skip_reason(sentence) != "not_english"


def _hard_places(sentence: Doc, profile: Profile, marked: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Listed phrases come before single words, so that "prior to" is reported whole."""
    reader = reader_of(profile)
    places: list[tuple[int, int]] = []
    terms = [(term.start, term.end) for term in find_terms(sentence)]
    for span, row in table.uses(sentence):
        place = span.start_char, span.end_char
        troubles = (
            row.kind in reader.barriers and not reader.knows(span.text) and gain(span.text, row.plain[0], profile) > 0
        )
        if len(span) > 1 and troubles and not is_name(span) and not overlaps(*place, terms + places):
            places.append(place)
    places += [place for place in marked if not overlaps(*place, places)]
    for word in WORD.finditer(sentence.text):
        lone = sentence.char_span(*word.span())
        if lone and word[0].isalpha() and not overlaps(*word.span(), terms + places) and is_hard(lone, reader):
            places.append(word.span())
    return sorted(places)


def _term_definition(span: Span) -> str | None:
    for start, end, definition in find_terms(span.doc):
        if start <= span.start_char and span.end_char <= end:
            term = span.doc.text[start:end]
            return definition if term == span.text else f"Part of “{term}”: {definition}"
    return None


def _replaceable(span: Span, asked: bool) -> bool:
    if _term_definition(span):
        return False
    if not is_name(span):
        return True
    # A lone capital, as in a headline, need not stop a reader who asks.
    beside = [token for token in span.doc[max(1, span.start - 1) : span.end + 1] if token not in span]
    return asked and bool(lemmas_by_pos(span.text.lower())) and not any(token.is_title for token in beside)


def _add_substitutes(found: list[tuple[Word, Span]], profile: Profile, *, asked: bool) -> None:
    """The table answers where it can; a word that was asked about always goes to the language model as well."""
    reader, for_model = reader_of(profile), []
    for word, span in found:
        if _replaceable(span, asked):
            word.substitutes = [fitted.text for fitted in listed_fits(span) if not reader.avoids(fitted.text)]
            lone = WORD.fullmatch(span.text) and span.text.replace("-", "").isalpha()
            if (
                lone
                and span.root.pos_ in _OPEN_CLASSES
                and (asked or (not word.substitutes and reader.burden_of(word.text) > 0))
            ):
                for_model.append((word, span))
    for_model = sorted(for_model, key=lambda pair: -pair[0].difficulty)[:MAX_MODEL_WORDS]
    for (word, _), some in zip(for_model, substitutes([span for _, span in for_model], profile), strict=True):
        word.substitutes = some
    for word, _ in found:
        easier = [text for text in word.substitutes if asked or gain(word.text, text, profile) > 0]
        word.substitutes = list(dict.fromkeys(easier))[:OFFERED]
