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
from plainly.words.senses import Use

_POS = {"n": "NOUN", "v": "VERB", "adj": "ADJ", "adv": "ADV"}


def vouched(span: Span, use: Use | None, profile: Profile, *, asked: bool) -> list[str]:
    """Best first, in the form that the sentence needs. Unless the reader asked, each must also help them."""
    if use is None and is_name(span):
        return []
    if use and (use.is_term or use.start < span.start_char or span.end_char < use.end):
        return []
    rows = [each for each in table.listed(span.doc) if (each.span.start, each.span.end) == (span.start, span.end)]
    applying = [each for each in rows if not table.ruled_out(*each)]
    # The table's other substitutes are near meanings, which only the edit judge can admit.
    found = [
        fitted.text
        for row in applying
        for fitted, confidence in table_fits(row)
        if (confidence == AUTOMATIC and (use is None or len(span) > 1)) or (use and use.allows(fitted.text))
    ]
    if use and (applying or not rows):
        sense = use.senses[0]
        fits = (fit(span, _POS.get(sense.pos, "FIXED"), sense.headword, word) for word in sense.easier_words)
        found += [fitted.text for fitted in fits if fitted and use.allows(fitted.text)]
    return [text for text in dict.fromkeys(found) if _suits(span.text, text, profile, asked=asked)]


def _suits(original: str, substitute: str, profile: Profile, *, asked: bool) -> bool:
    reader, helps = reader_of(profile), gain(original, substitute, profile) > 0
    old, new = (max(map(reader.level_of, words_of(text)), default=0.0) for text in (original, substitute))
    # The words of "call off" are easier than "cancel", but the phrase is not.
    no_harder = new <= old or (" " in original and helps)
    return no_harder and (asked or helps) and not reader.avoids(substitute)
