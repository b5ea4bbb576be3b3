"""The sentences and paragraphs that editors decide about, and the places where each stands."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import get_args

from sqlalchemy import ColumnElement, Select, and_, func, or_, select
from sqlalchemy.orm import Session, aliased

from plainly.core.blocks import Block
from plainly.core.errors import InputError, TooLarge
from plainly.english.readability import WORD
from plainly.parsing import sentence_spans
from plainly.sites import markup
from plainly.sites.database import LARGEST_NUMBER, count, editing, mentions, owned, transaction
from plainly.sites.tables import DECIDED_STATES, Occurrence, Paragraph, Review, ReviewState, Runs, SitePage
from plainly.sites.text import digest, one_line

MAX_CHARACTERS = 6000
MAX_WITHOUT_PAGE = 20_000
STATES = (*get_args(ReviewState), "lapsed", "not_shown")
_PAGES_NAMED = 3
_MOST_MARKUPS = 10
_MOST_COMPARED = 2000
_LEAST_LIKENESS = 0.4
_NEARLY_AS_LIKE = 0.15


@dataclass(frozen=True)
class Place:
    """One way in which a source is marked up, and the pages that have it so. A reader's report names none."""

    block: Block
    pages: list[str]


def _here() -> Select[Occurrence]:
    return select(Occurrence).where(Occurrence.review_id == Review.id)


def overruled() -> ColumnElement[bool]:
    """Of an occurrence: a decision about its whole paragraph comes first."""
    around, whole = aliased(Occurrence), aliased(Review)
    same = (around.page_id == Occurrence.page_id, around.paragraph == Occurrence.paragraph)
    decided = (whole.whole, whole.state.in_(DECIDED_STATES), around.fits, whole.id != Occurrence.review_id)
    found = select(around).join(whole, whole.id == around.review_id).where(*same, *decided)
    return found.correlate(Occurrence).exists()


def _in_state(state: str) -> ColumnElement[bool]:
    if state not in STATES:
        raise InputError(f"state: choose one of {', '.join(STATES)}.")
    here = _here().correlate(Review)
    if state == "lapsed":
        return Review.lapsed.is_(True)
    if state == "not_shown":
        return and_(Review.state == "approved", here.where(~Occurrence.fits).exists())
    current = and_(Review.state == state, Review.lapsed.is_(False))
    waiting = or_(~here.exists(), here.where(~overruled()).exists())
    return current if state in DECIDED_STATES else and_(current, waiting)


def listing(site_id: str, state: str | None = None, page: int | None = None, search: str = "") -> Select[Review]:
    query = select(Review).where(Review.site_id == site_id).order_by(Review.id)
    if state:
        query = query.where(_in_state(state))
    if page:
        query = query.where(_here().where(Occurrence.page_id == min(page, LARGEST_NUMBER)).exists())
    if search:
        query = query.where(or_(mentions(Review.source, search), mentions(func.coalesce(Review.text, ""), search)))
    return query


def counts(site_id: str, page: int | None = None, search: str = "") -> dict[str, int]:
    with transaction() as session:
        return {state: count(session, listing(site_id, state, page, search)) for state in STATES}


def pages_of(reviews: Iterable[Review], most: int | None = _PAGES_NAMED) -> dict[int, list[str]]:
    """The first few pages that each is on."""
    with transaction() as session:
        return {review.id: list(session.scalars(_page_names(review).limit(most))) for review in reviews}


def _page_names(review: Review) -> Select[str]:
    numbers = select(Occurrence.page_id).where(Occurrence.review_id == review.id)
    return select(SitePage.name).where(SitePage.id.in_(numbers)).order_by(SitePage.id)


def places_of(review: Review) -> list[Place]:
    """Each markup that a wording has to fit. Empty if Plainly has not seen the source on any page."""
    found: dict[Block, list[str]] = {}
    query = select(Occurrence.runs, Occurrence.kind, SitePage.name).join(SitePage).order_by(SitePage.id)
    with transaction() as session:
        for runs, kind, name in session.execute(query.where(Occurrence.review_id == review.id)):
            found.setdefault(markup.block_of(runs, kind), []).append(name)
    for runs in review.markups:
        found.setdefault(markup.block_of(runs), [])
    return [Place(block, list(dict.fromkeys(pages))) for block, pages in found.items()]


