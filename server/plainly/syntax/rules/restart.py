"""A second statement that the parser has tied to the wrong word. Each half is parsed again, on its own."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    children,
    finite_verbs,
    is_dash,
    is_enclosed,
    is_imperative,
    is_statement,
    matches,
    opening,
    root_of,
    words,
)
from plainly.parsing import Doc, Span, Token, parse
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splices, capitalised, cut, word_before
from plainly.syntax.rules import joined_clauses, semicolon

_SUBJECT = r"(?:you|we|it|they|this|these|there|please)\b"
_JOIN = re.compile(
    rf"[;–—-](?= )|\bbut(?= (?:{_SUBJECT}|if |the |\w+ly ))|(?<=, )and(?= {_SUBJECT})|"
    rf"\band so\b|:(?= {_SUBJECT})|(?<=, )(?:that is|for example|in other words)(?=,? (?:{_SUBJECT}|the ))"
)
_DEPENDENT = cues.any_of("and|or|but|nor|provided|except|otherwise|that|i.?e|which|so|even|for|e.?g|including|as")
_LINKS = {"but": "but", "and so": "so"}
_POINTS_BACK = cues.any_of("this|these|it|they|if")


def _main_verb(half: Span) -> Token | None:
    alone = parse(f"{capitalised(half.text)}.")
    return root_of(alone) if is_statement(alone) and not scope.is_unfinished(alone[-2]) else None


def _opener(join: Span, first: Token, second: Token) -> str | None:
    """None if the second half may still be under a condition, or be part of what someone says or thinks."""
    mark, rest = join[0].is_punct, first.doc[first.i + 1 :]
    if not mark:
        reports = any(token.dep_ == "ccomp" or token.dep_ == "mark" for token in rest if not is_enclosed(token))
        reports = reports or bool(children(first, "ccomp"))
        if reports or cues.CONDITION.search(rest.text) or cues.any_of("not only|either").search(first.doc.text):
            return None
    if join.text == "and" and (is_imperative(first) or finite_verbs(rest) or scope.LIMIT.search(second.doc.text)):
        return None
    link = "" if mark or join.text == "and" else _LINKS.get(join.text, f"{join.text},")
    if not opening(first) or (mark and _POINTS_BACK.match(second.doc.text)):
        return link
    if scope.opens_with_condition(first):
        return None if opening(second) or words(opening(first)) < 3 else f"{link} in that case,".strip()
    return link if join.text != "and" and not cues.CONDITION.search(opening(first).text) else None


def find(doc: Doc) -> Iterator[Splices]:
    joins = [join for join in matches(doc, _JOIN) if join[0].is_alpha or join.text in {";", ":"} or is_dash(join[0])]
    if (
        not joins
        or doc.text.count(";") > 1
        or doc[-1].text == ":"
        or any(joined_clauses.find(doc))
        or any(semicolon.find(doc))
    ):
        return
    for join in joins:
        before, after = doc[: word_before(join[0]).i + 1], doc[join.end + (doc[join.end].text == ",") : -1]
        if min(words(before), words(after)) < 5 or _DEPENDENT.match(after.text):
            continue
        first, second = _main_verb(before), _main_verb(after)
        if first is None or second is None:
            continue
        # In "If A but B, C" the main clause is still to come.
        if cues.CONDITION.match(before.text) and "," not in first.doc[: first.i].text and "then" not in before.text:
            continue
        # A stray semicolon in a list can leave two halves that both parse: "... the height; size and shape may vary".
        if join.text == ";" and after[0].pos_ not in {"PRON", "DET"}:
            continue
        opener = _opener(join, first, second)
        if opener is not None:
            yield [cut(join[0], after[0], opener)]


PATTERN = Pattern(
    "clauses",
    "A second statement ran on from the first. Each now has its own sentence.",
    find,
    examples={
        "You can take the test at any centre in the county - pick one from the list on our website.": (
            "You can take the test at any centre in the county. Pick one from the list on our website."
        ),
    },
    leave_alone=(
        "If you have paid the fee but you have not had a permit, you should call the office.",
        "You can get help if you rent your home but you do not have a written lease.",
        "The landlord claims that the rent is late but the tenant has kept the keys.",
    ),
)
