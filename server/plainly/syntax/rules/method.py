"""How or by when something is done, at the end of a sentence: "by sending ...", "within 14 days of ..."."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import clause_start, is_imperative, main_verbs, matches, modal_of, tensed, words
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.nouns import do_this
from plainly.syntax.pattern import Pattern, Splices, cut

_MEANS = re.compile(r"\bby(?= (?:\w+ly )?\w{2,}ing\b)|(?<=, )using\b|\busing(?= (?:the|a|an|our|your)\b)")
# A duty stays a duty without these. A permission would grow.
_TERMS = re.compile(
    rf"{scope.DEADLINE.pattern}|\b(?:as soon as(?= (?:is )?(?:reasonably )?(?:possible|practicable))|"
    r"in (?:accordance|line|consultation|partnership|conjunction|collaboration) with|in (?:a|the same) (?:manner|way)|"
    r"(?:through|via)(?= (?:the|a|an|our|your) )|on (?:a|the) forms?|by(?= (?:\d+ )?[A-Z][a-z]+ \d)|pursuant to|"
    r"in writing(?! that| of)|at least (?:once|annually)|at the same time as|as part of|"
    r"by(?= (?:first.class|certified|registered) mail))"
)
# A report of what is done stays true without these too.
_COMPANY = cues.any_of("in (?:accordance|line|consultation|partnership|conjunction|collaboration) with|through|via")
# "May ... by" says how to use a service. With other verbs it limits a power.
_SERVICES = {"apply", "pay", "request", "report", "contact", "register", "get", "find", "book", "order", "obtain"}
_SERVICES |= {"renew", "submit", "appeal", "check", "claim", "file", "notify", "ask", "make", "access", "view", "help"}
_SERVICES |= {"join", "show", "prove", "update", "cancel", "send", "search", "place", "download", "sign"}


def _has_rival(join: Span, host: Token) -> bool:
    """With another verb in between, the phrase may belong to that one."""
    verbs = [word for word in join.doc[host.i + 1 : join.start] if word.pos_ in {"VERB", "AUX"} and word.dep_ != "amod"]
    # "The fee set by the Board" only describes a noun, and has its own complement already.
    describes = all(verb.tag_ == "VBN" and verb.dep_ == "acl" and verb.i + 2 < join.start for verb in verbs)
    return bool(verbs) and not (describes and host in {join[0].head, join.root.head} and join[0].lower_ != "in")


def find(doc: Doc) -> Iterator[Splices]:
    for pattern in (_MEANS, _TERMS):
        for join in matches(doc, pattern):
            host = scope.host_of(join)
            if host is None or len(main_verbs(doc)) > 1:
                continue
            claim, between = doc[clause_start(host) : join.start], doc[host.i + 1 : join.start]
            tail = doc[join.start : -1]
            binding = modal_of(host) in {*cues.DUTIES, "will"} or is_imperative(host)
            if pattern is _TERMS and not binding and (modal_of(host) or not _COMPANY.match(join.text)):
                continue
            if (modal_of(host) in cues.PERMISSIONS and host.lemma_ not in _SERVICES) or host.nbor().text == "place":
                continue
            if words(tail) < 6 or words(claim) < 6 or not words(between) or cues.CONDITION.search(tail.text):
                continue
            # In "notify the owner within 14 days that ...", the message is still to come.
            unsaid = host.lemma_ in {"notify", "inform", "advise", "tell"} and " that " in tail.text
            if unsaid or re.search(r", (?:together|along) with", tail.text):
                continue
            if _has_rival(join, host) or join[0].dep_ == "prt":
                continue
            if not scope.is_plain_claim(claim) or cues.HEDGE.search(claim.text) or scope.LIMIT.search(between.text):
                continue
            asides = "," in doc[tensed(host).i : join.start - 1].text
            opener = do_this(host)
            if opener and not asides and not re.search(r"\b(?:and|but) (?:shall|must|may|will)\b", tail.text):
                yield [cut(join[0], join[0], opener)]


PATTERN = Pattern(
    "discourse",
    "One sentence now says what is done, and the next says how or by when.",
    find,
    examples={
        "You can report a missed collection by calling the helpline on any working day.": (
            "You can report a missed collection. You can do this by calling the helpline on any working day."
        ),
        "The owner must send the form to the council within 14 days of the date of sale.": (
            "The owner must send the form to the council. The owner must do this within 14 days of the date of sale."
        ),
    },
    leave_alone=(
        "The clerk must notify the owner of the boat within 14 days that the mooring fee is late.",
        "You can cancel the whole contract within 14 days of the date of sale.",
        "You must report any accident that happens within 14 days of the date of sale.",
        "You can only renew the permit by calling the helpline on a working day.",
    ),
)
