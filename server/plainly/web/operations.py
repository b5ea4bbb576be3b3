"""The decorator that makes a view an API operation: checked, guarded, and described for OpenAPI."""

import json
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal, TypeVar

from flask import g, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import RequestEntityTooLarge

from plainly.core.errors import InputError, TooLarge
from plainly.core.settings import settings
from plainly.runtime.conversion import NotConverted, progress
from plainly.web.errors import ClientGone
from plainly.web.services import Caller, services

Body = TypeVar("Body", bound=BaseModel)
View = Callable[..., Any]
ModelUse = Literal["direct", "scheduled"]

_STALLED_SECONDS = 30
_FIRST_USE_SECONDS = 300


@dataclass(frozen=True)
class Operation:
    summary: str
    description: str
    body: type[BaseModel] | str | None
    reply: type[BaseModel] | str | None
    status: int
    needs_key: bool


def operation(
    summary: str,
    *,
    body: type[BaseModel] | str | None = None,
    reply: type[BaseModel] | str | None = None,
    status: int = 200,
    models: ModelUse | None = None,
    needs_key: bool = False,
) -> Callable[[View], View]:
    """Put this under `@blueprint.post(...)`. The view's docstring is the operation's description.

    `body`: the view gets the validated JSON body as its first argument. A media type: the view reads the body itself.
    `reply`: the reply's model, or its media type if it is not JSON. It and `status` and `needs_key` only describe.
    `models`: the caller is identified, and refused while the server is loading or full. A "direct" view runs the models
    itself, when its turn comes; a "scheduled" one calls `services().workshop.simplify`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(**path: Any) -> Any:
            with ExitStack() as held:
                if models:
                    held.enter_context(admitted())
                arguments = [json_body(body)] if isinstance(body, type) else []
                if models == "direct":
                    return _in_turn(lambda: view(*arguments, **path))
                return view(*arguments, **path)

        guarded.operation = Operation(summary, view.__doc__ or "", body, reply, status, needs_key)  # type: ignore[attr-defined]
        return guarded

    return decorate


def _in_turn(work: Callable[[], Any]) -> Any:
    """A request that needs a model for the first time gives up its turn while that is fetched."""
    places, deadline = services().places, time.monotonic() + _FIRST_USE_SECONDS
    while True:
        try:
            with places.turn(len(body_bytes()), settings().max_wait_seconds):
                if client_gone():
                    raise ClientGone
                return work()
        except NotConverted as missing:
            if time.monotonic() >= deadline:
                raise
            with places.waiting_place(missing):
                while progress(missing.source).under_way and time.monotonic() < deadline and not client_gone():
                    time.sleep(0.2)


@contextmanager
def admitted() -> Iterator[None]:
    """Identify the caller and hold a place, or refuse. `operation` does this for JSON routes."""
    g.caller = services().identify()
    size = len(body_bytes())
    services().workshop.require_ready()
    with services().places.place(size):
        yield


def caller() -> Caller:
    return g.caller


def body_bytes() -> bytes:
    """The body, read into memory and never spooled to a file."""
    connection, limit = request.environ.get("gunicorn.socket"), request.max_content_length
    too_large = TooLarge(f"The request has more than {limit or 0:,} bytes, which is the limit. Divide it into parts.")
    try:
        if connection:
            connection.settimeout(_STALLED_SECONDS)
        data = request.get_data()
    except RequestEntityTooLarge:
        raise too_large from None
    # A body without Content-Length is cut at the limit, silently.
    if request.content_length is None and len(data) == limit:
        raise too_large
    return data


def json_body(model: type[Body]) -> Body:
    try:
        data = json.loads(body_bytes())
    except json.JSONDecodeError as error:
        raise InputError(f"The body is not JSON: {error.msg} at line {error.lineno}, column {error.colno}.") from None
    except TooLarge:
        raise
    except (ValueError, RecursionError):
        raise InputError("The body is not JSON in UTF-8, or is nested too deeply.") from None
    if not isinstance(data, dict):
        raise InputError("The body must be a JSON object.")
    return validated(model, data)


def validated(model: type[Body], data: dict[str, Any]) -> Body:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        if isinstance(cause := first.get("ctx", {}).get("error"), InputError):
            raise cause from None
        place = ".".join(str(part)[:40] for part in first["loc"]) or "The body"
        raise InputError(f"{place}: {first['msg'].removeprefix('Value error, ').rstrip('.')}.") from None


def client_gone() -> bool:
    """Whether this request's client has closed its connection."""
    connection = request.environ.get("gunicorn.socket")
    if connection is None:
        return False
    timeout = connection.gettimeout()
    try:
        connection.setblocking(False)
        return connection.recv(1, socket.MSG_PEEK) == b""
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    finally:
        connection.settimeout(timeout)
