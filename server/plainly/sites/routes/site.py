"""/v1/sites/ID: a site's settings, its pages and their audit."""

from datetime import datetime
from typing import Any

from flask import Response
from pydantic import BaseModel, Field

from plainly.sites import access, pages, registry
from plainly.sites.access import current_site, window
from plainly.sites.audit import PageAudit
from plainly.sites.database import some
from plainly.sites.replies import NO_CONTENT, Shown, download
from plainly.sites.tables import Site
from plainly.web.operations import operation
from plainly.web.schemas import Input

blueprint = access.owners_blueprint("sites")


class SiteReply(Shown):
    id: str
    name: str
    origins: list[str] = Field([], description="Where the site id works, and where jobs may fetch from.")
    approved_only: bool
    requests_per_minute: int
    reader_requests_per_minute: int
    max_request_bytes: int
    max_pages: int


class SiteChange(Input):
    approved_only: bool = Field(description="Change only sentences that an editor has approved.")


class PageReply(Shown):
    id: int
    name: str
    updated_at: datetime
    audit: PageAudit


class PageList(BaseModel):
    pages: list[PageReply]
    total: int


def _shown(site: Site) -> dict[str, Any]:
    return SiteReply.of(site, origins=registry.origins_of(site.id))


@blueprint.get("")
@operation("Get a site's settings", reply=SiteReply, needs_key=True)
def show() -> dict[str, Any]:
    return _shown(current_site())


@blueprint.patch("")
@operation("Change a site's settings", body=SiteChange, reply=SiteReply, needs_key=True)
def change(body: SiteChange) -> dict[str, Any]:
    """Origins and limits are the operator's to change, with `plainly sites update`."""
    return _shown(registry.update_site(current_site().id, approved_only=body.approved_only))


@blueprint.get("/pages")
@operation("List the pages that jobs have read, with their figures", reply=PageList, needs_key=True)
def list_pages() -> dict[str, Any]:
    """Takes `offset` and `limit` in the query."""
    rows, total = some(pages.listing(current_site().id), *window())
    return {"pages": [PageReply.of(row) for row in rows], "total": total}


@blueprint.delete("/pages/<int:number>")
@operation("Forget a page", status=204, needs_key=True)
def forget_page(number: int) -> tuple[str, int]:
    pages.remove(current_site().id, number)
    return NO_CONTENT


@blueprint.get("/audit.csv")
@operation("Export the audit, hardest page first", reply="text/csv", needs_key=True)
def export_audit() -> Response:
    return download(pages.audit_of(current_site().id)[0].csv(), "audit.csv")
