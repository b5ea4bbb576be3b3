"""One pattern of a syntax rule, and the few kinds of change that patterns make."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from plainly.core.profiles import RuleName
from plainly.edits import Kind
from plainly.parsing import Doc, Span, Token

JOINING_MARKS = {",", ";", ":", "-", "--", "–", "—", "("}


class Splice(NamedTuple):
    start: int
    end: int
    text: str


Splices = list[Splice]


@dataclass(frozen=True)
class Pattern:
    rule: RuleName
    """The name by which a profile turns it on."""
    reason: str
    find: Callable[[Doc], Iterator[Splices]]
    """Yields changes that stand or fall together."""
    examples: Mapping[str, str]
    leave_alone: tuple[str, ...]
    kind: Kind = "split"


def end_of(token: Token) -> int:
    return token.idx + len(token)


def capitalised(text: str) -> str:
    """Addresses and names such as "eBay" keep their spelling."""
    word = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if word.islower() and not set(word) & set("@./") else text


def mid_sentence(span: Span) -> str:
    """The span as it is written when it does not start a sentence."""
    first = span[0]
    common = first.pos_ != "PROPN" and first.text != "I" and first.text[1:] == first.text[1:].lower()
    part_of_name = len(span) > 1 and first.pos_ in {"NOUN", "ADJ", "VERB"} and span[1].is_title
    return first.lower_ + span.text[len(first) :] if first.i == 0 and common and not part_of_name else span.text


def word_before(token: Token) -> Token:
    """The last token before `token` that is not a comma, dash or the like."""
    before = token.doc[max(token.i - 1, 0)]
    while before.i and before.text in JOINING_MARKS:
        before = before.nbor(-1)
    return before


def cut(join: Token, rest: Token, opener: str = "") -> Splice:
    """End the sentence before `join`, drop the tokens from there up to `rest`, and go on with `opener` and `rest`."""
    start = end_of(word_before(join))
    stop = " " if join.doc.text[start - 1] == "." else ". "
    if opener:
        return Splice(start, rest.idx, f"{stop}{capitalised(opener)} ")
    if capitalised(rest.text) == rest.text:
        return Splice(start, rest.idx, stop)
    return Splice(start, end_of(rest), stop + capitalised(rest.text))


def replace(span: Span, text: str) -> Splice:
    return Splice(span.start_char, span.end_char, text)


def move_to_end(aside: Span, sentence: str) -> Splices:
    """Take out `aside`, with its commas or brackets, and add `sentence` after the full stop."""
    doc = aside.doc
    return [
        Splice(end_of(doc[aside.start - 1]), aside.end_char, ""),
        Splice(doc[-1].idx, end_of(doc[-1]), f". {capitalised(sentence.removesuffix('.'))}."),
    ]
