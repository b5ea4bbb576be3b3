"""What a reader must not skim past: amounts, deadlines and the small words that turn a rule."""

import re
from collections.abc import Iterator

from plainly.english.cues import NEGATION
from plainly.english.tree import is_enclosed
from plainly.parsing import Doc, Token

_NUMBER = r"(?:\d(?:[\d,.]*\d)?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fourteen|thirty|sixty|ninety)"
_MONTH = r"(?-i:January|February|March|April|May|June|July|August|September|October|November|December)"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_BOUND = r"(?:(?:within|by|before|after|until|up to|at least|(?:no |not )?(?:more|less|later) than|over|under) )?"
_FIGURE = re.compile(
    rf"(?<!\w){_BOUND}(?:[£$€]\d(?:[\d,.]*\d)?(?: ?(?:million|billion|m|k))?|{_NUMBER} ?(?:%|per ?cent)"
    rf"|{_NUMBER}[ -](?:(?:working|business|calendar|clear) )?(?:hour|day|week|month|year)s?"
    rf"|(?:{_DAY} {_MONTH}|{_MONTH} {_DAY})(?:,? \d{{4}})?)(?!\w)",
    re.IGNORECASE,
)
_TURNING = frozenset({"only", "unless", "except"})


def standouts(doc: Doc, item_starts: set[int]) -> Iterator[tuple[int, int]]:
    """Spans of the sentence. `item_starts` holds the offsets where list items start."""
    figures = [match.span() for match in _FIGURE.finditer(doc.text)]
    yield from figures
    for word in re.finditer(r"[\w’'/]+", doc.text):
        tokens = doc.char_span(*word.span(), alignment_mode="expand")
        if tokens and not any(start <= word.start() < end for start, end in figures):
            joins = word[0] in ("and", "or", "and/or") and (word.end() + 1 in item_starts or _joins_rules(tokens[0]))
            if joins or word[0].lower() in _TURNING or NEGATION.search(word[0]):
                yield word.span()


def _joins_rules(joiner: Token) -> bool:
    """Between conditions, or at the end of an item in the page's own list. Most others only pair two nouns."""
    head = joiner.head
    while head.dep_ == "conj":
        head = head.head
    return joiner.i == len(joiner.doc) - 1 or (head.dep_ in ("advcl", "relcl") and not is_enclosed(joiner))
