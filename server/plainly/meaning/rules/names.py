from collections.abc import Iterator
from itertools import pairwise

from plainly.english.names import names_in, new_names, vocabulary
from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.rule import rule
from plainly.parsing import Span


def _proper(side: Side) -> set[int]:
    """Where the parse finds a name of two words or more, which may open a sentence."""
    pairs = pairwise(side.doc)
    return {one.idx for one, other in pairs if one.pos_ == other.pos_ == "PROPN" and other.text[0].isupper()}


def _only_in(side: Side, other: Side) -> list[Span]:
    found = new_names(side.text, vocabulary(other.text), _proper(side))
    names = filter(None, (side.doc.char_span(*place, alignment_mode="expand") for place in found))
    addresses = (term for term in side.changed if term.sort == "address" and term.key not in other.keys)
    return [*names, *(side.words(term, 0) for term in addresses)]


@rule(
    "name",
    "A name, defined term or address {}changed",
    catches=[
        ("Commence your Attendance Allowance claim.", "Start your Attendance Payment claim."),
        ("Commence your Attendance Allowance claim.", "Start your attendance allowance claim."),
        ("Submit it at www.example.org/terminate-tenancy.", "Send it at www.example.org/end-tenancy."),
        ("Write to assistance@example.org.", "Write to help@example.org."),
        ("The rate was changed.", "The rate was changed by HMRC."),
    ],
    passes=[
        ("Commence your Attendance Allowance claim.", "Start your Attendance Allowance claim."),
        ("Submit it to assistance@example.org.", "Send it to assistance@example.org."),
    ],
)
def names(both: Comparison) -> Iterator[Finding]:
    source, rewrite = both.source, both.rewrite
    yield from (Finding("lost", name) for name in _only_in(source, rewrite))
    yield from (Finding("added", None, name) for name in _only_in(rewrite, source))
    written = {token.text for token in rewrite.doc}
    for start, end in names_in(source.text, _proper(source)):
        name = source.doc.char_span(start, end, alignment_mode="expand")
        terms = [term for token in name or () if (term := source.at.get(token.i))]
        if sum(bool(term.twin and term.twin.token.is_lower) and term.text not in written for term in terms) > 1:
            yield Finding("capitals", name, None, "{old} lost its capitals.")
