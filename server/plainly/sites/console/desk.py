"""The writing desk, with the site's glossary."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from plainly.core import profiles
from plainly.core.limits import MAX_BYTES
from plainly.sites.console.frame import show
from plainly.web.errors import NotFound
from plainly.web.routes import check, desk

blueprint = Blueprint("desk", __name__)

_ROUTES = {
    "check": check.check,
    "draft/open": desk.open_draft,
    "draft/review": desk.review,
    "draft/suggest": desk.suggest,
    "draft/export": desk.export,
}


@blueprint.get("/desk")
def write() -> str:
    return show("desk", profiles=[profile.public() for profile in profiles.available()])


@blueprint.post("/desk/<path:route>")
def call(route: str) -> ResponseReturnValue:
    """The login's cookie is sent only to /console, so the routes that the desk calls stand there too."""
    if route not in _ROUTES:
        raise NotFound("The desk has no such route.")
    request.max_content_length = MAX_BYTES
    return _ROUTES[route]()
