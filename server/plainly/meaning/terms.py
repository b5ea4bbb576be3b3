"""A text as a list of terms: words, numbers, addresses and cue phrases, each with what it says."""

import re
from dataclasses import dataclass, field

from plainly.english.cues import cue_at
from plainly.meaning.senses import CALENDAR, refine
from plainly.parsing import Doc, Token

_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = (
    {word: str(value) for value, word in enumerate(f"{_COUNTS} seventeen eighteen nineteen".split())}
    | {word: f"{tens}0" for tens, word in enumerate(_TENS.split(), 2)}
    | {"second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th", "sixth": "6th", "seventh": "7th"}
    | {"eighth": "8th", "ninth": "9th", "tenth": "10th", "twice": "2"}
    | {word: word for word in ("half", "hundred", "thousand", "million", "billion")}
)
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "X", "INTJ"})
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$")
_AMERICAN = re.compile(r"(?<=\w{3})(?:iz(?=e|ing|ation)|our(?=s?$))")
_BEFORE_AMOUNT = frozenset({"£", "$", "€", "a", "an", "the", "age", "aged", "grade", "level", "band"})


@dataclass(eq=False)
class Term:
    token: Token
    """Its first token."""
    text: str
    key: str
    """Equal for two forms of one word, or two ways to write one number."""
    sort: str
    """One of word (it has content), cue, number, address and glue (an article, a pronoun, a full stop)."""
    says: str | None = None
    allows: frozenset[str] = frozenset()
    length: int = 1
    """In tokens."""
    index: int = 0
    twin: "Term | None" = field(default=None, repr=False)
    """The same term in the other text."""
    gap: int = -1
    """Terms of both texts that lie between the same unchanged stretches share a gap. Unchanged terms have none."""


def word_key(lemma: str) -> str:
    return _ENDING.sub("", _AMERICAN.sub(lambda found: "is" if found[0] == "iz" else "or", lemma.lower()))


def _number(token: Token) -> str | None:
    text = token.lower_
    if any(map(str.isdigit, text)):
        return re.sub(r"(?<=\d),(?=\d{3})|\.00$|[-–.]$", "", text).replace("–", "-")
    if token.is_title and text.removesuffix("s") in CALENDAR and token.tag_ != "MD":
        return text.removesuffix("s")
    if text == "one" and token.dep_ != "nummod":
        return None
    return _NUMBER_WORDS.get(text)


def _is_address(token: Token) -> bool:
    return token.like_email or (token.like_url and not token.text[0].isdigit())


def _joins_items(forms: list[tuple[str, str]], at: int) -> bool:
    """In "before the hearing, or after it", "or after" is no bound."""
    return at > 0 and [form for form, _ in forms[at - 1 : at + 2]] in ([",", "or", "after"], [",", "or", "before"])


def read_terms(doc: Doc) -> list[Term]:
    tokens = [token for token in doc if not token.is_space]
    # The norm spells out "n't" and "'ll", but also turns every currency into "$".
    forms = [(token.text if token.is_currency else token.norm_, token.lemma_.lower()) for token in tokens]
    numbers = [_number(token) for token in tokens]
    number_ahead = [False] * (len(tokens) + 1)
    for at in reversed(range(len(tokens))):
        number_ahead[at] = bool(numbers[at]) or (forms[at][0] in _BEFORE_AMOUNT and number_ahead[at + 1])

    terms: list[Term] = []
    at = 0
    while at < len(tokens):
        token, number, length = tokens[at], numbers[at], 1
        sort = "word" if token.pos_ in _CONTENT and token.is_alpha else "glue"
        key = word_key(forms[at][1]) if sort == "word" or token.pos_ == "AUX" else forms[at][0]
        if _is_address(token):
            term = Term(token, token.text, token.text, "address")
        elif number:
            if token.lower_ in _TENS.split() and [form for form, _ in forms[at + 1 : at + 2]] == ["-"]:
                units = _NUMBER_WORDS.get(forms[at + 2][0], "") if at + 2 < len(forms) else ""
                number, length = (number[0] + units, 3) if len(units) == 1 else (number, 1)
            text = doc[token.i : token.i + length].text
            term = Term(token, text, number, "number", f"={number}", frozenset({f"={number}"}), length)
        elif cue := cue_at(forms[: at + 1] if _joins_items(forms, at) else forms, at, number_ahead):
            length = len(cue.words)
            text = doc[token.i : tokens[at + length - 1].i + 1].text
            key = " ".join(cue.words) if length > 1 or cue.says else key
            term = Term(
                token,
                text,
                key,
                "cue" if cue.says else sort,
                cue.says,
                cue.allows,
                tokens[at + length - 1].i + 1 - token.i,
            )
        else:
            term = Term(token, token.text, key, sort)
        at += length
        if term.key not in ("-", ",", '"', "'", "(", ")"):
            term.index = len(terms)
            terms.append(term)
    refine(terms)
    return terms
