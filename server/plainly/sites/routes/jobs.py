"""/v1/sites/ID/jobs"""

from base64 import b64decode
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from plainly.core.errors import InputError
from plainly.sites import jobs
from plainly.sites.access import current_site, owners_blueprint, window
from plainly.sites.broker import wake_workers
from plainly.sites.database import some
from plainly.sites.replies import Shown
from plainly.sites.tables import ItemKind, ItemState
from plainly.web.operations import operation
from plainly.web.schemas import Input

blueprint = owners_blueprint("site_jobs", takes_files=True)


class Upload(Input):
    name: str = Field(description="The page's address or path. The same name again replaces the page.")
    html: str | None = None
    file: str | None = Field(None, description="In place of `html`: a PDF, Word or HTML file, in base64.")

    def content(self) -> str | bytes:
        if (self.html is None) == (self.file is None):
            raise InputError("pages: give each one either `html` or `file`.")
        try:
            return self.html or "" if self.file is None else b64decode("".join(self.file.split()), validate=True)
        except ValueError:
            raise InputError("pages: `file` must be in base64.") from None


class NewJob(Input):
    urls: list[str] = Field([], fail_fast=True)
    sitemap: str | None = Field(None, description="The address of a sitemap or a sitemap index.")
    pages: list[Upload] = Field([], fail_fast=True)
    profiles: list[str] = Field(["plain"], max_length=50, description="The first one's rewrites go to review.")


class JobReply(Shown):
    id: int
    state: Literal["running", "done", "cancelled"]
    profiles: list[str]
    created_at: datetime
    total: int = Field(description="Pages and sitemaps. It grows as sitemaps are read.")
    finished: int
    counts: dict[ItemState, int]


class JobList(BaseModel):
    jobs: list[JobReply]
    total: int


class ItemReply(Shown):
    name: str
    kind: ItemKind
    state: ItemState
    detail: str
    attempts: int


class ItemList(BaseModel):
    items: list[ItemReply]
    total: int


@blueprint.post("/jobs")
@operation("Simplify pages ahead of time", body=NewJob, reply=JobReply, status=202, needs_key=True)
def start(body: NewJob) -> tuple[dict[str, Any], int]:
    """Fills the review queue, the audit and the cache. A page whose prose has not changed is not done again."""
    uploads = {page.name: page.content() for page in body.pages}
    if len(uploads) < len(body.pages):
        raise InputError("pages: two have the same name.")
    job = jobs.create(current_site().id, urls=body.urls, sitemap=body.sitemap, uploads=uploads, profiles=body.profiles)
    wake_workers()
    return JobReply.of(jobs.progress(job)), 202


@blueprint.get("/jobs")
@operation("List jobs, newest first", reply=JobList, needs_key=True)
def list_jobs() -> dict[str, Any]:
    """Takes `offset` and `limit` in the query."""
    rows, total = some(jobs.listing(current_site().id), *window())
    return {"jobs": [JobReply.of(jobs.progress(row)) for row in rows], "total": total}


@blueprint.get("/jobs/<int:number>")
@operation("Get a job's progress", reply=JobReply, needs_key=True)
def show(number: int) -> dict[str, Any]:
    return JobReply.of(jobs.progress(jobs.find(current_site().id, number)))


@blueprint.get("/jobs/<int:number>/items")
@operation("List what became of each page of a job", reply=ItemList, needs_key=True)
def list_items(number: int) -> dict[str, Any]:
    """Takes `offset` and `limit` in the query."""
    rows, total = some(jobs.items_of(jobs.find(current_site().id, number)), *window())
    return {"items": [ItemReply.of(row) for row in rows], "total": total}


@blueprint.post("/jobs/<int:number>/cancel")
@operation("Cancel a job", reply=JobReply, needs_key=True)
def cancel(number: int) -> dict[str, Any]:
    return JobReply.of(jobs.progress(jobs.cancel(current_site().id, number)))
