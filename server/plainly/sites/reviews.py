"""Editors' decisions about sentences. A decision is tied to its source's exact text, so it lapses when that changes."""

import re
from dataclasses import asdict
from typing import get_args

from sqlalchemy import ColumnElement, Select, and_, func, select

from plainly.core.blocks import Block, Run
from plainly.core.errors import InputError, PlainlyError, TooLarge
from plainly.core.profiles import Profile
from plainly.core.reading import Reading
from plainly.core.tasks import Editorial, Task
from plainly.english.sentences import Sentence
from plainly.parsing import sentence_spans
from plainly.sites.database import LARGEST_NUMBER, count, editing, owned, transaction
from plainly.sites.rules import revise
from plainly.sites.tables import Occurrence, Review, ReviewState, SitePage, now
from plainly.sites.text import digest, one_line

MAX_CHARACTERS = 2000
MAX_WITHOUT_PAGE = 20_000
STATES = (*get_args(ReviewState), "lapsed")
_PAGES_NAMED = 3
_CANNOT_BE_SHOWN = {
    "kind": "markup",
    "message": "This wording changes a link, or a change runs across the edge of bold or other marked-up text. "
    "Plainly never moves markup, so readers would see the original sentence there.",
}
_OTHER_FIGURES = {
    "kind": "figures",
    "message": "This wording adds or drops a number written in figures. As a safeguard, the script on your pages "
    "would leave the whole paragraph as it is.",
}
_FIGURES = re.compile("[0-9]+")


class Warned(PlainlyError):
    code = "warnings"
    status = 409

    def __init__(self, warnings: list[dict[str, str]]) -> None:
        super().__init__("Not approved: the check has warnings. Change the text, or accept the warnings.")
        self.warnings = warnings


def _in_state(state: str) -> ColumnElement[bool]:
    if state not in STATES:
        raise InputError(f"state: choose one of {', '.join(STATES)}.")
    return Review.lapsed.is_(True) if state == "lapsed" else and_(Review.state == state, Review.lapsed.is_(False))


def listing(site_id: str, state: str | None = None, page: int | None = None, search: str = "") -> Select[Review]:
    query = select(Review).where(Review.site_id == site_id).order_by(Review.id)
    if state:
        query = query.where(_in_state(state))
    if page:
        query = query.join(Occurrence).where(Occurrence.page_id == min(page, LARGEST_NUMBER))
    return query.where(Review.source.icontains(one_line(search), autoescape=True)) if search else query


def counts(site_id: str, page: int | None = None, search: str = "") -> dict[str, int]:
    with transaction() as session:
        return {state: count(session, listing(site_id, state, page, search)) for state in STATES}


def pages_of(reviews: list[Review]) -> dict[int, list[str]]:
    """The first few pages that each sentence is on."""
    rank = func.row_number().over(partition_by=Occurrence.review_id, order_by=SitePage.id).label("rank")
    found: dict[int, list[str]] = {review.id: [] for review in reviews}
    query = select(Occurrence.review_id, SitePage.name, rank).join(SitePage).where(Occurrence.review_id.in_(found))
    ranked = query.subquery()
    with transaction() as session:
        for number, name, _ in session.execute(select(ranked).where(ranked.c.rank <= _PAGES_NAMED)):
            found[number].append(name)
    return found


def find(site_id: str, number: int) -> Review:
    with transaction() as session:
        return owned(session, Review, site_id, number)


def add(site_id: str, source: str) -> Review:
    """The review of a sentence, which is made if no job has met the sentence yet."""
    source = _wording(source)
    if len(sentence_spans(source)) != 1:
        raise InputError("A review is of one sentence. Add each sentence by itself.")
    with editing(site_id) as (session, _):
        review = session.scalar(select(Review).where(Review.site_id == site_id, Review.digest == digest(source)))
        if review is None:
            on_a_page = select(Occurrence).where(Occurrence.review_id == Review.id).exists()
            if count(session, listing(site_id).where(~on_a_page)) >= MAX_WITHOUT_PAGE:
                raise TooLarge(f"A site may have at most {MAX_WITHOUT_PAGE:,} sentences that are on none of its pages.")
            runs = [(source, False)]
            review = Review(site_id=site_id, digest=digest(source), source=source, runs=runs, state="pending")
            session.add(review)
    return review


def remove(site_id: str, number: int) -> None:
    with editing(site_id) as (session, site):
        session.delete(owned(session, Review, site_id, number))
        revise(site)


def approve(site_id: str, number: int, text: str | None, by: str, *, accept_warnings: bool = False) -> Review:
    """Approve `text`, or else the suggestion. This runs the models."""
    review = find(site_id, number)
    text = _wording((review.suggestion or "") if text is None else text)
    warnings = _warnings(review, text)
    if warnings and not accept_warnings:
        raise Warned(warnings)
    return _decide(site_id, number, "approved", by, text, warnings)


def reject(site_id: str, number: int, by: str) -> Review:
    """Readers get the sentence as it was written, under every profile."""
    return _decide(site_id, number, "rejected", by, None, [])


def reopen(site_id: str, number: int) -> Review:
    return _decide(site_id, number, "pending", None, None, [])


def _decide(
    site_id: str, number: int, state: ReviewState, by: str | None, text: str | None, warnings: list[dict[str, str]]
) -> Review:
    with editing(site_id) as (session, site):
        review = owned(session, Review, site_id, number)
        review.state, review.text, review.warnings = state, text, warnings
        review.decided_by, review.decided_at = by, now() if by else None
        revise(site)
    return review


def _wording(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"The text has more than {MAX_CHARACTERS:,} characters, which is the limit.")
    if not (text := one_line(text)):
        raise InputError("The text is empty. To keep the sentence as it is, reject it.")
    return text


def _warnings(review: Review, text: str) -> list[dict[str, str]]:
    from plainly import meaning

    warnings = [asdict(reason) for reason in meaning.check(review.source, text).reasons]
    if set(_FIGURES.findall(text)) != set(_FIGURES.findall(review.source)):
        warnings.append(_OTHER_FIGURES)
    return warnings if _can_be_shown(review, text) else [*warnings, _CANNOT_BE_SHOWN]


def _can_be_shown(review: Review, text: str) -> bool:
    from plainly.admission.editorial import apply_rules

    block = Block(tuple(Run(*run) for run in review.runs))
    task = Task(block, Profile(), editorial=Editorial(approved={review.source: text}))
    sentence = Sentence(task, Reading(block.text), 0, review.source)
    apply_rules(sentence)
    return not sentence.refused
