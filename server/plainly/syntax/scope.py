"""Words whose reach a split could cut short: conditions, negations, hedges and opening phrases."""

import re

from plainly.english.cues import CONDITION, FOCUS, NEGATION, any_of
from plainly.english.tree import finite_verbs, is_dash, main_verbs, opening, words
from plainly.parsing import Doc, Span, Token
from plainly.syntax.pattern import mid_sentence, word_before

# At the end of a sentence, these may limit every verb before them.
LIMIT = any_of(
    f"{CONDITION.pattern}|within|before|after|prior to|during|while|whilst|upon|later than|as soon as|because|"
    r"in accordance|pursuant|in order|so that|so as|for (?:the )?purposes?|without|regardless|even|by \w+ing|"
    r"by (?:the )?(?:\d\w*|end|deadline)|respectively|whichever|accordingly|at any time|depending|"
    r"to (?:ensure|avoid|qualify|get|be eligible)|as (?:appropriate|necessary|applicable|required|needed|follows)"
)
NO_OBJECT = {
    "apply",
    "depend",
    "focus",
    "rely",
    "work",
    "go",
    "come",
    "listen",
    "look",
    "live",
    "run",
    "comply",
    "sign",
}
NO_OBJECT |= {
    "speak",
    "talk",
    "write",
    "act",
    "stay",
    "remain",
    "consult",
    "appear",
    "spread",
    "register",
    "log",
    "sit",
}

_OPENING_CONDITION = re.compile(r"(?:if|where|when|whenever|in the event|in cases where)\b", re.IGNORECASE)


def opens_with_condition(verb: Token) -> bool:
    return bool(_OPENING_CONDITION.match(opening(verb).text))


def carried_opening(verb: Token) -> str | None:
    """Words that carry the sentence's opening over to a new sentence; None if no words can."""
    start = opening(verb)
    if not start:
        return ""
    if opens_with_condition(verb) and words(start) < 3:
        return f"{mid_sentence(start)}, "
    if opens_with_condition(verb) or (start[0].lower_ in {"once", "upon"} and words(start) > 6):
        return "in that case, "
    repeatable = start[0].pos_ in {"ADP", "ADV", "PART"} and not finite_verbs(start) and "example" not in start.text
    return f"{mid_sentence(start)}, " if repeatable and words(start) <= 10 and "," not in start.text else None


def host_of(join: Span) -> Token | None:
    """The main verb that a closing phrase follows, if the sentence is complete before `join` and never resumes."""
    doc: Doc = join.doc
    before, tail = main_verbs(doc[: join.start]), doc[join.end : -1]
    if not before or main_verbs(doc[join.start :]) or doc[-1].text != "." or words(doc[: join.start]) < 4:
        return None
    last = word_before(join[0])
    if is_unfinished(last) or any(token.text in {";", ":"} or is_dash(token) for token in tail):
        return None
    # A subject or object that is still to come shows that the phrase is in the middle.
    core = {"nsubj", "nsubjpass", "dobj", "attr", "acomp", "agent", "dative", "oprd"}
    return None if any(token.dep_ in core and token.head.i < join.start for token in tail) else before[-1]


def is_unfinished(last: Token) -> bool:
    """A sentence cannot end with this word, or a clause that has begun still lacks its verb."""
    for token in reversed(list(last.doc[: last.i + 1])):
        if token.pos_ in {"VERB", "AUX"}:
            break
        if token.tag_[0] == "W" or (token.lower_ in {"that", "if", "whether"} and token.pos_ == "SCONJ"):
            return last.lower_ not in {"any", "necessary", "applicable", "appropriate", "possible"}
    return last.pos_ in {"CCONJ", "SCONJ", "AUX"} or last.tag_ in {"IN", "TO", "PRP$"} or last.dep_ == "det"


def is_plain_claim(span: Span) -> bool:
    """Nothing in it is denied or singled out, so it stays true when a closing phrase is taken away."""
    return not NEGATION.search(span.text) and not FOCUS.search(span.text)


def has_purpose(span: Span) -> bool:
    """It says what the action is for: "to tow a trailer". That may be the aim of an earlier action too."""
    return any(token.tag_ == "TO" and token.head.dep_ in {"advcl", "relcl"} for token in span)


def has_inner_clause(span: Span) -> bool:
    """A subordinate clause starts here, so what follows may belong to it."""
    return bool(finite_verbs(span)) or any(token.tag_[0] == "W" or token.dep_ == "mark" for token in span)
