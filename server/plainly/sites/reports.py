"""Readers' reports of wrong rewrites."""

from contextlib import suppress

from sqlalchemy import Select, select

from plainly.core.errors import InputError, PlainlyError
from plainly.sites import markup, pages, reviews
from plainly.sites.database import count, editing, owned, transaction
from plainly.sites.registry import origins_of
from plainly.sites.tables import Report, Review, Runs
from plainly.sites.text import origin_of, web_url
from plainly.web.errors import Busy

MAX_REPORTS = 5000


def listing(site_id: str) -> Select[Report]:
    return select(Report).where(Report.site_id == site_id).order_by(Report.id.desc())


def add(site_id: str, url: str, original: str, rewrite: str, comment: str, runs: Runs | None = None) -> None:
    page = web_url(url).copy_with(query=None)  # a query can say who the reader is
    if origin_of(page) not in origins_of(site_id):
        raise InputError("url: that page is not on this site.")
    runs = markup.checked(runs, original) if runs else None
    with editing(site_id) as (session, _):
        if count(session, listing(site_id)) >= MAX_REPORTS:
            raise Busy("This site cannot take more reports until its editors have read some.", 3600)
        texts = {"original": original, "rewrite": rewrite, "comment": comment}
        session.add(Report(site_id=site_id, url=str(page), runs=runs, **texts))


def find(site_id: str, number: int) -> Report:
    with transaction() as session:
        return owned(session, Report, site_id, number)


def review_of(report: Report) -> Review:
    """The review of the reported sentence, which learns its markup from the report, or else from its page."""
    markups = [report.runs] if report.runs else []
    if not markups:
        with suppress(PlainlyError):  # the review then tells the editor that Plainly has not seen it on a page
            markups += markup.runs_in(pages.fetch_now(report.site_id, report.url).blocks, report.original)
    return reviews.add(report.site_id, report.original, markups)


def remove(site_id: str, number: int) -> None:
    with editing(site_id) as (session, _):
        session.delete(owned(session, Report, site_id, number))
