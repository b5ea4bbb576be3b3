"""An "-ing" or "-ed" phrase at the end of a sentence that comments on all of it."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    children,
    clause_start,
    is_imperative,
    matches,
    modal_of,
    root_of,
    subject_of,
    tensed,
    words,
)
from plainly.parsing import Doc
from plainly.syntax import scope
from plainly.syntax.nouns import inflect, refer_back
from plainly.syntax.pattern import Pattern, Splices, cut

_RESULT = re.compile(
    r"(?<=, )(?:thereby |thus )?(?:making|allowing|enabling|meaning|giving|resulting|leading|causing|creating|"
    r"reducing|helping|bringing|saving|leaving|ensuring)\b"
)
_DUTY = re.compile(
    r"(?<=, )(?:taking(?= (?:into )?account)|giving|stating|explaining|indicating|providing(?! that)|setting(?= out)|"
    r"summari[sz]ing|quoting|specifying|considering|ensuring|making(?= sure)|identifying|describing|enclosing)\b"
)
_BASIS = re.compile(r"\bdepending(?= (?:on|upon)\b)|(?<=, )based(?= (?:on|upon)\b)")


def _further_duties(doc: Doc) -> Iterator[Splices]:
    """ "You must write to us, giving your name" lays down a second duty."""
    for join in matches(doc, _DUTY):
        host, verb, tail = scope.host_of(join), join[0], doc[join.end : -1]
        if host is None or host.dep_ != "ROOT" or children(host, "auxpass") or words(tail) < 5:
            continue
        if any(word.tag_ == "VBG" and word.dep_ == "conj" for word in tail) or verb.dep_ == "conj":
            continue
        if not scope.is_plain_claim(doc[clause_start(host) : join.start]) or scope.LIMIT.search(tail.text):
            continue
        if scope.has_inner_clause(doc[host.i + 1 : join.start]):
            continue
        subject = subject_of(host)
        name = refer_back(subject) if subject is not None else None
        if is_imperative(host):
            yield [cut(verb, tail[0], f"when you do this, {verb.lemma_}")]
        elif name and modal_of(host) in cues.DUTIES and host.lemma_ not in {"be", "include", "have", "contain"}:
            yield [cut(verb, tail[0], f"in doing this, {name} {modal_of(host)} {verb.lemma_}")]


def find(doc: Doc) -> Iterator[Splices]:
    yield from _further_duties(doc)
    for join in matches(doc, _RESULT):
        host, verb, tail = scope.host_of(join), join[-1], doc[join.end : -1]
        if host is None or verb.dep_ != "advcl" or words(tail) < 4 or not scope.is_plain_claim(doc[: join.start]):
            continue
        if children(host, "xcomp", "ccomp") or cues.CONDITION.search(doc[root_of(doc).i : join.start].text):
            continue
        # After a duty the phrase is a further duty; beside another "-ing" word it is part of a list.
        modal, others = modal_of(host), (*doc[host.i + 1 : join.start], *tail)
        if modal in cues.DUTIES or tensed(host).tag_ == "VB" or any(word.tag_ == "VBG" for word in others):
            continue
        form = inflect(verb.lemma_, "VBD" if tensed(host).tag_ == "VBD" else "VBZ")
        yield [cut(join[0], tail[0], f"this {modal} {verb.lemma_}" if modal else f"this {form}")]
    for join in matches(doc, _BASIS):
        host, tail = scope.host_of(join), doc[join.end : -1]
        if host is None or words(tail) < 5 or cues.CONDITION.search(tail.text) or re.search(", (?:and|but)", tail.text):
            continue
        claim = doc[clause_start(host) : join.start]
        if not scope.is_plain_claim(claim) or scope.has_inner_clause(doc[host.i + 1 : join.start]):
            continue
        if join.text == "based":
            if modal_of(host) not in cues.PERMISSIONS and tensed(host).tag_ not in {"VBD", "VB"}:
                yield [cut(join[0], join[0], f"this {modal_of(host)} be" if modal_of(host) else "this is")]
        elif modal_of(host) in cues.PERMISSIONS or cues.any_of("var(?:y|ies)|differ(?:s|ent)?|or").search(claim.text):
            yield [cut(join[0], tail[0], "this depends")]


PATTERN = Pattern(
    "discourse",
    "A closing phrase about the whole sentence now has its own sentence.",
    find,
    examples={
        "You must write to the office, giving your full name and address.": (
            "You must write to the office. In doing this, you must give your full name and address."
        ),
        "We built a new ramp in June, making the hall easier to reach.": (
            "We built a new ramp in June. This made the hall easier to reach."
        ),
        "You may have to pay a fee, depending on the size of your home.": (
            "You may have to pay a fee. This depends on the size of your home."
        ),
    },
    leave_alone=(
        "You must not write to the office, giving a false name and address.",
        "You will get a full refund, depending on the date of your claim.",
    ),
)
