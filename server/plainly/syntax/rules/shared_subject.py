"""One subject with two verbs. The subject, and any modal that covers both verbs, are said again."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    auxiliaries,
    children,
    clause_start,
    finite_verbs,
    is_enclosed,
    is_finite,
    is_imperative,
    is_passive,
    main_verbs,
    matches,
    modal_of,
    subject_of,
    tensed,
    words,
)
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.nouns import refer_back
from plainly.syntax.pattern import Pattern, Splice, Splices, cut, end_of, word_before

_JOIN = re.compile(r"\b(?:and|but|or)\b")
_ALREADY_LINKED = cues.any_of(
    "also|only|then|therefore|thus|so|instead|thereafter|subsequently|later|in addition|hence"
)
_COMPLEMENTS = ("dobj", "attr", "acomp", "ccomp", "xcomp", "prep", "agent", "oprd", "advcl")


def _has_rival(between: Span, first: Token, second: Token) -> bool:
    """Could the second verb be joined to a verb in `between` instead?"""
    lead = tensed(second)
    finite = [verb for verb in finite_verbs(between) if verb.dep_ != "amod" and not is_enclosed(verb)]
    # A comma closes any clause in between, if the two main verbs have the same form.
    closed = between.doc[between.end].text == "," and "," not in between.text and lead.tag_ == tensed(first).tag_
    if lead.tag_ == "MD":
        modals = {token.norm_ for token in between if token.tag_ == "MD"}
        parallel = lead.norm_ in {"shall", "must", modal_of(first)}
        return lead.norm_ in modals or (not parallel and bool(finite))
    if lead.tag_ in {"VBZ", "VBD"} or (lead.tag_ == "VBP" and lead.pos_ == "AUX"):
        return bool(finite) and not closed
    alike = {"VBN", "VBD"} if lead.tag_ == "VBN" else {"VB", "VBP", "MD"}
    return any(token.tag_ in alike and not is_enclosed(token) for token in between)


def _shared_helpers(lead: Token, second: Token) -> list[str] | None:
    """The auxiliaries and hedges of the first verb that also cover the second; None if they cannot be repeated."""
    doc, own = lead.doc, tensed(second)
    helpers = auxiliaries(lead)
    tag = "VBN" if own.tag_ == "VBD" and own == second and modal_of(lead) and lead.tag_ == "VBN" else own.tag_
    if tag in {"MD", "VBZ", "VBD"} or (tag == "VBP" and (own.pos_ == "AUX" or not modal_of(lead))):
        if own == second and own.tag_ == "VBD" and helpers:
            return None
        hedged = cues.HEDGE.search(doc[: lead.i + 2].text) and not modal_of(second)
        return None if hedged else []
    if (
        children(lead, "neg")
        or not helpers
        or any(not helper.norm_.isalpha() or len(helper.norm_) < 2 for helper in helpers)
    ):
        return None
    if own.tag_ in {"VB", "VBP"} and helpers[0].tag_ == "MD":
        shared = helpers[:1]
    elif tag == lead.tag_ and own == second and not (is_passive(lead) and children(second, "dobj")):
        shared = helpers
    else:
        return None
    others = [
        word for word in doc[helpers[0].i : lead.i] if word not in helpers and word.lower_ not in {"also", "then"}
    ]
    if any(not cues.HEDGE.match(word.text) and word.lower_ not in {"promptly", "immediately"} for word in others):
        return None
    return [word.text if word.is_alpha else word.norm_ for word in sorted([*shared, *others])]


def _is_safe(join: Token, first: Token, second: Token) -> bool:
    doc = join.doc
    between, after = doc[first.i + 1 : word_before(join).i + 1], doc[join.i + 1 : -1]
    own_modal = tensed(second).tag_ == "MD"
    if (
        words(between) < 2
        or words(after) < 4
        or not children(first, *_COMPLEMENTS)
        or _has_rival(between, first, second)
    ):
        return False
    if scope.is_unfinished(between[-1]) or between[-1].tag_ == "RP" or cues.FOCUS.search(doc[: join.i].text):
        return False
    # "take a copy of, and keep, the form" and "give and receive help" share their object.
    if not own_modal and (second.nbor().pos_ == "CCONJ" or "," in doc[second.i : second.i + 3].text):
        return False
    if any(token.tag_ == "IN" and token.nbor().text == "," for token in after):
        return False
    if modal_of(first) in cues.DUTIES and not own_modal and scope.has_purpose(after) and join.nbor(-1).text != ",":
        return False
    has_object = children(first, "dobj", "attr", "acomp", "ccomp", "xcomp", "auxpass") or first.tag_ == "VBN"
    if children(second, "dobj") and not has_object and first.lemma_ not in scope.NO_OBJECT:
        return False
    if re.search(r", (?:and|or) wh", after.text):
        return False
    limits = cues.CONDITION if own_modal or (is_finite(second) and not modal_of(first)) else scope.LIMIT
    # "Must A and may B if C": the change of force shows that the condition is for B alone.
    apart = own_modal and modal_of(second) in cues.PERMISSIONS and modal_of(first) in cues.DUTIES
    if (
        join.lower_ != "but"
        and not apart
        and (limits.search(after.text) or re.search(f", {scope.LIMIT.pattern}", after.text))
    ):
        return False
    # A limit on the first verb may be meant for both.
    aside = "," in doc[tensed(first).i : first.i].text and not own_modal
    if aside or cues.CONDITION.search(doc[clause_start(first) : join.i].text):
        return False
    if join.lower_ == "or":
        return modal_of(second) in cues.PERMISSIONS and scope.is_plain_claim(doc[clause_start(first) :])
    # "You can leave and pay later" permits the two together.
    return own_modal or modal_of(first) not in cues.PERMISSIONS or join.nbor(-1).text == ","


def _restart(join: Token, lead: Token, second: Token) -> Splices | None:
    doc, subject, rest = join.doc, subject_of(lead), join.nbor()
    carried = scope.carried_opening(lead)
    if join.lower_ == "or" and scope.opens_with_condition(lead):
        carried = ""  # "Or" already ties the choice to its condition.
    if carried is None:
        return None
    link = "" if join.lower_ == "and" else f"{join.lower_} "
    negative = children(lead, "neg") or cues.NEGATION.search(doc[rest.i : second.i + 2].text)
    also = not (link or negative or _ALREADY_LINKED.search(doc[rest.i : second.i + 2].text))
    if subject is None:
        if not is_imperative(second) or negative or link:
            return None
        return [cut(join, rest, f"{carried}{'also' if also else ''}".strip())]
    name, helpers = refer_back(subject), _shared_helpers(lead, second)
    if name is None or helpers is None or (subject.lower_ == "it" and children(lead, "ccomp", "xcomp", "acomp")):
        return None
    if any(token.tag_ != "RB" for token in doc[subject.right_edge.i + 1 : tensed(lead).i] if not token.is_punct):
        return None
    own = tensed(second)
    # "Also" adds one more of the same kind. It reads wrongly when the force or the voice changes.
    if not helpers and (modal_of(second) != modal_of(lead) or is_passive(second) != is_passive(lead)):
        also = False
    if also and not helpers and (own != second or own.lemma_ == "be"):
        return [cut(join, rest, f"{link}{carried}{name}"), Splice(end_of(own), end_of(own), " also")]
    verb_words = [*helpers[:1], *(["also"] if also else []), *helpers[1:]]
    return [cut(join, rest, " ".join([f"{link}{carried}{name}", *verb_words]))]


def find(doc: Doc) -> Iterator[Splices]:
    for span in matches(doc, _JOIN):
        join, verbs = span[0], main_verbs(doc[: span.start])
        second = next(iter(main_verbs(doc[join.i :])), None)
        if not verbs or second is None or second.dep_ != "conj" or subject_of(second) or join.head not in verbs:
            continue
        if any(token.pos_ not in {"ADV", "AUX", "PART"} or token.tag_ == "TO" for token in doc[join.i + 1 : second.i]):
            continue
        # Three or more actions read better as a list.
        lead = verbs[0]
        if len(verbs) > 1 or second.conjuncts != (lead,) or children(lead, "expl", "csubj"):
            continue
        if _is_safe(join, lead, second) and (restart := _restart(join, lead, second)):
            yield restart


PATTERN = Pattern(
    "clauses",
    "One sentence gave two actions. Each now has its own sentence, which says again who acts.",
    find,
    examples={
        "The landlord must protect the deposit and give you a written receipt.": (
            "The landlord must protect the deposit. The landlord must also give you a written receipt."
        ),
        "A driver who is stopped shall show a licence and shall give a home address.": (
            "A driver who is stopped shall show a licence. That driver shall also give a home address."
        ),
        "If you move, you must tell the council and return your old permit.": (
            "If you move, you must tell the council. In that case, you must also return your old permit."
        ),
        "We will usually check the form and send you a decision.": (
            "We will usually check the form. We will also usually send you a decision."
        ),
        "You can renew the pass online, or take the form to a library.": (
            "You can renew the pass online. Or you can take the form to a library."
        ),
    },
    leave_alone=(
        "You must sign the form, attach a photograph and pay the standard fee.",
        "Any such request must be made in writing and received within one calendar month of this letter.",
        "The report starts a debate on a new road that carries more buses, cuts noise and lasts many more years.",
        "You must not park on the grass and leave the engine running.",
        "You must pay the fine or attend a safety course.",
        "You must sign the form and return the keys within 14 days.",
        "We will repair the door and replace the lock if you report the crime.",
        "No tenant shall keep a dog and let it into the garden.",
        "You can book a visit to the office and bring the signed form.",
        "You will need to work with families, show a lot of patience and be a good listener.",
        "The officer must review and approve the plan for the site.",
        "We may ask you to leave the building and return your visitor badge.",
    ),
)
