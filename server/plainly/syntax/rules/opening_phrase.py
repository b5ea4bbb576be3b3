"""An opening phrase that gives an aim, a background or a deadline. The main point comes first, and the phrase after."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import is_imperative, main_verbs, modal_of, opening, root_of, tensed, words
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.nouns import do_this
from plainly.syntax.pattern import Pattern, Splice, Splices, capitalised, end_of, mid_sentence

_REGARDLESS = cues.any_of("notwithstanding|despite|regardless of|irrespective of|even (?:if|when|where)|whether or not")
_BACKGROUND = cues.any_of(
    "in addition to|in (?:accordance|line|keeping|partnership) with|as part of|as a result of|because of|due to|"
    "in (?:response to|recognition of|the interests? of)"
)
_AIM = re.compile(r"(?:in order |so as )?to (.+)", re.IGNORECASE)
# In the main clause, these may stand for something in the opening, which would now come later.
_POINTS_BACK = cues.any_of("he|she|his|her|such|this|these|those|said|also|so|there\\w+")


def _points_back(start: Span, claim: Span) -> bool:
    introduced = {token.head.lemma_ for token in start if token.lower_ in {"a", "an", "any"}}
    if _POINTS_BACK.search(claim.text) or " this " in start.text or any(token.lemma_ in introduced for token in claim):
        return True
    # "Their" can also stand for the main clause's own subject or object.
    return any(token.lower_ in {"it", "they", "them"} for token in claim) or claim[0].lower_ in {"its", "their"}


def _lead(start: Span, verb: Token) -> str | None:
    """The words that turn the phrase into a sentence."""
    modal, claim = modal_of(verb), verb.doc[start.end :]
    past = tensed(verb).tag_ == "VBD"
    this_is = "this was" if past else "this is"
    if _REGARDLESS.match(start.text):
        return this_is if past or start[0].lower_ == "despite" else "this applies"
    if cues.CONDITION.search(verb.doc.text) or not scope.is_plain_claim(claim):
        return None
    if scope.DEADLINE.match(mid_sentence(start)):
        return do_this(verb) if modal in cues.DUTIES and len(main_verbs(claim)) == 1 else None
    # A power given for a purpose, or under a rule, may be used in no other way.
    if _BACKGROUND.match(start.text):
        return this_is if modal not in cues.PERMISSIONS or start[1].lower_ == "addition" else None
    aim = _AIM.match(start.text)
    if not aim or modal in cues.PERMISSIONS or scope.NEED.search(claim.text):
        return None
    ordered = modal in cues.DUTIES or is_imperative(verb)
    return this_is if (scope.GENERAL_AIMS if ordered else scope.AIMS).match(aim[1]) else None


def find(doc: Doc) -> Iterator[Splices]:
    verb = root_of(doc)
    start = opening(verb)
    if words(start) < 5 or start.start or doc[-1].text != ".":
        return
    claim = doc[start.end + (doc[start.end].text == ",") : -1]
    if words(claim) < 8 or _points_back(start, claim) or re.search(f", {scope.LIMIT.pattern}", start.text):
        return
    if lead := _lead(start, verb):
        moved = re.sub(r"^as (?=part of)", "", mid_sentence(start))
        yield [
            Splice(0, end_of(claim[0]), capitalised(claim[0].text)),
            Splice(doc[-1].idx, end_of(doc[-1]), f". {capitalised(lead)} {moved}."),
        ]


PATTERN = Pattern(
    "discourse",
    "The main point now comes first. The opening phrase follows as its own sentence.",
    find,
    examples={
        "To protect the nesting birds on the island, we close the footpath from April to July.": (
            "We close the footpath from April to July. This is to protect the nesting birds on the island."
        ),
        "Regardless of the size of the boat, the owner must show a licence on the stern.": (
            "The owner must show a licence on the stern. This applies regardless of the size of the boat."
        ),
        "Within 14 days of the end of the season, the keeper must send the records to the council.": (
            "The keeper must send the records to the council. "
            "The keeper must do this within 14 days of the end of the season."
        ),
    },
    leave_alone=(
        "To qualify for the lower rate of tax, you must live in the house all year.",
        "To prevent serious damage to the building, an officer may enter your home without a warrant.",
        "Within 14 days of the end of the season, you can ask the council for a refund.",
        "To protect the nesting birds on the island, we keep dogs and walkers away from them.",
    ),
)
