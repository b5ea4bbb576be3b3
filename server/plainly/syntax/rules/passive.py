"""Passive to active, when the sentence names who acts."""

from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import auxiliaries, children, is_enclosed, is_main, is_plural, modal_of, phrase, words
from plainly.parsing import Doc, Span, Token
from plainly.syntax.nouns import QUANTIFIER, inflect
from plainly.syntax.pattern import Pattern, Splices, capitalised, mid_sentence, replace

# "By" also gives a date, a means or an amount, so the noun after it must be one that acts.
_ACTORS = cues.any_of(
    "council|authority|board|committee|commission|court|tribunal|panel|department|office|agency|government|team|"
    "service|school|college|university|institution|bank|company|employer|employee|landlord|tenant|owner|applicant|"
    "claimant|parent|doctor|nurse|teacher|headteacher|officer|inspector|judge|mayor|director|secretary|manager|"
    "provider|creditor|lender|consumer|customer|police|staff|contractor|solicitor|worker|administrator|insurer|"
    "taxpayer|trader|student|resident|licensee|operator|registrar|commissioner|superintendent|volunteer|trust|bureau"
)
_AS_SUBJECT = {"us": "we", "you": "you", "them": "they"}
_AS_OBJECT = {"we": "us", "they": "them", "he": "him", "she": "her", "i": "me"}
_STATES = {
    "cover",
    "affect",
    "bind",
    "follow",
    "accompany",
    "surround",
    "know",
    "own",
    "owe",
    "need",
    "require",
    "bear",
}
_CONSENTS = {"approve", "authorise", "authorize", "license", "accredit", "register", "certify", "accept", "agree"}
_CONSENTS |= {
    "recognise",
    "recognize",
    "receive",
    "employ",
    "sponsor",
    "refer",
    "support",
    "endorse",
    "nominate",
    "issue",
}
_MAY_FOLLOW = {".", "within", "before", "after", "if", "when", "unless", "at", "on", "in", "to", "as", "for", "each"}
_UNMOVABLE = cues.any_of(f"{QUANTIFIER.pattern}|any|each|every|its|their|his|her|which|that|who|whose|such")


def _active_verb(verb: Token, plural: bool) -> str | None:
    helpers = [helper.lower_ for helper in auxiliaries(verb)]
    match helpers:
        case ["is" | "are"]:
            return verb.lemma_ if plural else inflect(verb.lemma_, "VBZ")
        case ["was" | "were"]:
            return inflect(verb.lemma_, "VBD")
        case ["has" | "have", "been"]:
            return f"{'have' if plural else 'has'} {verb.text}"
        case ["had", "been"]:
            return f"had {verb.text}"
        case ["is" | "are", "being"]:
            return f"{'are' if plural else 'is'} {inflect(verb.lemma_, 'VBG')}"
        case ["must" | "shall" | "should" | "will" | "would" | "can" | "may" | "could" | "might" as modal, "be"]:
            return f"{modal} {verb.lemma_}"
    return None


def _is_movable(span: Span, limit: int) -> bool:
    plain = not any((token.is_punct and token.tag_ != "HYPH") or token.dep_ in {"relcl", "acl"} for token in span)
    return plain and words(span) <= limit and not _UNMOVABLE.search(span.text)


def _changes(verb: Token, patient: Span, actor: Span) -> Splices | None:
    doc, head, helpers = verb.doc, actor.root, auxiliaries(verb)
    if not (_ACTORS.fullmatch(head.lemma_) or actor.text in _AS_SUBJECT or (head.ent_type_ == "ORG" and head.is_upper)):
        return None
    # Subject, auxiliaries, verb, "by" and actor must stand side by side.
    if patient.end + len(helpers) != verb.i or actor.start != verb.i + 2 or actor.end == len(doc):
        return None
    following = doc[actor.end]
    if following.lower_ not in _MAY_FOLLOW and not (following.text == "," and verb.dep_ == "advcl"):
        return None
    if not _is_movable(patient, 9) or not _is_movable(actor, 8) or (head.conjuncts and " or " in actor.text):
        return None
    # A phrase inside the actor may really be about the action: "by the council in May".
    if any(token.dep_ == "prep" and token.lower_ != "of" for token in actor):
        return None
    if patient.text.lower() == "it" and children(verb, "ccomp", "xcomp", "advcl"):
        return None
    # "You must be approved by the council" is no duty of the council's.
    if modal_of(verb) in cues.DUTIES and (verb.lemma_ in _CONSENTS or patient.text.lower() == "you"):
        return None
    active = _active_verb(verb, is_plural(head) or head.lower_ in {"us", "them", "police", "staff"})
    if active is None:
        return None
    subject = _AS_SUBJECT.get(actor.text, actor.text)
    moved = _AS_OBJECT.get(patient.text.lower(), mid_sentence(patient))
    return [
        replace(patient, capitalised(subject) if patient.start == 0 else subject),
        replace(doc[patient.end : actor.end], f"{active} {moved}"),
    ]


def find(doc: Doc) -> Iterator[Splices]:
    for verb in doc:
        patients, agents = children(verb, "nsubjpass"), children(verb, "agent")
        if verb.tag_ != "VBN" or len(patients) != 1 or len(agents) != 1 or verb.lemma_ in _STATES or is_enclosed(verb):
            continue
        # A second verb that shares the subject would get the wrong one.
        if (
            verb.conjuncts
            or children(verb, "dobj", "oprd", "xcomp", "prt")
            or not (is_main(verb) or verb.dep_ == "advcl")
        ):
            continue
        actors = children(agents[0], "pobj")
        later = doc[verb.i :].text
        if len(actors) != 1 or cues.any_of("it|they|and by|or by|only|which").search(later):
            continue
        if changes := _changes(verb, phrase(patients[0]), phrase(actors[0])):
            yield changes


PATTERN = Pattern(
    "passive",
    "The sentence now starts with who acts.",
    find,
    kind="voice",
    examples={
        "The form must be signed by your employer.": "Your employer must sign the form.",
        "Complaints are reviewed by the council within ten days.": "The council reviews complaints within ten days.",
        "You will be contacted by us.": "We will contact you.",
    },
    leave_alone=(
        "The form must be returned by Friday.",
        "The fee can be paid by cheque.",
        "No fee is charged by the council.",
        "The form must be signed by your employer and sent to us.",
        "The form must be signed.",
        "The course must be approved by the council.",
    ),
)
