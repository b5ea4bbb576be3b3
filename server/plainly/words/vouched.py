"""The substitutes that a reader may be shown: those that are listed for the sense used, and are no harder."""

from plainly.core.profiles import Profile
from plainly.parsing import Span
from plainly.words import table
from plainly.words.benefit import gain
from plainly.words.context import is_name
from plainly.words.fitting import fit
from plainly.words.matching import words_of
from plainly.words.proposer import AUTOMATIC, table_fits
from plainly.words.reader import reader_of
from plainly.words.senses import Setting, is_term, use_at, vouches

_POS = {"n": "NOUN", "v": "VERB", "adj": "ADJ", "adv": "ADV"}


def vouched(span: Span, setting: Setting, profile: Profile, *, asked: bool) -> list[str]:
    """Best first, in the form that the sentence needs. Unless the reader asked, each must also help them."""
    doc, place = span.doc, (span.start_char, span.end_char)
    use = use_at(doc, *place, setting)
    if is_term(doc, *place) or (is_name(span) and use is None) or (use and (use.start, use.end) != place):
        return []
    found = []
    for listed in table.uses(doc):
        if (listed.span.start, listed.span.end) == (span.start, span.end):
            # The table's other substitutes are near meanings, which only the edit judge can admit.
            exact = use is None or len(span) > 1
            found += [
                fitted.text
                for fitted, confidence in table_fits(listed)
                if (exact and confidence == AUTOMATIC) or vouches(doc, *place, fitted.text, setting)
            ]
    for sense in use.senses[:1] if use else ():
        easier = (word for word in sense.easier_words if vouches(doc, *place, word, setting))
        fits = (fit(span, _POS.get(sense.pos, "FIXED"), sense.headword, word) for word in easier)
        found += [fitted.text for fitted in fits if fitted]
    return [text for text in dict.fromkeys(found) if _suits(span.text, text, profile, asked=asked)]


def _suits(original: str, substitute: str, profile: Profile, *, asked: bool) -> bool:
    reader, helps = reader_of(profile), gain(original, substitute, profile) > 0
    old, new = (max(map(reader.level_of, words_of(text)), default=0.0) for text in (original, substitute))
    # The words of "call off" are easier than "cancel", but the phrase is not.
    no_harder = new <= old or (" " in original and helps)
    return no_harder and (asked or helps) and not reader.avoids(substitute)
