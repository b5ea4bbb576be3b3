"""What jobs have found: a site's pages, the sentences on each, and their rewritten blocks."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import count as counting

from sqlalchemy import Select, delete, select, update
from sqlalchemy.orm import Session

from plainly.core.blocks import Block
from plainly.core.errors import TooLarge
from plainly.core.lines import written
from plainly.core.settings import settings
from plainly.core.tasks import BlockResult, SentenceResult
from plainly.formats.markup import HtmlDocument
from plainly.sites import markup, suggestions
from plainly.sites.audit import Audit, PageAudit
from plainly.sites.database import count, editing, owned, transaction
from plainly.sites.fetcher import Fetcher
from plainly.sites.registry import origins_of
from plainly.sites.reviews import occurrence_of
from plainly.sites.rules import revise
from plainly.sites.tables import Decision, Occurrence, Paragraph, Prepared, Review, Site, SitePage, now
from plainly.sites.text import digest, one_line

_EDITORS_WAIT_SECONDS = 10
_SAME_PAGE_SHARE = 0.7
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


def numbered(name: str, taken: Iterable[str]) -> str:
    """ "index.html", or else "index.html (2)" and so on."""
    known = set(taken)
    return next(each for each in (f"{name} ({n})" if n > 1 else name for n in counting(1)) if each not in known)


def _unnumbered(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)


def versions(session: Session, site_id: str, name: str, *, numbered_too: bool) -> list[SitePage]:
    """The pages that one of this name may be a new version of."""
    if not numbered_too:
        return [page] if (page := named(session, site_id, name)) else []
    alike = listing(site_id).where(SitePage.name.startswith(_unnumbered(name), autoescape=True))
    return [page for page in session.scalars(alike) if _unnumbered(page.name) == _unnumbered(name)]


def name_for_file(session: Session, site_id: str, file: Rewritten, since: datetime) -> str:
    """A file takes the place only of an earlier version of itself: one with its name, its title and most of its words.

    A page stored `since` the job began is another of that job's files.
    """
    pages = versions(session, site_id, file.audit.name, numbered_too=True)
    words = _words(sentence.original for result in file.results for sentence in result.sentences if _is_read(sentence))
    shares = {}
    for page in pages:
        if page.audit["title"] == file.audit.title and page.updated_at < since:
            sources = select(Review.source).join(Occurrence).where(Occurrence.page_id == page.id, ~Review.whole)
            theirs = _words(session.scalars(sources))
            shares[page.name] = 2 * (words & theirs).total() / (words.total() + theirs.total() or 1)
    earlier = max((name for name in shares if shares[name] >= _SAME_PAGE_SHARE), key=shares.__getitem__, default=None)
    return earlier or numbered(_unnumbered(file.audit.name), (page.name for page in pages))


def _words(sentences: Iterable[str]) -> Counter[str]:
    return Counter(word for sentence in sentences for word in sentence.split())


def find(site_id: str, number: int) -> SitePage:
    with transaction() as session:
        return owned(session, SitePage, site_id, number)


def fetch_now(site_id: str, address: str) -> HtmlDocument:
    """For an editor who is waiting."""
    return HtmlDocument(Fetcher(origins_of(site_id), settings().fetch_networks, _EDITORS_WAIT_SECONDS).page(address)[1])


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
    _store_sentences(session, site, page, rewritten.results)
    _store_paragraphs(session, site, page, rewritten.results)
    session.add_all(Prepared(page_id=page.id, key=key, value=value) for key, value in rewritten.entries.items())
    session.flush()
    _lapse(session, site, before, [result.source for result in rewritten.results])


def forget(session: Session, site: Site, page: SitePage | None) -> None:
    if page:
        _lapse(session, site, _detach(session, page), [])
        session.delete(page)


def remove(site_id: str, number: int) -> None:
    with editing(site_id) as (session, site):
        forget(session, site, owned(session, SitePage, site_id, number))


def _detach(session: Session, page: SitePage) -> list[Occurrence]:
    found = list(session.scalars(select(Occurrence).where(Occurrence.page_id == page.id)))
    for table in (Prepared, Paragraph, Occurrence):
        session.execute(delete(table).where(table.page_id == page.id))
    return found


def _batches(values: list) -> Iterable[list]:
    return (values[start : start + _AT_ONCE] for start in range(0, len(values), _AT_ONCE))


def _lapse(session: Session, site: Site, before: list[Occurrence], blocks: Sequence[Block]) -> None:
    """Of the sources that are now on no page, keep those that an editor has ever decided about, and drop the rest."""
    nowhere = ~select(Occurrence).where(Occurrence.review_id == Review.id).exists()
    for batch in _batches([each.review_id for each in before]):
        gone = (Review.id.in_(batch), nowhere)
        session.execute(delete(Review).where(*gone, Review.version == 0))
        session.execute(update(Review).where(*gone).values(lapsed=True))
    prose = one_line(" ".join(block.text for block in blocks))
    for each in before:
        if each.paragraph < 0 and (review := session.get(Review, each.review_id)) and review.lapsed:
            for anchor in markup.anchors_of(markup.block_of(each.runs)):
                if anchor.text not in prose:
                    _erase(session, review, anchor.text)
                    revise(site)


def _erase(session: Session, review: Review, words: str) -> None:
    """Words that may have stood in `data-plainly="off"` go from a decision that was made while jobs still read it."""
    review.source, review.suggestion = review.source.replace(words, "[…]"), None
    review.digest = digest(f"{review.id} {review.source}")
    steps = session.scalars(select(Decision).where(Decision.review_id == review.id))
    for row in (review, *steps):
        row.text, row.warnings = row.text and row.text.replace(words, "[…]"), []


def _reviews(session: Session, site: Site, digests: Iterable[str]) -> dict[str, Review]:
    return {
        review.digest: review
        for batch in _batches(list(digests))
        for review in session.scalars(select(Review).where(Review.site_id == site.id, Review.digest.in_(batch)))
    }


def _is_read(sentence: SentenceResult) -> bool:
    worth_review = not sentence.skipped or sentence.text != sentence.original
    return worth_review and one_line(sentence.original) == sentence.original


def _suggested(result: BlockResult, sentence: SentenceResult) -> str:
    """A list is part of the suggestion. Lines alone are not, since they differ with the reader."""
    start, end = sentence.new_start, sentence.new_end
    breaks = [each.shifted(-start) for each in result.breaks if start < each.start and each.end < end]
    if not any(each.kind == "item" for each in breaks):
        return one_line(sentence.text)
    flat = re.sub(r"\s", " ", result.block.text[start:end])
    return "\n".join(map(one_line, written(flat, breaks).splitlines()))


def _store_sentences(session: Session, site: Site, page: SitePage, results: list[BlockResult]) -> None:
    found = [(position, each) for position, result in enumerate(results) for each in result.sentences]
    known = _reviews(session, site, {digest(sentence.original) for _, sentence in found})
    found = [(position, each) for position, each in found if _is_read(each) or digest(each.original) in known]
    for position, sentence in found:
        key = digest(sentence.original)
        review = known[key] = known.get(key) or Review(site_id=site.id, digest=key, source=sentence.original)
        suggestions.suggest(review, _suggested(results[position], sentence))
        session.add(review)
    session.flush()
    for position, sentence in found:
        review, block = known[digest(sentence.original)], results[position].source
        place = {"page_id": page.id, "paragraph": position, "start": sentence.start, "kind": block.kind}
        runs = markup.runs_of(block, sentence.start, sentence.end)
        _place(session, review, Occurrence(review_id=review.id, runs=runs, **place))


def _store_paragraphs(session: Session, site: Site, page: SitePage, results: list[BlockResult]) -> None:
    paragraphs = [
        Paragraph(
            page_id=page.id,
            position=position,
            digest=digest(one_line(result.source.text)),
            kind=result.source.kind,
            runs=markup.runs_of(result.source, result.sentences[0].start, result.sentences[-1].end),
        )
        for position, result in enumerate(results)
        if len(result.sentences) > 1
    ]
    session.add_all(paragraphs)
    known = _reviews(session, site, {paragraph.digest for paragraph in paragraphs})
    for paragraph in paragraphs:
        if review := known.get(paragraph.digest):
            _place(session, review, occurrence_of(review, paragraph))


def _place(session: Session, review: Review, occurrence: Occurrence) -> None:
    review.lapsed = False
    occurrence.fits = not review.text or markup.fits(markup.block_of(occurrence.runs, occurrence.kind), review.text)
    session.add(occurrence)
