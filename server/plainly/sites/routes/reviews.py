"""/v1/sites/ID/reviews, and readers' reports as their editors see them."""

from datetime import datetime
from typing import Any, Literal

from flask import g, request
from pydantic import BaseModel, Field

from plainly.core.errors import InputError
from plainly.sites import reports, reviews
from plainly.sites.access import current_site, number_argument, owners_blueprint, using_models, window
from plainly.sites.database import some
from plainly.sites.replies import NO_CONTENT, Shown
from plainly.sites.tables import Review, ReviewState
from plainly.web.operations import operation
from plainly.web.schemas import Input

blueprint = owners_blueprint("site_reviews")


class NewReview(Input):
    source: str = Field(description="One sentence, as the site has it.")


class Decision(Input):
    state: Literal["approved", "rejected", "pending"]
    text: str | None = Field(None, description="The wording to approve, if it is not the suggestion.")
    accept_warnings: bool = False


class ReviewWarning(BaseModel):
    kind: str
    message: str


class ReviewReply(Shown):
    id: int
    source: str
    suggestion: str | None
    state: ReviewState = Field(description="`untouched`: Plainly has nothing to suggest.")
    text: str | None = Field(description="The approved wording.")
    warnings: list[ReviewWarning] = Field(description="Those that were accepted with it.")
    lapsed: bool = Field(description="The source has gone from every page that it was on.")
    decided_by: str | None
    decided_at: datetime | None
    pages: list[str] = Field([], description="Up to three of the pages that it is on.")


class ReviewList(BaseModel):
    reviews: list[ReviewReply]
    total: int


class ReportReply(Shown):
    id: int
    url: str
    original: str
    rewrite: str
    comment: str
    created_at: datetime


class ReportList(BaseModel):
    reports: list[ReportReply]
    total: int


def _shown(rows: list[Review]) -> list[dict[str, Any]]:
    pages = reviews.pages_of(rows)
    return [ReviewReply.of(row, pages=pages[row.id]) for row in rows]


@blueprint.errorhandler(reviews.Warned)
def warned(error: reviews.Warned) -> tuple[dict[str, Any], int]:
    return {"error": {"code": error.code, "message": str(error)}, "warnings": error.warnings}, error.status


@blueprint.get("/reviews")
@operation("List sentences and what was decided about them", reply=ReviewList, needs_key=True)
def list_reviews() -> dict[str, Any]:
    """Takes `state` (also `lapsed`), `page` (a page's id), `search`, `offset` and `limit` in the query."""
    state, search = request.args.get("state"), request.args.get("search", "")
    rows, total = some(reviews.listing(current_site().id, state, number_argument("page"), search), *window())
    return {"reviews": _shown(rows), "total": total}


@blueprint.post("/reviews")
@operation("Find or add the review of a sentence", body=NewReview, reply=ReviewReply, needs_key=True)
def add_review(body: NewReview) -> dict[str, Any]:
    return _shown([reviews.add(current_site().id, body.source)])[0]


@blueprint.patch("/reviews/<int:number>")
@operation("Approve, edit or reject a sentence", body=Decision, reply=ReviewReply, needs_key=True)
def decide(body: Decision, number: int) -> dict[str, Any]:
    """Readers get the result at once. If the meaning check has doubts about text to approve, nothing changes: the
    reply is 409 with `warnings`, until it is sent with `accept_warnings`."""
    site_id, by = current_site().id, f"key {g.key.id} ({g.key.label})"
    if body.state == "approved":
        with using_models():
            review = reviews.approve(site_id, number, body.text, by, accept_warnings=body.accept_warnings)
    elif body.text is not None:
        raise InputError("`text` goes only with the state `approved`.")
    else:
        review = reviews.reject(site_id, number, by) if body.state == "rejected" else reviews.reopen(site_id, number)
    return _shown([review])[0]


@blueprint.delete("/reviews/<int:number>")
@operation("Forget a sentence and its decision", status=204, needs_key=True)
def remove_review(number: int) -> tuple[str, int]:
    reviews.remove(current_site().id, number)
    return NO_CONTENT


@blueprint.get("/reports")
@operation("List readers' reports, newest first", reply=ReportList, needs_key=True)
def list_reports() -> dict[str, Any]:
    """Takes `offset` and `limit` in the query."""
    rows, total = some(reports.listing(current_site().id), *window())
    return {"reports": [ReportReply.of(row) for row in rows], "total": total}


@blueprint.delete("/reports/<int:number>")
@operation("Delete a report", status=204, needs_key=True)
def remove_report(number: int) -> tuple[str, int]:
    reports.remove(current_site().id, number)
    return NO_CONTENT
