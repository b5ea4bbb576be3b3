"""What a site's readers use: /embed.js, the modules that it loads, and the route for their reports."""

import hashlib
from functools import cache

from flask import Blueprint, Response, request
from limits import RateLimitItemPerHour
from pydantic import BaseModel, Field

from plainly.core.resources import EXTENSION, PACKAGE
from plainly.sites import access, reports
from plainly.sites.replies import MarkedUp
from plainly.sites.reviews import MAX_CHARACTERS
from plainly.sites.text import Line, digest
from plainly.web.errors import NotFound
from plainly.web.operations import operation

blueprint = Blueprint("embed", __name__)

_FOLDERS = (PACKAGE / "sites" / "embed", EXTENSION / "page")
_REPORTS_PER_READER = RateLimitItemPerHour(20)


class NewReport(MarkedUp):
    url: str = Field(description="The page. Its query and fragment are not stored.")
    original: Line = Field(min_length=1, max_length=MAX_CHARACTERS)
    rewrite: Line = Field(max_length=2 * MAX_CHARACTERS)
    comment: Line = Field("", max_length=1000)


class Received(BaseModel):
    received: bool


class Revision(BaseModel):
    revision: str


@cache
def _modules() -> dict[str, bytes]:
    return {
        f"{folder.name}/{path.name}": path.read_bytes() for folder in _FOLDERS for path in sorted(folder.glob("*.js"))
    }


@cache
def _version() -> str:
    """In every module's address, so that a browser never mixes the modules of two releases."""
    return hashlib.sha256(b"".join(_modules().values())).hexdigest()[:12]


def _script(source: bytes, caching: str) -> Response:
    headers = {"Cache-Control": caching, "Cross-Origin-Resource-Policy": "cross-origin"}
    response = Response(source, mimetype="text/javascript", headers=headers)
    response.add_etag()
    response.make_conditional(request)
    return response


@blueprint.get("/embed.js")
@operation("The script that adds Plainly to a site", reply="text/javascript")
def loader() -> Response:
    return _script(_modules()["embed/loader.js"].replace(b"VERSION", _version().encode()), "public, max-age=300")


@blueprint.get("/embed/<version>/<path:name>")
def module(version: str, name: str) -> Response:
    if name not in _modules():
        raise NotFound("There is no such script.")
    return _script(_modules()[name], "public, max-age=31536000, immutable" if version == _version() else "no-cache")


@blueprint.before_request
def identify_reader() -> None:
    if request.method == "POST":
        access.require_site((request.view_args or {})["site_id"], owners_route=False)


@blueprint.post("/v1/sites/<site_id>/revision")
@operation("Learn whether a site's rules have changed", reply=Revision)
def revision(site_id: str) -> dict[str, str]:
    """Needs the site's id or key. It differs after any decision, and any change to the glossary or the settings."""
    site = access.current_site()
    return {"revision": digest(f"{site.revision} {site.approved_only}")[:16]}


@blueprint.post("/v1/sites/<site_id>/reports")
@operation("Report a wrong rewrite", body=NewReport, reply=Received, status=201)
def report(body: NewReport, site_id: str) -> tuple[dict[str, bool], int]:
    """Needs the site's id or key. This is the only request that stores any of a reader's text."""
    reader = f"reports {site_id} {access.client_address()}"
    access.spend(_REPORTS_PER_READER, reader, "You have sent many reports. Try again in an hour.")
    reports.add(site_id, body.url, body.original, body.rewrite, body.comment, body.markup())
    return {"received": True}, 201
