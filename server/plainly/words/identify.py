"""Finding the words and phrases of a sentence that are hard for one reader, and what they mean there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from plainly.core.profiles import Profile
from plainly.core.tasks import HardWord, Page
from plainly.parsing import Doc, Span
from plainly.words import countries, dictionary, senses, table
from plainly.words.abbreviations import abbreviations_in
from plainly.words.context import is_name
from plainly.words.defined import defined_in
from plainly.words.dictionary import Sense
from plainly.words.forms import lemmas_by_pos
from plainly.words.matching import WORD, key_of, overlaps, words_of
from plainly.words.reader import MARKED_HARD, Reader, reader_of
from plainly.words.senses import Setting, Use
from plainly.words.strings import strings_in
from plainly.words.usage import opens_a_limit
from plainly.words.voice import as_passive, as_theirs

# Both were chosen on the CWI 2018 dev sets, where a word is hard if one reader in twenty marks it.
HARD_FOR_SOME = 3.15
VERB_SURCHARGE = 0.4
OWN_TERM = 1.5
"""The burden of a term that the page or its site defines."""
FIGURE = 1.5
"""That of a figure of speech, whose words lead the reader astray."""
PHRASAL = 0.6
IN_DOUBT = 0.5
"""The most for a meaning that may be the wrong one: too little for a note."""
LONGEST_MEANING = 14
"""In words. A longer definition is left to the card."""
_DEFAULT_LIMIT = 4.5
_NOT_LITERAL = ("idiom", "figurative", "phrasal")


def hard_words(
    sentence: Doc, profile: Profile, page: Page | None = None, uses: Sequence[Use] | None = None
) -> list[HardWord]:
    """In order, none overlapping. One that we cannot explain has no definition."""
    reader, page = reader_of(profile), page or Page()
    uses = senses.uses(sentence, Setting(page.country)) if uses is None else uses
    found: list[HardWord] = []
    taken: list[tuple[int, int]] = []
    for word in _candidates(sentence, reader, page, uses):
        if not overlaps(word.start, word.end, taken):
            taken.append((word.start, word.end))
            if reader.finds_hard(word.text) or not (reader.knows(word.text) or reader.knows(word.headword)):
                found.append(word)
    return sorted(found, key=lambda word: word.start)


def _candidates(sentence: Doc, reader: Reader, page: Page, uses: Sequence[Use]) -> Iterator[HardWord]:
    """Where two overlap, the earlier one wins."""
    text, language = sentence.text, reader.profile.first_language
    listed = [
        replace(explained(text, use, language), burden=_as_sure(need, use))
        for use in uses
        if (need := reader.need(text[use.start : use.end], use.senses[0])) > 0
    ]
    explanations = [*_pages_own(sentence, page, uses, language), *listed, *_figures(sentence, reader, uses)]
    # The sort keeps the order of those that are as long as each other, so the page's own come first.
    yield from sorted(explanations, key=lambda word: word.start - word.end)
    for start, end, _ in reader.hard_phrases.find(text):
        yield HardWord(start, end, text[start:end])
    for span, row in table.uses(sentence):
        if row.automatic and not is_name(span) and (need := reader.burden_of(span.text)) > 0:
            yield _reworded(span, row, need)
    for string in strings_in(sentence) if "string" in reader.barriers else ():
        advice = f"These words name one thing. The main word is “{string[-1].text}”."
        yield HardWord(string.start_char, string.end_char, string.text, advice, headword=key_of(string.text))
    for word in WORD.finditer(text):
        tokens = sentence.char_span(*word.span(), alignment_mode="expand")
        if tokens is not None and _is_marked(key_of(word[0]), tokens, reader):
            yield HardWord(*word.span(), word[0])


def _as_sure(need: float, use: Use) -> float:
    """A meaning in doubt stays on the card, unless the reader has asked about this word."""
    is_sure = use.fits and not use.is_open
    return need if is_sure or need > MARKED_HARD + 1 else min(need, IN_DOUBT)


def explained(text: str, use: Use, language: str | None) -> HardWord:
    """The span with the meaning of its sense, or of both where two are close."""
    start, end, used = use.start, use.end, use.senses
    first, *others = used
    worded = [as_passive(sense.meaning) if use.passive and sense.pos == "v" else sense.meaning for sense in used]
    worded = list(map(as_theirs, worded)) if use.theirs else worded
    meaning, definition = worded[0], first._replace(meaning=worded[0]).definition
    for other in others:
        here, there = ("", "") if use.country_known else (_where(first, other), _where(other, first))
        meaning = f"{here}{worded[0]}; or {there}{worded[1]}"
        definition = f"This can mean two things: {meaning}."
    translated = [dictionary.translation(sense, language) or "" for sense in used]
    translation = " / ".join(dict.fromkeys(translated)) if all(translated) else None
    return HardWord(start, end, text[start:end], definition, meaning, translation, use.variant_of or first.headword)


def _where(sense: Sense, other: Sense) -> str:
    if not sense.region or sense.region == other.region:
        return ""
    *others, last = (countries.NAMES[code] for code in sense.region.split(","))
    return f"in {', '.join(others)} or {last}: " if others else f"in {last}, "


def own_term(text: str, start: int, end: int, term: str, definition: str) -> HardWord:
    """A term with a definition that is not ours, and so has no translation."""
    meaning = definition.removesuffix(".") if len(definition.split()) <= LONGEST_MEANING else None
    return HardWord(start, end, text[start:end], definition, meaning, None, term, OWN_TERM)


def _pages_own(sentence: Doc, page: Page, uses: Sequence[Use], language: str | None) -> Iterator[HardWord]:
    text = sentence.text
    for start, end, term in defined_in(text, page):
        span = sentence.char_span(start, end)
        # A page that defines "permit" has not defined the verb.
        if span is None or (len(span) == 1 and span[0].pos_ == "VERB" and "NOUN" in lemmas_by_pos(term)):
            continue
        if definition := page.defined[term]:
            yield replace(own_term(text, start, end, term, definition), definition=f"On this page: {definition}.")
        elif (use := senses.holding(uses, start, end)) and (use.start, use.end) == (start, end):
            usual = explained(text, use, language)
            yield replace(usual, definition=f"{usual.definition} This page has its own definition, which comes first.")
    for span, long in abbreviations_in(sentence, page):
        yield _spelt_out(span, long, page, language)


def _spelt_out(span: Span, long: str, page: Page, language: str | None) -> HardWord:
    """The page says what the letters stand for, and the dictionary what that thing is."""
    stems = {word[:5] for word in words_of(long)}
    same = [
        sense
        for sense, _ in dictionary.entries(span.text)
        if sense.pos == "abbr" and 2 * len(stems & {word[:5] for word in words_of(sense.long_form)}) > len(stems)
    ]
    terms = [sense for sense, _ in dictionary.entries(long) if sense.is_used_in([page.country] if page.country else [])]
    word = own_term(span.doc.text, span.start_char, span.end_char, span.text.removesuffix("s"), long)
    for sense in (same or terms)[:1]:
        what = sense.definition.removeprefix(f"Short for {sense.long_form}. ")
        translation = dictionary.translation(sense, language)
        return replace(word, definition=f"Short for {long}. {what}", meaning=sense.meaning, translation=translation)
    return replace(word, definition=f"Short for {long}.")


def _figures(sentence: Doc, reader: Reader, uses: Sequence[Use]) -> Iterator[HardWord]:
    """The table has one meaning for a phrasal verb, and the dictionary may have several."""
    listed = {(use.start, use.end): use for use in uses}
    for span, row in table.uses(sentence):
        if row.kind not in _NOT_LITERAL or row.kind not in reader.barriers or is_name(span) or opens_a_limit(span[-1]):
            continue
        if row.kind == "phrasal" and (use := listed.get((span.start_char, span.end_char))):
            yield replace(explained(sentence.text, use, reader.profile.first_language), burden=PHRASAL)
        else:
            yield _reworded(span, row, PHRASAL if row.kind == "phrasal" else FIGURE)


def _reworded(span: Span, row: table.Row, burden: float) -> HardWord:
    definition = f"Here this means “{row.plain[0]}”."
    return HardWord(span.start_char, span.end_char, span.text, definition, row.plain[0], None, row.phrase, burden)


def _is_marked(word: str, span: Span, reader: Reader) -> bool:
    return reader.finds_hard(word) or (reader.burden(word) > 0 and not _is_name(span))


def _is_name(span: Span) -> bool:
    return is_name(span) or (span[0].pos_ == "PROPN" and span[0].is_title and not lemmas_by_pos(span[0].lower_))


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
