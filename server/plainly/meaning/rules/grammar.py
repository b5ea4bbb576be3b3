import re
from collections.abc import Iterator

from plainly.english.cues import SUBORDINATORS
from plainly.english.tree import finite_verbs
from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.rule import rule
from plainly.parsing import Span, Token

_VOWEL_SOUND = re.compile(r"(?!eu|ewe|uni(?![dmn])|u[bcfklrstv][aeiou]|on(?:e|ce)\b)[aeiou]|h(?:our|onest|ono|eir)")
_ECHO = re.compile(
    r"\b(?!more|over|again|less|are|was|can|will|does|did)([a-z]{3,}) (?:or|and) \1\b(?![-’'])"
    r"|\b((?:[a-z]+ ){1,4}[a-z]+) \2\b"
)


def _is_whole(sentence: Span) -> bool:
    """Lenient, since the parser often takes a verb for a noun."""
    root, first = sentence.root, sentence[0].lower_
    finite = finite_verbs(sentence)
    if first in ("yes", "no") and len(sentence) <= 2:
        return True
    if first in ("which", "whose", "whom") and sentence[-1].text != "?":
        return False
    if first in SUBORDINATORS:
        return len(finite) > 1 or any(token.text in (",", "then") for token in sentence)
    if root.pos_ in ("VERB", "AUX"):
        return bool(finite) or (root.tag_ != "VBG" and (first != "to" or "," in sentence.text))
    # A noun with only a relative clause, as in "The fee that you paid."
    relatives = sum(token.tag_ in ("WDT", "WP") for token in sentence)
    return len(finite) > relatives or (not relatives and any(map(_may_be_verb, sentence[1:])))


def _may_be_verb(token: Token) -> bool:
    return token.pos_ == "NOUN" and token.nbor(-1).pos_ in ("NOUN", "NUM", "PROPN") and token.dep_ == "ROOT"


def _is_wrong_article(article: Token, word: Token) -> bool:
    # Letters and abbreviations are said in ways that spelling does not show.
    spelt_as_said = word.is_alpha and word.is_lower and len(word) > 1 and word.text[0] != "x"
    wrong = "a" if _VOWEL_SOUND.match(word.text) else "an"
    return spelt_as_said and article.pos_ == "DET" and article.lower_ == wrong


def _slips(side: Side) -> Iterator[Finding]:
    for echo in _ECHO.finditer(side.text):
        words = side.doc.char_span(*echo.span(1 if echo[1] else 2), alignment_mode="expand")
        yield Finding("echo", None, words, "{new} is said twice.")
    for one, other in zip(side.doc, side.doc[1:], strict=False):
        words = side.doc[one.i : other.i + 1]
        if one.is_alpha and one.lower_ == other.lower_ and one.lower_ not in ("that", "had"):
            yield Finding("slip", None, words, "{new} repeats a word.")
        elif one.lower_ in ("the", "a", "this", "these") and other.lower_ == "such":
            yield Finding("slip", None, words, "{new} has a word too many.")
        elif _is_wrong_article(one, other):
            yield Finding("slip", None, words, "{new} has the wrong article.")
        if (
            one.lower_ in ("a", "an", "the")
            and one.is_lower
            and other.lower_ in ("a", "an", "the", ".", ",", "of", "and")
            and other.text != "A"
        ):
            yield Finding("slip", None, words, "{new} is missing a word.")


@rule(
    "grammar",
    "The grammar is {}broken",
    catches=[
        ("An additional fee applies.", "An further fee applies."),
        ("Pay prior to to arrival.", "Pay before before arrival."),
        ("We sent a letter, which explains the fee.", "We sent a letter. Which explains the fee."),
        ("We closed the road because it flooded.", "We closed the road. Because it flooded."),
        ("Any such request is free.", "The such request is free."),
        ("It funds existing or new work.", "It funds new or new work."),
        ("Commence your claim.", "start your claim."),
        ("Additional information", "More information."),
    ],
    passes=[
        ("An additional fee applies.", "An extra fee applies."),
        ("It takes a single hour.", "It takes an hour."),
        ("Additional information", "More information"),
        (
            "We lock up; if you need a key then please ask.",
            "We lock up. If you need a key then please ask.",
        ),
    ],
)
def grammar(both: Comparison) -> Iterator[Finding]:
    source, rewrite = both.source, both.rewrite
    inherited = {slip.detail for slip in _slips(source)}
    yield from (slip for slip in _slips(rewrite) if slip.detail not in inherited)
    if not (source.terms and rewrite.terms):
        return
    if source.text[0].isupper() and rewrite.doc[0].is_lower and rewrite.terms[0].sort != "address":
        yield both.finding("capital", None, rewrite.terms[0], "{new} needs a capital.")
    if both.is_split and all(map(_is_whole, source.sentences)):
        yield from (
            Finding("fragment", None, part, "{new} is not a whole sentence.")
            for part in rewrite.sentences
            if not _is_whole(part)
        )
    elif rewrite.terms[-1].key == "." and source.text[-1].isalnum() and not _is_whole(source.sentences[-1]):
        yield Finding("full stop", None, rewrite.sentences[-1], "{new} is not a sentence, but now has a full stop.")
