"""Approved wording, in forms that can go back into the site's own system.

Pages are not stored, since they may hold what a site has marked as never to be read. A page is exported by reading it
again, which also keeps whatever has changed on it since the last job.
"""

import io
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from sqlalchemy import Select, select
from werkzeug.utils import secure_filename

from plainly.core.errors import InputError
from plainly.formats.files import encode
from plainly.formats.markup import HtmlDocument
from plainly.sites import markup, pages, reviews, spreadsheet
from plainly.sites.database import transaction
from plainly.sites.fetcher import Unavailable
from plainly.sites.rules import editorial_of
from plainly.sites.tables import Occurrence, Review, Site, SitePage

_COLUMNS = ("page", "original", "approved", "approved_by", "approved_at", "status")


def approved_csv(site_id: str) -> bytes:
    """A row for each place of each approved wording, in the order of its page."""
    query = (
        select(SitePage.name, Review, Occurrence.fits, reviews.overruled())
        .select_from(Review)
        .outerjoin(Occurrence)
        .outerjoin(SitePage, SitePage.id == Occurrence.page_id)
        .where(Review.site_id == site_id, Review.state == "approved")
        .order_by(SitePage.name.is_(None), SitePage.name, Occurrence.paragraph, Occurrence.start, Review.id)
    )
    with transaction() as session:
        return spreadsheet.write(_COLUMNS, (_row(*found) for found in session.execute(query)))


def _row(page: str | None, review: Review, fits: bool | None, overruled: bool) -> tuple[object, ...]:
    status = "lapsed" if review.lapsed else "not shown" if fits is False or overruled else "current"
    when = review.decided_at and review.decided_at.isoformat(timespec="seconds")
    return page, review.source, review.text, review.decided_by, when, status


def pages_with_approvals(site_id: str) -> Select[SitePage]:
    approved = select(Occurrence.page_id).join(Review).where(Review.site_id == site_id, Review.state == "approved")
    return pages.listing(site_id).where(SitePage.id.in_(approved))


def with_approved(site: Site, document: HtmlDocument) -> bytes:
    """The page with nothing changed but the approved wording."""
    rules = replace(editorial_of(site), approved_only=True)
    return encode(document.render([markup.under_rules(block, rules) for block in document.blocks]), html=True)


def approved_page(site: Site, page: SitePage) -> bytes:
    if not page.name.startswith(("https://", "http://")):
        raise InputError("This page was uploaded, and Plainly keeps no copy. Send the file again to export it.")
    try:
        return with_approved(site, pages.fetch_now(site.id, page.name))
    except Unavailable as error:
        raise InputError(f"{error} Try again, or send the page as a file.") from None


def file_name(name: str) -> str:
    path = urlsplit(name).path if name.startswith(("https://", "http://")) else name
    return f"{secure_filename(PurePosixPath(path).stem) or 'index'}.html"


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            stem = pages.numbered(
                name.removesuffix(".html"), (each.removesuffix(".html") for each in archive.namelist())
            )
            archive.writestr(f"{stem}.html", data)
    return packed.getvalue()
