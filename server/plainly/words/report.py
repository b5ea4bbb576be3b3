"""A text's hard words, with everything that a reader can ask about them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from plainly.core import limits
from plainly.core.blocks import Block
from plainly.core.errors import InputError
from plainly.core.profiles import Profile, ProfileSpec, load_profile
from plainly.core.reading import Reading
from plainly.core.tasks import HardWord, Page
from plainly.english.screening import sentence_skip_reason
from plainly.parsing import Doc, Span, parse_all, sentence_spans
from plainly.words import table
from plainly.words.abbreviations import learn_abbreviations
from plainly.words.benefit import gain
from plainly.words.context import is_name
from plainly.words.defined import defined_in
from plainly.words.difficulty import difficulty
from plainly.words.explain import survey
from plainly.words.identify import explained, hard_words, is_hard
from plainly.words.lexicon import syllables
from plainly.words.matching import WORD, overlaps
from plainly.words.reader import reader_of
from plainly.words.senses import Setting, Use, holding, kept_terms, read_closely, words_in
from plainly.words.substitutes import substitutes
from plainly.words.vouched import vouched

MAX_CHARACTERS = 100_000
MAX_WORD_LENGTH = 200
MAX_MODEL_WORDS = 40
"""With `unchecked`, the language model is asked about this many words of one text, the hardest first."""
OFFERED = 3
_NEARBY = 300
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
    syllables: list[str]
    substitutes: list[str] = field(default_factory=list)
    definition: str | None = None
    meaning: str | None = None
    example: str | None = None
    translation: str | None = None
    headword: str | None = None


def find_words(
    text: str,
    profile: ProfileSpec = "plain",
    word: str | None = None,
    *,
    page: Page | None = None,
    unchecked: bool = False,
) -> list[Word]:
    """The words and phrases that are hard for this reader or, given `word`, each use of it, hard or not.

    With `unchecked`, substitutes are the language model's raw ranking: for evaluation, not for readers.
    """
    limits.at_most(len(text), MAX_CHARACTERS, "characters of text")
    reader, reading, page = load_profile(profile), Reading(text), page or Page()
    wanted = None if word is None else _pattern(word)
    sentences = list(_sentences(text, reading))
    pieces = [(start, piece) for start, piece in sentences if _is_read(piece, wanted)]
    if wanted and not pieces:
        raise InputError("`word` is not in the text.")
    learn_abbreviations(reading.text, page)
    survey([Block.of(piece) for _, piece in sentences], page)
    found: list[tuple[Word, Span]] = []
    docs = parse_all(piece for _, piece in pieces)
    settings = [_setting(offset, piece, reading.text, page) for offset, piece in pieces]

    def is_asked(index: int, use: Use) -> bool:
        return not wanted or bool(wanted.search(pieces[index][1], use.start, use.end))

    read = read_closely(list(zip(docs, settings, strict=True)), is_asked)
    for (offset, piece), doc, uses in zip(pieces, docs, read, strict=True):
        marked = hard_words(doc, reader, page, uses)
        spans = [(each.start, each.end) for each in marked]
        for start, end in (
            [match.span() for match in wanted.finditer(piece)] if wanted else _hard_places(doc, reader, spans)
        ):
            span = doc.char_span(start, end, alignment_mode="expand") or doc[:]
            first, last = reading.raw_span(offset + start, offset + end)
            hard = not wanted or (start, end) in spans or is_hard(span, reader_of(reader))
            each = Word(piece[start:end], first, last, hard, round(difficulty(span), 3), syllables(piece[start:end]))
            use = holding(uses, start, end)
            _add_meaning(each, (start, end), doc, marked, use, reader)
            if not any(defined_in(each.text, page)):
                each.substitutes = vouched(span, use, reader, asked=wanted is not None)[:OFFERED]
            found.append((each, span))
    if unchecked:
        _rank_substitutes(found, reader, asked=wanted is not None)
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
    terms = kept_terms(sentence)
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


def _setting(offset: int, sentence: str, text: str, page: Page) -> Setting:
    capitals = all(word[0].isupper() for word in WORD.findall(sentence) if len(word) > 4)
    nearby = words_in(text[max(0, offset - _NEARBY) : offset + len(sentence) + _NEARBY])
    return Setting(page.country, capitals and not sentence.endswith((".", "?", "!")), nearby)


def _add_meaning(
    word: Word, place: tuple[int, int], doc: Doc, marked: Sequence[HardWord], use: Use | None, profile: Profile
) -> None:
    """What its mark says, or else the dictionary: a reader may ask about any word."""
    listed = [explained(doc.text, use, profile.first_language)] if use else []
    helpful = (each for each in (*marked, *listed) if each.meaning or (each.definition and each.text == word.text))
    if found := next((each for each in helpful if each.start <= place[0] and place[1] <= each.end), None):
        part = "" if (found.start, found.end) == place else f"Part of “{found.text}”: "
        word.definition, word.meaning = f"{part}{found.definition}", found.meaning and f"{part}{found.meaning}"
        word.translation, word.headword = found.translation, found.headword
        if use and len(use.senses) == 1 and found.meaning == listed[0].meaning:
            word.example = use.senses[0].example or None


def _rank_substitutes(found: list[tuple[Word, Span]], profile: Profile, *, asked: bool) -> None:
    for_model = [
        (word, span)
        for word, span in found
        if WORD.fullmatch(span.text)
        and span.text.replace("-", "").isalpha()
        and span.root.pos_ in _OPEN_CLASSES
        and (asked or not is_name(span))
    ]
    for_model = sorted(for_model, key=lambda pair: -pair[0].difficulty)[:MAX_MODEL_WORDS]
    for (word, _), some in zip(for_model, substitutes([span for _, span in for_model], profile), strict=True):
        word.substitutes = some[:OFFERED]
