"""What jobs have found: a site's pages, the sentences on each, and their rewritten blocks."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass

from sqlalchemy import Select, delete, select, update
from sqlalchemy.orm import Session

from plainly.core.blocks import Block
from plainly.core.errors import TooLarge
from plainly.core.tasks import BlockResult, SentenceResult
from plainly.sites.audit import Audit, PageAudit
from plainly.sites.database import count, editing, owned, transaction
from plainly.sites.tables import DECIDED_STATES, Occurrence, Prepared, Review, Site, SitePage, now
from plainly.sites.text import digest, one_line

_AT_ONCE = 500


@dataclass(frozen=True)
class Rewritten:
    fingerprint: str
    audit: PageAudit
    results: list[BlockResult]
    entries: Mapping[str, bytes]


def listing(site_id: str) -> Select[SitePage]:
    return select(SitePage).where(SitePage.site_id == site_id).order_by(SitePage.id)


def named(session: Session, site_id: str, name: str) -> SitePage | None:
    return session.scalar(listing(site_id).where(SitePage.name == name))


def find(site_id: str, number: int) -> SitePage:
    with transaction() as session:
        return owned(session, SitePage, site_id, number)


def audit_of(site_id: str) -> tuple[Audit, dict[str, int]]:
    """The audit, and each page's number by its name."""
    with transaction() as session:
        pages = list(session.scalars(listing(site_id)))
    return Audit(PageAudit(**page.audit) for page in pages), {page.name: page.id for page in pages}


def check_room(session: Session, site: Site) -> None:
    if count(session, listing(site.id)) >= site.max_pages:
        raise TooLarge(f"The site already has {site.max_pages:,} pages, which is its limit.")


def store(session: Session, site: Site, rewritten: Rewritten) -> None:
    """Put this in place of whatever was known of the page. Doing it twice is the same as doing it once."""
    if (page := named(session, site.id, rewritten.audit.name)) is None:
        check_room(session, site)
        page = SitePage(site_id=site.id, name=rewritten.audit.name)
    page.fingerprint, page.audit, page.updated_at = rewritten.fingerprint, asdict(rewritten.audit), now()
    session.add(page)
    session.flush()
    before = _detach(session, page)
    reviews = _reviews(session, site, rewritten.results)
    session.add_all(Occurrence(page_id=page.id, review_id=review.id) for review in reviews)
    session.add_all(Prepared(page_id=page.id, key=key, value=value) for key, value in rewritten.entries.items())
    session.flush()
    _lapse(session, before)


def forget(session: Session, page: SitePage | None) -> None:
    if page:
        _lapse(session, _detach(session, page))
        session.delete(page)


def remove(site_id: str, number: int) -> None:
    with editing(site_id) as (session, _):
        forget(session, owned(session, SitePage, site_id, number))


def _detach(session: Session, page: SitePage) -> list[int]:
    session.execute(delete(Prepared).where(Prepared.page_id == page.id))
    return list(
        session.scalars(delete(Occurrence).where(Occurrence.page_id == page.id).returning(Occurrence.review_id))
    )


def _batches(values: list) -> Iterable[list]:
    return (values[start : start + _AT_ONCE] for start in range(0, len(values), _AT_ONCE))


def _lapse(session: Session, numbers: list[int]) -> None:
    """Of the sentences that are now on no page, keep those that an editor decided about, and drop the rest."""
    nowhere = ~select(Occurrence).where(Occurrence.review_id == Review.id).exists()
    for batch in _batches(numbers):
        gone = (Review.id.in_(batch), nowhere)
        session.execute(delete(Review).where(*gone, Review.state.not_in(DECIDED_STATES)))
        session.execute(update(Review).where(*gone).values(lapsed=True))


def _reviews(session: Session, site: Site, results: list[BlockResult]) -> list[Review]:
    found = {
        digest(sentence.original): (sentence, result.source)
        for result in results
        for sentence in result.sentences
        if (not sentence.skipped or sentence.text != sentence.original)
        and one_line(sentence.original) == sentence.original
    }
    known = {
        review.digest: review
        for batch in _batches(list(found))
        for review in session.scalars(select(Review).where(Review.site_id == site.id, Review.digest.in_(batch)))
    }
    for key, (sentence, block) in found.items():
        review = known.setdefault(key, Review(site_id=site.id, digest=key, source=sentence.original))
        review.suggestion = one_line(sentence.text) if sentence.text != sentence.original else None
        review.runs, review.lapsed = _runs_of(sentence, block), False
        if review.state not in DECIDED_STATES:
            review.state = "pending" if review.suggestion else "untouched"
        session.add(review)
    session.flush()
    return list(known.values())


def _runs_of(sentence: SentenceResult, block: Block) -> list[tuple[str, bool]]:
    cut = (
        (run.text[max(0, sentence.start - start) : max(0, sentence.end - start)], run.locked)
        for run, start in zip(block.runs, block.starts, strict=True)
    )
    return [(text, locked) for text, locked in cut if text]
