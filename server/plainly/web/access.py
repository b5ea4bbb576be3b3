"""Which hosts and web origins may reach the server, and the headers that protect its pages."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, g, request
from flask_cors import cross_origin

from plainly.core.settings import settings
from plainly.web.errors import Forbidden
from plainly.web.services import services

_EXTENSION = re.compile(r"(?:chrome|moz)-extension://[a-z0-9-]+")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def register(app: Flask) -> None:
    app.before_request(_check_host_and_origin)
    app.after_request(_add_headers)


def _is_our_host(host: str) -> bool:
    """A page that points its own name at this address (DNS rebinding) still sends that name as Host."""
    chosen = settings()
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name in ("localhost", chosen.host.lower(), *chosen.hosts):
            return True
        return ip_address(name).is_loopback or not chosen.on_loopback
    except ValueError:
        return False


def _check_host_and_origin() -> None:
    if not _is_our_host(request.host):
        raise Forbidden("This server does not answer to that host name. PLAINLY_HOSTS adds names.")
    origin = request.headers.get("Origin")
    if origin is None or origin.partition("://")[2] == request.host:
        return
    if not (_EXTENSION.fullmatch(origin) or origin in settings().origins or services().admits_origin(origin)):
        raise Forbidden("This server does not take requests from that web origin. PLAINLY_ORIGINS adds origins.")
    g.cross_origin = True


# Origins can come from the database, so they are checked above, and flask-cors only answers those that passed.
@cross_origin(
    allow_headers=["Authorization", "Content-Type", "X-Plainly-Site"],
    expose_headers=["Retry-After"],
    allow_private_network=True,
    max_age=3600,
    automatic_options=False,
)
def _with_cors(response: Response) -> Response:
    return response


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if g.get("cross_origin"):
        return _with_cors(response)
    response.vary.add("Origin")
    return response
