"""What the routes of one app share, and the hooks through which sites change who may do what."""

from collections.abc import Callable
from dataclasses import dataclass, field

from flask import current_app, request

from plainly.core.settings import settings
from plainly.core.tasks import Editorial
from plainly.web.errors import Unauthorized
from plainly.web.places import Places
from plainly.web.workshop import Workshop

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip", "true-client-ip")


@dataclass(frozen=True)
class Caller:
    """Whom a request is for. An `Editorial.version` is a cache key, so two sites must never share one."""

    editorial: Editorial = field(default_factory=Editorial)


def is_local() -> bool:
    """Whether this request comes from this machine. One that a proxy passed on arrives on loopback, but is anyone's."""
    relayed = any(name.lower().startswith(_PROXY_HEADERS) for name, _ in request.headers)
    return settings().on_loopback and not (relayed or settings().proxies)


def local_caller() -> Caller:
    if not is_local():
        raise Unauthorized("This server needs a key or a site id.")
    return Caller()


@dataclass
class Services:
    """Replace a hook, or `workshop.store`, from `create_app`'s `extend`."""

    workshop: Workshop = field(default_factory=Workshop)
    places: Places = field(default_factory=lambda: Places(settings().max_requests))
    identify: Callable[[], Caller] = local_caller
    """Called for each request that uses the models, before its body is read. Raises to refuse it."""
    admits_origin: Callable[[str], bool] = lambda origin: False
    """Asked about a web origin that is not this server's, an extension's or in PLAINLY_ORIGINS. Preflights too."""


def services() -> Services:
    return current_app.extensions["plainly"]
