"""The review queue, one review's page, and readers' reports."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from plainly.core.errors import PlainlyError
from plainly.sites import decisions, markup, pages, reports, reviews, suggestions
from plainly.sites.access import number_argument, using_models
from plainly.sites.console.frame import done, filters, refused, screenful, show
from plainly.sites.decisions import Author, CannotBeShown, Stale, Warned
from plainly.sites.rules import editorial_of
from plainly.sites.tables import Review
from plainly.sites.text import digest

blueprint = Blueprint("review", __name__)

_MOST_PREVIEWS = 5
_UNSEEN = (
    "Plainly has not seen this on a page, so it cannot tell what would fit around its links. "
    "Start a job for its page, or upload the page. You can reject it now."
)


@blueprint.get("/")
def queue() -> str:
    state, search = request.args.get("state") or "pending", request.args.get("search", "")
    page = number_argument("page")
    listed = screenful(reviews.listing(g.site.id, state, page, search))
    rules = editorial_of(g.site)
    return show(
        "queue",
        **listed,
        state=state,
        page=page and pages.find(g.site.id, page),
        counts=reviews.counts(g.site.id, page, search),
        pages=reviews.pages_of(listed["rows"]),
        breaches={row.id: suggestions.breaches(row.source, row.text, rules) for row in listed["rows"] if row.text},
        filters=filters(),
    )


@blueprint.route("/reviews/<int:number>", methods=["GET", "POST"])
def one(number: int) -> ResponseReturnValue:
    review = reviews.find(g.site.id, number)
    carried = reviews.find(g.site.id, lapsed) if (lapsed := number_argument("carry")) else None
    text = request.form.get("text", _first_wording(review, carried))
    # The form goes on speaking for the version that the editor saw, until they have been shown a newer one.
    author = Author(g.editor.email, request.form.get("version", review.version, int))
    try:
        if request.method == "POST" and request.form.get("action") != "preview":
            return _act(review, text, author, carried)
        if request.method == "POST":
            _fitted(review, decisions.tidied(text))
    except PlainlyError as error:
        review = reviews.find(g.site.id, number)
        stale = isinstance(error, Stale)
        shown = _page(review, text, review.version if stale else author.saw, carried)
        accept = _accepting(text) if isinstance(error, Warned) else None
        return refused("review", error, stale=stale, accept=accept, **getattr(error, "details", {}) | shown)
    return show("review", **_page(review, text, author.saw, carried))


def _first_wording(review: Review, carried: Review | None) -> str:
    if wording := (carried and carried.text) or review.text or review.suggestion:
        return wording
    return markup.with_approved_sentences(review.source, editorial_of(g.site)) if review.whole else review.source


def _accepting(text: str) -> str:
    """Warnings are accepted for the wording that they were about. Text that was changed since is checked afresh."""
    return digest(decisions.tidied(text))


def _fitted(review: Review, text: str) -> list[tuple[reviews.Place, Any]]:
    if not (found := decisions.shown(review, text)):
        raise CannotBeShown(_UNSEEN, keep=[])
    return found


def _act(review: Review, text: str, author: Author, carried: Review | None) -> ResponseReturnValue:
    action = request.form.get("action")
    if action == "paragraph":
        return done("review.one", None, number=reviews.add(g.site.id, request.form.get("source", "")).id, **filters())
    if action == "reject":
        decisions.reject(review, author)
    elif action == "reopen":
        decisions.reopen(review, author)
    elif action == "delete":
        decisions.forget(review, author)
    elif "restore" in request.form:
        action = "restore"
        decisions.restore(review, request.form.get("restore", 0, int), author)
    else:
        action = "approve"
        _fitted(review, decisions.tidied(text))
        accepted, note = request.form.get("accept") == _accepting(text), "Carried over from a lapsed approval."
        with using_models():
            decisions.approve(review, text, author, accept_warnings=accepted, note=note if carried else "")
    partly = action == "approve" and reviews.overruled_on(review)[0]
    return done("review.queue", "approve_partly" if partly else action, **filters())


def _page(review: Review, text: str, version: int | None, carried: Review | None) -> dict[str, Any]:
    previews = []
    with suppress(PlainlyError):
        fitted = decisions.shown(review, decisions.tidied(text))[:_MOST_PREVIEWS]
        previews = [(place, markup.preview(result)) for place, result in fitted]
    places = reviews.places_of(review)
    anchored = [(place, anchors) for place in places if (anchors := markup.anchors_of(place.block))]
    return {
        "review": review,
        "text": text,
        "version": version,
        "carried": carried,
        "unseen": None if places or review.lapsed else _UNSEEN,
        "anchored": anchored[:_MOST_PREVIEWS],
        "misfits": [place for place in places if review.text and not markup.fits(place.block, review.text)],
        "previews": previews,
        "overruled": reviews.overruled_on(review)[0],
        "paragraphs": reviews.paragraphs_of(review),
        "successors": reviews.successors(review) if review.lapsed else [],
        "history": decisions.history(review),
        "pages": reviews.pages_of([review]),
        "filters": filters(),
    }


@blueprint.get("/reports")
def list_reports() -> str:
    return show("reports", **screenful(reports.listing(g.site.id)), filters=filters())


@blueprint.post("/reports/<int:number>")
def answer_report(number: int) -> ResponseReturnValue:
    if request.form.get("action") == "delete":
        reports.remove(g.site.id, number)
        return done("review.list_reports", "delete", **filters())
    # Anyone can send a report, so its rewrite is never offered for approval.
    return done("review.one", None, number=reports.review_of(reports.find(g.site.id, number)).id)
