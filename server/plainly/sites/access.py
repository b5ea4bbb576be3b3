"""Which site a request is for, and what it may do."""

from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_network
from typing import Any

from flask import Blueprint, Flask, current_app, g, has_request_context, request
from limits import RateLimitItem, RateLimitItemPerMinute
from werkzeug.middleware.proxy_fix import ProxyFix

from plainly.core.errors import InputError
from plainly.core.limits import MAX_BYTES, MAX_FILE_BYTES
from plainly.core.settings import settings
from plainly.sites import registry
from plainly.sites.database import LARGEST_NUMBER
from plainly.sites.rates import Rates
from plainly.sites.rules import editorial_of
from plainly.sites.stores import ReadersStore, RedisStore
from plainly.sites.tables import Site
from plainly.web.errors import Forbidden, Unauthorized
from plainly.web.operations import admitted
from plainly.web.services import Caller, Services, local_caller, services

READER_ROUTES = (
    "/v1/simplify",
    "/v1/key-facts",
    "/v1/words",
    "/v1/level",
    "/v1/sites/<site_id>/reports",
    "/v1/sites/<site_id>/revision",
)
BYTES_PER_REQUEST = 10_000
"""A larger request counts as several."""
MOST_LISTED = 500
MAX_UPLOAD_BYTES = MAX_FILE_BYTES * 3 // 2
"""Room for the largest file, in base64."""


def install(app: Flask) -> None:
    chosen = settings()
    shared: Services = app.extensions["plainly"]
    shared.identify, shared.admits_origin = _identify, _admits_origin
    cache = shared.workshop.store
    if chosen.redis_url and chosen.cache_megabytes:
        cache = RedisStore(chosen.redis_url, chosen.cache_seconds, fallback=cache)
    shared.workshop.store = ReadersStore(cache, lambda: has_request_context() and "site" in g)
    app.extensions["plainly.rates"] = Rates(chosen.redis_url)
    if chosen.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=chosen.proxies, x_proto=chosen.proxies)  # type: ignore[method-assign]


def current_site() -> Site:
    return g.site


def spend(limit: RateLimitItem, who: str, message: str, cost: int = 1) -> None:
    current_app.extensions["plainly.rates"].spend(limit, who, message, cost)


def client_address() -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    address = (request.remote_addr or "").removeprefix("::ffff:")
    try:
        return str(ip_network(f"{address}/64", strict=False)) if ":" in address else address
    except ValueError:
        return address


def _admits_origin(origin: str) -> bool:
    g.from_a_site = not request.path.startswith("/console") and registry.is_site_origin(origin)
    return g.from_a_site


def _identify() -> Caller:
    if "site" not in g and not authenticate():
        # Behind a proxy, or from a site's page, a request that arrives on loopback may be anyone's.
        if settings().proxies or g.get("from_a_site"):
            raise Unauthorized("This server needs a key or a site id.")
        return local_caller()
    return Caller(editorial_of(g.site))


def authenticate(*, owners_route: bool = False) -> bool:
    """Set `g.site` from the request's key or site id, and apply the site's limits. False if it has neither."""
    if "Authorization" in request.headers:
        scheme, _, secret = request.headers["Authorization"].partition(" ")
        if not (found := scheme.lower() == "bearer" and registry.find_key(secret.strip())):
            raise Unauthorized("That key is not known here, or has been revoked.")
        site, g.key = found
    elif "X-Plainly-Site" in request.headers:
        site = _readers_site(request.headers["X-Plainly-Site"])
    else:
        return False
    cost = 1
    if not owners_route:
        request.max_content_length = min(site.max_request_bytes, MAX_BYTES)
        size = request.content_length if request.content_length is not None else site.max_request_bytes
        cost += size // BYTES_PER_REQUEST if size <= site.max_request_bytes else 0
    if "key" not in g:
        # First, so that a reader who is refused uses none of the site's allowance.
        limit = RateLimitItemPerMinute(site.reader_requests_per_minute)
        spend(limit, f"reader {site.id} {client_address()}", "You have sent too many requests. Wait a minute.", cost)
    # Anyone can send a site id, so readers must not be able to use up what the owner needs.
    whose = f"{'key' if 'key' in g else 'readers'} {site.id}"
    spend(RateLimitItemPerMinute(site.requests_per_minute), whose, "This site is over its rate limit.", cost)
    g.site = site
    return True


def _readers_site(site_id: str) -> Site:
    if (site := registry.find_site(site_id)) is None:
        raise Unauthorized("That site id is not known here.")
    if request.method != "POST" or str(request.url_rule) not in READER_ROUTES:
        raise Forbidden("A site id is good only for readers' routes. This one needs a secret key.")
    if request.headers.get("Origin") not in registry.origins_of(site.id):
        raise Forbidden("A site id is good only on the site's own origins.")
    return site


def require_site(site_id: str, *, owners_route: bool) -> None:
    if not authenticate(owners_route=owners_route):
        raise Unauthorized("This route needs the site's secret key: Authorization: Bearer KEY.")
    if g.site.id != site_id:
        raise Forbidden("That key or site id belongs to another site.")


def owners_blueprint(name: str, *, takes_files: bool = False) -> Blueprint:
    """Routes under /v1/sites/ID that only that site's secret key opens. Views use `current_site()`."""
    blueprint = Blueprint(name, __name__, url_prefix="/v1/sites/<site_id>")

    @blueprint.url_value_preprocessor
    def take_site_id(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.site_id = (values or {}).pop("site_id")

    @blueprint.before_request
    def require_key() -> None:
        if request.method != "OPTIONS":
            require_site(g.site_id, owners_route=True)
        if takes_files:
            request.max_content_length = MAX_UPLOAD_BYTES

    return blueprint


@contextmanager
def using_models() -> Iterator[None]:
    with admitted(), services().places.turn(0, settings().max_wait_seconds):
        yield


def number_argument(name: str, default: int = 0, most: int = LARGEST_NUMBER) -> int:
    given = request.args.get(name) or str(default)
    if not (given.isascii() and given.isdigit() and len(given) <= 10 and int(given) <= most):
        raise InputError(f"{name}: give a whole number from 0 to {most:,}.")
    return int(given)


def window() -> tuple[int, int]:
    """The `offset` and `limit` of a request for a list."""
    return number_argument("offset"), number_argument("limit", 100, MOST_LISTED)
