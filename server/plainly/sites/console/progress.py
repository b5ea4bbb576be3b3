"""Jobs and the audit."""

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from plainly.core import profiles
from plainly.core.errors import InputError
from plainly.sites import jobs, pages
from plainly.sites.access import number_argument
from plainly.sites.broker import wake_workers
from plainly.sites.console.frame import ROWS, done, filters, refused, screenful, show, uploaded_files
from plainly.sites.replies import download

blueprint = Blueprint("progress", __name__)


def _jobs() -> dict[str, object]:
    listed = screenful(jobs.listing(g.site.id))
    return listed | {"rows": [jobs.progress(job) for job in listed["rows"]], "profiles": profiles.available()}


@blueprint.route("/jobs", methods=["GET", "POST"])
def list_jobs() -> ResponseReturnValue:
    if request.method != "POST":
        return show("jobs", **_jobs())
    try:
        job = jobs.create(
            g.site.id,
            urls=request.form.get("urls", "").split(),
            sitemap=request.form.get("sitemap", "").strip(),
            files=uploaded_files(),
            profiles=request.form.getlist("profiles"),
        )
    except InputError as error:
        return refused("jobs", error, **_jobs())
    wake_workers()
    return done("progress.job", None, number=job.id)


@blueprint.route("/jobs/<int:number>", methods=["GET", "POST"])
def job(number: int) -> ResponseReturnValue:
    if request.method == "POST":
        jobs.cancel(g.site.id, number)
        return done("progress.job", "cancelled", number=number)
    found = jobs.find(g.site.id, number)
    return show("job", job=jobs.progress(found), **screenful(jobs.items_of(found)))


@blueprint.get("/audit")
def audit() -> str:
    (found, numbers), offset = pages.audit_of(g.site.id), number_argument("offset")
    offset = min(offset, max(len(found.pages) - 1, 0) // ROWS * ROWS)
    rows = found.pages[offset : offset + ROWS]
    return show("audit", audit=found, numbers=numbers, rows=rows, offset=offset, total=len(found.pages))


@blueprint.post("/pages/<int:number>/remove")
def remove_page(number: int) -> ResponseReturnValue:
    pages.remove(g.site.id, number)
    return done("progress.audit", "page_removed", **filters())


@blueprint.get("/audit.csv")
def export_audit() -> ResponseReturnValue:
    return download(pages.audit_of(g.site.id)[0].csv(), "audit.csv")
