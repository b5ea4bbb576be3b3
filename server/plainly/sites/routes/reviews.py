"""/v1/sites/ID/reviews, and readers' reports as their editors see them."""

from datetime import datetime
from typing import Any, Literal

from flask import g, request
from pydantic import BaseModel, Field

from plainly.core.errors import InputError
from plainly.sites import decisions, markup, reports, reviews
from plainly.sites.access import current_site, number_argument, owners_blueprint, using_models, window
from plainly.sites.database import some
from plainly.sites.decisions import Author
from plainly.sites.replies import NO_CONTENT, MarkedUp, Shown
from plainly.sites.tables import Review, ReviewState
from plainly.web.operations import operation
from plainly.web.schemas import Input

blueprint = owners_blueprint("site_reviews")


class NewReview(MarkedUp):
    source: str = Field(description="One sentence or one whole paragraph, as the site has it.")


class Decision(Input):
    state: Literal["approved", "rejected", "pending"]
    text: str | None = Field(
        None, description='The wording to approve, if it is not the suggestion. "- " starts an item.'
    )
    accept_warnings: bool = False
    version: int | None = Field(None, description="The one you saw. If there is a newer one, the reply is 409.")


class Restoring(Input):
    to: int = Field(ge=0, description="The version to go back to. 0 is undecided.")
    version: int | None = Field(None, description="The one you saw. If there is a newer one, the reply is 409.")


class ReviewWarning(BaseModel):
    kind: str
    message: str


class ReviewReply(Shown):
    id: int
    source: str
    whole: bool = Field(description="A paragraph of several sentences.")
    version: int
    suggestion: str | None
    state: ReviewState = Field(description="`untouched`: Plainly has nothing to suggest.")
    text: str | None = Field(description="The approved wording.")
    warnings: list[ReviewWarning] = Field(description="Those that were accepted with it.")
    lapsed: bool = Field(description="The source has gone from every page that it was on.")
    decided_by: str | None
    decided_at: datetime | None
    pages: list[str] = Field([], description="Up to three of the pages that it is on.")


class Step(Shown):
    version: int
    state: ReviewState
    text: str | None
    note: str
    decided_by: str
    decided_at: datetime


class Markup(BaseModel):
    pages: list[str] = Field(description="Up to three. None if it came from a report or from you.")
    anchors: list[str] = Field(description="Links and emphasis, which a wording keeps in this order.")


class FullReview(ReviewReply):
    markups: list[Markup] = Field([], description="Empty if Plainly has not seen the source on any page.")
    history: list[Step] = Field([], description="Newest first.")
    successors: list[int] = Field([], description="For a lapsed review, those that its source may have become.")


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


def _in_full(review: Review) -> dict[str, Any]:
    markups = [
        {"pages": place.pages[:3], "anchors": [anchor.text for anchor in markup.anchors_of(place.block)]}
        for place in reviews.places_of(review)
    ]
    return _shown([review])[0] | {
        "markups": markups,
        "history": [Step.of(step) for step in decisions.history(review)],
        "successors": [other.id for other in reviews.successors(review)] if review.lapsed else [],
    }


def _author(saw: int | None = None) -> Author:
    return Author(f"key {g.key.id} ({g.key.label})", saw)


@blueprint.errorhandler(decisions.Refusal)
def refused(error: decisions.Refusal) -> tuple[dict[str, Any], int]:
    return {"error": {"code": error.code, "message": str(error)}, **error.details}, error.status


@blueprint.get("/reviews")
@operation("List sentences and what was decided about them", reply=ReviewList, needs_key=True)
def list_reviews() -> dict[str, Any]:
    """The query takes `state` (also `lapsed`, `not_shown`), `page` (its id), `search`, `offset` and `limit`."""
    state, search = request.args.get("state"), request.args.get("search", "")
    rows, total = some(reviews.listing(current_site().id, state, number_argument("page"), search), *window())
    return {"reviews": _shown(rows), "total": total}


@blueprint.post("/reviews")
@operation("Find or add the review of a sentence or paragraph", body=NewReview, reply=FullReview, needs_key=True)
def add_review(body: NewReview) -> dict[str, Any]:
    return _in_full(reviews.add(current_site().id, body.source, [runs] if (runs := body.markup()) else []))


@blueprint.get("/reviews/<int:number>")
@operation("Get a review, with its anchors and its history", reply=FullReview, needs_key=True)
def show_review(number: int) -> dict[str, Any]:
    return _in_full(reviews.find(current_site().id, number))


@blueprint.patch("/reviews/<int:number>")
@operation("Approve, edit or reject a sentence or paragraph", body=Decision, reply=FullReview, needs_key=True)
def decide(body: Decision, number: int) -> dict[str, Any]:
    """Readers get the result at once. Wording that cannot be shown gets 422, with the words to `keep`. If the meaning
    check has doubts, nothing changes: the reply is 409 with `warnings`, until it is sent with `accept_warnings`."""
    review, author = reviews.find(current_site().id, number), _author(body.version)
    if body.state == "approved":
        with using_models():
            return _in_full(decisions.approve(review, body.text, author, accept_warnings=body.accept_warnings))
    if body.text is not None:
        raise InputError("`text` goes only with the state `approved`.")
    return _in_full((decisions.reject if body.state == "rejected" else decisions.reopen)(review, author))


@blueprint.post("/reviews/<int:number>/restore")
@operation("Go back to an earlier decision", body=Restoring, reply=FullReview, needs_key=True)
def restore(body: Restoring, number: int) -> dict[str, Any]:
    return _in_full(decisions.restore(reviews.find(current_site().id, number), body.to, _author(body.version)))


@blueprint.delete("/reviews/<int:number>")
@operation("Forget a sentence, its decision and its history", status=204, needs_key=True)
def remove_review(number: int) -> tuple[str, int]:
    decisions.forget(reviews.find(current_site().id, number), _author())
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
