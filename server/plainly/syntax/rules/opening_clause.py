"""A sentence that opens with a contrast or a reason: "Although A, B", "Because A, B"."""

from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import clause_in, is_clause, modal_of, root_of, tensed, words
from plainly.parsing import Doc
from plainly.syntax.pattern import Pattern, Splice, Splices, capitalised, cut, end_of

_LINKS = {"although": "but", "though": "but", "while": "but", "whilst": "but"}
_LINKS |= {"because": "so", "as": "so", "since": "so"}
# These describe a lasting state, so "as" before them gives a reason and not a time.
_STATES = cues.any_of("designed|intended|licensed|based|funded|composed|includes?|contains?|depends?|applies")


def find(doc: Doc) -> Iterator[Splices]:
    mark = doc[1] if doc[0].lower_ == "even" else doc[0]
    verb, link = mark.head, _LINKS.get(mark.lower_)
    if link is None or mark.dep_ != "mark" or verb.head != root_of(doc) or not is_clause(verb):
        return
    end = verb.right_edge
    comma = end if end.text == "," or end.i + 1 == len(doc) else end.nbor()
    first, second = doc[mark.i + 1 : comma.i], doc[comma.i + 1 : -1]
    if comma.text != "," or min(words(first), words(second)) < 4 or clause_in(second) is None:
        return
    if first[0].lower_ in {"if", "of", "a"} or second[0].lower_ in {"and", "but", "or", "so", "yet", "however"}:
        return
    if mark.lower_ in {"while", "whilst", "as", "since"}:
        # These words also give a time: "While you are abroad, ...".
        timeless = bool(modal_of(verb) or cues.NEGATION.search(first.text) or cues.HEDGE.search(first.text))
        if link == "but":
            timeless = modal_of(verb) in {"may", "might", "will"} or bool(cues.HEDGE.search(first.text))
            # A thing that "does not" is a fact about it; "while you do not work" is a time.
            impersonal = first[0].pos_ != "PRON" and " does not " in first.text
            timeless = timeless or impersonal or bool(cues.any_of("willing|only allowed").search(first[:5].text))
        state = (verb.lemma_ == "be" and verb.tag_ != "VBD") or (
            bool(_STATES.fullmatch(verb.text)) and tensed(verb).tag_ != "VBD"
        )
        if not timeless and not (link == "so" and state):
            return
    if link == "so" and cues.any_of("therefore|thus").search(second.text):
        link = ""
    yield [Splice(0, end_of(first[0]), capitalised(first[0].text)), cut(comma, second[0], link)]


PATTERN = Pattern(
    "discourse",
    'The opening contrast or reason now has its own sentence, and "But" or "So" keeps the link.',
    find,
    examples={
        "As the course is designed for beginners, you do not need any tools.": (
            "The course is designed for beginners. So you do not need any tools."
        ),
        "Although the advice is free, you must book a place.": "The advice is free. But you must book a place.",
        "Because the lift is broken, the clinic has moved downstairs.": (
            "The lift is broken. So the clinic has moved downstairs."
        ),
    },
    leave_alone=(
        "While you are in hospital, your payments will stop.",
        "While you cannot work, you will get sick pay.",
        "Since the scheme began, we have planted many trees.",
        "As your child gets older, the rate will change.",
    ),
)
