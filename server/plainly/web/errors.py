"""The server's own errors, and the one format that every error takes."""

import logging
import math
import traceback

from flask import Flask, Response, jsonify
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import HTTPException

from plainly.core.errors import PlainlyError

log = logging.getLogger(__name__)

_CODES = {400: "bad_input", 401: "unauthorized", 403: "forbidden", 404: "not_found", 413: "too_large", 429: "busy"}
_DEFAULT_RETRY_SECONDS = 5


class Unauthorized(PlainlyError):
    code = "unauthorized"
    status = 401


class Forbidden(PlainlyError):
    code = "forbidden"
    status = 403


class NotFound(PlainlyError):
    code = "not_found"
    status = 404


class Busy(PlainlyError):
    code = "busy"
    status = 429

    def __init__(self, message: str = "The server is busy. Try again shortly.", retry_after: float = 2) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Loading(Busy):
    code = "loading"
    status = 503


class ClientGone(PlainlyError):
    code = "client_gone"
    status = 499

    def __init__(self) -> None:
        super().__init__("The client closed the connection.")


def log_failure(error: BaseException) -> None:
    """Say where it failed, but not the error's message, which may quote a reader's text."""
    log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)).rstrip())


def register(app: Flask) -> None:
    app.register_error_handler(Exception, error_reply)


def error_reply(error: Exception) -> Response:
    headers: list[tuple[str, str]] = []
    if isinstance(error, PlainlyError):
        status, code, message = error.status, error.code, str(error)
    elif isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or error.name
        code = _CODES.get(status, error.name.lower().replace(" ", "_"))
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    elif isinstance(error, ParseException):  # gunicorn parses a chunked body only as a view reads it
        status, code, message = 400, "bad_input", "The body's chunked encoding is malformed."
    else:
        log_failure(error)
        status, code, message = 500, "error", "Something went wrong in the server. Its log says where."
    response = jsonify(error={"code": code, "message": message})
    response.status_code = status
    response.headers.extend(headers)
    if status in (429, 503):
        wait = getattr(error, "retry_after", None) or _DEFAULT_RETRY_SECONDS
        response.headers.setdefault("Retry-After", str(math.ceil(wait)))
    if status == 401:
        response.headers.setdefault("WWW-Authenticate", "Bearer")
    return response