def overruled_on(review: Review) -> tuple[list[str], bool]:
    """The pages where a decision about the paragraph comes before this one, and whether that is so everywhere."""
    query = select(SitePage.name, overruled()).join(Occurrence).where(Occurrence.review_id == review.id)
    with transaction() as session:
        found = session.execute(query).all()
    pages = [name for name, covered in found if covered]
    return list(dict.fromkeys(pages)), bool(pages) and len(pages) == len(found) and not review.markups


def paragraphs_of(review: Review) -> list[str]:
    """The first few different paragraphs that a sentence is part of."""
    same = and_(Paragraph.page_id == Occurrence.page_id, Paragraph.position == Occurrence.paragraph)
    query = select(Paragraph.runs).join(Occurrence, same).where(Occurrence.review_id == review.id)
    with transaction() as session:
        found = session.scalars(query.order_by(Paragraph.page_id).limit(_MOST_COMPARED))
        texts = dict.fromkeys(one_line(markup.block_of(runs).text) for runs in found)
    return [text for text in texts if text != review.source and len(text) <= MAX_CHARACTERS][:_PAGES_NAMED]


def successors(review: Review) -> list[Review]:
    """The current sources that are most like a lapsed one, which may be what it has become."""
    words = sorted(set(WORD.findall(review.source)), key=lambda word: (-len(word), word))[:4]
    query = listing(review.site_id).where(~Review.lapsed, Review.whole == review.whole).order_by(None)
    query = query.where(or_(False, *(mentions(Review.source, word) for word in words)))
    with transaction() as session:
        others = list(session.scalars(query.order_by(Review.id.desc()).limit(_MOST_COMPARED)))
    likeness = {other: SequenceMatcher(None, other.source.split(), review.source.split()).ratio() for other in others}
    least = max(_LEAST_LIKENESS, max(likeness.values(), default=0) - _NEARLY_AS_LIKE)
    alike = [other for other in others if likeness[other] >= least]
    return sorted(alike, key=lambda other: -likeness[other])[:_PAGES_NAMED]


def find(site_id: str, number: int) -> Review:
    with transaction() as session:
        return owned(session, Review, site_id, number)


def add(site_id: str, source: str, markups: Iterable[Runs] = ()) -> Review:
    """The review of a sentence or a paragraph, which is made if there is none. `markups` are from unread pages."""
    if len(source) > MAX_CHARACTERS:
        raise TooLarge(f"The source has more than {MAX_CHARACTERS:,} characters, which is the limit.")
    if not (source := one_line(source)):
        raise InputError("The source is empty.")
    given = [markup.checked(runs, source) for runs in markups]
    with editing(site_id) as (session, _):
        review = session.scalar(select(Review).where(Review.site_id == site_id, Review.digest == digest(source)))
        review = review or _new(session, site_id, source, seen=bool(given))
        distinct = {markup.block_of(runs): runs for runs in (*review.markups, *given)}
        review.markups = list(distinct.values())[-_MOST_MARKUPS:]
        review.lapsed = review.lapsed and not given
    return review


def _new(session: Session, site_id: str, source: str, *, seen: bool) -> Review:
    if count(session, listing(site_id).where(~_here().exists())) >= MAX_WITHOUT_PAGE:
        raise TooLarge(f"A site may have at most {MAX_WITHOUT_PAGE:,} sentences that are on none of its pages.")
    whole = len(sentence_spans(source)) > 1
    query = select(Paragraph).join(SitePage).where(SitePage.site_id == site_id, Paragraph.digest == digest(source))
    paragraphs = list(session.scalars(query))
    if whole and not (paragraphs or seen):
        raise InputError("A review is of one sentence, or of a whole paragraph of a page that a job has read.")
    review = Review(site_id=site_id, digest=digest(source), source=source, whole=whole, state="pending", markups=[])
    session.add(review)
    session.flush()
    session.add_all(occurrence_of(review, paragraph) for paragraph in paragraphs)
    return review


def occurrence_of(review: Review, paragraph: Paragraph) -> Occurrence:
    place = {"page_id": paragraph.page_id, "paragraph": paragraph.position, "start": 0}
    return Occurrence(review_id=review.id, kind=paragraph.kind, runs=paragraph.runs, **place)
