"""Keeping the queue's suggestions, and editors' wording, true to the glossary as it now stands."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from plainly.core.blocks import Block
from plainly.core.lines import Wording
from plainly.core.tasks import Editorial
from plainly.english.sentences import Sentence, as_sentence, lost_terms
from plainly.sites import markup
from plainly.sites.rules import glossary_in
from plainly.sites.tables import DECIDED_STATES, Occurrence, Review
from plainly.sites.text import folded, one_line


def breaches(source: str, written: str, rules: Editorial) -> list[dict[str, str]]:
    return [{"kind": "protected", "message": message} for message in lost_terms(source, written, rules)]


def follow_glossary(session: Session, site_id: str, *, replaced: Collection[str], protected: Collection[str]) -> None:
    """Call in the transaction that has changed these terms' replacements, and protected those.

    Until a job runs the models again, a suggestion that no longer holds is the source with the glossary's replacements.
    """
    rules = glossary_in(session, site_id)
    terms = [folded(term) for term in (*replaced, *protected)]
    queued = select(Review.id, Review.source, Review.suggestion).where(Review.site_id == site_id)
    for number, source, suggestion in session.execute(queued).all() if terms else ():
        if any(map(folded(source).__contains__, terms)) and _is_outdated(source, suggestion, replaced, protected):
            review = session.get_one(Review, number)
            first = session.scalar(select(Occurrence).where(Occurrence.review_id == number).limit(1))
            result = markup.under_rules(markup.block_of(first.runs) if first else Block.of(source), rules)
            suggest(review, one_line(result.block.text))


def _is_outdated(source: str, suggestion: str | None, replaced: Collection[str], protected: Collection[str]) -> bool:
    old, new = _sentence(source), _sentence(suggestion or source)
    lost = (len(new.find(term, plural=True)) < len(old.find(term, plural=True)) for term in protected)
    return any(map(old.find, replaced)) or any(lost)


def suggest(review: Review, text: str) -> None:
    """A review that an editor asked for stays in their queue, with a suggestion or without."""
    asked_for = review.state == "pending" and not review.suggestion
    review.suggestion = text if text != review.source else None
    if review.state not in DECIDED_STATES:
        review.state = "pending" if review.suggestion or asked_for else "untouched"


def _sentence(written: str) -> Sentence:
    return as_sentence(Block.of(Wording.read(written).text))
