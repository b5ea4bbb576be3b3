"""Two full clauses joined by a semicolon, a dash or ", however"."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import children, clause_in, clause_start, is_dash, is_imperative, matches, modal_of, words
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splices, cut

_JOIN = re.compile(r";|[-–—]|,(?= (?:however|therefore)\b)")
_DEPENDENT = cues.any_of("and|or|but|nor|provided|except|otherwise|that is|i.?e|which|so|even|for example|e.?g")
_POINTS_BACK = cues.any_of("this|these|that|such|however|if|it|they")


def _opens_statement(after: Span, verb: Token) -> bool:
    """Whether "however" is followed by a subject and a clause that could not be "in whatever way ..."."""
    if after[1].pos_ in {"ADJ", "ADV"} or after[1].lower_ in {"much", "many", "few", "little"}:
        return False
    return bool(modal_of(verb) and modal_of(verb) not in {"may", "might"}) or bool(children(verb, "neg"))


def find(doc: Doc) -> Iterator[Splices]:
    if doc.text.count(";") > 1 or ":" in doc.text[:-1]:
        return
    for span in matches(doc, _JOIN):
        join, before, after = span[0], doc[: span.start], doc[span.end : -1]
        if join.text not in {";", ","} and not is_dash(join):
            continue
        first, second = clause_in(before), clause_in(after)
        if first is None or second is None or min(words(before), words(after)) < 4 or _DEPENDENT.match(after.text):
            continue
        # In "... to list the fees; confirm the dates", the second verb goes on from "to", or from a modal.
        listed = join.text == ";" and after[0].tag_ in {"VB", "VBP"} and not is_imperative(first)
        if listed or scope.is_unfinished(before[-1]):
            continue
        if after[0].lower_ == "however" and after[1].text != ",":
            # In "however long it takes" and "however you pay", the word is no connective.
            if _opens_statement(after, second):
                yield [cut(join, after[1], "however,")]
        elif not scope.opens_with_condition(first) or _POINTS_BACK.match(after.text):
            yield [cut(join, after[0])]
        elif clause_start(second) == after.start:
            yield [cut(join, after[0], "in that case,")]


PATTERN = Pattern(
    "clauses",
    "A semicolon, dash or comma joined two complete statements. Each now has its own sentence.",
    find,
    examples={
        "The grant is paid once; it does not affect your benefits.": (
            "The grant is paid once. It does not affect your benefits."
        ),
        "The pool is closed on Monday; however, the gym stays open.": (
            "The pool is closed on Monday. However, the gym stays open."
        ),
        "The pool is closed on Monday, however you can still use the gym.": (
            "The pool is closed on Monday. However, you can still use the gym."
        ),
    },
    leave_alone=(
        "You will not be asked for any payment, however long the review may take.",
        "We will reply to every letter, however many pages it has.",
        "You will get a receipt, however you choose to pay the bill.",
        "Schools should keep records of each payment; confirm that the pupil is eligible.",
        "Bring your passport; a recent bill; and two photographs.",
        "The board may waive the fee; provided that the applicant is a student.",
        "You must pay by Friday; otherwise we will cancel the booking.",
    ),
)
