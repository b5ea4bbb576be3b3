"""Approved wording as CSV and as whole pages."""

from flask import Response, request

from plainly.sites import exports, pages, reading
from plainly.sites.access import current_site, owners_blueprint
from plainly.sites.replies import download
from plainly.web.operations import body_bytes, operation

blueprint = owners_blueprint("site_exports", takes_files=True)


@blueprint.get("/approved.csv")
@operation("Export all approved wording", reply="text/csv", needs_key=True)
def export_wording() -> Response:
    return download(exports.approved_csv(current_site().id), "approved.csv")


@blueprint.get("/pages/<int:number>/approved.html")
@operation("Export a page with its approved wording", reply="text/html", needs_key=True)
def export_page(number: int) -> Response:
    """The page is fetched again. Nothing else in it is changed."""
    page = pages.find(current_site().id, number)
    return download(exports.approved_page(current_site(), page), exports.file_name(page.name))


@blueprint.post("/approved.html")
@operation("Put approved wording into a page", body="application/octet-stream", reply="text/html", needs_key=True)
def export_sent_page() -> Response:
    """The body is the file itself: HTML, PDF or Word. It is not stored."""
    document = reading.read(body_bytes(), "The file", request.mimetype_params.get("charset"))
    return download(exports.with_approved(current_site(), document), "approved.html")
