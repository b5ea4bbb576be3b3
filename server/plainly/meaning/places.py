"""Where two texts differ, found from the words on either side, so that a clause may have moved."""

from dataclasses import dataclass, field

from plainly.meaning.comparison import Comparison, Side
from plainly.meaning.terms import Term
from plainly.parsing import Span

PROBE_WORDS = 4
PROBE_CONTEXT = 4


@dataclass(eq=False)
class Place:
    """The terms between two words that both texts have. A sentence's edge is None."""

    in_source: bool
    left: Term | None
    right: Term | None = None
    terms: list[Term] = field(default_factory=list)
    facing: list[Term] = field(default_factory=list)
    """What stands beside the same two words in the other text."""
    closed: bool = False
    """The two words are neighbours there too, so `facing` is exactly what stands in this place."""

    @property
    def probe(self) -> tuple[str, str] | None:
        """A few words of the source, and the same with the rewrite's words in this place. The entailment model reads
        such a pair far more closely than two long sentences."""
        old, new = (self.terms, self.facing) if self.in_source else (self.facing, self.terms)
        here, there = words_of(old), words_of(new)
        if here is None or there is None or max(len(here), len(there)) > PROBE_WORDS:
            return None
        if not all(any(term.sort == "word" for term in side) for side in (old, new)):
            return None
        before = here.doc[max(here.sent.start, here.start - PROBE_CONTEXT) : here.start].text_with_ws
        after = here.doc[here.end : min(here.sent.end, here.end + PROBE_CONTEXT)].text
        return f"{before}{here.text} {after}", f"{before}{there.text} {after}"


def words_of(terms: list[Term]) -> Span | None:
    """From the first to the last term that carries meaning."""
    full = [term for term in terms if term.sort != "glue"]
    return full[0].token.doc[full[0].token.i : full[-1].token.i + full[-1].length] if full else None


def _places(side: Side, in_source: bool) -> list[Place]:
    found = [Place(in_source, None)]
    for term in side.terms:
        if term.key == ".":
            found.append(Place(in_source, None))
        elif term.twin and term.sort != "glue":
            found[-1].right = term
            found.append(Place(in_source, term))
        elif not term.twin:
            found[-1].terms.append(term)
    return found


def places(both: Comparison) -> list[Place]:
    old, new = _places(both.source, True), _places(both.rewrite, False)
    for ours, theirs in ((old, new), (new, old)):
        after = {place.left.twin: place for place in theirs if place.left}
        before = {place.right.twin: place for place in theirs if place.right}
        for place in ours:
            near = list(filter(None, (after.get(place.left), before.get(place.right))))
            for other in near:
                ends = (other.left and other.left.twin, other.right and other.right.twin)
                place.closed |= ends == (place.left, place.right)
            place.facing = max((other.terms for other in near), key=lambda terms: _likeness(place, terms), default=[])
    return [place for place in old + new if place.terms]


def _likeness(place: Place, terms: list[Term]) -> float:
    pairs = [(a.token, b.token) for a in place.terms for b in terms if "glue" not in (a.sort, b.sort)]
    return max((a.similarity(b) for a, b in pairs if a.has_vector and b.has_vector), default=-1)
