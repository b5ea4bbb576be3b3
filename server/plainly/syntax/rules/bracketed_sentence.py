"""A whole sentence in brackets."""

from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import brackets, children, clause_in, words
from plainly.parsing import Doc
from plainly.syntax.pattern import Pattern, Splice, Splices, cut, end_of, move_to_end

# Moved to the end, these would point at something else.
_POINTS_BACK = cues.any_of("this|these|that|those|it|they|them|their|its|such|so|here|there|see")
_DEPENDENT = cues.any_of(f"and|or|i.?e|e.?g|that is|for example|which|who|as|{cues.CONDITION.pattern}")


def find(doc: Doc) -> Iterator[Splices]:
    for aside in brackets(doc):
        inner = aside[1:-1]
        if doc[-1].text != "." or words(inner) < 4 or inner[-1].is_punct or _DEPENDENT.match(inner.text):
            continue
        verb = clause_in(inner)
        if verb is None or words(doc[: aside.start]) < 2:
            continue
        # "(the pension people could build up)" is a noun phrase that the parser takes for a statement.
        if inner[0].lower_ in {"the", "a", "an"} and not children(verb, "dobj", "attr", "acomp", "auxpass", "ccomp"):
            continue
        if aside.end == len(doc) - 1:
            yield [cut(aside[0], inner[0]), Splice(aside[-1].idx, end_of(aside[-1]), "")]
        elif doc.text.count("(") == 1 and not (_POINTS_BACK.search(inner.text) or cues.CONDITION.search(doc.text)):
            yield move_to_end(aside, inner.text)


PATTERN = Pattern(
    "clauses",
    "A complete statement in brackets now has its own sentence.",
    find,
    examples={
        "You can book a visit online (you will need your reference number).": (
            "You can book a visit online. You will need your reference number."
        ),
    },
    leave_alone=(
        "You can book a visit online (if you have a reference number).",
        "Send the form (it is on our website) with your passport.",
    ),
)
