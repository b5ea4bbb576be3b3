"""The review queue, the glossary and readers' reports."""

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from plainly.core.errors import InputError, PlainlyError
from plainly.sites import glossary, pages, reports, reviews
from plainly.sites.access import number_argument, using_models
from plainly.sites.console.frame import done, filters, refused, screenful, show
from plainly.sites.replies import csv_download
from plainly.sites.text import digest, one_line

blueprint = Blueprint("editing", __name__)


@blueprint.get("/")
def queue() -> str:
    state, page, search = (
        request.args.get("state") or "pending",
        number_argument("page"),
        request.args.get("search", ""),
    )
    listed = screenful(reviews.listing(g.site.id, state, page, search))
    return show(
        "queue",
        **listed,
        state=state,
        page=page and pages.find(g.site.id, page),
        counts=reviews.counts(g.site.id, page, search),
        pages=reviews.pages_of(listed["rows"]),
        filters=filters(),
    )


@blueprint.route("/reviews/<int:number>", methods=["GET", "POST"])
def review(number: int) -> ResponseReturnValue:
    found, action = reviews.find(g.site.id, number), request.form.get("action")
    text = request.form.get("text", found.text or found.suggestion or found.source)
    shown = {"review": found, "text": text[: 2 * reviews.MAX_CHARACTERS], "filters": filters()}
    shown["pages"] = reviews.pages_of([found])
    if request.method != "POST":
        return show("review", **shown)
    if action == "reject":
        reviews.reject(g.site.id, number, g.editor.email)
    elif action == "reopen":
        reviews.reopen(g.site.id, number)
    elif action == "delete":
        reviews.remove(g.site.id, number)
    else:
        # Warnings are accepted for the wording that they were about. Text that was changed since is checked afresh.
        wording = digest(one_line(text))
        try:
            with using_models():
                accepted = request.form.get("accept") == wording
                reviews.approve(g.site.id, number, text, g.editor.email, accept_warnings=accepted)
        except PlainlyError as error:
            return refused("review", error, warnings=getattr(error, "warnings", []), wording=wording, **shown)
    notice = {"reject": "rejected", "reopen": "reopened", "delete": "deleted"}.get(action or "", "approved")
    return done("editing.queue", notice, **filters())


def _glossary(**more: object) -> dict[str, object]:
    return screenful(glossary.listing(g.site.id, request.args.get("search", ""))) | more


@blueprint.route("/glossary", methods=["GET", "POST"])
def terms() -> ResponseReturnValue:
    if request.method != "POST":
        number = number_argument("edit")
        return show("glossary", **_glossary(entry=glossary.find(g.site.id, number) if number else {}))
    if "delete" in request.form:
        glossary.remove(g.site.id, request.form.get("delete", 0, int))
        return done("editing.terms", "deleted", **filters())
    try:
        if file := request.files.get("file"):
            entries = glossary.from_csv(file.read(), request.form.get("encoding"))
            return done("editing.terms", "imported", **glossary.save(g.site.id, entries, replace="all" in request.form))
        texts = {name: one_line(request.form.get(name, "")) for name in ("term", "replacement", "definition")}
        glossary.save(g.site.id, [glossary.Entry(protected="protected" in request.form, **texts)])
    except InputError as error:
        return refused("glossary", error, **_glossary(entry=request.form))
    return done("editing.terms", "saved")


@blueprint.get("/glossary.csv")
def export_terms() -> ResponseReturnValue:
    return csv_download(glossary.export_csv(g.site.id), "glossary.csv")


@blueprint.get("/reports")
def list_reports() -> str:
    return show("reports", **screenful(reports.listing(g.site.id)), filters=filters())


@blueprint.post("/reports/<int:number>")
def answer_report(number: int) -> ResponseReturnValue:
    if request.form.get("action") == "delete":
        reports.remove(g.site.id, number)
        return done("editing.list_reports", "deleted", **filters())
    # Anyone can send a report, so its rewrite is never offered for approval.
    return done("editing.review", None, number=reviews.add(g.site.id, reports.find(g.site.id, number).original).id)
