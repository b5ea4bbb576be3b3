"""What every page of the console has: the login, protection from forged forms, notices and errors."""

import hmac
import secrets
from typing import Any
from urllib.parse import urlencode, urlsplit

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Select
from werkzeug.wrappers import Response as Redirect

from plainly.core.errors import PlainlyError
from plainly.english.alignment import differences
from plainly.sites import editors
from plainly.sites.access import MAX_UPLOAD_BYTES, number_argument
from plainly.sites.console.held import HeldForm, sent_form
from plainly.sites.database import some
from plainly.sites.text import digest
from plainly.web.errors import Forbidden, Unauthorized, error_reply

blueprint = Blueprint("console", __name__, url_prefix="/console", template_folder="templates", static_folder="static")

ROWS = 25
COOKIE = "plainly_console"
_TOKEN_HEADER = "X-Plainly-Form"
"""The desk's script sends the forms' token in this, and gets its errors as JSON."""
# A link chooses a notice by name, so it cannot put words of its own on the page.
_NOTICES = {
    "approve": "Approved. Readers get this wording from now on.",
    "approve_partly": "Approved. Readers get this wording, except where its whole paragraph has been decided.",
    "reject": "Rejected. Readers get the original.",
    "reopen": "The decision was withdrawn. It is still in the history.",
    "restore": "The earlier decision holds again. The one that you undid is still in the history.",
    "merged": "That term was already there. What you gave was added to its other rules.",
    "page_removed": "The page was removed. A job that reads it again will bring it back.",
    "saved": "Saved.",
    "imported": "The file was imported. Added: {added}. Changed: {changed}. Removed: {removed}.",
    "delete": "Deleted.",
    "cancelled": "The job was cancelled. Pages that were done are kept.",
    "password": "Your password was changed.",
    "signed_out": "You have signed out.",
}


@blueprint.before_request
def require_login() -> ResponseReturnValue | None:
    if request.endpoint == "console.static":
        return None
    # Before signing in, the cookie is a random value that only ties the login form to this browser.
    g.token = request.cookies.get(COOKIE) or secrets.token_urlsafe(32)
    signing_in = request.endpoint == "console.account.login"
    if not signing_in and (found := editors.signed_in(g.token)):
        g.site, g.editor = found
        request.max_content_length = MAX_UPLOAD_BYTES
    allowed = signing_in or "editor" in g
    if allowed and (request.method != "POST" or _is_our_form()):
        return None
    if _TOKEN_HEADER in request.headers:
        raise Unauthorized("You were signed out. Reload the page and sign in: your draft is kept in this tab.")
    held = HeldForm.of_request()
    if not allowed:
        ended = Unauthorized("You were signed out. Sign in again: what you typed has been kept.")
        return refused("login", ended, held=held) if held else redirect(url_for("console.account.login"), 303)
    if held:
        return refused("held", Forbidden("This form was out of date, so nothing has been saved yet."), held=held)
    raise Forbidden(
        "This form was out of date, or came from another site. Go back, reload the page and try again. "
        "The console needs cookies, and HTTPS unless it is on your own computer."
    )


def _csrf_token() -> str:
    return digest(f"form {g.token}") if "token" in g else ""


def _is_our_form() -> bool:
    sent = request.headers.get(_TOKEN_HEADER) or sent_form().get("csrf", "")
    return not g.get("cross_origin") and hmac.compare_digest(digest(sent), digest(_csrf_token()))


@blueprint.after_request
def set_cookie(response: Response) -> Response:
    if "token" in g and g.token != request.cookies.get(COOKIE):
        local = urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1")
        secure = request.is_secure or not local
        response.set_cookie(COOKIE, g.token, path="/console", secure=secure, httponly=True, samesite="Lax")
    return response


@blueprint.errorhandler(PlainlyError)
def explain(error: PlainlyError) -> ResponseReturnValue:
    return error_reply(error) if _TOKEN_HEADER in request.headers else refused("problem", error)


def refused(template: str, error: PlainlyError, **shown: Any) -> tuple[str, int, dict[str, str]]:
    """A page again, with what was wrong."""
    retry = {"Retry-After": f"{getattr(error, 'retry_after', 5):.0f}"} if error.status in (429, 503) else {}
    return show(template, problem=str(error), **shown), error.status, retry


def show(template: str, **shown: Any) -> str:
    figures = {name: request.args.get(name, 0, int) for name in ("added", "changed", "removed")}
    notice = _NOTICES.get(request.args.get("done", ""), "").format(**figures) if request.method == "GET" else ""
    helpers = {"csrf": _csrf_token(), "differences": differences, "at_offset": _at_offset, "ROWS": ROWS}
    return render_template(f"console/{template}.html", notice=notice, **helpers, **shown)


def done(endpoint: str, notice: str | None, **arguments: Any) -> Redirect:
    return redirect(url_for(f"console.{endpoint}", done=notice, **arguments), 303)


def uploaded_files() -> list[tuple[str, bytes]]:
    return [(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]


def screenful(query: Select[Any]) -> dict[str, Any]:
    """After the last row of the last screen has been dealt with, this gives the screen before."""
    rows, total = some(query, offset := number_argument("offset"), ROWS)
    if total and not rows:
        rows, total = some(query, offset := (total - 1) // ROWS * ROWS, ROWS)
    return {"rows": rows, "total": total, "offset": offset}


def filters() -> dict[str, Any]:
    """What the list that an editor came from was showing."""
    return {name: request.args[name] for name in ("state", "page", "search", "offset") if request.args.get(name)}


def _at_offset(offset: int) -> str:
    return f"?{urlencode(filters() | {'offset': offset})}"
