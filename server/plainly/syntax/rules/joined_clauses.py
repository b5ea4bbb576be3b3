"""Two full clauses joined by "and", "but" or "or"."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    children,
    clause_in,
    clause_start,
    is_clause,
    is_imperative,
    main_verbs,
    matches,
    modal_of,
    opening,
    subject_of,
    words,
)
from plainly.parsing import Doc, Token
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splices, cut, word_before

_JOIN = re.compile(r"\b(?:and|but|or|yet)\b")
_ENDS_WITH_CONDITION = re.compile(rf", (?:but )?(?:only )?{cues.CONDITION.pattern}")


def _opener(join: Token, first: Token, second: Token) -> str | None:
    """What the second sentence starts with, or None if the first clause's opening cannot be carried over."""
    link = {"and": "", "yet": "but "}.get(join.lower_, f"{join.lower_} ")
    own_opening = join.doc[join.i + 1 : clause_start(second)]
    if not opening(first) or join.lower_ == "or":
        return link
    if scope.opens_with_condition(first):
        if words(opening(first)) < 3:
            return None
        if join.lower_ == "but" and cues.CONDITION.match(own_opening.text):
            return link
        return None if words(own_opening) else f"{link}in that case,"
    start = opening(first)
    if join.lower_ == "but" and start[0].pos_ not in {"ADP", "SCONJ", "PART"} and not cues.HEDGE.search(start.text):
        return link if not cues.CONDITION.search(start.text) else None
    if words(own_opening):
        return link if start[0].pos_ == own_opening[0].pos_ == "ADP" else None
    # "For small firms" or "To qualify" covers both clauses. A time or place may cover only the first.
    carried = scope.carried_opening(first)
    return f"{link}{carried}" if carried and start[0].lower_ in {"for", "to", "under"} else None


def _is_fresh_start(first: Token, second: Token) -> bool:
    """The clause after "but" is the writer's own, not more of what someone says or thinks."""
    return not children(first, "ccomp") or bool(modal_of(second) and first.lemma_ not in cues.REPORTING)


def _is_safe(join: Token, first: Token, second: Token) -> bool:
    doc = join.doc
    comma = join.nbor(-1).text in {",", ";"}
    between, after = doc[first.i + 1 : join.i], doc[second.i : -1]
    if scope.is_unfinished(word_before(join)) or cues.any_of("either|neither|not only").search(doc[: join.i].text):
        return False
    # "We think that A and B": the second clause may be part of what is thought, or of a condition.
    if scope.has_inner_clause(between) and join.nbor(-1).text != ";":
        reports = any(token.dep_ in {"ccomp", "advcl", "pcomp"} and is_clause(token) for token in between)
        # A clause like "the form you sent" does not go on with "and this" or "but you".
        restarts = join.nbor().lower_ in {"this", "these", "there"} or (
            join.lower_ == "but" and join.nbor().tag_ == "PRP"
        )
        restarts = restarts and not any(token.tag_[0] == "W" for token in between)
        if not (comma or (restarts and not reports)) or (
            reports and not (join.lower_ == "but" and _is_fresh_start(first, second))
        ):
            return False
    if cues.CONDITION.search(between.text) and join.lower_ != "but" and join.nbor(-1).text != ";":
        return False
    # "The claim must be logged and the owner told": the second clause borrows "must be".
    if children(first, "auxpass") and second.tag_ == "VBD" and not children(second, "dobj", "attr", "acomp"):
        return False
    if join.lower_ == "or":
        permitted = {modal_of(first), modal_of(second)} <= cues.PERMISSIONS
        return permitted and scope.is_plain_claim(doc[:]) and not scope.LIMIT.search(after.text)
    if join.lower_ == "and":
        # "Pay late and you will be fined" is a condition.
        if is_imperative(first) and not is_imperative(second):
            return False
        start = opening(first).end if scope.opens_with_condition(first) else 0
        if cues.CONDITION.search(doc[start : first.i].text):
            return False
        if _ENDS_WITH_CONDITION.search(after.text) or (not comma and cues.CONDITION.search(after.text)):
            return False
    # In "the fee and the deposit are due", the "and" joins two subjects.
    subject = subject_of(second)
    return comma or subject is None or not (subject.conjuncts and subject.pos_ != "PRON")


def find(doc: Doc) -> Iterator[Splices]:
    for span in matches(doc, _JOIN):
        join, verbs = span[0], main_verbs(doc[: span.start])
        second = next((verb for verb in main_verbs(doc[join.i :]) if verb.dep_ == "conj"), None)
        if not verbs or second is None or join.head not in verbs or not is_clause(second):
            continue
        rest = doc[join.i + 2] if join.nbor().text == "," else join.nbor()
        clauses = [verb for verb in verbs if is_clause(verb)] or verbs[:1]
        if second.left_edge.i not in {join.i + 1, rest.i} or clause_in(doc[rest.i : second.right_edge.i + 1]) != second:
            continue
        # The first two of "A, B, and C" would be left joined by a comma.
        spliced = any(word_before(verb.left_edge).pos_ != "CCONJ" for verb in verbs[1:])
        if spliced or any(token.dep_ == "ccomp" for token in doc[: verbs[0].i] if token.head == verbs[0]):
            continue
        if min(words(doc[: join.i]), words(doc[rest.i :])) < 4 or not _is_safe(join, clauses[-1], second):
            continue
        opener = _opener(join, clauses[0], second)
        if opener is not None:
            yield [cut(join, rest, opener.strip())]


PATTERN = Pattern(
    "clauses",
    "Two complete statements were joined. Each now has its own sentence.",
    find,
    examples={
        "The office opens at nine, and the helpline is free to call.": (
            "The office opens at nine. The helpline is free to call."
        ),
        "You can keep the permit, but you must return the badge.": (
            "You can keep the permit. But you must return the badge."
        ),
        "If you miss the deadline, the claim will close and the fee will not be refunded.": (
            "If you miss the deadline, the claim will close. In that case, the fee will not be refunded."
        ),
        "You can pay at the desk, or you can send a cheque.": "You can pay at the desk. Or you can send a cheque.",
    },
    leave_alone=(
        "You must pay the fine, or we will take you to court.",
        "You qualify if you live in the city and your income is low.",
        "The landlord claims that the rent is late and the flat is damaged.",
        "Pay the bill late and you will get a fine.",
        "In some rural areas the buses run hourly and the trains do not stop.",
        "We will close the case and we will keep the fee, unless you reply.",
        "the tenant has left the flat and the landlord has the keys; and",
    ),
)
