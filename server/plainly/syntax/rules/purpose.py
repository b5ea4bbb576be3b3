"""An aim at the end of a sentence: "so that", "in order to", "to ensure"."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    children,
    clause_start,
    is_clause,
    is_imperative,
    matches,
    modal_of,
    tensed,
    words,
)
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.pattern import Pattern, Splices, cut

_PURPOSE = re.compile(r"\b(?:so that|so(?= (?:we|you|they) can\b)|(?:in order |so as )?to)\b")
_SAFEGUARD = cues.any_of("ensure|make sure")
_MAKES = cues.any_of("establish|create|produce|develop|introduce|launch|publish|set|design")
# Verbs, nouns and adjectives that are incomplete without their "to".
_NEEDS_TO = cues.any_of(
    "use|need|require|design|intend|aim|want|have|be|ask|allow|enable|expect|seek|try|take|do|encourage|help|invite|"
    "authori[sz]e|order|direct|oblige|permit|entitle|agree|plan|choose|fail|continue|advise|urge|instruct|rely|depend|"
    "step|measure|action|effort|attempt|power|duty|right|authority|ability|opportunity|chance|way|time|obligation|"
    "agreement|responsibility|requirement|request|decision|permission|commitment|capacity|option|means|discretion|how|"
    "able|unable|necessary|sufficient|enough|adequate|appropriate|reasonable|likely|available|possible|too|such|manner"
)


def _is_free(join: Span, host: Token) -> bool:
    """No earlier word needs the bare "to" to complete it, as in "take steps to ..."."""
    doc, verb = join.doc, join.doc[join.end]
    between, tail = doc[host.i + 1 : join.start], doc[join.end : -1]
    if verb.tag_ != "VB" or verb.dep_ not in {"advcl", "relcl", "acl"}:
        return False
    if join[0].nbor(-1).text == "," and scope.GENERAL_AIMS.match(tail.text):
        return not _NEEDS_TO.fullmatch(host.lemma_) and not scope.NEED.search(between.text)
    if not children(host, "dobj", "prep", "auxpass", "xcomp") or join[0].nbor(-1).pos_ == "VERB":
        return False
    if _SAFEGUARD.match(tail.text):
        near = (*between[-4:], *children(host, "dobj"))
        return host.lemma_ not in {"be", "use"} and not any(_NEEDS_TO.fullmatch(word.lemma_) for word in near)
    needy = (host, *(token for token in between if token.pos_ != "AUX"))
    if any(word.tag_ == "TO" or _NEEDS_TO.fullmatch(word.lemma_) for word in needy):
        return False
    return verb.dep_ == "advcl" or bool(_MAKES.fullmatch(host.lemma_))


def _is_aim(join: Span, host: Token) -> bool:
    doc, modal = join.doc, modal_of(host)
    claim, between = doc[clause_start(host) : join.start], doc[host.i + 1 : join.start]
    tail, comma = doc[join.end : -1], join[0].nbor(-1).text == ","
    if words(tail) < 5 or words(between) < 2 or not scope.is_plain_claim(claim) or cues.CONDITION.search(tail.text):
        return False
    # In "bans staff from using the list in order to sell", the aim is part of what is banned.
    if not comma and any(token.tag_ == "VBG" and token.nbor(-1).lower_ == "from" for token in between):
        return False
    # A power given for a purpose may be used for no other.
    if modal in {"may", "might", "could"} or re.search(", (?:and|but|or)", tail.text):
        return False
    # With a clause in between, the aim may be that clause's. A comma or "to ensure" shows that it is not.
    if scope.has_inner_clause(between) and (
        not (comma or _SAFEGUARD.match(tail.text)) or cues.CONDITION.search(between.text) or children(host, "ccomp")
    ):
        return False
    if join[-1].lower_ != "to":
        needed = cues.any_of("need|needs|require[sd]?|necessary").search(claim.text) and not comma
        return not needed and not cues.any_of("manner|way|enough|sufficient\\w*").search(claim.text)
    # An order or offer is explained only by a general aim. A plain report of what is done, by any aim.
    reported = modal in {"", "will"} and not is_imperative(host) and not scope.opens_with_condition(host)
    aims = scope.GENERAL_AIMS if is_imperative(host) or modal == "can" else scope.AIMS
    if not aims.match(tail.text) and not (reported and len(join) > 1):
        return False
    if re.search(f", {scope.LIMIT.pattern}", tail.text):
        return False
    if len(join) > 1:
        return bool(_SAFEGUARD.match(tail.text)) or not scope.NEED.search(claim.text)
    return _is_free(join, host)


def find(doc: Doc) -> Iterator[Splices]:
    for join in matches(doc, _PURPOSE):
        host = scope.host_of(join)
        if (
            host is not None
            and (host.dep_ == "ROOT" or is_clause(host) or tensed(host) != host)
            and _is_aim(join, host)
        ):
            yield [cut(join[0], join[0], "this was" if tensed(host).tag_ == "VBD" else "this is")]


PATTERN = Pattern(
    "discourse",
    "The aim now has its own sentence.",
    find,
    examples={
        "Owners are required to keep a record of each repair to ensure that the lift stays safe.": (
            "Owners are required to keep a record of each repair. This is to ensure that the lift stays safe."
        ),
        "We record all calls to the helpline so that we can train our staff.": (
            "We record all calls to the helpline. This is so that we can train our staff."
        ),
        "We inspect each kitchen twice a year to ensure that the food is safe.": (
            "We inspect each kitchen twice a year. This is to ensure that the food is safe."
        ),
    },
    leave_alone=(
        "The code bans staff from using the tenant list in order to sell goods to the people on it.",
        "The discount is given in return for the agreement to provide a space for the market stalls.",
        "You must pass both parts of the test in order to drive a bus on public roads.",
        "Students must attend every class in order to retain their place on the course.",
        "An officer may enter your home to prevent serious damage to the building.",
        "Employers must take reasonable steps to ensure that the workplace is safe.",
        "Do not move the barrier to allow other cars into the street.",
    ),
)
